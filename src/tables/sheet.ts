import { areEqual } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import type { Column, Table } from '../model/section.ts';
import { isLeftOut, type TableView } from '../model/view.ts';
import { arrangeRows, countWords, findColumn, parseSearchTerms } from './arrange.ts';
import { readCellText } from './cell-text.ts';
import { groupLabel, groupRows, columnTitle, hasMean } from './groups.ts';
import { getLineKey, type Line, listRowLines, resolveLine, type RowLine } from './lines.ts';
import { buildUnfilteredView } from './selection.ts';

/** A table as the user sees it, and the same table with private values removed. */
export interface ExportSource {
  onScreen: Table;
  redacted: Table;
}

/** A table's rows as plain text, from which every export is made. */
export interface Sheet {
  columns: Pick<Column, 'id' | 'title' | 'type' | 'placement'>[];
  rows: string[][];
  /** How many rows the screen has, of which `rows` may be only the first. */
  total: number;
}

export const withHeaderRow = ({ columns, rows }: Sheet): string[][] => [
  columns.map(({ title }) => title),
  ...rows,
];

/** Finds a screen row in the redacted table. Removing a private value can remove rows, so they are matched by pointer. */
function createRedactedRowFinder({ onScreen, redacted }: ExportSource): (row: number) => number | undefined {
  if (onScreen.size === redacted.size) return (row) => row;
  const rows = new Map(Array.from({ length: redacted.size }, (_, row) => [redacted.pointer(row), row]));
  return (row) => rows.get(onScreen.pointer(row));
}

/** Reads the texts of some lines, for each column that the view does not hide. */
function readColumns(
  table: Table,
  view: TableView,
  lines: readonly Line[],
  isLeftBlank: (column: Column, inLine: Column, index: number) => boolean,
) {
  return table.columns
    .filter(({ id, isScreenOnly }) => !isScreenOnly && !view.hidden?.includes(id))
    .map((column) => {
      const texts = lines.map((line, index) => {
        const { table: own, row } = resolveLine(table, line);
        const inLine = own === table ? column : findColumn(own, column.id);
        return inLine && !isLeftBlank(column, inLine, index) ? readCellText(inLine, row) : '';
      });
      const placement = isLeftOut(column, view) ? ('details' as const) : column.placement;
      return { ...column, placement, texts };
    })
    .filter(({ placement, texts }) => placement !== 'details' || texts.some(Boolean));
}

type TextColumn = Sheet['columns'][number] & { texts: readonly string[] };

const joinColumns = (columns: readonly TextColumn[], length: number, total: number): Sheet => ({
  columns: columns.map(({ id, title, type, placement }) => ({ id, title, type, placement })),
  rows: Array.from({ length }, (_, index) => columns.map(({ texts }) => texts[index] ?? '')),
  total,
});

/**
 * Exports a table's rows. They are chosen from the table on screen, and their cells are read from the redacted table.
 * With `keys`, exactly those rows are exported, even if the view hides them.
 */
export function toSheet(
  source: ExportSource,
  view: TableView,
  { mostRows = Infinity, keys }: { mostRows?: number; keys?: readonly string[] } = {},
): Sheet {
  const { onScreen, redacted } = source;
  const selected = keys && new Set(keys);
  const arranged = keys ? buildUnfilteredView(keys, view) : view;
  const lines = listRowLines(onScreen, arranged).filter((line) => selected?.has(getLineKey(line)) ?? true);
  const redactedRow = createRedactedRowFinder(source);
  const nested = new Map<number, Table | undefined>();
  const redactedLine = (line: RowLine): RowLine | undefined => {
    if (typeof line === 'number') return redactedRow(line);
    const parent = redactedRow(line.parent);
    const table =
      parent === undefined ? undefined : getOrCreate(nested, parent, () => redacted.children?.(parent));
    return table && parent !== undefined ? { parent, table, row: line.row } : undefined;
  };
  const exported = lines.slice(0, mostRows).flatMap((line) => redactedLine(line) ?? []);
  // A row does not list the children that follow it as rows.
  const columns = readColumns(redacted, view, exported, ({ listsChildren }, _, index) => {
    const next = exported[index + 1];
    return listsChildren === true && typeof next === 'object' && next.parent === exported[index];
  });
  return joinColumns(columns, exported.length, lines.length);
}

/** Exports a line for each group of a view, with the group's value, its size and its means. */
export function toGroupSheet(source: ExportSource, view: TableView, mostRows = Infinity): Sheet {
  const { onScreen, redacted } = source;
  const [column, redactedColumn] = [findColumn(onScreen, view.group), findColumn(redacted, view.group)];
  if (!column || !redactedColumn) return joinColumns([], 0, 0);
  const redactedRow = createRedactedRowFinder(source);
  const all = groupRows(onScreen, view, column);
  const groups = all
    .slice(0, mostRows)
    .map(({ key, rows }) => ({ key, rows: rows.flatMap((row) => redactedRow(row) ?? []) }));
  // A summary such as “3 different” would look like a value.
  const summaries = readColumns(
    redacted,
    view,
    groups,
    (own, { type }) => type === 'summary' && own.type !== 'status' && !hasMean(own),
  );
  const columns: TextColumn[] = [
    {
      id: 'group',
      title: 'Group',
      type: 'text',
      texts: groups.map(({ rows }) => groupLabel(redactedColumn, rows)),
    },
    { id: 'group-size', title: 'Rows', type: 'number', texts: groups.map(({ rows }) => String(rows.length)) },
    ...summaries
      .filter(({ id, texts }) => id !== column.id && texts.some(Boolean))
      .map((summary) => ({ ...summary, title: columnTitle(summary, true) })),
  ];
  return joinColumns(columns, groups.length, all.length);
}

/** Leaves out the columns that show under a row or in its details, if they are empty in every row. */
export function withoutEmptyDetails(sheet: Sheet): Sheet {
  const isUsed = sheet.columns.map(
    ({ placement }, index) => !placement || placement === 'grid' || sheet.rows.some((row) => row[index]),
  );
  const keep = <Item>(items: Item[]): Item[] => items.filter((_, index) => isUsed[index]);
  return { ...sheet, columns: keep(sheet.columns), rows: sheet.rows.map(keep) };
}

/** True if a search finds the same rows without the private values, so that sharing its text reveals none of them. */
export function isHarmlessSearch({ onScreen, redacted }: ExportSource, { search }: TableView): boolean {
  if (onScreen === redacted || parseSearchTerms(search).length === 0) return true;
  const found = arrangeRows(redacted, { search }).rows;
  return found.length > 0 && areEqual(found, arrangeRows(onScreen, { search }).rows);
}

/** Removes from a view the filter words and column ids that occur only in private values. */
export function withoutPrivateWords(redacted: Table, view: TableView): TableView {
  const columns = new Map(redacted.columns.map((column) => [column.id, column]));
  const filters = Object.entries(view.filters ?? {}).flatMap(([id, words]) => {
    const column = columns.get(id);
    const known = column && words.length > 0 ? countWords(redacted, column) : new Map();
    return column ? [[id, words.filter((word) => known.has(word))] as const] : [];
  });
  const isKnown = (id: string | undefined): boolean => columns.has(id ?? '');
  return {
    ...view,
    filters: Object.fromEntries(filters),
    sort: isKnown(view.sort?.column) ? view.sort : undefined,
    group: isKnown(view.group) ? view.group : undefined,
    hidden: view.hidden?.filter(isKnown),
    shown: view.shown?.filter(isKnown),
  };
}
