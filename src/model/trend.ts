import { escapeLine } from '../lib/visible.ts';
import type { Tone } from './section.ts';
import type { Subject } from './report.ts';

// A trend is a subject's recent runs as text, one symbol for each and the oldest first, so that it exports as it shows.

export const TREND_SYMBOLS = { success: '✓', failure: '✗', flaky: '↻', other: '○', absent: '·' } as const;

export function toTrend(outcomes: readonly (Subject['outcome'] | 'flaky' | null)[]): string {
  return outcomes.map((outcome) => TREND_SYMBOLS[outcome ?? 'absent']).join('');
}

export const TREND_TITLES = { flakiest: 'Flakiest', slower: 'Slower', measures: 'Measures that changed' };

export interface FlakyCounts {
  /** In how many runs a subject passed only on a retry. */
  flaky: number;
  /** How often it went from passing to failing, or back, between runs. */
  flips: number;
}

/** Sorts the flakiest subject first. */
export const compareFlakiness = (a: FlakyCounts, b: FlakyCounts): number =>
  b.flaky + b.flips - (a.flaky + a.flips);

/** The bars of a chart of numbers, from the lowest to the highest. */
export const CHART_SYMBOLS = '▁▂▃▄▅▆▇█';
const MAX_BARS = 30;

/** A measure's values as a small chart from the least to the most. In a long history, a bar is the last of several runs. */
export function toChart(values: readonly (number | null | undefined)[]): string {
  const count = Math.min(values.length, MAX_BARS);
  const getEnd = (bar: number): number => Math.ceil((bar * values.length) / count);
  const shown = Array.from({ length: count }, (_, bar) =>
    values.slice(getEnd(bar), getEnd(bar + 1)).findLast((value) => typeof value === 'number'),
  );
  const known = shown.filter((value) => value !== undefined);
  const least = Math.min(...known);
  const step = (Math.max(...known) - least) / (CHART_SYMBOLS.length - 1) || 1;
  return shown
    .map((value) =>
      value === undefined ? TREND_SYMBOLS.absent : CHART_SYMBOLS[Math.round((value - least) / step)],
    )
    .join('');
}

/** A run's short name, with the commit that the run states. */
export const nameRun = (label: string, commit: string | null | undefined): string =>
  !commit || label.includes(commit.slice(0, 7)) ? label : `${label} (${commit.slice(0, 7)})`;

export const SIGNS: Partial<Record<Tone, string>> = {
  good: TREND_SYMBOLS.success,
  bad: TREND_SYMBOLS.failure,
};

/** The one character in a narrow cell of a grid: a sign for success or failure, or else the status's first letter. */
export const getStatusSymbol = ({ word, tone }: { word: string; tone: Tone }): string =>
  SIGNS[tone] ?? escapeLine(word.charAt(0).toUpperCase().toWellFormed());
