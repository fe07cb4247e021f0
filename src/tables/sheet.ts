import { areEqual } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import type { Column, Table } from '../model/section.ts';
import { isLeftOut, type TableView } from '../model/view.ts';
import { arrangeRows, countStatuses, findColumn, parseSearchTerms } from './arrange.ts';
import { readCellText } from './cell-text.ts';
import { groupLabel, columnTitle, hasMean } from './groups.ts';
import { isGroup, getLineKey, type Line, listLines, resolveLine } from './lines.ts';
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

/** On screen a group's value and size are in its first cell. A sheet has a column for each. */
function buildGroupColumns(grouped: Column, lines: readonly Line[]) {
  const mapGroups = (textOf: (rows: readonly number[]) => string): string[] =>
    lines.map((line) => (isGroup(line) ? textOf(line.rows) : ''));
  const labels = mapGroups((rows) => groupLabel(grouped, rows));
  const sizes = mapGroups(({ length }) => String(length));
  return [
    { column: { id: 'group', title: 'Group', type: 'text' }, texts: labels },
    { column: { id: 'group-size', title: 'Rows', type: 'number' }, texts: sizes },
  ] as const;
}

/**
 * True for cells that an export leaves empty: a group's summary such as “3 different”, which would look like a value,
 * and a row's list of children when those children follow as rows.
 */
function isLeftBlank(column: Column, inLine: Column, line: Line, next: Line | undefined): boolean {
  if (isGroup(line)) return inLine.type === 'summary' && column.type !== 'status' && !hasMean(column);
  return column.listsChildren === true && typeof next === 'object' && !isGroup(next) && next.parent === line;
}

/**
 * Exports a table. The rows are chosen from the table on screen, and their cells are read from the redacted table.
 * With `keys`, exactly those rows are exported, ungrouped, even if the view hides them.
 */
export function toSheet(
  source: ExportSource,
  view: TableView,
  { mostRows = Infinity, keys }: { mostRows?: number; keys?: readonly string[] } = {},
): Sheet {
  const { onScreen, redacted } = source;
  const selected = keys && new Set(keys);
  const arranged = keys ? buildUnfilteredView(keys, view) : view;
  const lines = listLines(onScreen, arranged).filter((line) => selected?.has(getLineKey(line)) ?? true);
  const redactedRow = createRedactedRowFinder(source);
  const nested = new Map<number, Table | undefined>();
  const redactedLine = (line: Line): Line | undefined => {
    if (typeof line === 'number') return redactedRow(line);
    if (isGroup(line)) return { ...line, rows: line.rows.flatMap((row) => redactedRow(row) ?? []) };
    const parent = redactedRow(line.parent);
    const table =
      parent === undefined ? undefined : getOrCreate(nested, parent, () => redacted.children?.(parent));
    return table && parent !== undefined ? { parent, table, row: line.row } : undefined;
  };
  const redactedLines = lines.slice(0, mostRows).flatMap((line) => redactedLine(line) ?? []);
  const grouped = findColumn(redacted, arranged.group);
  const valueColumns = redacted.columns
    .filter(({ id }) => !view.hidden?.includes(id))
    .map((column) => {
      const texts = redactedLines.map((line, index) => {
        const { table, row } = resolveLine(redacted, line);
        const lineColumn = table === redacted ? column : findColumn(table, column.id);
        return lineColumn && !isLeftBlank(column, lineColumn, line, redactedLines[index + 1])
          ? readCellText(lineColumn, row)
          : '';
      });
      const title = columnTitle(column, grouped !== undefined);
      const placement = isLeftOut(column, view) ? ('details' as const) : column.placement;
      return { column: { id: column.id, title, type: column.type, placement }, texts };
    })
    .filter(({ column, texts }) => column.placement !== 'details' || texts.some(Boolean));
  const columns = grouped ? [...buildGroupColumns(grouped, redactedLines), ...valueColumns] : valueColumns;
  return {
    columns: columns.map(({ column }) => column),
    rows: redactedLines.map((_, index) => columns.map(({ texts }) => texts[index] ?? '')),
    total: lines.length,
  };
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
    const known = new Set(
      column && words.length > 0 ? countStatuses(redacted, column).map(([word]) => word) : [],
    );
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
