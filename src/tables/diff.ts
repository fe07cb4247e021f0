import { asNumber, formatJson, isList, isObject, Placeholder, toPlainText } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import type { Column, Field, Section, Table, Typed } from '../model/section.ts';
import { allRows, findColumn } from './arrange.ts';
import { formatCell, formatField } from './cell-text.ts';

export interface ValueChange {
  label: string;
  before: string;
  after: string;
}

interface CountChange extends ValueChange {
  section: string;
  difference: number | undefined;
}

export interface RowRef {
  section: Section;
  table: Table;
  row: number;
}

export interface RowChange {
  change: 'added' | 'removed' | 'moved' | 'changed' | 'unchanged';
  identity: string;
  before?: RowRef;
  after?: RowRef;
  values: ValueChange[];
}

export interface Diff {
  counts: CountChange[];
  fields: (ValueChange & { section: string })[];
  rows: RowChange[];
  /** The changed rows of summary tables. They are kept apart, since `rows` already has the underlying changes. */
  summaryRows: RowChange[];
}

type IsCompared = (typed: Typed) => boolean;

/** One side of a comparison: a cell, a field or a count. */
interface ComparedValue {
  text: string;
  /** Undefined if this side has no such value. */
  value: unknown;
  /** The document's own value, where `value` joins a list into text. */
  original?: unknown;
}

const canonicalText = (value: unknown): string => formatJson(value, { sortsKeys: true });

/** A hidden private value counts as a string, since a string replaces it when the document is shared. */
function describeType(value: unknown): string {
  if (isList(value)) return `[${value.map(describeType).join()}]`;
  if (asNumber(value) !== undefined) return 'number';
  if (value instanceof Placeholder) return 'string';
  return isObject(value) ? 'record' : typeof value;
}

/**
 * Describes how a value changed, if it did. A different key order is no change, but a different type is. If both values
 * display alike, as 5 and "5" do, `isTypeOnly` is true and they are written as JSON.
 */
function compareValues(old: ComparedValue, now: ComparedValue) {
  if (old.text !== now.text)
    return canonicalText(old.value) === canonicalText(now.value)
      ? undefined
      : { before: old.text, after: now.text, isTypeOnly: false };
  if (old.value === undefined || now.value === undefined) return undefined;
  const [before, after] = [old.original ?? old.value, now.original ?? now.value];
  return describeType(before) === describeType(after)
    ? undefined
    : { before: formatJson(before), after: formatJson(after), isTypeOnly: true };
}

/** Pairs items that have the same key, in order. */
function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  getKey: (item: Item) => string | undefined,
) {
  const waiting = groupBy(before.toReversed(), getKey);
  const pairs: [Item, Item][] = [];
  const added: Item[] = [];
  for (const item of after) {
    const key = getKey(item);
    const match = key === undefined ? undefined : waiting.get(key)?.pop();
    if (match === undefined) added.push(item);
    else pairs.push([match, item]);
  }
  const paired = new Set(pairs.map(([item]) => item));
  return { pairs, added, removed: before.filter((item) => !paired.has(item)) };
}

interface LabelledValue extends ComparedValue {
  key: string;
  section: string;
  label: string;
}

const ABSENT: ComparedValue = { text: '', value: undefined, original: undefined };

/** Pairs the values of both sides by label. `absent` fills in for a side that lacks a label. */
function alignLabelled(before: LabelledValue[], after: LabelledValue[], absent: ComparedValue) {
  const { pairs, added, removed } = pairUp(before, after, ({ key }) => key);
  return [
    ...pairs,
    ...added.map((item) => [{ ...item, ...absent }, item] as const),
    ...removed.map((item) => [item, { ...item, ...absent }] as const),
  ];
}

const listCounts = (sections: readonly Section[]): LabelledValue[] =>
  sections.flatMap(({ id, title, tally = [] }) =>
    tally.map(({ label, value }) => ({
      key: `${id}\n${label}`,
      section: title,
      label,
      text: toPlainText(value),
      value,
    })),
  );

function diffCounts(before: LabelledValue[], after: LabelledValue[]): CountChange[] {
  return alignLabelled(before, after, { text: '0', value: 0 }).map(([old, now]) => {
    const [from, to] = [asNumber(old.value), asNumber(now.value)];
    return {
      section: now.section,
      label: now.label,
      ...(compareValues(old, now) ?? { before: old.text, after: old.text }),
      difference: from === undefined || to === undefined ? undefined : to - from,
    };
  });
}

function diffFields(before: LabelledValue[], after: LabelledValue[]): Diff['fields'] {
  const changes = alignLabelled(before, after, ABSENT).flatMap(([old, now]) => {
    const change = compareValues(old, now);
    return change ? [{ section: now.section, label: now.label, ...change }] : [];
  });
  // Stored links refer to these rows by index and did not count changes of type, so those come last.
  return changes.toSorted((a, b) => Number(a.isTypeOnly) - Number(b.isTypeOnly));
}

/** Lists a section's fields, including those that it shows as a table of keys and values because there are many. */
function allFields({ fields = [], table }: Section): readonly Field[] {
  if (table?.role !== 'fields') return fields;
  return allRows(table).map((row) => ({
    label: table.identity(row),
    type: 'text',
    value: table.columns[1]?.read(row),
    original: table.columns[1]?.original?.(row),
  }));
}

const listComparedFields = (sections: readonly Section[], isCompared: IsCompared): LabelledValue[] =>
  sections.flatMap((section) =>
    allFields(section)
      .filter((field) => field.value !== undefined && isCompared(field))
      .map((field) => ({
        key: `${section.id}\n${field.label}`,
        section: section.title,
        label: field.label,
        text: formatField(field),
        value: field.value,
        original: field.original,
      })),
  );

const listRows = (sections: readonly Section[], role?: Table['role']): RowRef[] =>
  sections.flatMap((section) => {
    const { table } = section;
    return table && table.role === role ? allRows(table).map((row) => ({ section, table, row })) : [];
  });

function readCell(column: Column | undefined, { row }: RowRef): ComparedValue {
  if (!column) return ABSENT;
  const value = column.read(row);
  return { text: formatCell(value, column.type), value, original: column.original?.(row) };
}

function diffCells(before: RowRef, after: RowRef, isCompared: IsCompared): ValueChange[] {
  const dropped = before.table.columns.filter(({ id }) => !findColumn(after.table, id));
  return [...after.table.columns, ...dropped].flatMap((column) => {
    if (column.positional || column.isUncompared || !isCompared(column)) return [];
    const [old, now] = [findColumn(before.table, column.id), dropped.includes(column) ? undefined : column];
    // For a row that moved to another table, a column that only one of the two has is no change.
    if (!(old && now) && before.section.id !== after.section.id) return [];
    const change = compareValues(readCell(old, before), readCell(now, after));
    return change ? [{ label: column.title, ...change }] : [];
  });
}

function diffRows(before: RowRef[], after: RowRef[], isCompared: IsCompared): RowChange[] {
  const getIdentity = ({ table, row }: RowRef): string => table.identity(row);
  const stayed = pairUp(before, after, (ref) => `${ref.section.id}\n${getIdentity(ref)}`);
  const renamed = pairUp(
    stayed.removed,
    stayed.added,
    ({ section, table, row }) => table.looseIdentity && `${section.id}\n${table.looseIdentity(row)}`,
  );
  const moved = pairUp(
    renamed.removed,
    renamed.added,
    (ref) => ref.table.family && `${ref.table.family}\n${getIdentity(ref)}`,
  );
  const paired = ([old, now]: [RowRef, RowRef]): RowChange => {
    const identity =
      (getIdentity(old) !== getIdentity(now) && now.table.looseIdentity?.(now.row)) || getIdentity(now);
    const values = diffCells(old, now, isCompared);
    const change =
      old.section.id === now.section.id ? (values.length > 0 ? 'changed' : 'unchanged') : 'moved';
    return { change, identity, before: old, after: now, values };
  };
  const unpaired = (ref: RowRef) => ({ identity: getIdentity(ref), values: [] });
  return [
    ...moved.pairs.map(paired),
    ...moved.added.map((ref): RowChange => ({ ...unpaired(ref), change: 'added', after: ref })),
    ...moved.removed.map((ref): RowChange => ({ ...unpaired(ref), change: 'removed', before: ref })),
    ...renamed.pairs.map(paired),
    ...stayed.pairs.map(paired),
  ];
}

/** Compares two documents' sections. It works for every kind, since rows are matched by their identity. */
export function diffSections(
  before: readonly Section[],
  after: readonly Section[],
  { withScores }: { withScores: boolean },
): Diff {
  const isCompared: IsCompared = ({ type }) => withScores || type !== 'score';
  return {
    counts: diffCounts(listCounts(before), listCounts(after)),
    fields: diffFields(listComparedFields(before, isCompared), listComparedFields(after, isCompared)),
    rows: diffRows(listRows(before), listRows(after), isCompared),
    summaryRows: diffRows(listRows(before, 'summary'), listRows(after, 'summary'), isCompared).filter(
      ({ change }) => change !== 'unchanged',
    ),
  };
}
