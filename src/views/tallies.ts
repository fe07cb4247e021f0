import type { InspectedDocument } from '../inspection/inspected.ts';
import { asNumber } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { capitalise } from '../lib/words.ts';
import type { Chart, Tone } from '../model/section.ts';
import type { DocumentPage } from './document.ts';

/** One count of a tally, across documents. */
export interface TallyColumn {
  id: string;
  tally: string;
  title: string;
  tone: Tone;
  /** A count is absent where a document's tally cannot be read. */
  values: (number | undefined)[];
}

/** Every count that is not zero in all the documents, as counted from their rows wherever it can be. */
export function tallyColumns(pages: readonly DocumentPage[]): TallyColumn[] {
  const columns = new Map<string, TallyColumn>();
  const titles = new Set<string>();
  for (const [index, { tallies }] of pages.entries()) {
    for (const { id: tally, title: tallyTitle, tally: counts = [] } of tallies) {
      for (const { label, tone, value, recount } of counts) {
        const id = `${tally}:${label}`;
        const column = getOrMake(columns, id, () => {
          const title = titles.has(label) ? `${tallyTitle}: ${label}` : capitalise(label);
          titles.add(label);
          return { id, tally, title, tone, values: pages.map(() => 0) };
        });
        column.values[index] = recount ?? asNumber(value);
      }
    }
  }
  return [...columns.values()].filter(({ values }) => values.some(Boolean));
}

const STACKING: readonly Tone[] = ['bad', 'warn', 'info', 'good', 'neutral'];

/** The first tally that has any counts. What went wrong lies on the baseline, where its changes are easiest to see. */
export function tallyChart(
  columns: readonly TallyColumn[],
  runs: readonly InspectedDocument[],
): Chart | undefined {
  const parts = columns
    .filter(({ tally }) => tally === columns[0]?.tally)
    .toSorted((a, b) => STACKING.indexOf(a.tone) - STACKING.indexOf(b.tone))
    .map(({ title, tone, values }) => ({
      label: title.toLowerCase(),
      tone,
      values: values.map((value = 0) => Math.max(0, value)),
    }));
  return parts.length > 0
    ? { bars: runs.map(({ id, label }) => ({ label, documentId: id })), parts }
    : undefined;
}
