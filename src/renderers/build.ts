import {
  asList,
  asNumber,
  asObject,
  isList,
  isObject,
  type Loose,
  getMember,
  toPlainText,
  withKeyOrder,
} from '../lib/json.ts';
import { childPointer } from '../lib/pointer.ts';
import type { Destination } from '../model/route.ts';
import type { Column, Count, Field, Section, Table, Tone, Typed, ValueType } from '../model/section.ts';

// Helpers with which renderers build tables, fields and tallies.

interface ColumnOptions extends Omit<Column, 'id' | 'keys' | 'read'> {
  /** Left out when no row has a value, as for keys that only newer exports write. */
  optional?: boolean;
  /** Rewords the row's member, in a column that has no `value`. */
  format?: (member: unknown) => unknown;
}

/**
 * A column shows the row's member named `id`, or else calls `value`. `keys` lists the members that `value` covers, so
 * that "Other data" does not repeat them.
 */
export type ColumnSpec<Row> = ColumnOptions &
  (
    | { id: keyof Row & string; value?: never; keys?: never }
    | { id: string; value: (row: Row, index: number) => unknown; keys?: readonly string[] }
  );

export interface TableSpec<Row> extends Pick<
  Table,
  'family' | 'sortWithin' | 'role' | 'showsChildren' | 'listsLastFirst'
> {
  columns: readonly ColumnSpec<Row>[];
  /** The text to show when the list is empty. A table that is shown only with rows needs none. */
  emptyText?: string;
  identity(row: Row, index: number): string;
  looseIdentity?: (row: Row) => string;
  pointer?(row: Row, index: number): string | undefined;
  emphasis?: (row: Row) => Tone | undefined;
  fold?: { label: string; includes(row: Row): boolean; onlyOnRequest?: boolean };
  children?: (row: Row, index: number) => Table | undefined;
  destination?: (row: Row) => Destination | undefined;
}

function build<Row>(size: number, rowAt: (index: number) => Row, spec: TableSpec<Row>): Table {
  const hasValue = (column: Column): boolean => {
    for (let row = 0; row < size; row++) if (column.read(row) !== undefined) return true;
    return false;
  };
  const columns = spec.columns.flatMap(({ value, format = (member) => member, keys, optional, ...rest }) => {
    const column: Column = value
      ? { ...rest, keys: keys ?? [], read: (row) => value(rowAt(row), row) }
      : { ...rest, keys: [rest.id], read: (row) => format(getMember(rowAt(row), rest.id)) };
    return optional && !hasValue(column) ? [] : [column];
  });
  const { emptyText = '', fold, children, destination, emphasis, looseIdentity } = spec;
  return {
    columns,
    size,
    whenEmpty: { isEstablished: true, text: emptyText },
    family: spec.family,
    role: spec.role,
    sortWithin: spec.sortWithin,
    listsLastFirst: spec.listsLastFirst,
    identity: (row) => spec.identity(rowAt(row), row),
    pointer: (row) => spec.pointer?.(rowAt(row), row),
    emphasis: emphasis && ((row) => emphasis(rowAt(row))),
    fold: fold && { ...fold, includes: (row) => fold.includes(rowAt(row)) },
    children: children && ((row) => children(rowAt(row), row)),
    destination: destination && ((row) => destination(rowAt(row))),
    looseIdentity: looseIdentity && ((row) => looseIdentity(rowAt(row))),
    showsChildren: spec.showsChildren,
  };
}

/** Builds a table from rows that the renderer has made. */
export function buildTable<Row>(rows: readonly Row[], spec: TableSpec<Row>): Table {
  return build(rows.length, (index) => rows[index] as Row, spec);
}

/** Part of a column that shows one key of `row.item`, for rows that wrap an object of the document. */
export function itemColumn(key: string) {
  return { id: key, keys: [key], value: ({ item }: { item: unknown }) => getMember(asObject(item), key) };
}

/** The details column "Other data", with every key that is not `known`, so that no value is missing from the page. */
export function otherDataColumn<Row>(
  known: Iterable<string>,
  getItem: (row: Row, index: number) => unknown,
): ColumnSpec<Row> {
  const shown = new Set(known);
  const value = (row: Row, index: number): unknown => {
    const item = getItem(row, index);
    if (!isObject(item)) return item;
    const keys: string[] = [];
    for (const key in item) if (!shown.has(key)) keys.push(key);
    if (keys.length === 0) return undefined;
    return withKeyOrder(Object.fromEntries(keys.map((key) => [key, item[key]])), keys);
  };
  return { id: 'other', title: 'Other data', type: 'code', placement: 'details', value };
}

/** Builds a table from a list of objects. `at` is the list's pointer, if it is in the document shown. */
export function buildListTable<Item>(
  list: unknown,
  at: string | undefined,
  spec: TableSpec<Loose<Item>>,
): Table {
  const items = asList(list);
  const known = spec.columns.flatMap((column) => (column.value ? (column.keys ?? []) : [column.id]));
  const built = build<Loose<Item>>(items.length, (index) => asObject(items[index]), {
    pointer: (_, index) => (at === undefined ? undefined : `${at}/${index}`),
    ...spec,
    columns: [...spec.columns, otherDataColumn(known, (_, index) => items[index])],
  });
  return withSourceList(built, list, at);
}

/** Records the pointer of the list that a table shows. Where there is no list, the table says so instead of “No rows”. */
export function withSourceList(built: Table, list: unknown, at: string | undefined): Table {
  if (isList(list)) return { ...built, list: at };
  if (list === null)
    return { ...built, list: at, whenEmpty: { isEstablished: false, text: 'The report has null here.' } };
  return { ...built, whenEmpty: { isEstablished: false, text: 'The report has no readable list here.' } };
}

/** Returns a function that builds a field from a member of `object`, whose pointer is `at`. */
export function createFieldBuilder(object: unknown, at: string | undefined) {
  return (key: string, label: string, type: ValueType = 'text', tone?: Typed['tone']): Field => ({
    label,
    type,
    tone,
    value: getMember(object, key),
    pointer: at === undefined ? undefined : childPointer(at, key),
  });
}

/** A section of fields. There is none if no field has a value. */
export function fieldsSection(
  id: string,
  title: string,
  fields: Field[],
  more?: Partial<Section>,
): Section[] {
  return fields.some(({ value }) => value !== undefined) ? [{ id, title, fields, ...more }] : [];
}

/** Returns a function from a status word to its tone. Unlisted words are neutral. */
export function createToneLookup(byWord: Record<string, Tone>): (word: string) => Tone {
  return (word) => (Object.hasOwn(byWord, word) && byWord[word]) || 'neutral';
}

/** Spread this into a column or a fact whose words have these tones. */
export const asStatus = (byWord: Record<string, Tone>): Typed => ({
  type: 'status',
  tone: createToneLookup(byWord),
});

/** Returns the tone if it calls for attention (red or amber), and otherwise undefined. */
export const keepAlarmTone = (tone: Tone | undefined): Tone | undefined =>
  tone === 'bad' || tone === 'warn' ? tone : undefined;

/** How many rows of a table have each word in a status column. */
function countColumnValues(source: Table, columnId: string): Map<unknown, number> {
  const counts = new Map<unknown, number>();
  const column = source.columns.find(({ id }) => id === columnId);
  for (let row = 0; column && row < source.size; row++) {
    const word = column.read(row);
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

/** Builds a tally by counting a table's status column. Clicking a count filters the table to its rows. */
export function tallyColumn(
  section: string,
  source: Table,
  column: string,
  byWord: Record<string, Tone>,
): Count[] {
  const counts = countColumnValues(source, column);
  return Object.entries(byWord).map(([word, tone]) => ({
    label: word,
    tone,
    value: counts.get(word) ?? 0,
    rows: { section, column, word },
  }));
}

/** Shows the number that the object `stated` has under a count's label, with the counted rows as its recount. */
export function withStated(count: Count, stated: unknown, at: string): Count {
  const [label, recount] = [count.label.toLowerCase(), asNumber(count.value)];
  return { ...count, label, value: getMember(stated, label), recount, pointer: `${at}/${label}` };
}

/** Turns a number outside its range into text, so that it enters no mean or ranking. */
export function textIfOutOfRange(value: unknown, least: number, most: number): unknown {
  const number = asNumber(value) ?? least;
  return number < least || number > most ? toPlainText(value) : value;
}
