import { compareDecimals } from '../lib/decimal.ts';
import { Placeholder, plainText } from '../lib/json.ts';
import { countBy, groupBy } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import type { Column, Table } from '../model/section.ts';
import { filterWords, isNarrowed, type TableView } from '../model/view.ts';
import { statusWords, textIn } from './cell-text.ts';
import { sortKey } from './sort-keys.ts';

interface Arrangement {
  /** The rows to show, in order. */
  rows: readonly number[];
  /** How many of the table's rows can be folded away, and whether they are left out now. */
  foldable: number;
  isFolded: boolean;
}

/** The last result of each named computation on a table, since scrolling and typing repeat them. */
const memos = new WeakMap<Table, Map<string, { key: string; answer: unknown }>>();

export function remember<T>(table: Table, question: string, inputs: unknown, compute: () => T): T {
  const memo = getOrMake(memos, table, () => new Map<string, { key: string; answer: unknown }>());
  const key = JSON.stringify(inputs);
  if (memo.get(question)?.key !== key) memo.set(question, { key, answer: compute() });
  return memo.get(question)?.answer as T;
}

export const findColumn = ({ columns }: Table, id: string | undefined): Column | undefined =>
  columns.find((column) => column.id === id);

export function allRows(table: Table): number[] {
  const rows: number[] = [];
  for (let row = 0; row < table.size; row++) rows.push(row);
  return rows;
}

function unsortedRows(table: Table): number[] {
  const listed = table.listsLastFirst ? allRows(table).toReversed() : allRows(table);
  const rows = table.reorder?.(listed) ?? listed;
  if (!table.leadOf) return rows;
  const blocks = groupBy(rows, (row) => table.leadOf?.(row));
  return rows.flatMap((lead) => {
    const block = blocks.get(lead);
    return block ? [lead, ...block.filter((row) => row !== lead)] : [];
  });
}

function sortedBy(rows: readonly number[], column: Column, descending: boolean): number[] {
  const keys: ReturnType<typeof sortKey>[] = Array.from({ length: rows.length });
  let hasLongNumbers = false;
  let lastValue: unknown;
  let lastKey: ReturnType<typeof sortKey>;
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
        ? direction * compareDecimals(plainText(column.read(a)), plainText(column.read(b)))
        : 0;
    if (x === undefined || y === undefined) return x === undefined ? 1 : -1;
    if (typeof x !== typeof y) return typeof x === 'number' ? -direction : direction;
    return x < y ? -direction : direction;
  });
}

function sorted(table: Table, sort: TableView['sort']): number[] {
  const [column, group] = [findColumn(table, sort?.column), findColumn(table, table.sortWithin)];
  if (!sort || !column) return unsortedRows(table);
  const rows = sortedBy(allRows(table), column, sort.descending);
  return group && group !== column ? sortedBy(rows, group, false) : rows;
}

/** A text as a search sees it. An accent may be part of its letter or follow it, and reads the same either way. */
export function normaliseForSearch(text: string): string {
  return text.toLowerCase().normalize();
}

export function searchTerms(search = ''): string[] {
  return normaliseForSearch(search).split(/\s+/).filter(Boolean);
}

/** All of a row's text, including its hidden columns, details and nested rows. */
function searchText(table: Table, row: number): string {
  // A grid can have a hundred million cells, so only its names are searched.
  if (table.grid) return normaliseForSearch(table.identity(row));
  let text = '';
  for (const column of table.columns) text += `${textIn(column, row)}\n`;
  const children = table.children?.(row);
  for (let child = 0; children && child < children.size; child++) text += searchText(children, child);
  return normaliseForSearch(text);
}

/** Those of `rows` that have all of a search's terms. */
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
      fold && remember(table, 'fold', null, () => unsortedRows(table).filter((row) => !fold.includes(row)));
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
export function statusCounts(table: Table, column: Column): [word: string, count: number][] {
  const words = allRows(table).flatMap((row) => statusWords(column.read(row)));
  return [...countBy(words, (word) => word)].toSorted(([, a], [, b]) => b - a);
}
