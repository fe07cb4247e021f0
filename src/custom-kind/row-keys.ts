import { asObject, isList, isObject, getMember } from '../lib/json.ts';
import { type Path, toPath, toPointer } from '../lib/pointer.ts';

// Reads the keys that `x-tallyglass` names in a row. A key is a plain name, a pointer into the row (`/last/result`),
// a key of an enclosing object (`../title`), or that key of every enclosing object (`.../title`).

export const EVERY_PARENT = '.../';
const PARENTS = /^(\.\.\.\/|(\.\.\/)+)/;

export const isParentKey = (key: string): boolean => PARENTS.test(key);

/** The steps to a key's value, from the row or from the enclosing object that the key names. */
export function parseKey(key: string): string[] {
  if (isParentKey(key)) return toPath(key.replace(PARENTS, '/'));
  return key.startsWith('/') ? toPath(key) : [key];
}

/** The paths from the document's root to some keys of the rows at `at`. A parent's key has no such path. */
export const listKeyPaths = (at: string, keys: readonly (string | undefined)[]): string[] =>
  keys.flatMap((key) => (key === undefined || isParentKey(key) ? [] : at + toPointer(parseKey(key))));

/** The paths of the enclosing objects that a `../` or `.../` key is read from, outermost first. */
export function findParentPaths(key: string, root: unknown, row: Path): Path[] {
  const parents: Path[] = [];
  let value = root;
  for (const [depth, step] of row.entries()) {
    if (isObject(value)) parents.push(row.slice(0, depth));
    value = getMember(value, String(step));
  }
  const levels = (PARENTS.exec(key)?.[0].length ?? 0) / '../'.length;
  return key.startsWith(EVERY_PARENT) ? parents : parents.slice(-levels, parents.length - levels + 1);
}

/** The path from the document's root to a key's value for one row. */
export const resolveKey = (key: string, root: unknown, row: Path): Path => [
  ...(isParentKey(key) ? (findParentPaths(key, root, row).at(-1) ?? []) : row),
  ...parseKey(key),
];

export type KeyReader = (row: unknown, path: Path) => unknown;

/** Returns a function that reads one key in any row of a document. For a `.../` key it returns a list. */
export function keyReader(key: string, root: unknown): KeyReader {
  const steps = parseKey(key);
  if (isParentKey(key))
    return (_, path) => {
      const values = findParentPaths(key, root, path)
        .map((parent) => [...parent.map(String), ...steps].reduce(getMember, root))
        .filter((value) => value !== undefined);
      const names = values.filter((value) => !isList(value) && !isObject(value));
      return !key.startsWith(EVERY_PARENT) ? values[0] : names.length > 0 ? names : undefined;
    };
  if (key.startsWith('/')) return (row) => steps.reduce(getMember, row);
  // Checking that a key is the row's own is slow, so only keys that an object could inherit are checked.
  if (key in Object.prototype) return (row) => getMember(asObject(row), key);
  return (row) => (isObject(row) ? row[key] : undefined);
}
