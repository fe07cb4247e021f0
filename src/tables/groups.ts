import { asNumber } from '../lib/json.ts';
import { countBy, groupBy, sum } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { formatCount } from '../lib/words.ts';
import { type Column, isNumeric, type Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { allRows, arrangeRows, findColumn, cacheForTable } from './arrange.ts';
import { formatCell, readCellText, readGroupText } from './cell-text.ts';

// Groups a table's rows by their value in one column. Each group gets a summary line, which is a table of one row.

/** The rows that share a value in the grouped column. */
export interface RowGroup {
  /** Made from the index of the first row with that value, so that the value itself gets into no link. */
  key: string;
  rows: readonly number[];
}

type ColumnHeading = Pick<Column, 'title' | 'type' | 'positional' | 'placement'>;
type CellSummary = Pick<Column, 'type' | 'read'>;

const LISTED_WORDS = 3;
const NO_VALUE = '(empty)';

/** A number in a column with such a title identifies something, so its mean is meaningless. */
const IDENTIFIER_WORDS = new Set(['status', 'code', 'id', 'pid', 'port', 'line', 'year']);

export function hasMean({ type, title, positional }: ColumnHeading): boolean {
  const lastWord = /([A-Z]?[a-z]+|[A-Z]+)$/.exec(title)?.[0].toLowerCase() ?? '';
  return (isNumeric(type) || type === 'score') && !positional && !IDENTIFIER_WORDS.has(lastWord);
}

export function columnTitle(column: ColumnHeading, isGrouped: boolean): string {
  return isGrouped && hasMean(column) && !column.placement ? `${column.title} (mean)` : column.title;
}

/** The numbers to take a mean of. There are none if the rows differ in their scale or their unit. */
function listNumbers(table: Table, column: Column, rows: readonly number[]): number[] {
  const scales = table.columns.filter(
    ({ id, title }) => id === table.sortWithin || /^(units?|currency)$/i.test(title),
  );
  const isMixed = scales.some((scale) => new Set(rows.map((row) => readCellText(scale, row))).size > 1);
  return isMixed ? [] : rows.flatMap((row) => asNumber(column.read(row)) ?? []);
}

const computeMean = (numbers: readonly number[]): number | undefined =>
  numbers.length > 0 ? sum(numbers) / numbers.length : undefined;

/** Summarises a column of numbers by their mean. If some rows have no number, it says how many do. */
function summariseNumbers(table: Table, column: Column, rows: readonly number[]): CellSummary {
  const numbers = listNumbers(table, column, rows);
  const exact = computeMean(numbers);
  const mean = exact && Number(Math.abs(exact) < 1 ? exact.toPrecision(2) : exact.toFixed(2));
  if (mean === undefined || numbers.length === rows.length) return { type: column.type, read: () => mean };
  const text = `${formatCell(mean, column.type)} (${formatCount(numbers.length)} of ${formatCount(rows.length)})`;
  return { type: 'summary', read: () => text };
}

/** Summarises a column by the value that all rows share, by counts of its words, or by how many values it has. */
function summariseValues(column: Column, rows: readonly number[]): CellSummary {
  const counts = countBy(rows, (row) => readCellText(column, row));
  if (counts.size === 1) return { type: column.type, read: () => column.read(rows[0] ?? 0) };
  const words = [...counts].filter(([word]) => word !== '').toSorted(([, a], [, b]) => b - a);
  const isStatus = column.type === 'status';
  const describeCount = ([word, count]: [string, number]): string =>
    `${formatCount(count)} ${isStatus && !/^\d/.test(word) ? '' : '× '}${word.replaceAll('\n', ' and ')}`;
  const isListed = words.length <= (isStatus ? LISTED_WORDS : 1);
  const text = isListed ? words.map(describeCount).join('\n') : `${formatCount(words.length)} different`;
  return { type: 'summary', read: () => text };
}

/** The value of a group's rows, or their cause if their messages differ. */
export function groupLabel(column: Column, rows: readonly number[]): string {
  const first = rows[0] ?? 0;
  const [text, shared] = [readCellText(column, first), readGroupText(column, first)];
  const areEqual = text === shared || rows.every((row) => readCellText(column, row) === text);
  return (areEqual ? text : shared).replaceAll('\n', ', ') || NO_VALUE;
}

/** Builds the line above a group: the means of its numbers, a summary of its other values, and its worst tone. */
export function summariseGroup(table: Table, rows: readonly number[]): Table {
  const columns = table.columns.map((column): Column => {
    if (column.placement || column.positional) return { ...column, read: () => undefined };
    const summary = hasMean(column) ? summariseNumbers(table, column, rows) : summariseValues(column, rows);
    return { ...column, ...summary };
  });
  const emphasis = () => {
    const tones = new Set(rows.map((row) => table.emphasis?.(row)));
    return (['bad', 'warn'] as const).find((tone) => tones.has(tone));
  };
  const { whenEmpty } = table;
  return { columns, size: 1, whenEmpty, emphasis, identity: () => '', pointer: () => undefined };
}

/** Groups the rows of a view. Groups are ordered by their first rows, or by their means in the sorted column. */
export function groupRows(table: Table, view: TableView, column: Column): RowGroup[] {
  const { sort, search, filters, unfolded } = view;
  const firstRows = cacheForTable(table, 'first rows', column.id, () => {
    const firsts = new Map<string, number>();
    return allRows(table).map((row) => getOrCreate(firsts, readGroupText(column, row), () => row));
  });
  return cacheForTable(table, 'groups', [column.id, sort, search, filters, unfolded], () => {
    const byFirstRow = groupBy(arrangeRows(table, view).rows, (row) => firstRows[row]);
    const groups = [...byFirstRow].map(([first, rows]) => ({ key: `g${first}`, rows }));
    const sorted = findColumn(table, sort?.column);
    if (!sorted || !hasMean(sorted) || table.sortWithin) return groups;
    const direction = sort?.descending ? -1 : 1;
    const rank = ({ rows }: RowGroup): number =>
      direction * (computeMean(listNumbers(table, sorted, rows)) ?? direction * Number.MAX_VALUE);
    const ranks = new Map(groups.map((group) => [group, rank(group)]));
    return groups.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
  });
}
