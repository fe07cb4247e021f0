import { isObject } from '../lib/json.ts';
import type { Column, Table, ValueType } from '../model/section.ts';
import { filterWords, type TableView } from '../model/view.ts';
import {
  allRows,
  cacheForTable,
  countWords,
  filterRows,
  findColumn,
  normaliseForSearch,
  parseSearchTerms,
} from './arrange.ts';
import { listFilterWords } from './cell-text.ts';

// Decides which columns get a filter in the page's menus, and which words each filter offers.

const MAX_LISTED_WORDS = 50;
const SAMPLED_ROWS = 2000;
const WORD_TYPES: ReadonlySet<ValueType> = new Set(['text', 'code', 'version', 'long', 'output']);

/** True if a column has several values, and rows share them. The first rows of a long table decide. */
function hasFewValues(table: Table, column: Column): boolean {
  const rows = Array.from({ length: Math.min(table.size, SAMPLED_ROWS) }, (_, row) => row);
  if (rows.some((row) => isObject(column.read(row)))) return false;
  const words = rows.flatMap((row) => listFilterWords(column, row));
  const filled = words.filter(Boolean);
  const distinct = new Set(filled).size;
  const areShared = distinct < filled.length && distinct <= Math.max(MAX_LISTED_WORDS, filled.length / 2);
  return areShared && (table.size > SAMPLED_ROWS || new Set(words).size > 1);
}

/** Lists the status columns, and the other columns that have few values. */
export function listFilterableColumns(table: Table) {
  const isFilterable = (column: Column): boolean => {
    const { type, placement, listsChildren } = column;
    if (type === 'status') return placement !== 'grid';
    // A filter reads no nested rows, so it would miss the values in those that always show.
    if (table.showsChildren || listsChildren || (type === 'long' && placement === 'details')) return false;
    return WORD_TYPES.has(type) && hasFewValues(table, column);
  };
  return table.columns.filter(isFilterable).map(({ id, title, type }) => ({ id, title, type }));
}

/**
 * Lists the commonest words of a column that contain `search`, and the words that the column is filtered to. Each has
 * the number of its rows that pass the view's search and its other filters.
 */
export function listFilterOptions(table: Table, view: TableView, columnId: string, search = '') {
  const column = findColumn(table, columnId);
  if (!column) return undefined;
  const totals = cacheForTable(table, `words of ${columnId}`, null, () => countWords(table, column));
  const others = { search: view.search, filters: { ...view.filters, [columnId]: [] } };
  const counts = cacheForTable(table, `counts of ${columnId}`, others, () =>
    countWords(table, column, filterRows(table, allRows(table), others)),
  );
  const terms = parseSearchTerms(search);
  const found = [...totals]
    .filter(([word]) => terms.every((term) => normaliseForSearch(word).includes(term)))
    .map(([word, total]) => ({ word, total, count: counts.get(word) ?? 0 }))
    .toSorted((a, b) => b.count - a.count || b.total - a.total);
  const kept = filterWords(view, columnId);
  const words = found.filter(({ word }, index) => index < MAX_LISTED_WORDS || kept.includes(word));
  return { title: column.title, words, found: found.length, distinct: totals.size };
}
