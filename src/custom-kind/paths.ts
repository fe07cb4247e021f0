import { asObject, isList, isObject, getMember } from '../lib/json.ts';
import { ANY_DEPTH, isWildcard } from '../lib/path-pattern.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import { isWithheld } from '../privacy/withhold.ts';

// The paths of `x-tallyglass`: JSON Pointers in which `*` stands for every item or member, and `**` for any depth.

/** `path` is reused between calls: copy it to keep it. `parent` is the list or object that contains the value. */
export type Visit = (value: unknown, path: Path, parent: unknown) => void;

/** Matches steps that start with `**` in one walk. `ways` holds, for each partial match, how many steps it has used. */
function eachDeepMatch(
  start: unknown,
  steps: readonly string[],
  path: (string | number)[],
  visit: Visit,
): void {
  const withSkips = (used: number): number[] =>
    steps[used] === ANY_DEPTH ? [used, ...withSkips(used + 1)] : [used];
  const enter = (value: unknown, parent: unknown, key: string | number, ways: readonly number[]): void => {
    const next: number[] = [];
    for (const used of ways) {
      const step = steps[used];
      if (!isWildcard(step) && step !== String(key)) continue;
      for (const way of skips[step === ANY_DEPTH ? used : used + 1] ?? [])
        if (!next.includes(way)) next.push(way);
    }
    path.push(key);
    descend(value, parent, next);
    path.pop();
  };
  const descend = (value: unknown, parent: unknown, ways: readonly number[]): void => {
    if (ways.includes(steps.length)) visit(value, path, parent);
    if (isList(value))
      for (let index = 0; index < value.length; index++) enter(value[index], value, index, ways);
    else if (isObject(value)) for (const key in value) enter(value[key], value, key, ways);
  };
  const skips = [...steps, ''].map((_, used) => withSkips(used));
  descend(start, undefined, withSkips(0));
}

/**
 * Visits the values that a path finds, in the document's order.
 * @param bound fixes the path's first wildcards to these keys
 */
export function eachMatch(
  root: unknown,
  steps: readonly string[],
  visit: Visit,
  bound: readonly Path[] = [],
): void {
  const unused = [...bound];
  const deep = steps.findIndex((step) => isWildcard(step) && !unused.shift() && step === ANY_DEPTH);
  let star = 0;
  const fixed = steps
    .slice(0, deep === -1 ? undefined : deep)
    .flatMap((step): readonly (string | number | undefined)[] =>
      isWildcard(step) ? (bound[star++] ?? [undefined]) : [step],
    );
  const path = fixed.map((key) => key ?? '*');
  const arrive: Visit = deep === -1 ? visit : (value) => eachDeepMatch(value, steps.slice(deep), path, visit);
  const descend = (value: unknown, parent: unknown, depth: number): void => {
    if (value === undefined) return;
    if (depth === fixed.length) return arrive(value, path, parent);
    const key = fixed[depth];
    if (key !== undefined) descend(getMember(value, String(key)), value, depth + 1);
    else if (isList(value)) {
      const isLast = depth === fixed.length - 1;
      for (let index = 0; index < value.length; index++) {
        path[depth] = index;
        if (isLast) arrive(value[index], path, value);
        else descend(value[index], value, depth + 1);
      }
    } else if (isObject(value))
      for (const name of Object.keys(value)) {
        path[depth] = name;
        descend(value[name], value, depth + 1);
      }
  };
  descend(root, undefined, 0);
}

/** The values that a path finds, each with its own path. `eachMatch` is cheaper for a long list. */
export function findMatches(root: unknown, pattern: string) {
  const matches: { value: unknown; path: Path }[] = [];
  eachMatch(root, toPath(pattern), (value, path) => matches.push({ value, path: [...path] }));
  return matches;
}

/** The values that a path finds in any of some documents. */
export const findValues = (documents: readonly unknown[], pattern: string): unknown[] =>
  documents.flatMap((root) => findMatches(root, pattern).map(({ value }) => value));

/** Whether a path finds anything. It stops at the first value, except under `**`. */
export function findsAny(value: unknown, [step, ...rest]: readonly string[]): boolean {
  if (value === undefined || step === undefined) return value !== undefined;
  if (step === ANY_DEPTH) {
    let isFound = false;
    eachMatch(value, [step, ...rest], () => (isFound = true));
    return isFound;
  }
  if (step !== '*') return findsAny(getMember(value, step), rest);
  return (isList(value) ? value : Object.values(asObject(value))).some((child) => findsAny(child, rest));
}

/** Follows a path as far as it finds anything. Returns the number of steps taken, and the values found there. */
export function followPath(root: unknown, steps: readonly string[]): { depth: number; values: unknown[] } {
  const values: unknown[] = [];
  eachMatch(root, steps, (value) => values.push(value));
  return values.length > 0 || steps.length === 0
    ? { depth: steps.length, values }
    : followPath(root, steps.slice(0, -1));
}

/** True if a path finds a masked or removed value, or leads through one. `**` does not look inside such values. */
export function meetsWithheld(value: unknown, steps: readonly string[], depth = 0): boolean {
  if (typeof value !== 'object' || depth === steps.length) return isWithheld(value);
  const step = steps[depth] ?? '';
  // An inherited member is never withheld, so there is no need to check that the key is the object's own.
  if (!isWildcard(step) && isObject(value)) return meetsWithheld(value[step], steps, depth + 1);
  if (isWithheld(value)) return true;
  if (!isWildcard(step)) return meetsWithheld(getMember(value, step), steps, depth + 1);
  const children = isList(value) ? value : Object.values(asObject(value));
  if (step === '*') return children.some((child) => meetsWithheld(child, steps, depth + 1));
  return (
    meetsWithheld(value, steps, depth + 1) ||
    children.some((child) => !isWithheld(child) && meetsWithheld(child, steps, depth))
  );
}

/** True if the first path finds a value that the second path finds, or a list or object that contains that value. */
export function covers([step, ...rest]: readonly string[], inner: readonly string[]): boolean {
  if (step === undefined || inner.length === 0) return step === undefined;
  if (step === ANY_DEPTH) return covers(rest, inner) || covers([step, ...rest], inner.slice(1));
  return inner[0] === ANY_DEPTH
    ? covers([step, ...rest], inner.slice(1))
    : (step === '*' || inner[0] === '*' || step === inner[0]) && covers(rest, inner.slice(1));
}
