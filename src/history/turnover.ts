import { formatNonZeroCounts, plural } from '../lib/words.ts';
import { findStretch, type SubjectRow } from './changes.ts';

/** The names of the subjects that the newest run gained, lost and skips for the first time, against the run before. */
export type Turnover = Record<'added' | 'removed' | 'newlySkipped', readonly string[]>;

export const NO_TURNOVER: Turnover = { added: [], removed: [], newlySkipped: [] };

const SKIPPED = /skip|pending|ignored|disabled|todo/i;

/** @param isScan true if the subjects are findings. Otherwise a failure outside the tests is not counted as a test. */
export function findTurnover(subjects: readonly SubjectRow[], newest: number, isScan = false): Turnover {
  if (newest === 0) return NO_TURNOVER;
  const findListed = (subject: SubjectRow, run: number) => {
    const { listedAs, status } = findStretch(subject, run) ?? {};
    return listedAs !== undefined && (isScan || !status?.succeedsIfAbsent) ? status : undefined;
  };
  const pairs = subjects.map((subject) => ({
    name: subject.name,
    before: findListed(subject, newest - 1),
    now: findListed(subject, newest),
  }));
  const listNames = (applies: (pair: (typeof pairs)[number]) => unknown): string[] =>
    pairs.filter(applies).map(({ name }) => name);
  return {
    added: listNames(({ before, now }) => now && !before),
    removed: listNames(({ before, now }) => before && !now),
    newlySkipped: listNames(
      ({ before, now }) =>
        before && now?.outcome === 'other' && SKIPPED.test(now.word) && !SKIPPED.test(before.word),
    ),
  };
}

/** A subject that several jobs have counts once, as its failure does. */
export function countTurnover(...turnovers: Turnover[]): Record<keyof Turnover, number> {
  const count = (key: keyof Turnover): number => new Set(turnovers.flatMap((turnover) => turnover[key])).size;
  return { added: count('added'), removed: count('removed'), newlySkipped: count('newlySkipped') };
}

/** Such as "3 tests added, 55 removed". The text is empty if there is nothing to count. */
export function describeTurnover(turnovers: readonly Turnover[], noun: string): string {
  const { added, removed, newlySkipped } = countTurnover(...turnovers);
  const counts: [number, string][] = [
    [added, 'added'],
    [removed, 'removed'],
    [newlySkipped, 'newly skipped'],
  ];
  const [first, ...others] = counts.filter(([count]) => count > 0);
  return first ? [`${plural(first[0], noun)} ${first[1]}`, ...formatNonZeroCounts(others)].join(', ') : '';
}
