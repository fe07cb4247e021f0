import { areSameBytes } from '../../lib/bytes.ts';
import { groupBy, groupConnected } from '../../lib/lists.ts';
import { folderName } from '../../lib/paths.ts';
import { findAlikePairs, hasNames } from '../alike.ts';
import type { Marked } from './files.ts';
import { orderRuns } from './order.ts';
import type { Placed } from './places.ts';
import type { Reading } from './readings.ts';

// A timeline is a list of runs that can be put in order. A set has one, unless its jobs number their runs by themselves.

const isNumbered = ({ run }: Placed): boolean => run?.type === 'number' || run?.type === 'run number';

/** Alike reports in different places that never share a numbered run, as in failed-100 and passed-101. They may be one job or two. */
export function findUnsharedPlaces(reports: readonly Placed[]): Placed[] {
  const byPlace = groupBy(reports.filter(isNumbered), ({ place }) => place);
  const listRuns = ({ place }: Placed) => new Set(byPlace.get(place)?.map(({ run }) => run?.value));
  const shareNoRun = ([a, b]: [Placed, Placed]): boolean =>
    new Set([...listRuns(a), ...listRuns(b)]).size === listRuns(a).size + listRuns(b).size;
  return [...findAlikePairs([...byPlace.values()].flatMap((same) => same.findLast(hasNames) ?? []))]
    .filter(shareNoRun)
    .flat();
}

/** Splits numbered runs by the counters that they belong to. Files that are runs by themselves are split by their family. */
export function splitTimelines<Run extends Placed[]>(runs: readonly Run[], { basis }: Reading): Run[][] {
  if (basis === 'files') return groupConnected(runs, (run) => run.map(({ family }) => family));
  if (!runs.flat().every(isNumbered)) return [[...runs]];
  return groupConnected(runs, (run) => run.map(({ place }) => place));
}

/** True if the part of a report's path that names its run has a side, a date or a number. */
const hasOwnMark = ({ run, marks, index }: Placed): boolean =>
  index !== undefined ||
  marks.some(
    ({ type, start }) =>
      run &&
      type !== 'copy' &&
      type !== 'job number' &&
      start >= (run.start ?? 0) &&
      start < (run.end ?? Infinity),
  );

/** Drops the runs that have no mark of their own and only repeat the newest reports, as `latest.json` or `check (1).json` does. */
export function withoutCopies<Run extends Placed[]>(given: readonly Run[]): Run[] {
  const { runs } = orderRuns(given);
  const newest = [
    ...new Map(
      runs
        .flat()
        .filter(hasOwnMark)
        .map((report) => [report.place, report]),
    ).values(),
  ];
  const lastMarked = runs.findLast((run) => run.some(hasOwnMark));
  const isSame = (a: Placed, b?: Placed): boolean =>
    b !== undefined && a.family === b.family && areSameBytes(a.readBytes(), b.readBytes());
  const isCopy = (run: Run, before: readonly Placed[] = []): boolean =>
    run.length === 1 && (run[0]?.isMisfit || !run[0]?.source)
      ? (lastMarked ? newest : before).some((report) => isSame(report, run[0]))
      : run.length === before.length && run.every((report, at) => isSame(report, before[at]));
  const kept = runs.filter((run, at) => run.some(hasOwnMark) || !isCopy(run, lastMarked ?? runs[at - 1]));
  // Two arguments with the same bytes are a fair question, whose answer is that nothing changed.
  return kept.length < 2 && runs[0]?.[0]?.origin.keepsOrder ? runs : kept;
}

/** Finds a file without a report that stands where a run after the newest would. */
export function findEmptyRun(
  runs: readonly Placed[][],
  others: readonly Marked[],
  reading: Reading,
): Marked | undefined {
  const [reports, newest] = [runs.flat(), runs.at(-1)?.at(-1)];
  const getPrefix = ({ path }: Marked, start?: number): string => path.slice(0, start);
  const known = new Set(
    reports.flatMap((report) => [
      report.run?.value,
      getPrefix(report, report.run?.start),
      report.origin.arrival,
    ]),
  );
  const lastKey = reports.reduce((last, { run }) => (run?.key && run.key > last ? run.key : last), '');
  return others.find((other) => {
    const { path, index = 0, origin, source } = other;
    const run = reading.basis === 'marks' || reading.basis === 'pattern' ? reading.findRun(other) : undefined;
    // Other jobs may have counters of their own, so a number counts only after the same text. A hash may be any run's.
    const isOfTimeline =
      run?.type === 'date' || run?.type === 'side' || known.has(getPrefix(other, run?.start));
    if (run) return isOfTimeline && !known.has(run.value) && (run.key ?? '\uffff') > lastKey;
    if (!newest || runs.length < 2) return false;
    if (path === newest.path) return index > (newest.index ?? 0);
    // Among the files of one folder, as a shell's * gives them, the marks tell the runs from the other files.
    const isStray =
      newest.run?.type && !source && !newest.source && folderName(path) === folderName(newest.path);
    return !isStray && !known.has(origin.arrival) && origin.arrival > newest.origin.arrival;
  });
}
