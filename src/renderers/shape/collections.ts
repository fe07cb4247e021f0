import { asObject, isList, isObject } from '../../lib/json.ts';
import { type Path, toPath } from '../../lib/pointer.ts';

/** A value in the document. Its pointer is built from its parents on demand, since few pointers are ever needed. */
export interface Node {
  value: unknown;
  key: string | number;
  /** Its index among its siblings. */
  position: number;
  parent: Node | undefined;
  /** The collection in which this value is a row. */
  collection?: Collection;
}

/** The items of all the lists, or the members of all the objects, that are at one path. */
export interface Collection {
  /** The containers' pointer, with `*` for each row on the way. */
  pattern: string;
  /** The last key in the pattern. */
  name: string;
  containers: Node[];
  rows: Node[];
  /** True if the containers are objects, and false if they are lists. */
  isKeyed: boolean;
  /** True if the collection was joined from sibling collections at several paths. */
  isJoined?: boolean;
  /** The keys of the first rows. */
  keys: ReadonlySet<string>;
}

export const SAMPLED_RECORDS = 50;

export const isContainer = (value: unknown): boolean => isList(value) || isObject(value);

export function getPath(node: Node): Path {
  const path: (string | number)[] = [];
  for (let step = node; step.parent; step = step.parent) path.push(step.key);
  return path.toReversed();
}

/** The nearest row that a node is inside. */
export function findParentRow(node: Node): Node | undefined {
  let ancestor = node.parent;
  while (ancestor && !ancestor.collection) ancestor = ancestor.parent;
  return ancestor;
}

function listChildren(parent: Node): Node[] {
  const { value } = parent;
  if (isList(value)) return value.map((item, position) => ({ value: item, key: position, position, parent }));
  return Object.entries(asObject(value)).map(([key, item], position) => ({
    value: item,
    key,
    position,
    parent,
  }));
}

export const getKeys = (value: unknown): string[] => (isObject(value) ? Object.keys(value) : []);

export const rootNode = (value: unknown): Node => ({ value, key: '', position: 0, parent: undefined });

export function buildCollection(containers: Node[], pattern: string, name: string): Collection {
  const rows = containers.flatMap(listChildren);
  const keys = new Set(rows.slice(0, SAMPLED_RECORDS).flatMap(({ value }) => getKeys(value)));
  const collection = { pattern, name, containers, rows, keys, isKeyed: !isList(containers[0]?.value) };
  for (const row of rows) row.collection = collection;
  return collection;
}

/** The items of the one list at a pointer. */
export function buildListCollection(list: readonly unknown[], pointer: string): Collection {
  let container = rootNode(list);
  for (const key of toPath(pointer)) container = { ...container, key, parent: container };
  return buildCollection([container], pointer, String(container.key));
}
