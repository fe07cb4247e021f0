import { asNumber, asObject, isList, isObject, jsonText, member, plainText } from '../lib/json.ts';
import { childPointer, parentPointer, readablePath } from '../lib/pointer.ts';
import type { Field, Section, ValueType } from '../model/section.ts';
import { otherKeys, table, withOrigin, type ColumnSpec } from './build.ts';

// Bounds on what is drawn without virtualisation. Past them, values move into tables and details.
const MOST_FIELDS = 60;
const MOST_LISTS = 20;
const MOST_COLUMNS = 8;
const SAMPLED_ROWS = 200;

const NAME_KEYS = ['id', 'name', 'key', 'path', 'title', 'type'];

interface Leaf {
  pointer: string;
  value: unknown;
}

function typeOf(values: readonly unknown[]): ValueType {
  const present = values.filter((value) => value !== undefined && value !== null);
  if (present.every((value) => asNumber(value) !== undefined)) return 'number';
  return present.every((value) => typeof value === 'string') ? 'text' : 'code';
}

/** The values under `pointer` that are not objects with members, apart from those already shown. */
function collectLeaves(value: unknown, pointer: string, shown: Shown, leaves: Leaf[] = []): Leaf[] {
  if (value === undefined || shown.whole.has(pointer)) return leaves;
  const keys = isObject(value) ? Object.keys(value) : [];
  if (keys.length === 0 && !(isObject(value) && shown.partly.has(pointer))) leaves.push({ pointer, value });
  for (const key of keys) collectLeaves(member(value, key), childPointer(pointer, key), shown, leaves);
  return leaves;
}

interface Shown {
  whole: Set<string>;
  partly: Set<string>;
}

function shownBy(sections: readonly Section[]): Shown {
  const pointers = sections.flatMap(({ fields = [], tally = [], table: source }) => [
    ...[...fields, ...tally].map(({ pointer }) => pointer),
    source?.list,
  ]);
  const whole = new Set(pointers.filter((pointer) => pointer !== undefined));
  return { whole, partly: new Set([...whole].map(parentPointer)) };
}

function leafContent(
  leaves: readonly Leaf[],
  base: string,
  refine = (field: Field): Field => field,
): Pick<Section, 'fields' | 'table'> {
  const label = ({ pointer }: Leaf): string =>
    pointer === base ? 'Value' : readablePath(pointer.slice(base.length));
  if (leaves.length <= MOST_FIELDS) {
    return {
      fields: leaves.map((leaf) => refine({ ...leaf, label: label(leaf), type: typeOf([leaf.value]) })),
    };
  }
  const columns: ColumnSpec<Leaf>[] = [
    { id: 'key', title: 'Key', type: 'code', value: label },
    {
      id: 'value',
      title: 'Value',
      type: 'text',
      value: (leaf) => refine({ ...leaf, label: '', type: 'text' }).value,
    },
  ];
  const values = table(leaves, {
    role: 'fields',
    columns,
    emptyText: '',
    identity: label,
    pointer: ({ pointer }) => pointer,
  });
  return { table: { ...values, list: base } };
}

/** An object's values by their paths, whatever they are. */
export function plainValues(value: unknown, at: string): Pick<Section, 'fields' | 'table'> {
  return leafContent(collectLeaves(value, at, shownBy([])), at);
}

/** A document's values by their paths, apart from those at these pointers. */
export function valuesOutside(
  value: unknown,
  pointers: readonly string[],
  refine: (field: Field) => Field,
): Pick<Section, 'fields' | 'table'> | undefined {
  const leaves = collectLeaves(value, '', { whole: new Set(pointers), partly: new Set() });
  return leaves.length > 0 ? leafContent(leaves, '', refine) : undefined;
}

/** A list of anything, with a column for each of its commonest keys. */
export function plainList(list: readonly unknown[], at: string): Pick<Section, 'table'> {
  const sample = list.slice(0, SAMPLED_ROWS);
  const keys = [...new Set(sample.filter(isObject).flatMap((item) => Object.keys(item)))].slice(
    0,
    MOST_COLUMNS,
  );
  const keyed = keys.map((key): ColumnSpec<unknown> => {
    const value = (item: unknown): unknown => (isObject(item) ? member(item, key) : undefined);
    return { id: `key:${key}`, title: key || '""', type: typeOf(sample.map(value)), keys: [key], value };
  });
  const columns: ColumnSpec<unknown>[] =
    keys.length > 0
      ? [...keyed, otherKeys(keys, (item) => item)]
      : [{ id: 'value', title: 'Value', type: typeOf(sample), value: (item) => item }];
  // The key that names a row must not depend on the order of keys, or a comparison would match no rows.
  const nameKey = NAME_KEYS.find((key) => keys.includes(key)) ?? keys.toSorted()[0];
  const identity = (item: unknown): string => {
    const name = (nameKey === undefined ? undefined : member(asObject(item), nameKey)) ?? item;
    return isObject(name) || isList(name) ? jsonText(name, { sortsKeys: true }) : plainText(name);
  };
  const rows = table(list, {
    columns,
    emptyText: 'The list is empty.',
    identity,
    pointer: (_, index) => `${at}/${index}`,
  });
  return { table: withOrigin(rows, list, at) };
}

/** Sections for everything in a document that `sections` do not show. */
export function remainingSections(value: unknown, sections: readonly Section[]): Section[] {
  const lists: Section[] = [];
  const rest: Leaf[] = [];
  for (const leaf of collectLeaves(value, '', shownBy(sections))) {
    if (isList(leaf.value) && leaf.value.length > 0 && lists.length < MOST_LISTS) {
      const title = leaf.pointer === '' ? 'Items' : readablePath(leaf.pointer);
      lists.push({ id: `list:${leaf.pointer}`, title, ...plainList(leaf.value, leaf.pointer) });
    } else rest.push(leaf);
  }
  const title = sections.length > 0 ? 'Other values' : 'Values';
  return rest.length > 0 ? [{ id: 'values', title, ...leafContent(rest, '') }, ...lists] : lists;
}
