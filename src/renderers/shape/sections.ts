import { isList, member, plainText } from '../../lib/json.ts';
import { getOrMake, lazily } from '../../lib/memo.ts';
import { readablePath, readablePattern, toPath, toPointer } from '../../lib/pointer.ts';
import { visibleLine } from '../../lib/visible.ts';
import type { Column, Section, Table } from '../../model/section.ts';
import { countWords } from '../build.ts';
import { valuesOutside } from '../plain.ts';
import { type Collection, findCollections, type Node, pathOf, rowAbove } from './collections.ts';
import { type Describe, readable, shapeColumns } from './columns.ts';
import { slotsOf, type Tabled } from './slots.ts';
import { isFindingsKey, isMessageKey, isSettingsKey, isStatusKey, nameKeyOf, severityRank } from './words.ts';

// The page of a document that no renderer knows: its tables, the likeliest main one first, and then its other values.

/** These bound what is drawn without virtualisation. What is past them shows as a tree. */
const MOST_TABLES = 30;
const MOST_COLUMNS = 150;
const TALLIED_TABLES = 3;
const TALLIED_COLUMNS = 2;
const MOST_TALLIED_WORDS = 12;
const CONTEXT_WIDTH = 40;

export interface ShapeHints {
  /** Lists and objects that are tables whatever their shape. The first is the main one. */
  tables?: ReadonlySet<unknown>;
  describe?: Describe;
}

export interface ShapedSection extends Section {
  table: Table;
  collection: Collection;
}

/** Where every row has one such list of one item, that item reads best as part of the row. */
function isBorrowed({ holders, rows, isKeyed }: Collection): boolean {
  const owner = holders[0] && rowAbove(holders[0])?.collection;
  return (
    !isKeyed &&
    holders.length > 1 &&
    rows.length === holders.length &&
    holders.length === owner?.rows.length &&
    holders.every(({ value }) => isList(value) && value.length === 1)
  );
}

function likelihood(collection: Collection): number {
  const { rows, keys, name, pattern } = collection;
  const has = (test: (key: string) => boolean): number => Number([...keys].some(test));
  return (
    Math.min(8, Math.log2(rows.length + 1)) +
    pattern.split('*').length / 4 +
    4 * has(isStatusKey) +
    2 * has(isMessageKey) +
    3 * Number(isFindingsKey(name)) -
    4 * Number(keys.size === 0) -
    9 * Number(isBorrowed(collection)) -
    12 * Number(toPath(pattern).some(isSettingsKey))
  );
}

const nameKeys = new WeakMap<Collection, string | undefined>();

function nameKeyIn(collection: Collection): string | undefined {
  if (!nameKeys.has(collection))
    nameKeys.set(
      collection,
      nameKeyOf(
        collection.keys,
        collection.rows.slice(0, 50).map(({ value }) => value),
        collection.name,
      ),
    );
  return nameKeys.get(collection);
}

function nameOf({ collection, key, value }: Node): string {
  if (!collection || collection.isKeyed) return String(key);
  const nameKey = nameKeyIn(collection);
  return nameKey === undefined ? '' : plainText(readable(member(value, nameKey)));
}

/** The names of the rows that a row is inside, from the outermost. */
function namesAbove(row: Node): string {
  const parent = rowAbove(row);
  return parent ? [namesAbove(parent), nameOf(parent)].filter(Boolean).join(' › ') : '';
}

/** The columns that say where a row stands: its key, and its parent. */
function contextColumns({ rows, holders, isKeyed }: Collection): Column[] {
  const parents = new Map<Node | undefined, string>();
  const parentOf = (row: Node): string =>
    getOrMake(
      parents,
      row.up,
      () =>
        namesAbove(row) ||
        (holders.length > 1 && row.up?.up?.up ? readablePath(toPointer(pathOf(row.up))) : ''),
    );
  const column = (id: string, title: string, read: (row: Node) => string): Column => ({
    id,
    title,
    type: 'code',
    keys: [],
    read: (row) => rows[row] && read(rows[row]),
  });
  return [
    ...(isKeyed ? [column('key', 'Key', ({ key }) => String(key))] : []),
    ...(rows.some(parentOf) ? [column('parent', 'Parent', parentOf)] : []),
  ];
}

function tableOf(collection: Collection, tabled: Tabled, describe: Describe | undefined): Table {
  const { rows, holders, isKeyed } = collection;
  const context = contextColumns(collection);
  const nameKey = isKeyed ? undefined : nameKeyIn(collection);
  const own = shapeColumns(slotsOf(rows, tabled), rows, {
    tabled,
    describe,
    nameKey,
    taken: context.length * CONTEXT_WIDTH,
  });
  const whole: Column = {
    id: 'other',
    title: 'Whole row',
    type: 'code',
    placement: 'details',
    keys: [],
    read: (row) => rows[row]?.value,
  };
  const nameCount = nameKey === undefined ? 0 : 1;
  const columns = [
    ...own.slice(0, nameCount),
    ...context,
    ...own.slice(nameCount, MOST_COLUMNS),
    ...(own.length > MOST_COLUMNS ? [whole] : []),
  ];
  // Rows without a name are matched by their first column in the alphabet, which no order of keys changes.
  const fallback = lazily(
    () => own.filter(({ id }) => !id.startsWith('count:')).toSorted((a, b) => (a.id < b.id ? -1 : 1))[0],
  );
  const [onlyHolder] = holders.length === 1 ? holders : [];
  return {
    columns,
    size: rows.length,
    whenEmpty: { isEstablished: true, text: 'The list is empty.' },
    list: onlyHolder && toPointer(pathOf(onlyHolder)),
    identity(row) {
      const node = rows[row];
      return node
        ? [namesAbove(node), nameOf(node) || plainText(fallback()?.read(row))].filter(Boolean).join(' › ')
        : '';
    },
    pointer: (row) => rows[row] && toPointer(pathOf(rows[row])),
  };
}

/** The tables of a value, the likeliest main one first. */
export function shapedTables(value: unknown, { tables, describe }: ShapeHints = {}): ShapedSection[] {
  const [main] = tables ?? [];
  const rank = (collection: Collection): number =>
    likelihood(collection) +
    (collection.holders.some((holder) => tables?.has(holder.value)) ? 50 : 0) +
    (collection.holders.some((holder) => holder.value === main) ? 100 : 0);
  const collections = findCollections(value, tables)
    .map((collection) => ({ collection, score: rank(collection) }))
    .toSorted((a, b) => b.score - a.score)
    .slice(0, MOST_TABLES)
    .map(({ collection }) => collection);
  const holdersOf = (some: readonly Collection[]): Set<unknown> =>
    new Set(some.flatMap(({ holders }) => holders.map((holder) => holder.value)));
  const tabled = { holders: holdersOf(collections), borrowed: holdersOf(collections.filter(isBorrowed)) };
  const ids = new Set<string>();
  return collections.map((collection) => {
    const {
      pattern,
      name,
      holders: [holder],
      isKeyed,
    } = collection;
    const hint = holder && pattern !== '' ? describe?.(pathOf(holder)) : undefined;
    const path = readablePattern(pattern);
    const isPlain = name !== '' && collections.every((other) => other === collection || other.name !== name);
    const title = hint?.title ?? (pattern === '' ? 'Items' : isPlain ? name : path);
    // Lists and maps can stand at one path, each in rows of their own.
    const id = `${isKeyed && ids.has(`list:${pattern}`) ? 'map' : 'list'}:${pattern}`;
    ids.add(id);
    return {
      id,
      title,
      intro: hint?.help ?? (hint?.title || pattern === '' || title === path ? undefined : `At ${path}`),
      table: tableOf(collection, tabled, describe),
      collection,
    };
  });
}

/** Counts the words of a table's status columns. A guess gives no verdict, so the counts have no colour of their own. */
export function talliesOf({ id, title, table }: Section & { table: Table }): Section[] {
  const isTelling = ({ id: own }: Column): number => {
    const key = own.split(/[:/]/).at(-1) ?? '';
    return Number(isStatusKey(key)) + Number(/^(severity|level)$/i.test(key));
  };
  return table.columns
    .filter((column) => column.type === 'status' && !column.isSpare && !column.placement)
    .toSorted((a, b) => isTelling(b) - isTelling(a))
    .slice(0, TALLIED_COLUMNS)
    .flatMap((column) => {
      const counts = new Map<string, number>();
      for (const [value, count] of countWords(table, column.id))
        counts.set(plainText(value), (counts.get(plainText(value)) ?? 0) + count);
      counts.delete('');
      if (counts.size > MOST_TALLIED_WORDS || table.size < 2) return [];
      const tally = [...counts]
        .toSorted(([a, ofA], [b, ofB]) => (severityRank(a) ?? 99) - (severityRank(b) ?? 99) || ofB - ofA)
        .map(([word, value]) => ({
          // A bare number or truth value would read as part of its count.
          label: visibleLine(
            /^(-?[\d.]+|true|false|null)$/.test(word) ? `with ${column.title} ${word}` : word,
          ),
          tone: column.tone?.(word) ?? 'neutral',
          value,
          rows: { section: id, column: column.id, word },
        }));
      return [{ id: `tally:${id}:${column.id}`, title: `${title} by ${column.title}`, tally }];
    });
}

export const withoutCollection = ({ id, title, intro, table }: ShapedSection): Section => ({
  id,
  title,
  intro,
  table,
});

/** The values that are in none of these tables. */
export function valuesSection(
  value: unknown,
  tables: readonly ShapedSection[],
  describe?: Describe,
): Section[] {
  const outermost = tables.flatMap(({ collection }) =>
    collection.holders.filter((holder) => !holder.collection && !rowAbove(holder)),
  );
  const content = valuesOutside(
    value,
    outermost.map((holder) => toPointer(pathOf(holder))),
    (field) => {
      const { title, type = field.type, help } = describe?.(toPath(field.pointer ?? '')) ?? {};
      const shown = readable(field.value);
      return {
        ...field,
        label: field.pointer ? (title ?? field.label) : field.label,
        help,
        value: shown,
        type: shown === field.value ? type : 'text',
      };
    },
  );
  return content ? [{ id: 'values', title: tables.length > 0 ? 'Other values' : 'Values', ...content }] : [];
}

export function shapeSections(value: unknown): Section[] {
  const tables = shapedTables(value);
  return [
    ...tables.slice(0, TALLIED_TABLES).flatMap((table) => talliesOf(table)),
    ...tables.map(withoutCollection),
    ...valuesSection(value, tables),
  ];
}
