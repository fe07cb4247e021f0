import { areEqual, isList, isObject } from '../../lib/json.ts';
import { countWhere, countBy, sum } from '../../lib/lists.ts';
import { getOrCreate } from '../../lib/memo.ts';
import { toPath, childPointer } from '../../lib/pointer.ts';
import {
  type Collection,
  buildCollection,
  isContainer,
  getKeys,
  type Node,
  rootNode,
  findParentRow,
  SAMPLED_RECORDS,
} from './collections.ts';

// Finds the tables in any JSON value, by its shape alone.

/** A list of plain values up to this length is shown as text, and not as a table. */
const SHORT_LIST = { alone: 8, inRow: 50 };
/** Objects that have more distinct keys than this in all are taken for maps, and not for records. */
const RECORD_KEYS = 8;

function areAlike(records: readonly unknown[]): boolean {
  const sample = records.slice(0, SAMPLED_RECORDS).map(getKeys);
  const uses = countBy(sample.flat(), (key) => key);
  const isCommon = (key: string): boolean => (uses.get(key) ?? 0) >= Math.max(2, sample.length / 2);
  const shares = sample.map((keys) => countWhere(keys, isCommon) / Math.max(1, keys.length));
  return sum(shares) > sample.length / 2;
}

/** Whether these objects are maps, as from file names to results, and not records with fixed keys. */
function areMaps(objects: readonly Node[], isInRow: boolean): boolean {
  const values: unknown[] = [];
  const keys = new Set<string>();
  for (const { value } of objects)
    for (const [key, item] of Object.entries(value as object)) {
      if (!isContainer(item)) return false;
      values.push(item);
      keys.add(key);
    }
  if (values.every(isList))
    return keys.size > RECORD_KEYS && areAlike(values.flatMap((list) => list.slice(0, 1)));
  const areNames =
    keys.size > RECORD_KEYS ||
    (isInRow ? objects.length > 1 && keys.size > Math.max(2, values.length / 2) : keys.size > 1);
  return areNames && values.every(isObject) && areAlike(values);
}

export function inDocumentOrder(rows: readonly Node[]): Node[] {
  const toSortKey = (node: Node): string =>
    node.parent ? toSortKey(node.parent) + String(node.position).padStart(8, '0') : '';
  return rows
    .map((row) => ({ row, key: toSortKey(row) }))
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ row }) => row);
}

/** @param tables lists and objects that are known to be tables, whatever their shape */
export function findCollections(root: unknown, tables: ReadonlySet<unknown> = new Set()): Collection[] {
  const byName = new Map<string, Collection[]>();
  const merged = new Set<Collection>();

  /**
   * Finds an earlier collection that these rows belong to, where one sort of list occurs at several depths, as with
   * suites in suites.
   */
  function findEarlierCollection({
    name,
    keys,
    isKeyed,
    containers: [container],
  }: Collection): Collection | undefined {
    const owner = container && (container.collection ?? findParentRow(container)?.collection);
    const shared = (other: Collection): number => countWhere([...keys], (key) => other.keys.has(key));
    if (owner && keys.has(name) && shared(owner) > 0.6 * Math.max(keys.size, owner.keys.size)) return owner;
    return byName
      .get(name)
      ?.find(
        (other) =>
          other.isKeyed === isKeyed &&
          (owner !== undefined || other.pattern.includes('*')) &&
          shared(other) > 0.6 * Math.min(keys.size, other.keys.size),
      );
  }

  function addRows(containers: Node[], pattern: string, name: string): void {
    const found = buildCollection(containers, pattern, name);
    const { rows } = found;
    const earlier = findEarlierCollection(found);
    if (earlier) {
      earlier.containers = [...earlier.containers, ...containers];
      earlier.rows = [...earlier.rows, ...rows];
      for (const row of rows) row.collection = earlier;
      merged.add(earlier);
    } else getOrCreate(byName, name, () => []).push(found);
    explore(rows, `${pattern}/*`, name, true);
  }

  function explore(nodes: readonly Node[], pattern: string, name: string, isInRow: boolean): void {
    const isKnown = ({ value }: Node): boolean => tables.has(value);
    const longest = pattern === '' ? 0 : SHORT_LIST[isInRow ? 'inRow' : 'alone'];
    const lists = nodes.filter(({ value }) => isList(value));
    const isTable = (node: Node): boolean =>
      isKnown(node) || (isList(node.value) && (node.value.length > longest || node.value.some(isContainer)));
    if (lists.some(isTable)) addRows(lists, pattern, name);

    const objects = nodes.filter(({ value }) => isObject(value));
    if (objects.length === 0) return;
    if (objects.some(isKnown) || areMaps(objects, isInRow)) return addRows(objects, pattern, name);
    const members = new Map<string, Node[]>();
    for (const parent of objects) {
      let position = 0;
      for (const key in parent.value as object) {
        const value = (parent.value as Record<string, unknown>)[key];
        if (isContainer(value)) getOrCreate(members, key, () => []).push({ value, key, position, parent });
        position++;
      }
    }
    for (const [key, children] of members) explore(children, childPointer(pattern, key), key, isInRow);
  }

  explore([rootNode(root)], '', '', false);
  for (const collection of merged) collection.rows = inDocumentOrder(collection.rows);
  return [...byName.values()].flat();
}

/** True if two collections have similar records, at paths that differ in one key, such as /unit/cases and /e2e/cases. */
function areSiblings(main: Collection, other: Collection): boolean {
  const [path, otherPath] = [toPath(main.pattern), toPath(other.pattern)];
  return (
    ![...path, ...otherPath].includes('*') &&
    main.isKeyed === other.isKeyed &&
    path.length === otherPath.length &&
    path.filter((key, step) => key !== otherPath[step]).length <= 1 &&
    countWhere([...main.keys], (key) => other.keys.has(key)) > 0.6 * Math.max(main.keys.size, other.keys.size)
  );
}

/** Joins the first collection and its siblings into one table. Returns undefined if there is nothing to join. */
export function joinWithMain(
  all: readonly Collection[],
): { parts: Collection[]; joined: Collection } | undefined {
  const [main] = all;
  const parts = all.filter((other) => main && areSiblings(main, other));
  // A list of "failures" may repeat rows of "tests", which would then count twice.
  const repeatsRows = ({ name, rows: [first] }: Collection): boolean =>
    parts.some(
      (other) => other.name !== name && other.rows.some(({ value }) => areEqual(value, first?.value)),
    );
  if (!main || parts.length < 2 || parts.some(repeatsRows)) return undefined;
  const rows = inDocumentOrder(parts.flatMap((part) => part.rows));
  return {
    parts,
    joined: { ...main, rows, containers: parts.flatMap((part) => part.containers), isJoined: true },
  };
}
