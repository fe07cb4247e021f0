import { groupBy } from '../lib/lists.ts';

export const DOUBT_IDS = [
  'unreadable',
  'missing-run',
  'missing-part',
  'order',
  'layout',
  'no-subjects',
  'no-history',
] as const;

/** A reason why a failure could be hidden. A gate exits 2 on a doubt. */
export interface Doubt<Id = (typeof DOUBT_IDS)[number]> {
  id: Id;
  message: string;
}

/** Lists the doubts of several jobs. A doubt that all the jobs have is listed once, and any other starts with its job. */
export function mergeDoubts<Id>(
  jobs: readonly { title: string; doubts: readonly Doubt<Id>[] }[],
): Doubt<Id>[] {
  const all = jobs.flatMap(({ title, doubts }) => doubts.map((doubt) => ({ doubt, title })));
  return [...groupBy(all, ({ doubt }) => doubt.message).values()].flatMap((same) =>
    same.length === jobs.length
      ? same[0].doubt
      : same.map(({ doubt: { id, message }, title }) => ({ id, message: `${title}: ${message}` })),
  );
}
