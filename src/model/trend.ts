import type { Subject } from './outcome.ts';

// A trend is a subject's recent runs as text, one symbol for each and the oldest first, so that it exports as it shows.

export const TREND_SYMBOLS = { success: '✓', failure: '✗', other: '○', absent: '·' } as const;

export function toTrend(outcomes: readonly (Subject['outcome'] | null)[]): string {
  return outcomes.map((outcome) => TREND_SYMBOLS[outcome ?? 'absent']).join('');
}
