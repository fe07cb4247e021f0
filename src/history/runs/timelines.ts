import { areSameBytes } from '../../lib/bytes.ts';
import { groupBy, groupConnected } from '../../lib/lists.ts';
import { folderName } from '../../lib/paths.ts';
import { findAlikePair, hasNames } from '../alike.ts';
import type { Marked } from './files.ts';
import { orderRuns } from './order.ts';
import type { Placed, Run } from './places.ts';
import type { Reading } from './readings.ts';

// A timeline is a list of runs that can be put in order. A set has one, unless its jobs number their runs by themselves.

const isNumbered = ({ run }: Placed): boolean => run?.type === 'number' || run?.type === 'run number';

/** Alike reports in different places that never share a numbered run, as in failed-100 and passed-101. They may be one job or two. */
export function findUnsharedPlaces(reports: readonly Placed[]): [Placed, Placed] | undefined {
  const byPlace = groupBy(reports.filter(isNumbered), ({ place }) => place);
  const listRuns = ({ place }: Placed) => new Set(byPlace.get(place)?.map(({ run }) => run?.value));
  const newest = [...byPlace.values()].flatMap((same) => same.findLast(hasNames) ?? []);
  return findAlikePair(
    newest,
    (a, b) => new Set([...listRuns(a), ...listRuns(b)]).size === listRuns(a).size + listRuns(b).size,
  );
}

/** Splits numbered runs by the counters that they belong to. Files that are runs by themselves are split by their family. */
export function splitTimelines(runs: readonly Run[], { basis }: Reading): Run[][] {
  const key = basis === 'files' ? 'family' : runs.flat().every(isNumbered) && 'place';
  return groupConnected(runs, (run) => run.map((report) => key && report[key]));
}

const hasOwnMark = ({ runMarks, index }: Placed): boolean =>
  index !== undefined || runMarks.some(({ type }) => type !== 'copy' && type !== 'job number');

/** Drops the runs that have no mark of their own and only repeat the newest reports, as `latest.json` or `check (1).json` does. */
export function withoutCopies(given: readonly Run[]): Run[] {
  const { runs } = orderRuns(given);
  const marked = runs.filter((run) => run.some(hasOwnMark));
  const newest = new Map(marked.flat().map((report) => [report.place, report]));
  const isSame = (a: Placed, b?: Placed) =>
    b && a.family === b.family && areSameBytes(a.readBytes(), b.readBytes());
  // A file may be a copy of one report, but a folder only of a whole run.
  const isCopy = (run: Run, before: Run = []): boolean =>
    run.length === 1 && (run[0]?.isMisfit || !run[0]?.source)
      ? [...newest.values(), ...before].some((report) => isSame(report, run[0]))
      : run.length === before.length && run.every((report, at) => isSame(report, before[at]));
  const kept = runs.filter((run, at) => run.some(hasOwnMark) || !isCopy(run, marked.at(-1) ?? runs[at - 1]));
  // Two arguments with the same bytes are a fair question, whose answer is that nothing changed.
  return kept.length < 2 && runs[0]?.[0]?.origin.keepsOrder ? runs : kept;
}

/** Finds a file without a report that stands where a run after the newest would. */
export function findEmptyRun(
  runs: readonly Run[],
  others: readonly Marked[],
  { basis, findRun }: Reading,
): Marked | undefined {
  const [reports, newest] = [runs.flat(), runs.at(-1)?.at(-1)];
  const known = new Set(reports.flatMap(({ run, path }) => [run?.value, path.slice(0, run?.start)]));
  const arrivals = new Set(reports.map(({ origin }) => origin.arrival));
  const lastKey = reports.reduce((last, { run }) => (run?.key && run.key > last ? run.key : last), '');
  return others.find((other) => {
    const { path, index = 0, origin, source } = other;
    const run = basis === 'marks' || basis === 'pattern' ? findRun(other) : undefined;
    // Other jobs may have counters of their own, so a number counts only after the same text. A hash may be any run's.
    const isOfTimeline = run?.type === 'date' || run?.type === 'side' || known.has(path.slice(0, run?.start));
    if (run) return isOfTimeline && !known.has(run.value) && (run.key ?? '\uffff') > lastKey;
    if (!newest || runs.length < 2) return false;
    if (path === newest.path) return index > (newest.index ?? 0);
    // Among the files of one folder, as a shell's * gives them, a sure mark tells the runs from the other files.
    const isBeside = !source && !newest.source && folderName(path) === folderName(newest.path);
    const isStray = isBeside && (newest.run?.type ?? 'number') !== 'number';
    return !isStray && !arrivals.has(origin.arrival) && origin.arrival > newest.origin.arrival;
  });
}
