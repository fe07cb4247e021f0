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
export interface Doubt {
  id: (typeof DOUBT_IDS)[number];
  message: string;
}
