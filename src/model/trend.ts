import { escapeLine } from '../lib/visible.ts';
import type { Tone } from './section.ts';
import type { Subject } from './report.ts';

// A trend is a subject's recent runs as text, one symbol for each and the oldest first, so that it exports as it shows.

export const TREND_SYMBOLS = { success: '✓', failure: '✗', other: '○', absent: '·' } as const;

export function toTrend(outcomes: readonly (Subject['outcome'] | null)[]): string {
  return outcomes.map((outcome) => TREND_SYMBOLS[outcome ?? 'absent']).join('');
}

export const SIGNS: Partial<Record<Tone, string>> = {
  good: TREND_SYMBOLS.success,
  bad: TREND_SYMBOLS.failure,
};

/** The one character in a narrow cell of a grid: a sign for success or failure, or else the status's first letter. */
export const getStatusSymbol = ({ word, tone }: { word: string; tone: Tone }): string =>
  SIGNS[tone] ?? escapeLine(word.charAt(0).toUpperCase().toWellFormed());
