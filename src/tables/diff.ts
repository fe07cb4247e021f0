import { asNumber, jsonText, plainText } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import type { Column, Field, Section, Table, Typed } from '../model/section.ts';
import { findColumn } from './arrange.ts';
import { fieldText, textIn } from './cell-text.ts';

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
  /** The changed rows of tables that sum other rows up, whose changes are already among `rows`. */
  summaryRows: RowChange[];
}

type IsCompared = (typed: Typed) => boolean;

/** Pairs items that have the same key, in order. */
function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string | undefined,
) {
  const waiting = groupBy(before.toReversed(), keyOf);
  const pairs: [Item, Item][] = [];
  const added: Item[] = [];
  for (const item of after) {
    const key = keyOf(item);
    const match = key === undefined ? undefined : waiting.get(key)?.pop();
    if (match === undefined) added.push(item);
    else pairs.push([match, item]);
  }
  const paired = new Set(pairs.map(([item]) => item));
  return { pairs, added, removed: before.filter((item) => !paired.has(item)) };
}

interface Labelled {
  key: string;
  section: string;
  label: string;
  text: string;
  /** A text that is the same for equal values, where `text` depends on the order of keys. */
  canonical?: string;
  number?: number;
}

/** Every label of either side, with both texts. `absent` stands in for a side that lacks it. */
function alignLabelled(
  before: Labelled[],
  after: Labelled[],
  absent: Pick<Labelled, 'text' | 'number' | 'canonical'>,
): CountChange[] {
  const { pairs, added, removed } = pairUp(before, after, ({ key }) => key);
  const all = [
    ...pairs,
    ...added.map((item) => [{ ...item, ...absent }, item] as const),
    ...removed.map((item) => [item, { ...item, ...absent }] as const),
  ];
  return all.map(([old, now]) => ({
    section: now.section,
    label: now.label,
    before: old.text,
    after: old.canonical !== undefined && old.canonical === now.canonical ? old.text : now.text,
    difference: old.number === undefined || now.number === undefined ? undefined : now.number - old.number,
  }));
}

const countsOf = (sections: readonly Section[]): Labelled[] =>
  sections.flatMap(({ id, title, tally = [] }) =>
    tally.map(({ label, value }) => ({
      key: `${id}\n${label}`,
      section: title,
      label,
      text: plainText(value),
      number: asNumber(value),
    })),
  );

const canonicalText = (value: unknown): string => jsonText(value, { sortsKeys: true });

/** A section's fields, also where there are so many that it shows them as a table of keys and values. */
function allFields({ fields = [], table }: Section): readonly Field[] {
  if (table?.role !== 'fields') return fields;
  return Array.from({ length: table.size }, (_, row) => ({
    label: table.identity(row),
    type: 'text',
    value: table.columns[1]?.read(row),
  }));
}

const comparedFields = (sections: readonly Section[], isCompared: IsCompared): Labelled[] =>
  sections.flatMap((section) =>
    allFields(section)
      .filter((field) => field.value !== undefined && isCompared(field))
      .map((field) => ({
        key: `${section.id}\n${field.label}`,
        section: section.title,
        label: field.label,
        text: fieldText(field),
        canonical: canonicalText(field.value),
      })),
  );

const rowsOf = (sections: readonly Section[], role?: Table['role']): RowRef[] =>
  sections.flatMap((section) => {
    const { table } = section;
    return table && table.role === role
      ? Array.from({ length: table.size }, (_, row) => ({ section, table, row }))
      : [];
  });

function valueChanges(before: RowRef, after: RowRef, isCompared: IsCompared): ValueChange[] {
  const changes: ValueChange[] = [];
  const textOf = (column: Column | undefined, { row }: RowRef): string => (column ? textIn(column, row) : '');
  const compare = (column: Column, old: Column | undefined, now: Column | undefined): void => {
    // For a row that moved to another table, a column that only one of the two has is no change.
    if (
      column.positional ||
      column.isUncompared ||
      !isCompared(column) ||
      (!(old && now) && before.section.id !== after.section.id)
    )
      return;
    const change = { label: column.title, before: textOf(old, before), after: textOf(now, after) };
    if (change.before === change.after) return;
    if (canonicalText(old?.read(before.row)) !== canonicalText(now?.read(after.row))) changes.push(change);
  };
  for (const column of after.table.columns) compare(column, findColumn(before.table, column.id), column);
  for (const column of before.table.columns)
    if (!findColumn(after.table, column.id)) compare(column, column, undefined);
  return changes;
}

function diffRows(before: RowRef[], after: RowRef[], isCompared: IsCompared): RowChange[] {
  const identityOf = ({ table, row }: RowRef): string => table.identity(row);
  const stayed = pairUp(before, after, (ref) => `${ref.section.id}\n${identityOf(ref)}`);
  const renamed = pairUp(
    stayed.removed,
    stayed.added,
    ({ section, table, row }) => table.looseIdentity && `${section.id}\n${table.looseIdentity(row)}`,
  );
  const moved = pairUp(
    renamed.removed,
    renamed.added,
    (ref) => ref.table.family && `${ref.table.family}\n${identityOf(ref)}`,
  );
  const paired = ([old, now]: [RowRef, RowRef]): RowChange => {
    const identity =
      (identityOf(old) !== identityOf(now) && now.table.looseIdentity?.(now.row)) || identityOf(now);
    const values = valueChanges(old, now, isCompared);
    const change =
      old.section.id === now.section.id ? (values.length > 0 ? 'changed' : 'unchanged') : 'moved';
    return { change, identity, before: old, after: now, values };
  };
  return [
    ...moved.pairs.map(paired),
    ...moved.added.map((ref): RowChange => ({
      change: 'added',
      identity: identityOf(ref),
      after: ref,
      values: [],
    })),
    ...moved.removed.map((ref): RowChange => ({
      change: 'removed',
      identity: identityOf(ref),
      before: ref,
      values: [],
    })),
    ...renamed.pairs.map(paired),
    ...stayed.pairs.map(paired),
  ];
}

/** What changed between two documents' sections. It knows no kind: rows match by their identity. */
export function diffSections(
  before: readonly Section[],
  after: readonly Section[],
  { withScores }: { withScores: boolean },
): Diff {
  const isCompared: IsCompared = ({ type }) => withScores || type !== 'score';
  return {
    counts: alignLabelled(countsOf(before), countsOf(after), { text: '0', number: 0 }),
    fields: alignLabelled(comparedFields(before, isCompared), comparedFields(after, isCompared), {
      text: '',
      number: undefined,
      canonical: undefined,
    }).filter((field) => field.before !== field.after),
    rows: diffRows(rowsOf(before), rowsOf(after), isCompared),
    summaryRows: diffRows(rowsOf(before, 'summary'), rowsOf(after, 'summary'), isCompared).filter(
      ({ change }) => change !== 'unchanged',
    ),
  };
}
