import type { InspectedDocument } from '../inspection/inspected.ts';
import { differingParts } from '../lib/paths.ts';
import { shorten } from '../lib/words.ts';
import type { Subject } from '../model/outcome.ts';
import type { Table, Tone } from '../model/section.ts';
import { type ColumnSpec, table } from '../renderers/build.ts';
import type { SubjectRow } from './changes.ts';

const SUBJECT_TONES: Record<Subject['outcome'], Tone> = { success: 'good', failure: 'bad', other: 'neutral' };
const MOST_WORDS = 12;

export const statusWord = ({ status, outcome }: Subject): string => status ?? outcome;

interface GridOptions {
  /** The title of the first column. */
  noun: string;
  /** Whether the documents are runs, the newest last. */
  isOverTime: boolean;
  marksChanges?: boolean;
}

/** Subjects down, documents across, and in each cell the subject's status. */
export function gridTable(
  rows: readonly SubjectRow[],
  documents: readonly InspectedDocument[],
  { noun, ...options }: GridOptions,
): Table {
  const wordTones = new Map<string, Tone>();
  for (const { entries } of rows)
    for (const entry of entries)
      if (entry && !wordTones.has(statusWord(entry)))
        wordTones.set(statusWord(entry), entry.tone ?? SUBJECT_TONES[entry.outcome]);
  const tone = (word: string): Tone => wordTones.get(word) ?? 'neutral';
  const shortTitles = differingParts(documents.map(({ label }) => label));

  const built = table(rows, {
    emptyText: 'These documents list none.',
    identity: ({ name }) => name,
    columns: [
      { id: 'name', title: noun, type: 'code' },
      ...documents.map(({ label }, index): ColumnSpec<SubjectRow> => ({
        id: `document-${index + 1}`,
        title: label,
        type: 'status',
        tone,
        placement: 'grid',
        value: ({ entries }) => entries[index] && statusWord(entries[index]),
      })),
    ],
  });
  return {
    ...built,
    grid: {
      ...options,
      columns: documents.map(({ id, label }, index) => ({
        title: label,
        shortTitle: shortTitles[index] ?? label,
        documentId: id,
      })),
      legend: [...wordTones]
        .slice(0, MOST_WORDS)
        .map(([word, wordTone]) => ({ word: shorten(word, 40), tone: wordTone })),
      pointer: (row, column) => rows[row]?.entries[column]?.pointer,
    },
  };
}
