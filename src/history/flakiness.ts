import { countWhere, sum } from '../lib/lists.ts';
import { compareFlakiness, type FlakyCounts } from '../model/trend.ts';
import { type SubjectRow, UNSTABLE_FLIPS } from './changes.ts';

/** A subject is listed as flaky only for what it did in this many of the latest runs. */
const RECENT_RUNS = 30;

export interface Flakiness extends FlakyCounts {
  subject: SubjectRow;
}

export const countRetries = ({ stretches }: SubjectRow): number =>
  sum(stretches.map(({ first, last, status }) => (status.isFlaky ? last - first + 1 : 0)));

/** The runs in which the subject's outcome differs from its last success or failure. */
function listFlips({ stretches }: SubjectRow): number[] {
  const decided = stretches.filter(({ status }) => status.outcome !== 'other');
  return decided.flatMap(({ first, status }, index) =>
    index > 0 && status.outcome !== decided[index - 1]?.status.outcome ? first : [],
  );
}

/** The flakiest subject comes first. Two flips are not enough to be listed, since that is one failure and its fix. */
export function rankFlaky(subjects: readonly SubjectRow[], newest: number): Flakiness[] {
  const isRecent = (run: number): boolean => run > newest - RECENT_RUNS;
  return subjects
    .filter(
      ({ stretches }) => stretches.length > UNSTABLE_FLIPS || stretches.some(({ status }) => status.isFlaky),
    )
    .flatMap((subject) => {
      const flips = listFlips(subject);
      const isListed =
        countWhere(flips, isRecent) >= UNSTABLE_FLIPS ||
        subject.stretches.some(({ last, status }) => status.isFlaky && isRecent(last));
      return isListed ? { subject, flaky: countRetries(subject), flips: flips.length } : [];
    })
    .toSorted(compareFlakiness);
}
