import { compareDecimals } from '../lib/decimal.ts';
import { Placeholder, plainText } from '../lib/json.ts';
import type { Column, Table } from '../model/section.ts';
import { filterWords, isNarrowed, type TableView } from '../model/view.ts';
import { cellText, statusWords } from './cell-text.ts';
import { sortKey } from './sort-keys.ts';

export interface Arrangement {
  /** The rows to show, in order. */
  rows: readonly number[];
  /** How many of the table's rows its fold holds, and whether they are left out now. */
  foldable: number;
  isFolded: boolean;
}

/** The last answer for each table and question, since scrolling and typing ask the same ones again. */
const memos = new WeakMap<Table, Map<string, { key: string; answer: unknown }>>();

export function remember<T>(table: Table, question: string, inputs: unknown, compute: () => T): T {
  const memo = memos.get(table) ?? new Map<string, { key: string; answer: unknown }>();
  memos.set(table, memo);
  const key = JSON.stringify(inputs);
  if (memo.get(question)?.key !== key) memo.set(question, { key, answer: compute() });
  return memo.get(question)?.answer as T;
}

function allRows(table: Table): number[] {
  const rows: number[] = [];
  for (let row = 0; row < table.size; row++) rows.push(row);
  return rows;
}

function sortedBy(rows: readonly number[], column: Column, descending: boolean): number[] {
  const keys: ReturnType<typeof sortKey>[] = Array.from({ length: rows.length });
  let hasLongNumbers = false;
  let lastValue: unknown;
  let lastKey: ReturnType<typeof sortKey>;
  for (const row of rows) {
    const value = column.read(row);
    // Runs of one version or status are common.
    if (value !== lastValue) [lastValue, lastKey] = [value, sortKey(value, column)];
    keys[row] = lastKey;
    hasLongNumbers ||= value instanceof Placeholder;
  }
  const direction = descending ? -1 : 1;
  return rows.toSorted((a, b) => {
    const [x, y] = [keys[a], keys[b]];
    // Numbers that one double stands for can still differ in their digits.
    if (x === y)
      return hasLongNumbers && typeof x === 'number'
        ? direction * compareDecimals(plainText(column.read(a)), plainText(column.read(b)))
        : 0;
    if (x === undefined || y === undefined) return x === undefined ? 1 : -1;
    if (typeof x !== typeof y) return typeof x === 'number' ? -direction : direction;
    return x < y ? -direction : direction;
  });
}

function sorted(table: Table, sort: TableView['sort']): number[] {
  const find = (id: string | undefined): Column | undefined =>
    table.columns.find((column) => column.id === id);
  const [column, group] = [find(sort?.column), find(table.sortWithin)];
  if (!sort || !column) return allRows(table);
  const rows = sortedBy(allRows(table), column, sort.descending);
  return group && group !== column ? sortedBy(rows, group, false) : rows;
}

/** A text as a search sees it. An accent may be part of its letter or follow it, and reads the same either way. */
export function foldForSearch(text: string): string {
  return text.toLowerCase().normalize();
}

export function searchTerms(search = ''): string[] {
  return foldForSearch(search).split(/\s+/).filter(Boolean);
}

/** Everything that a row says, hidden columns, details and nested rows too. */
function searchText(table: Table, row: number): string {
  let text = '';
  for (const column of table.columns) text += `${cellText(column.read(row), column.type)}\n`;
  const children = table.children?.(row);
  for (let child = 0; children && child < children.size; child++) text += searchText(children, child);
  return foldForSearch(text);
}

/** The rows that have all of a search's terms, among some or else all. */
export function findRows(
  table: Table,
  terms: readonly string[],
  rows: readonly number[] = allRows(table),
): number[] {
  const texts = remember(table, 'search texts', null, () =>
    allRows(table).map((row) => searchText(table, row)),
  );
  return rows.filter((row) => terms.every((term) => texts[row]?.includes(term)));
}

function narrowed(table: Table, rows: readonly number[], view: TableView): readonly number[] {
  let kept = rows;
  for (const column of table.columns) {
    const words = filterWords(view, column.id);
    if (words.length > 0)
      kept = kept.filter((row) => statusWords(column.read(row)).some((word) => words.includes(word)));
  }
  const terms = searchTerms(view.search);
  return terms.length > 0 ? findRows(table, terms, kept) : kept;
}

/** A table's rows under a view. Searching, filtering, sorting and grouping cover folded rows too. */
export function arrange(table: Table, view: TableView): Arrangement {
  const { sort, search, filters, unfolded, group } = view;
  return remember(table, 'arrangement', [sort, search, filters, unfolded, group], () => {
    const { fold } = table;
    const unfoldedRows =
      fold && remember(table, 'fold', null, () => allRows(table).filter((row) => !fold.includes(row)));
    const foldable = unfoldedRows ? table.size - unfoldedRows.length : 0;
    const isFolded =
      foldable > 0 && !unfolded && !isNarrowed(view) && (!(sort || group) || fold?.onlyOnRequest === true);
    if (unfoldedRows && isFolded && !sort) return { rows: unfoldedRows, foldable, isFolded };
    const rows = narrowed(
      table,
      remember(table, 'order', [sort], () => sorted(table, sort)),
      view,
    );
    return { rows: isFolded ? rows.filter((row) => !fold?.includes(row)) : rows, foldable, isFolded };
  });
}

/** A status column's words with their counts, commonest first. */
export function facets(table: Table, column: Column): [word: string, count: number][] {
  const counts = new Map<string, number>();
  for (let row = 0; row < table.size; row++) {
    for (const word of statusWords(column.read(row))) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].toSorted(([, a], [, b]) => b - a);
}
