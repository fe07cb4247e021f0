import { compareKeys, integerKey } from '../../lib/natural-order.ts';
import { getShape } from './marks.ts';
import type { Run } from './places.ts';

// Orders runs by the command's arguments, else by their sides, else by the times that they state, else by their dates or numbers.

export type OrderedBy = 'arguments' | 'sides' | 'times' | 'marks' | 'given';

const listArrivals = (run: Run) =>
  [...new Set(run.map(({ origin }) => origin.arrival))].toSorted((a, b) => a - b);
const getArrivalKey = (run: Run): string => integerKey(`${listArrivals(run)[0]}`);
/** A build tool may keep a report that is still up to date, so a run is as new as its newest report. */
const getTime = (run: Run) => run.reduce((latest, { startedAt = 0 }) => Math.max(latest, startedAt), 0);
const getDay = (run?: Run) => run?.[0]?.runMarks.find(({ type }) => type === 'date')?.key;

/** In milliseconds. */
const SAME_RUN_TIME = 10 * 60 * 1000;
const SHELL_ORDER = new Intl.Collator('en', { ignorePunctuation: true });

function areArgumentsInOrder(runs: readonly Run[]): boolean {
  const reports = runs.flat().toSorted((a, b) => a.origin.arrival - b.origin.arrival);
  // A shell lists run-10 before run-8 and `after` before `before`, which is not what the user means.
  const names = reports.map(({ path, origin }) => origin.root ?? path);
  const isSorted = [compareKeys, SHELL_ORDER.compare].some((compare) =>
    names.every((name, at) => compare(names[at - 1] ?? '', name) <= 0),
  );
  const shapes = reports.flatMap(({ path, run }) =>
    run?.key ? [run.type ? '' : getShape(path.slice(0, run.end))] : [],
  );
  const hasOwnOrder = shapes.length > 0 ? new Set(shapes).size === 1 : runs.length > 2 && runs.every(getTime);
  // Arguments such as `unit/ e2e/` each hold a part of every run, and say nothing of their order.
  const arrivals = runs.map(listArrivals).toSorted(([a = 0], [b = 0]) => a - b);
  const overlap = arrivals.some((some, at) => {
    const [next = Infinity, ...more] = arrivals[at + 1] ?? [];
    return some.length + more.length > 1 && some.some((arrival) => arrival >= next);
  });
  return reports.every(({ origin }) => origin.keepsOrder) && !overlap && !(isSorted && hasOwnOrder);
}

/** The oldest run comes first. `orderedBy` says what decided between the two newest. */
export function orderRuns(given: readonly Run[]) {
  const [firstNamed = 0] = listArrivals(given.flat().filter(({ run }) => run));
  function getMarkKey([first]: Run): string {
    // A further run comes before the named runs or after them, as it was given.
    if (!first?.run) return first && first.origin.arrival < firstNamed ? '0' : '2';
    return first.run.key ? `1${first.run.key}\0${first.turn}` : '1';
  }
  // Dated runs that are given one by one follow their dates, so that a user can overrule the times.
  const areDatedArguments =
    given.every((run) => getDay(run) && run[0]?.origin.keepsOrder) &&
    new Set(given.map(getArrivalKey)).size === given.length;
  const criteria: [OrderedBy, false | ((run: Run) => string)][] = [
    ['arguments', areArgumentsInOrder(given) && getArrivalKey],
    ['sides', given.some(([first]) => first?.run?.type === 'side') && getMarkKey],
    ['times', given.every(getTime) && !areDatedArguments && ((run) => integerKey(getTime(run).toFixed()))],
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
    if (!first?.source || first.source !== second?.source || first.path === second.path) return false;
    // Names such as linux and macos that were started together are more likely jobs than runs.
    if (decider === 'times')
      return !first.run?.type && !first.run?.key && getTime(b) - getTime(a) < SAME_RUN_TIME;
    // A browser's first download has no number.
    return !decider || (!first.run?.key && decider === 'marks' && !/\(\d\)/.test(second.path));
  }
  const newest = runs.at(-1);
  return {
    runs,
    orderedBy: findDecider(runs.at(-2), newest) ?? 'given',
    /** The runs of one folder or zip that nothing puts in order. */
    unordered: runs.filter((run, at) => areUnordered(run, runs[at + 1]) || areUnordered(runs[at - 1], run)),
    /** A run that has a later date than the newest, but states an earlier time. */
    laterDated: runs.findLast(
      (run) => findDecider(run, newest) === 'times' && (getDay(run) ?? '') > (getDay(newest) ?? '\uffff'),
    ),
  };
}
