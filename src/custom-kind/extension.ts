import { asList, isList, isObject, type JsonObject, member } from '../lib/json.ts';
import { type Path, toPath, valueAt } from '../lib/pointer.ts';

// The `x-tallyglass` member of a schema, which extension.schema.json describes, and its paths.

export interface SubjectsSpec {
  at: string;
  name?: string[];
  status?: string;
  reason?: string;
  success?: unknown[];
  failure?: unknown[];
}

export interface Invariant {
  id: string;
  at?: string;
  counts?: string;
  sums?: string;
  where?: JsonObject;
  unique?: string;
  each?: string;
  in?: string;
}

export interface Extension {
  subjects?: SubjectsSpec;
  invariants?: Invariant[];
}

export const extensionOf = (schema: unknown): Extension => member(schema, 'x-tallyglass') ?? {};

export interface Match {
  value: unknown;
  /** The list or object that contains it. */
  parent: unknown;
  path: Path;
  /** The keys that the path's stars stood for. */
  stars: Path;
}

/**
 * The values that a path finds.
 * @param bound the keys that its first stars stand for
 * @param onStar gets each list or object that a star ranges over
 */
export function find(
  root: unknown,
  pattern: string,
  bound: Path = [],
  onStar?: (container: unknown) => void,
): Match[] {
  const steps = toPath(pattern);
  const matches: Match[] = [];
  const path: (string | number)[] = [...steps];
  const descend = (value: unknown, parent: unknown, depth: number, stars: Path): void => {
    const step = steps[depth];
    if (value === undefined) return;
    if (step === undefined) return void matches.push({ value, parent, path: path.slice(), stars });
    if (step !== '*') return descend(member(value, step), value, depth + 1, stars);
    const boundKey = bound[stars.length];
    if (boundKey === undefined && (isList(value) || isObject(value))) onStar?.(value);
    const keys =
      boundKey !== undefined
        ? [boundKey]
        : isList(value)
          ? value.keys()
          : isObject(value)
            ? Object.keys(value)
            : [];
    for (const key of keys) {
      path[depth] = key;
      descend(
        isList(value) ? value[Number(key)] : member(value, String(key)),
        value,
        depth + 1,
        stars.concat(key),
      );
    }
  };
  descend(root, undefined, 0, []);
  return matches;
}

/** A key of a row, or a pointer into it. */
export const partOf = (row: unknown, key: string): unknown =>
  key.startsWith('/') ? valueAt(row, key) : isObject(row) ? member(row, key) : undefined;

export const pathOfPart = (key: string): string[] => (key.startsWith('/') ? toPath(key) : [key]);

export function isAmong(value: unknown, allowed: unknown): boolean {
  const text = typeof value === 'object' && value !== null ? JSON.stringify(value) : undefined;
  return (isList(allowed) ? allowed : [allowed]).some(
    (option) => option === value || (text !== undefined && JSON.stringify(option) === text),
  );
}

/** The values that a `counts` or `sums` invariant adds up for one stated number. */
export function termsOf(root: unknown, { counts, sums, where = {} }: Invariant, stars: Path): Match[] {
  const conditions = Object.entries(where);
  return find(root, counts ?? sums ?? '', stars).filter(({ value, parent }) =>
    conditions.every(([key, allowed]) => isAmong(partOf(counts ? value : parent, key), allowed)),
  );
}

export function outcomeOf(
  row: unknown,
  { status, success, failure }: SubjectsSpec,
): 'success' | 'failure' | 'other' {
  const word = status === undefined ? undefined : partOf(row, status);
  return isAmong(word, asList(failure)) ? 'failure' : isAmong(word, asList(success)) ? 'success' : 'other';
}

/** Whether two paths can find one value, or one a value inside the other's. */
export function overlap(a: readonly string[], b: readonly string[]): boolean {
  return a.every((step, index) => step === '*' || [step, '*', undefined].includes(b[index]));
}
