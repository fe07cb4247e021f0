import { asNumber } from '../lib/json.ts';
import { countBy, groupBy, sum } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { formatCount } from '../lib/words.ts';
import { type Column, isNumeric, type Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { arrange, findColumn, remember } from './arrange.ts';
import { cellText, textIn } from './cell-text.ts';

// Grouping puts a line above the rows that have one value in a column. That line is a table of one row.

/** The rows that have one value in the column that the table is grouped by. */
export interface RowGroup {
  /** Made from the index of the first row with that value, so that the value itself gets into no link. */
  key: string;
  rows: readonly number[];
}

const LISTED_WORDS = 3;
const NO_VALUE = '(empty)';

export const groupColumn = (table: Table, { group }: TableView): Column | undefined =>
  findColumn(table, group);

/** Numbers under these words name something, and measure nothing. */
const NAMING_WORDS = new Set(['status', 'code', 'id', 'pid', 'port', 'line', 'year']);

export function hasMean({ type, title, positional }: Pick<Column, 'type' | 'title' | 'positional'>): boolean {
  const lastWord = /([A-Z]?[a-z]+|[A-Z]+)$/.exec(title)?.[0].toLowerCase() ?? '';
  return (isNumeric(type) || type === 'score') && !positional && !NAMING_WORDS.has(lastWord);
}

export function columnTitle(
  column: Pick<Column, 'title' | 'type' | 'positional' | 'placement'>,
  isGrouped: boolean,
): string {
  return isGrouped && hasMean(column) && !column.placement ? `${column.title} (mean)` : column.title;
}

/** The numbers to take a mean of. There are none if the rows differ in their scale or their unit. */
function numbersOf(table: Table, column: Column, rows: readonly number[]): number[] {
  const scales = table.columns.filter(
    ({ id, title }) => id === table.sortWithin || /^(units?|currency)$/i.test(title),
  );
  const isMixed = scales.some((scale) => new Set(rows.map((row) => textIn(scale, row))).size > 1);
  return isMixed ? [] : rows.flatMap((row) => asNumber(column.read(row)) ?? []);
}

const meanOf = (numbers: readonly number[]): number | undefined =>
  numbers.length > 0 ? sum(numbers) / numbers.length : undefined;

/** The mean, and how many of the rows it rests on if not on all. */
function summaryOfNumbers(
  table: Table,
  column: Column,
  rows: readonly number[],
): Pick<Column, 'type' | 'read'> {
  const numbers = numbersOf(table, column, rows);
  const exact = meanOf(numbers);
  const mean = exact && Number(Math.abs(exact) < 1 ? exact.toPrecision(2) : exact.toFixed(2));
  if (mean === undefined || numbers.length === rows.length) return { type: column.type, read: () => mean };
  const text = `${cellText(mean, column.type)} (${formatCount(numbers.length)} of ${formatCount(rows.length)})`;
  return { type: 'summary', read: () => text };
}

/** The value that all the rows have, or else their commonest words with counts, or how many values there are. */
function summaryOfValues(column: Column, rows: readonly number[]): Pick<Column, 'type' | 'read'> {
  const counts = countBy(rows, (row) => textIn(column, row));
  if (counts.size === 1) return { type: column.type, read: () => column.read(rows[0] ?? 0) };
  const words = [...counts].filter(([word]) => word !== '').toSorted(([, a], [, b]) => b - a);
  const text =
    words.length <= (column.type === 'status' ? LISTED_WORDS : 1)
      ? words
          .map(
            ([word, count]) =>
              `${formatCount(count)} ${column.type === 'status' && !/^\d/.test(word) ? '' : '× '}${word.replaceAll('\n', ' and ')}`,
          )
          .join('\n')
      : `${formatCount(words.length)} different`;
  return { type: 'summary', read: () => text };
}

export function groupLabel(column: Column, rows: readonly number[]): string {
  return textIn(column, rows[0] ?? 0).replaceAll('\n', ', ') || NO_VALUE;
}

/** The line above a group: the means of its numbers, a summary of its other values, and its worst row's tone. */
export function groupSummary(table: Table, rows: readonly number[]): Table {
  const columns = table.columns.map((column): Column => {
    if (column.placement || column.positional) return { ...column, read: () => undefined };
    const summary = hasMean(column) ? summaryOfNumbers(table, column, rows) : summaryOfValues(column, rows);
    return { ...column, ...summary };
  });
  const emphasis = () => {
    const tones = new Set(rows.map((row) => table.emphasis?.(row)));
    return (['bad', 'warn'] as const).find((tone) => tones.has(tone));
  };
  return {
    columns,
    size: 1,
    whenEmpty: table.whenEmpty,
    emphasis,
    identity: () => '',
    pointer: () => undefined,
  };
}

/** The groups of the rows that a view shows, in the order of their first rows, or of their means if it sorts by one. */
export function groupsOf(table: Table, view: TableView, column: Column): RowGroup[] {
  const { sort, search, filters, unfolded } = view;
  const firstRows = remember(table, 'first rows', column.id, () => {
    const firsts = new Map<string, number>();
    return Array.from({ length: table.size }, (_, row) => getOrMake(firsts, textIn(column, row), () => row));
  });
  return remember(table, 'groups', [column.id, sort, search, filters, unfolded], () => {
    const groups = [...groupBy(arrange(table, view).rows, (row) => firstRows[row])].map(([first, rows]) => ({
      key: `g${first}`,
      rows,
    }));
    const sorted = findColumn(table, sort?.column);
    if (!sorted || !hasMean(sorted) || table.sortWithin) return groups;
    const direction = sort?.descending ? -1 : 1;
    const ranks = new Map(
      groups.map((group) => [
        group,
        direction * (meanOf(numbersOf(table, sorted, group.rows)) ?? direction * Number.MAX_VALUE),
      ]),
    );
    return groups.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
  });
}
