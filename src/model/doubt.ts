export const DOUBT_IDS = [
  'unreadable',
  'missing-run',
  'missing-part',
  'order',
  'layout',
  'no-subjects',
] as const;

/** A reason why a history may hide a regression. */
export interface Doubt {
  id: (typeof DOUBT_IDS)[number];
  message: string;
}
