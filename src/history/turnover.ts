import { countWhere, sum } from '../lib/lists.ts';
import { formatNonZeroCounts, plural } from '../lib/words.ts';
import { findStretch, type SubjectRow } from './changes.ts';

/** How many subjects the newest run gained, lost and skips for the first time, against the run before. */
export interface Turnover {
  added: number;
  removed: number;
  newlySkipped: number;
}

export const NO_TURNOVER: Turnover = { added: 0, removed: 0, newlySkipped: 0 };

const SKIPPED = /skip|pending|ignored|disabled|todo/i;

/** @param isScan true if the subjects are findings. Otherwise a failure outside the tests is not counted as a test. */
export function countTurnover(subjects: readonly SubjectRow[], newest: number, isScan = false): Turnover {
  if (newest === 0) return NO_TURNOVER;
  const findListed = (subject: SubjectRow, run: number) => {
    const { listedAs, status } = findStretch(subject, run) ?? {};
    return listedAs !== undefined && (isScan || !status?.succeedsIfAbsent) ? status : undefined;
  };
  const pairs = subjects.map((subject) => ({
    before: findListed(subject, newest - 1),
    now: findListed(subject, newest),
  }));
  return {
    added: countWhere(pairs, ({ before, now }) => now && !before),
    removed: countWhere(pairs, ({ before, now }) => before && !now),
    newlySkipped: countWhere(
      pairs,
      ({ before, now }) =>
        before && now?.outcome === 'other' && SKIPPED.test(now.word) && !SKIPPED.test(before.word),
    ),
  };
}

/** Such as "3 tests added, 55 removed". The text is empty if there is nothing to count. */
export function describeTurnover(turnovers: readonly Turnover[], noun: string): string {
  const words = { added: 'added', removed: 'removed', newlySkipped: 'newly skipped' };
  const [first, ...others] = Object.entries(words)
    .map(([key, word]) => [sum(turnovers.map((turnover) => turnover[key as keyof Turnover])), word] as const)
    .filter(([count]) => count > 0);
  return first ? [`${plural(first[0], noun)} ${first[1]}`, ...formatNonZeroCounts(others)].join(', ') : '';
}
