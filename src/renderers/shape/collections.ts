import { isList, isObject } from '../../lib/json.ts';
import { countBy, countWhere, sum } from '../../lib/lists.ts';
import { getOrMake } from '../../lib/memo.ts';
import { childPointer, type Path, toPath } from '../../lib/pointer.ts';

// Finds the tables in any JSON value, by its shape alone.

/** A value with its place. Few pointers are ever needed, so they are made on demand. */
export interface Node {
  value: unknown;
  key: string | number;
  /** Its place among its siblings. */
  position: number;
  up: Node | undefined;
  /** The collection that it is a row of. */
  collection?: Collection;
}

/** The items of all the lists, or the members of all the objects, that stand at one path. */
export interface Collection {
  /** A pointer with `*` for each row on the way, and the last key in it. */
  pattern: string;
  name: string;
  holders: Node[];
  rows: Node[];
  isKeyed: boolean;
  /** The keys of its first records. */
  keys: ReadonlySet<string>;
}

const SAMPLED_RECORDS = 50;
/** A list of plain values up to this long reads as text. */
const SHORT_LIST = { alone: 8, inRow: 50 };
/** Objects with more keys than this between them are maps, and not one sort of record. */
const RECORD_KEYS = 8;

const isContainer = (value: unknown): boolean => isList(value) || isObject(value);

export function pathOf(node: Node): Path {
  const path: (string | number)[] = [];
  for (let own = node; own.up; own = own.up) path.push(own.key);
  return path.toReversed();
}

/** The nearest row that a node is inside. */
export function rowAbove(node: Node): Node | undefined {
  let own = node.up;
  while (own && !own.collection) own = own.up;
  return own;
}

function childrenOf(up: Node): Node[] {
  const { value } = up;
  if (isList(value)) return value.map((item, position) => ({ value: item, key: position, position, up }));
  return Object.entries(value as object).map(([key, item], position) => ({
    value: item as unknown,
    key,
    position,
    up,
  }));
}

const keysOf = (value: unknown): string[] => (isObject(value) ? Object.keys(value) : []);

function areAlike(records: readonly unknown[]): boolean {
  const sample = records.slice(0, SAMPLED_RECORDS).map(keysOf);
  const uses = countBy(sample.flat(), (key) => key);
  const isCommon = (key: string): boolean => (uses.get(key) ?? 0) >= Math.max(2, sample.length / 2);
  const shares = sample.map((keys) => countWhere(keys, isCommon) / Math.max(1, keys.length));
  return sum(shares) > sample.length / 2;
}

/** Whether the keys of these objects name things, where those of a record name its parts. */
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

function inDocumentOrder(rows: readonly Node[]): Node[] {
  const keyOf = (node: Node): string =>
    node.up ? keyOf(node.up) + String(node.position).padStart(8, '0') : '';
  return rows
    .map((row) => ({ row, key: keyOf(row) }))
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ row }) => row);
}

const rootNode = (value: unknown): Node => ({ value, key: '', position: 0, up: undefined });

function collectionOf(holders: Node[], pattern: string, name: string): Collection {
  const rows = holders.flatMap(childrenOf);
  const keys = new Set(rows.slice(0, SAMPLED_RECORDS).flatMap(({ value }) => keysOf(value)));
  const collection = { pattern, name, holders, rows, keys, isKeyed: !isList(holders[0]?.value) };
  for (const row of rows) row.collection = collection;
  return collection;
}

/** The items of the one list at a pointer. */
export function collectionAt(list: readonly unknown[], pointer: string): Collection {
  let holder = rootNode(list);
  for (const key of toPath(pointer)) holder = { ...holder, key, up: holder };
  return collectionOf([holder], pointer, String(holder.key));
}

/** @param tables lists and objects that are known to be tables, whatever their shape */
export function findCollections(root: unknown, tables: ReadonlySet<unknown> = new Set()): Collection[] {
  const byName = new Map<string, Collection[]>();
  const merged = new Set<Collection>();

  /** The collection that these rows continue, where the nesting repeats or one sort of list stands at several depths. */
  function continued({ name, keys, isKeyed, holders: [holder] }: Collection): Collection | undefined {
    const owner = holder && (holder.collection ?? rowAbove(holder)?.collection);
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

  function addRows(holders: Node[], pattern: string, name: string): void {
    const own = collectionOf(holders, pattern, name);
    const { rows } = own;
    const earlier = continued(own);
    if (earlier)
      merged.add(
        Object.assign(earlier, {
          holders: [...earlier.holders, ...holders],
          rows: [...earlier.rows, ...rows],
        }),
      );
    else getOrMake(byName, name, () => []).push(own);
    if (earlier) for (const row of rows) row.collection = earlier;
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
    for (const up of objects) {
      let position = 0;
      for (const key in up.value as object) {
        const value = (up.value as Record<string, unknown>)[key];
        if (isContainer(value)) getOrMake(members, key, () => []).push({ value, key, position, up });
        position++;
      }
    }
    for (const [key, own] of members) explore(own, childPointer(pattern, key), key, isInRow);
  }

  explore([rootNode(root)], '', '', false);
  for (const collection of merged) collection.rows = inDocumentOrder(collection.rows);
  return [...byName.values()].flat();
}
