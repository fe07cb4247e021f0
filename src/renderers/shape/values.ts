import { asNumber, isObject, getMember, toPlainText } from '../../lib/json.ts';
import { childPointer, parentPointer, formatPointer, toPath } from '../../lib/pointer.ts';
import type { Field, Section, ValueType } from '../../model/section.ts';
import { buildTable } from '../build.ts';
import { type Describe, toDisplayValue } from './columns.ts';
import { isStatusKey, usualTone } from './words.ts';

/** Fields are all drawn at once, so more than this many go into a table. */
const MOST_FIELDS = 60;

/** A plain value, a list or an empty object. */
export interface Leaf {
  pointer: string;
  value: unknown;
}

/** The leaves of the value at the pointer `at`, apart from those at or under the pointers in `shown`. */
export function listLeaves(root: unknown, at: string, shown: readonly string[] = []): Leaf[] {
  const [skipped, parents] = [new Set(shown), new Set(shown.map(parentPointer))];
  const leaves: Leaf[] = [];
  function visit(value: unknown, pointer: string): void {
    if (value === undefined || skipped.has(pointer)) return;
    const keys = isObject(value) ? Object.keys(value) : [];
    if (keys.length === 0 && !(isObject(value) && parents.has(pointer))) leaves.push({ pointer, value });
    for (const key of keys) visit(getMember(value, key), childPointer(pointer, key));
  }
  visit(root, at);
  return leaves;
}

function guessValueType(value: unknown): ValueType {
  if (value === null || asNumber(value) !== undefined) return 'number';
  return typeof value === 'string' ? 'text' : 'code';
}

/** Shows leaves as fields or as a table, each labelled with its path from the pointer `at`. */
export function leafContent(
  leaves: readonly Leaf[],
  at: string,
  describe?: Describe,
): Pick<Section, 'fields' | 'table'> {
  const label = ({ pointer }: Leaf): string =>
    pointer === at ? 'Value' : formatPointer(pointer.slice(at.length));
  const toField = (leaf: Leaf): Field => {
    const path = toPath(leaf.pointer);
    const key = path.at(-1) ?? '';
    const isStatus = isStatusKey(key) && usualTone(key, toPlainText(leaf.value)) !== 'neutral';
    const {
      title,
      type = isStatus ? 'status' : guessValueType(leaf.value),
      tone,
      help,
    } = describe?.(path) ?? {};
    const value = toDisplayValue(leaf.value);
    return {
      pointer: leaf.pointer,
      label: leaf.pointer === at ? label(leaf) : (title ?? label(leaf)),
      help,
      tone,
      usualTone: (word) => usualTone(key, word),
      value,
      original: leaf.value,
      type: value === leaf.value ? type : 'text',
    };
  };
  if (leaves.length <= MOST_FIELDS) return { fields: leaves.map(toField) };
  const rows = buildTable(leaves, {
    role: 'fields',
    columns: [
      { id: 'key', title: 'Key', type: 'code', value: label },
      {
        id: 'value',
        title: 'Value',
        type: 'text',
        value: ({ value }) => toDisplayValue(value),
        original: (row) => leaves[row]?.value,
      },
    ],
    emptyText: '',
    identity: label,
    pointer: ({ pointer }) => pointer,
  });
  return { table: { ...rows, list: at } };
}

/** Everything in the value at the pointer `at`, as the content of one section. */
export function allValues(value: unknown, at: string): Pick<Section, 'fields' | 'table'> {
  return leafContent(listLeaves(value, at), at);
}

export function leafSection(
  leaves: readonly Leaf[],
  beside: readonly Section[],
  describe?: Describe,
): Section[] {
  const title = beside.length > 0 ? 'Other values' : 'Values';
  return leaves.length > 0 ? [{ id: 'values', title, ...leafContent(leaves, '', describe) }] : [];
}
