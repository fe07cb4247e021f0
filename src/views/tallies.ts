import { getOrCreate } from '../lib/memo.ts';
import { capitalise } from '../lib/words.ts';
import type { Chart, Tone } from '../model/section.ts';
import type { RunPages } from './history.ts';

/** One count of a tally, across runs. */
export interface TallyColumn {
  id: string;
  tally: string;
  title: string;
  tone: Tone;
  /** A count is absent where a document's tally cannot be read. */
  values: (number | undefined)[];
}

/** A column for each count that is not zero in some run. Each value is summed over the run's documents. */
export function tallyColumns(runs: readonly RunPages[]): TallyColumn[] {
  const columns = new Map<string, TallyColumn>();
  const titles = new Set<string>();
  for (const [index, { pages }] of runs.entries()) {
    for (const { tally, tallyTitle, label, tone, value } of pages.flatMap(({ digest }) => digest.tallies())) {
      const id = `${tally}:${label}`;
      const { values } = getOrCreate(columns, id, () => {
        const title = titles.has(label) ? `${tallyTitle}: ${label}` : capitalise(label);
        titles.add(label);
        return { id, tally, title, tone, values: runs.map(() => 0) };
      });
      const known = values[index];
      values[index] = known === undefined || value === undefined ? undefined : known + value;
    }
  }
  return [...columns.values()].filter(({ values }) => values.some(Boolean));
}

const STACKING: readonly Tone[] = ['bad', 'warn', 'info', 'good', 'neutral'];

/** Charts the first tally that has counts. Failures lie on the baseline, where their changes are easiest to see. */
export function tallyChart(columns: readonly TallyColumn[], runs: readonly RunPages[]): Chart | undefined {
  const parts = columns
    .filter(({ tally }) => tally === columns[0]?.tally)
    .toSorted((a, b) => STACKING.indexOf(a.tone) - STACKING.indexOf(b.tone))
    .map(({ title, tone, values }) => ({
      label: title.toLowerCase(),
      tone,
      values: values.map((value = 0) => Math.max(0, value)),
    }));
  return parts.length > 0
    ? { bars: runs.map(({ label, documentId }) => ({ label, documentId })), parts }
    : undefined;
}
