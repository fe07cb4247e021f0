import { isList, isObject } from '../lib/json.ts';
import { ANY_DEPTH, matchesPattern, isWildcard } from '../lib/path-pattern.ts';
import { type Path, toPath, toPointer } from '../lib/pointer.ts';
import type { SubjectsSpec } from './extension.ts';
import { findMatches } from './paths.ts';
import { isParentKey, keyReader } from './row-keys.ts';
import { groupByStatus } from './statuses.ts';

/** Finds the lists and objects under a key, at any depth. On long lists it is twice as fast as a `**` path. */
function findContainersUnderKey(root: unknown, wanted: string): Path[] {
  const found: Path[] = [];
  const path: (string | number)[] = [];
  const enter = (key: string | number, value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    path.push(key);
    if (key === wanted) found.push([...path]);
    descend(value);
    path.pop();
  };
  const descend = (value: unknown): void => {
    if (isList(value)) for (let index = 0; index < value.length; index++) enter(index, value[index]);
    else if (isObject(value)) for (const key in value) enter(key, value[key]);
  };
  descend(root);
  return found;
}

/** Finds rows that look like subjects but lie where the subjects' path does not reach, as in a suite inside a suite. */
export function findDeeperRows(root: unknown, spec: SubjectsSpec) {
  const steps = toPath(spec.at);
  const [listKey, last] = steps.slice(-2);
  if (listKey === undefined || isWildcard(listKey) || last !== '*' || steps.includes(ANY_DEPTH))
    return undefined;
  const outermost = [...steps.slice(0, steps.indexOf('*') + 1), ANY_DEPTH];
  // A list of the same name near the top, and inside no other list, is more likely a baseline or a summary.
  const isNested = (path: Path): boolean =>
    path.some((key) => typeof key === 'number') ||
    matchesPattern(path, outermost) ||
    path.length > steps.length;
  const lists = findContainersUnderKey(root, listKey).filter(
    (path) => !matchesPattern(path, steps.slice(0, -1)) && isNested(path),
  );
  const readers = [spec.status ?? [], spec.name ?? []]
    .flat()
    .flatMap((key) => (isParentKey(key) ? [] : keyReader(key, root)));
  const missed = lists.flatMap((list) => {
    const at = `${toPointer(list)}/*`;
    const rows = findMatches(root, at);
    const { byRow } = groupByStatus(root, { ...spec, at });
    return rows.flatMap(({ value, path }, index) => {
      const isAlike =
        isObject(value) &&
        readers.every((read) => read(value, path) !== undefined) &&
        !byRow[index]?.noResult;
      return isAlike ? [{ path, hasFailed: byRow[index]?.outcome === 'failure' }] : [];
    });
  });
  const first = missed.find(({ hasFailed }) => hasFailed) ?? missed[0];
  return (
    first && {
      /** A path that reaches these rows too. */
      path: toPointer([ANY_DEPTH, listKey, '*']),
      /** The pointer of the first row that failed, or else of the first row. */
      firstRow: toPointer(first.path),
      count: missed.length,
      hasFailed: first.hasFailed,
    }
  );
}
