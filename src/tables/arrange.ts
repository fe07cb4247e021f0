import { compareDecimals } from '../lib/decimal.ts';
import { asNumber, Placeholder, toPlainText } from '../lib/json.ts';
import { countBy, groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { naturalKey } from '../lib/natural-order.ts';
import type { Column, Table } from '../model/section.ts';
import { filterWords, isNarrowed, type TableView } from '../model/view.ts';
import { listFilterWords, readCellText, formatCell } from './cell-text.ts';

// Sorts, filters, searches and folds a table's rows. A row is its index in the table.

const caches = new WeakMap<Table, Map<string, { key: string; result: unknown }>>();

/** Caches a table's last result under `name` until `inputs` change, since scrolling and typing repeat the work. */
export function cacheForTable<T>(table: Table, name: string, inputs: unknown, compute: () => T): T {
  const cache = getOrCreate(caches, table, () => new Map<string, { key: string; result: unknown }>());
  const key = JSON.stringify(inputs);
  if (cache.get(name)?.key !== key) cache.set(name, { key, result: compute() });
  return cache.get(name)?.result as T;
}

export const findColumn = ({ columns }: Table, id: string | undefined): Column | undefined =>
  columns.find((column) => column.id === id);

export function allRows(table: Table): number[] {
  const rows: number[] = [];
  for (let row = 0; row < table.size; row++) rows.push(row);
  return rows;
}

function listInDefaultOrder(table: Table): number[] {
  const listed = table.listsLastFirst ? allRows(table).toReversed() : allRows(table);
  const rows = table.reorder?.(listed) ?? listed;
  if (!table.leadOf) return rows;
  const blocks = groupBy(rows, (row) => table.leadOf?.(row));
  return rows.flatMap((lead) => {
    const block = blocks.get(lead);
    return block ? [lead, ...block.filter((row) => row !== lead)] : [];
  });
}

type SortKey = number | string | undefined;

/** Numbers sort before text, and an empty value has no key. */
function sortKey(value: unknown, { type, sortKey: columnKey }: Column): SortKey {
  const text = value === null ? '' : formatCell(value, type);
  if (text === '') return undefined;
  if (columnKey) return columnKey(text);
  if (type === 'hash') return text;
  if (type === 'time' && typeof value === 'string' && !Number.isNaN(Date.parse(value)))
    return Date.parse(value) / 1000;
  return asNumber(value) ?? naturalKey(text);
}

function sortByColumn(rows: readonly number[], column: Column, descending: boolean): number[] {
  const keys: SortKey[] = Array.from({ length: rows.length });
  let hasLongNumbers = false;
  let lastValue: unknown;
  let lastKey: SortKey;
  for (const row of rows) {
    const value = column.read(row);
    // Neighbouring rows often have the same value, whose key is then made only once.
    if (value !== lastValue) [lastValue, lastKey] = [value, sortKey(value, column)];
    keys[row] = lastKey;
    hasLongNumbers ||= value instanceof Placeholder;
  }
  const direction = descending ? -1 : 1;
  return rows.toSorted((a, b) => {
    const [x, y] = [keys[a], keys[b]];
    // Two long numbers can round to the same double, so their digits decide.
    if (x === y)
      return hasLongNumbers && typeof x === 'number'
        ? direction * compareDecimals(toPlainText(column.read(a)), toPlainText(column.read(b)))
        : 0;
    if (x === undefined || y === undefined) return x === undefined ? 1 : -1;
    if (typeof x !== typeof y) return typeof x === 'number' ? -direction : direction;
    return x < y ? -direction : direction;
  });
}

function sortRows(table: Table, sort: TableView['sort']): number[] {
  const [column, group] = [findColumn(table, sort?.column), findColumn(table, table.sortWithin)];
  if (!sort || !column) return listInDefaultOrder(table);
  const rows = sortByColumn(allRows(table), column, sort.descending);
  return group && group !== column ? sortByColumn(rows, group, false) : rows;
}

/** Ignores case, and whether an accent is part of its letter or a separate character. */
export function normaliseForSearch(text: string): string {
  return text.toLowerCase().normalize();
}

export function parseSearchTerms(search = ''): string[] {
  return normaliseForSearch(search).split(/\s+/).filter(Boolean);
}

/** All of a row's text, including its hidden columns, details and nested rows. */
function buildSearchText(table: Table, row: number): string {
  // A grid can have a hundred million cells, so only its names are searched.
  if (table.grid) return normaliseForSearch(table.identity(row));
  let text = '';
  for (const column of table.columns) text += `${readCellText(column, row)}\n`;
  const children = table.children?.(row);
  for (let child = 0; children && child < children.size; child++) text += buildSearchText(children, child);
  return normaliseForSearch(text);
}

/** Keeps the rows that contain all the search terms. */
export function findRows(
  table: Table,
  terms: readonly string[],
  rows: readonly number[] = allRows(table),
): number[] {
  const texts = cacheForTable(table, 'search texts', null, () =>
    allRows(table).map((row) => buildSearchText(table, row)),
  );
  return rows.filter((row) => terms.every((term) => texts[row]?.includes(term)));
}

export function filterRows(table: Table, rows: readonly number[], view: TableView): readonly number[] {
  let kept = rows;
  for (const column of table.columns) {
    const words = filterWords(view, column.id);
    if (words.length > 0)
      kept = kept.filter((row) => listFilterWords(column, row).some((word) => words.includes(word)));
  }
  const terms = parseSearchTerms(view.search);
  return terms.length > 0 ? findRows(table, terms, kept) : kept;
}

/**
 * Lists the `rows` that a view shows, in order. `foldable` counts the rows that the table can fold away, such as passed
 * tests, and `isFolded` is true if they are hidden now. Searching, filtering, sorting and grouping cover them too.
 */
export function arrangeRows(table: Table, view: TableView) {
  const { sort, search, filters, unfolded, group } = view;
  return cacheForTable(table, 'arrangement', [sort, search, filters, unfolded, group], () => {
    const { fold } = table;
    const unfoldedRows =
      fold &&
      cacheForTable(table, 'fold', null, () =>
        listInDefaultOrder(table).filter((row) => !fold.includes(row)),
      );
    const foldable = unfoldedRows ? table.size - unfoldedRows.length : 0;
    const isFolded =
      foldable > 0 && !unfolded && !isNarrowed(view) && (!(sort || group) || fold?.onlyOnRequest === true);
    if (unfoldedRows && isFolded && !sort) return { rows: unfoldedRows, foldable, isFolded };
    const sorted = cacheForTable(table, 'order', [sort], () => sortRows(table, sort));
    const rows = filterRows(table, sorted, view);
    return { rows: isFolded ? rows.filter((row) => !fold?.includes(row)) : rows, foldable, isFolded };
  });
}

/** Counts the rows that a filter would keep, for each word of a column. */
export function countWords(
  table: Table,
  column: Column,
  rows: readonly number[] = allRows(table),
): Map<string, number> {
  return countBy(
    rows.flatMap((row) => listFilterWords(column, row)),
    (word) => word,
  );
}
