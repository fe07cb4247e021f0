import { asObject, isList, isObject, member } from '../lib/json.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import { isWithheld } from '../privacy/withhold.ts';

// The paths of `x-tallyglass`: JSON Pointers in which `*` stands for every item or member.

/** `path` is reused between calls: copy it to keep it. `parent` is the list or object that contains the value. */
export type Visit = (value: unknown, path: Path, parent: unknown) => void;

/**
 * Visits the values that a path finds.
 * @param bound the keys that its first stars stand for
 */
export function eachMatch(root: unknown, steps: readonly string[], visit: Visit, bound: Path = []): void {
  let star = 0;
  const fixed = steps.map((step) => (step === '*' ? bound[star++] : step));
  const path = fixed.map((key) => key ?? '*');
  const descend = (value: unknown, parent: unknown, depth: number): void => {
    if (value === undefined) return;
    if (depth === steps.length) return visit(value, path, parent);
    const key = fixed[depth];
    if (key !== undefined) descend(member(value, String(key)), value, depth + 1);
    else if (isList(value)) {
      const isLast = depth === steps.length - 1;
      for (let index = 0; index < value.length; index++) {
        path[depth] = index;
        if (isLast) visit(value[index], path, value);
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

/** The keys of a match's path that the stars stood for. */
export const starsOf = (path: Path, steps: readonly string[]): Path =>
  path.filter((_, depth) => steps[depth] === '*');

export interface Match {
  value: unknown;
  path: Path;
  stars: Path;
}

/** The values that a path finds, each with a path of its own. `eachMatch` is cheaper for a long list. */
export function find(root: unknown, pattern: string): Match[] {
  const steps = toPath(pattern);
  const matches: Match[] = [];
  eachMatch(root, steps, (value, path) =>
    matches.push({ value, path: [...path], stars: starsOf(path, steps) }),
  );
  return matches;
}

/** A row's part is named by a key, or by a pointer into the row. */
export const pathOfPart = (key: string): string[] => (key.startsWith('/') ? toPath(key) : [key]);

/** Makes the look-up of one part in any row. */
export function partReader(key: string): (row: unknown) => unknown {
  const steps = pathOfPart(key);
  if (key.startsWith('/')) return (row) => steps.reduce(member, row);
  // Few keys can be inherited, and asking each row whether one is costs more than reading it.
  if (key in Object.prototype) return (row) => member(asObject(row), key);
  return (row) => (isObject(row) ? row[key] : undefined);
}

/** Whether a path finds a withheld value, or leads through one. */
export function meetsWithheld(value: unknown, steps: readonly string[], depth = 0): boolean {
  if (typeof value !== 'object' || depth === steps.length) return isWithheld(value);
  const step = steps[depth] ?? '';
  // What an object inherits is never withheld, so it does no harm to read it.
  if (step !== '*' && isObject(value)) return meetsWithheld(value[step], steps, depth + 1);
  if (isWithheld(value)) return true;
  if (step !== '*') return meetsWithheld(member(value, step), steps, depth + 1);
  const children = isList(value) ? value : Object.values(asObject(value));
  return children.some((child) => meetsWithheld(child, steps, depth + 1));
}

/** Whether two paths can find one value, or one a value inside the other's. */
export function overlap(a: readonly string[], b: readonly string[]): boolean {
  return a.every((step, index) => step === '*' || [step, '*', undefined].includes(b[index]));
}
