import { isList, isObject } from '../../lib/json.ts';
import type { Node } from './collections.ts';

/** A summary of the values that a collection's rows have at one path inside them. Each slot can become a column. */
export interface Slot {
  path: readonly string[];
  /** The first row that has anything there. */
  row: Node;
  /** The first non-empty values at this path. */
  samples: unknown[];
  /** The number of non-empty values at this path. */
  count: number;
  /** Whether any row has a value to show in a cell here, even an empty one. */
  isUsed: boolean;
  /** Whether a list or map here has a table of its own. */
  hasTables: boolean;
  /** True if the values come from the only item of a list that has its own table. */
  isInlined: boolean;
  /** Whether an object here is shown whole, and not as a column for each member. */
  isWhole: boolean;
  members: Map<string, Slot>;
}

/** Says where the values nested in a row are shown. */
export interface Nesting {
  /** The lists and objects that have a table of their own. */
  containers: ReadonlySet<unknown>;
  /** The lists whose only item also shows in their row. */
  inlined: ReadonlySet<unknown>;
  /** How many levels of a row's objects are spread into columns. */
  depth?: number;
}

const SAMPLES = 400;
const DEEPEST = 7;
const MOST_MEMBERS = { row: 100, nested: 30 };

function newSlot(path: readonly string[], row: Node, isInlined: boolean): Slot {
  return {
    path,
    row,
    samples: [],
    count: 0,
    isUsed: false,
    hasTables: false,
    isInlined,
    isWhole: path.length >= DEEPEST,
    members: new Map(),
  };
}

export function hasMembers(value: unknown): boolean {
  if (isObject(value)) for (const _ in value) return true;
  return false;
}

const isEmpty = (value: unknown): boolean =>
  value === null ||
  value === '' ||
  (isList(value) ? value.length === 0 : isObject(value) && !hasMembers(value));

/** Finds the slots of some rows. Every row is visited, so that no value is left without a column. */
export function findSlots(rows: readonly Node[], { containers, inlined, depth = DEEPEST }: Nesting): Slot[] {
  function fillMember(slot: Slot, key: string, value: unknown, row: Node, isInlined: boolean): void {
    let child = slot.members.get(key);
    if (!child && slot.members.size >= MOST_MEMBERS[slot.path.length === 0 ? 'row' : 'nested'])
      slot.isWhole = true;
    else if (!child) slot.members.set(key, (child = newSlot([...slot.path, key], row, isInlined)));
    if (child) fill(child, value, row);
  }

  function fill(slot: Slot, value: unknown, row: Node): void {
    if (typeof value === 'object' && containers.has(value)) {
      slot.hasTables = true;
      if (inlined.has(value) && isList(value)) fillMember(slot, '0', value[0], row, true);
    } else if ((slot === top ? isObject(value) : hasMembers(value)) && slot.path.length < depth) {
      for (const key in value as object)
        fillMember(slot, key, (value as Record<string, unknown>)[key], row, slot.isInlined);
    } else {
      slot.isUsed = true;
      slot.isWhole ||= hasMembers(value);
      if (!isEmpty(value) && slot.count++ < SAMPLES) slot.samples.push(value);
    }
  }

  const [first] = rows;
  if (!first) return [];
  const top = newSlot([], first, false);
  for (const row of rows) fill(top, row.value, row);
  // Rows that are all empty records still need a column.
  top.isUsed ||= top.members.size === 0 && !top.hasTables;
  const flatten = (slot: Slot): Slot[] => [
    slot,
    ...(slot.isWhole && slot !== top ? [] : [...slot.members.values()].flatMap(flatten)),
  ];
  return flatten(top);
}
