import { getStatusInRun, type SubjectRow } from '../history/changes.ts';
import { trimCommonParts } from '../lib/paths.ts';
import { shorten } from '../lib/words.ts';
import type { Subject } from '../model/report.ts';
import type { Destination } from '../model/route.ts';
import type { Table, Tone } from '../model/section.ts';
import { type ColumnSpec, buildTable } from '../renderers/build.ts';

const SUBJECT_TONES: Record<Subject['outcome'], Tone> = { success: 'good', failure: 'bad', other: 'neutral' };
const MAX_LEGEND_WORDS = 12;

interface GridOptions {
  /** The title of the first column. */
  noun: string;
  /** True if the columns are runs, the newest last. */
  isOverTime: boolean;
  marksChanges?: boolean;
  destination(row: SubjectRow, column: number): Destination | undefined;
}

/** Subjects down, runs or documents across, and in each cell the subject's status. */
export function gridTable(
  rows: readonly SubjectRow[],
  across: readonly { label: string; documentId: string }[],
  { noun, isOverTime, marksChanges, ...options }: GridOptions,
): Table {
  const wordTones = new Map<string, Tone>();
  for (const { stretches } of rows)
    for (const { status } of stretches)
      if (!wordTones.has(status.word))
        wordTones.set(status.word, status.tone ?? SUBJECT_TONES[status.outcome]);
  const tone = (word: string): Tone => wordTones.get(word) ?? 'neutral';
  const shortTitles = trimCommonParts(across.map(({ label }) => label));

  const built = buildTable(rows, {
    emptyText: 'These documents list none.',
    identity: ({ name }) => name,
    columns: [
      { id: 'name', title: noun, type: 'code' },
      ...across.map(({ label }, index): ColumnSpec<SubjectRow> => ({
        id: `document-${index + 1}`,
        title: label,
        type: 'status',
        tone,
        placement: 'grid',
        value: (row) => getStatusInRun(row, index)?.word,
      })),
    ],
  });
  return {
    ...built,
    grid: {
      isOverTime,
      marksChanges,
      columns: across.map(({ documentId, label }, index) => ({
        title: label,
        shortTitle: shortTitles[index] ?? label,
        documentId,
      })),
      legend: [...wordTones]
        .slice(0, MAX_LEGEND_WORDS)
        .map(([word, wordTone]) => ({ word: shorten(word, 40), tone: wordTone })),
      destination: (row, column) => rows[row] && options.destination(rows[row], column),
    },
  };
}
