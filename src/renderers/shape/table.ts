import { formatJson, getMember, toPlainText } from '../../lib/json.ts';
import { getOrCreate, lazily } from '../../lib/memo.ts';
import { formatPointer, toPointer } from '../../lib/pointer.ts';
import type { Column, Table } from '../../model/section.ts';
import {
  buildListCollection,
  isContainer,
  getPath,
  findParentRow,
  type Collection,
  type Node,
} from './collections.ts';
import { toColumnId, type Describe, toDisplayValue, shapeColumns } from './columns.ts';
import { RANKS } from './column-layout.ts';
import { findHeadings } from './headings.ts';
import { findSlots, type Nesting } from './slots.ts';
import { guessNameKey } from './words.ts';

/** Columns are all drawn at once, so values beyond this many columns are shown only under "Whole row". */
const MOST_COLUMNS = 150;
const VISIBLE_KEYS = 8;

const nameKeys = new WeakMap<Collection, string | undefined>();

function getNameKey(collection: Collection): string | undefined {
  if (!nameKeys.has(collection))
    nameKeys.set(
      collection,
      guessNameKey(
        collection.keys,
        collection.rows.slice(0, 50).map(({ value }) => value),
        collection.name,
      ),
    );
  return nameKeys.get(collection);
}

function getRowName({ collection, key, value }: Node): string {
  if (!collection || collection.isKeyed) return String(key);
  const nameKey = getNameKey(collection);
  return nameKey === undefined ? '' : toPlainText(toDisplayValue(getMember(value, nameKey)));
}

const asName = (value: unknown): string =>
  isContainer(value) ? formatJson(value, { sortsKeys: true }) : toPlainText(value);

/** The names of the rows that a row is inside, from the outermost. */
function joinParentNames(row: Node): string {
  const parent = findParentRow(row);
  return parent ? [joinParentNames(parent), getRowName(parent)].filter(Boolean).join(' › ') : '';
}

/** The columns for a row's key in its map, and for the rows that it is inside. */
function buildContextColumns({ rows, containers, isKeyed, isJoined }: Collection): Column[] {
  const parents = new Map<Node | undefined, string>();
  const describeParent = (row: Node): string =>
    getOrCreate(
      parents,
      row.parent,
      () =>
        joinParentNames(row) ||
        (containers.length > 1 && row.parent && (isJoined || row.parent.parent?.parent)
          ? formatPointer(toPointer(getPath(row.parent)))
          : ''),
    );
  const column = (id: string, title: string, read: (row: Node) => string): Column => ({
    id,
    title,
    type: 'code',
    keys: [],
    rank: id === 'key' ? RANKS.name : RANKS.parent,
    read: (row) => rows[row] && read(rows[row]),
  });
  return [
    ...(isKeyed ? [column('key', 'Key', ({ key }) => String(key))] : []),
    ...(rows.some(describeParent) ? [column('parent', 'Parent', describeParent)] : []),
  ];
}

export function buildTable(collection: Collection, nesting: Nesting, describe?: Describe): Table {
  const { rows, containers, isKeyed } = collection;
  const context = buildContextColumns(collection);
  const nameKey = isKeyed ? undefined : getNameKey(collection);
  const headings = nesting.depth === undefined ? findHeadings(collection) : undefined;
  // A row that is a list is read as a record with the keys 0, 1 and so on. The column with the whole list stays too,
  // since stored links name it.
  const records = headings
    ? rows.map((row, index) => ({
        ...row,
        value: headings.areFirstRow && index === 0 ? {} : { ...(row.value as object) },
      }))
    : [];
  const buildColumns = (nodes: readonly Node[], titles?: readonly string[]): Column[] =>
    shapeColumns(findSlots(nodes, nesting), nodes, { nesting, describe, nameKey, context, titles });
  const cells = buildColumns(records, headings?.titles);
  const valueColumns = buildColumns(rows);
  if (headings)
    for (const column of valueColumns) Object.assign(column, { isSpare: true, rank: RANKS.other });
  const whole: Column = {
    id: 'other',
    title: 'Whole row',
    type: 'code',
    placement: 'details',
    rank: RANKS.other,
    keys: [],
    read: (row) => rows[row]?.value,
  };
  const nameCount = nameKey === undefined ? 0 : 1;
  const columns = [
    ...valueColumns.slice(0, nameCount),
    ...context,
    ...cells,
    ...valueColumns.slice(nameCount, MOST_COLUMNS),
    ...(valueColumns.length > MOST_COLUMNS ? [whole] : []),
  ];
  // Rows without a name are matched by the column whose id sorts first, so the order of keys does not matter.
  const fallback = lazily(
    () =>
      valueColumns.filter(({ id }) => !id.startsWith('count:')).toSorted((a, b) => (a.id < b.id ? -1 : 1))[0],
  );
  const [onlyContainer] = containers.length === 1 ? containers : [];
  return {
    columns,
    size: rows.length,
    whenEmpty: { isEstablished: true, text: 'The list is empty.' },
    fold: headings?.areFirstRow
      ? { label: 'the header', includes: (row) => row === 0, onlyOnRequest: true }
      : undefined,
    list: onlyContainer && toPointer(getPath(onlyContainer)),
    identity(row) {
      const node = rows[row];
      return node
        ? [joinParentNames(node), getRowName(node) || asName(fallback()?.read(row))]
            .filter(Boolean)
            .join(' › ')
        : '';
    },
    pointer: (row) => rows[row] && toPointer(getPath(rows[row])),
  };
}

/**
 * The table for one list on a known kind's page, with a row for each item and a column for each key. Stored links
 * name those rows and columns, so nested values are not split up, and the first keys stay visible and in order.
 */
export function tableOfList(list: readonly unknown[], pointer: string): Table {
  const collection = buildListCollection(list, pointer);
  const table = buildTable(collection, { containers: new Set(), inlined: new Set(), depth: 1 });
  const visibleIds = [...collection.keys].slice(0, VISIBLE_KEYS).map((key) => toColumnId([key]));
  for (const column of table.columns) {
    delete column.rank;
    if (column.type === 'long') Object.assign(column, { type: 'text', placement: undefined });
    if (visibleIds.includes(column.id)) column.isSpare = false;
  }
  const rank = ({ id }: Column): number =>
    visibleIds.includes(id) ? visibleIds.indexOf(id) : visibleIds.length;
  return { ...table, columns: table.columns.toSorted((a, b) => rank(a) - rank(b)) };
}
