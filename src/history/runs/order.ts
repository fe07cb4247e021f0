import { compareKeys, integerKey } from '../../lib/natural-order.ts';
import { getShape } from './marks.ts';
import type { Placed } from './places.ts';

export interface Order<Reports> {
  /** The oldest comes first. */
  runs: Reports[];
  /** What decided the order of the two newest runs. */
  orderedBy: 'arguments' | 'sides' | 'times' | 'marks' | 'given';
  /** The runs of one folder or zip that nothing puts in order. */
  unordered: Reports[];
}

type Run = readonly Placed[];

const listArrivals = (run: Run): number[] =>
  [...new Set(run.map(({ origin }) => origin.arrival))].toSorted((a, b) => a - b);
const getArrivalKey = (run: Run): string => integerKey(String(listArrivals(run)[0]));
/** A build tool may keep a report that is still up to date, so a run is as new as its newest report. */
const getTime = (run: Run): number =>
  run.reduce((latest, { startedAt = 0 }) => Math.max(latest, startedAt), 0);

/** In milliseconds. */
const SAME_RUN_TIME = 10 * 60 * 1000;
const SHELL_ORDER = new Intl.Collator('en', { ignorePunctuation: true });

function areArgumentsInOrder(runs: readonly Run[]): boolean {
  const reports = runs.flat().toSorted((a, b) => a.origin.arrival - b.origin.arrival);
  const names = [...new Set(reports.map(({ path, origin }) => origin.root ?? path))];
  // A shell lists run-10 before run-8 and `after` before `before`, which is not what the user means.
  const isSorted = [compareKeys, SHELL_ORDER.compare].some((compare) =>
    names.every((name, at) => compare(names[at - 1] ?? '', name) <= 0),
  );
  const marked = reports.filter(({ run }) => run?.key);
  const shapes = new Set(marked.map(({ path, run }) => (run?.type ? '' : getShape(path.slice(0, run?.end)))));
  const hasOwnOrder = marked.length > 0 ? shapes.size === 1 : runs.length > 2 && runs.every(getTime);
  // Arguments such as `unit/ e2e/` each hold a part of every run, and say nothing of their order.
  const ranges = runs.map(listArrivals).toSorted(([a = 0], [b = 0]) => a - b);
  const overlap = ranges.some(
    (range, at) =>
      (range.at(-1) ?? 0) >= (ranges[at + 1]?.[0] ?? Infinity) &&
      range.length + (ranges[at + 1]?.length ?? 0) > 2,
  );
  return reports.every(({ origin }) => origin.keepsOrder) && !overlap && !(isSorted && hasOwnOrder);
}

/** Orders runs by the command's arguments, else by their sides, else by the times that they state, else by their dates or numbers. */
export function orderRuns<Reports extends Run>(given: readonly Reports[]): Order<Reports> {
  const [firstMarked = 0] = listArrivals(given.flat().filter(({ run }) => run));
  // A further run comes before the marked runs or after them, as it was given.
  const getMarkKey = ([first]: Run): string =>
    first?.run
      ? `1${first.run.key ? `${first.run.key}\0${first.turn}` : ''}`
      : (first?.origin.arrival ?? 0) < firstMarked
        ? '0'
        : '2';
  const criteria: [Order<Run>['orderedBy'], false | ((run: Run) => string)][] = [
    ['arguments', areArgumentsInOrder(given) && getArrivalKey],
    ['sides', given.some(([first]) => first?.run?.type === 'side') && getMarkKey],
    ['times', given.every(getTime) && ((run) => integerKey(getTime(run).toFixed()))],
    ['marks', getMarkKey],
    ['given', getArrivalKey],
  ];
  const keys = new Map<Run | undefined, string[]>(
    given.map((run) => [run, criteria.map(([, getKey]) => (getKey ? getKey(run) : ''))]),
  );
  const findDecider = (a?: Run, b?: Run) =>
    criteria.find((_, at) => keys.get(a)?.[at] !== keys.get(b)?.[at])?.[0];
  const runs = given.toSorted((a, b) =>
    compareKeys(keys.get(a)?.join('\0\0') ?? '', keys.get(b)?.join('\0\0') ?? ''),
  );

  function areUnordered(a: Run = [], b: Run = []): boolean {
    const [[first], [second], decider] = [a, b, findDecider(a, b)];
    // Single files stay as they were given, and so do the documents of one file.
    if (first?.source === undefined || first.source !== second?.source || first.path === second.path)
      return false;
    // Names such as linux and macos that were started together are more likely jobs than runs.
    if (decider === 'times')
      return !first.run?.type && !first.run?.key && getTime(b) - getTime(a) < SAME_RUN_TIME;
    // A browser's first download has no number.
    return !decider || (decider === 'marks' && !first.run?.key && !/\(\d+\)/.test(second.path));
  }
  const unordered = runs.filter(
    (run, at) => areUnordered(run, runs[at + 1]) || areUnordered(runs[at - 1], run),
  );
  return { runs, unordered, orderedBy: findDecider(runs.at(-2), runs.at(-1)) ?? 'given' };
}
