import { groupBy } from '../lib/lists.ts';
import { compareKeys } from '../lib/natural-order.ts';
import { folderOf } from '../lib/paths.ts';
import type { RunUnit } from '../model/placement.ts';
import type { Parts } from './jobs.ts';
import { earliest } from './parts.ts';
import { originOf, type PlacedPart, sourceOf } from './placed-parts.ts';

/** Whether a file is a newer copy of another, as when it is dropped again. The command's arguments all count. */
function replaces(later: PlacedPart, earlier: PlacedPart): boolean {
  const { arrival, keepsOrder } = originOf(later);
  const isAgain =
    later.stamped.copy !== earlier.stamped.copy || (!keepsOrder && arrival !== originOf(earlier).arrival);
  return isAgain && later.isStamped && later.turn === earlier.turn;
}

/** The runs that have one stamp. A part that comes a second time starts a second run. */
function byRepeat(parts: Parts): Parts[] {
  const runs: Parts[] = [];
  const inTurn = parts.toSorted((a, b) => compareKeys(a.turn, b.turn) || a.given - b.given);
  for (const repeats of groupBy(inTurn, ({ partName }) => partName).values()) {
    const kept = repeats.filter((part, index) => !replaces(repeats[index + 1] ?? part, part));
    for (const [index, part] of kept.entries())
      if (runs[index]) runs[index].push(part);
      else runs.push([part]);
  }
  return runs;
}

export function toRuns(parts: Parts, unit: RunUnit | undefined): Parts[] {
  if (unit === 'files') return parts.map((part) => [part]);
  if (unit === 'folders') return [...groupBy(parts, ({ path }) => folderOf(path)).values()];
  return [...groupBy(parts, ({ stamp }) => stamp).values()].flatMap(byRepeat);
}

export interface Order {
  /** The oldest comes first. */
  runs: Parts[];
  basis: 'time' | 'stamps' | 'given';
  /** Whether the command's arguments put the runs in another order than that basis would. */
  isOverruled: boolean;
  /** Runs of one folder or zip that nothing puts in order. */
  unordered: Parts[];
}

/** Arguments keep their order. Then come the runs' times if all state one, and otherwise their stamps. */
export function inOrder(given: readonly Parts[]): Order {
  const times = new Map(given.map((run) => [run, earliest(run.map(({ time }) => time))]));
  const isTimed = [...times.values()].every((time) => time !== undefined);
  const firstStamped = given.reduce(
    (least, [part]) => (part.moment ? Math.min(least, part.given) : least),
    Infinity,
  );
  // A run that its path does not place stays as given: before those that it does, or after them.
  const keyOf = ([{ moment, turn, given: place }]: Parts): string =>
    moment ? `${moment}\0${turn}` : place < firstStamped ? '' : '\uffff';
  const byContent = given.toSorted(
    (a, b) =>
      (isTimed ? (times.get(a) ?? 0) - (times.get(b) ?? 0) : 0) ||
      compareKeys(keyOf(a), keyOf(b)) ||
      a[0].given - b[0].given,
  );
  const rankOf = (run: Parts): number =>
    run
      .map(originOf)
      .reduce(
        (least, { keepsOrder, arrival }) => (keepsOrder ? Math.min(least, arrival) : least),
        Number.MAX_VALUE,
      );
  const runs = byContent.toSorted((a, b) => rankOf(a) - rankOf(b));

  const rivals = groupBy(
    given,
    (run) => sourceOf(run[0]) && `${sourceOf(run[0])} ${isTimed && times.get(run)}`,
  );
  rivals.delete(undefined);
  const unordered = [...rivals.values()].flatMap((group) =>
    group.some(([{ stamp }]) => stamp !== group[0][0].stamp) ? group.filter(([{ moment }]) => !moment) : [],
  );
  // Two commits of one day have the same key.
  const [before, newest] = byContent.slice(-2);
  const isTied =
    before &&
    newest?.[0].moment &&
    keyOf(before) === keyOf(newest) &&
    (!isTimed || times.get(before) === times.get(newest));
  if (
    isTied &&
    sourceOf(before[0]) &&
    sourceOf(before[0]) === sourceOf(newest[0]) &&
    before[0].path !== newest[0].path
  )
    unordered.push(before, newest);
  const basis = isTimed ? 'time' : firstStamped === Infinity ? 'given' : 'stamps';
  return { runs, basis, unordered, isOverruled: runs.some((run, index) => run !== byContent[index]) };
}
