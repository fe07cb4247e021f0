import { areEqual } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import type { Column, Table } from '../model/section.ts';
import { isLeftOut, type TableView } from '../model/view.ts';
import { arrange, statusCounts, findColumn, searchTerms } from './arrange.ts';
import { textIn } from './cell-text.ts';
import { groupColumn, groupLabel, columnTitle, hasMean } from './groups.ts';
import { isGroup, keyOf, type Line, linesOf, resolveLine } from './lines.ts';
import { viewWithAll } from './selection.ts';

/** A table as the reader sees it, and the same table with private values taken out. */
export interface ExportSource {
  onScreen: Table;
  redacted: Table;
}

/** A table's rows as plain text. */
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
function redactedRowFinder({ onScreen, redacted }: ExportSource): (row: number) => number | undefined {
  if (onScreen.size === redacted.size) return (row) => row;
  const rows = new Map(Array.from({ length: redacted.size }, (_, row) => [redacted.pointer(row), row]));
  return (row) => rows.get(onScreen.pointer(row));
}

/** On screen a group's value and size are in its first cell. A sheet has a column for each. */
function groupColumns(
  grouped: Column,
  lines: readonly Line[],
): { column: Sheet['columns'][number]; texts: string[] }[] {
  const textsOf = (textOf: (rows: readonly number[]) => string): string[] =>
    lines.map((line) => (isGroup(line) ? textOf(line.rows) : ''));
  return [
    {
      column: { id: 'group', title: 'Group', type: 'text' },
      texts: textsOf((rows) => groupLabel(grouped, rows)),
    },
    {
      column: { id: 'group-size', title: 'Rows', type: 'number' },
      texts: textsOf(({ length }) => String(length)),
    },
  ];
}

/** “3 different” would pass for a value among the others, and a row need not list the children that follow it. */
function isLeftBlank(column: Column, inLine: Column, line: Line, next: Line | undefined): boolean {
  if (isGroup(line)) return inLine.type === 'summary' && column.type !== 'status' && !hasMean(column);
  return column.listsChildren === true && typeof next === 'object' && !isGroup(next) && next.parent === line;
}

/**
 * The rows are chosen as the screen has them, and only then read from the redacted table.
 * With `keys` they are just those rows, whatever the view leaves out, and in no groups.
 */
export function toSheet(
  source: ExportSource,
  view: TableView,
  { mostRows = Infinity, keys }: { mostRows?: number; keys?: readonly string[] } = {},
): Sheet {
  const { onScreen, redacted } = source;
  const selected = keys && new Set(keys);
  const arranged = keys ? viewWithAll(keys, view) : view;
  const lines = linesOf(onScreen, arranged).filter((line) => selected?.has(keyOf(line)) ?? true);
  const redactedRow = redactedRowFinder(source);
  const nested = new Map<number, Table | undefined>();
  const redactedLine = (line: Line): Line | undefined => {
    if (typeof line === 'number') return redactedRow(line);
    if (isGroup(line)) return { ...line, rows: line.rows.flatMap((row) => redactedRow(row) ?? []) };
    const parent = redactedRow(line.parent);
    const table =
      parent === undefined ? undefined : getOrMake(nested, parent, () => redacted.children?.(parent));
    return table && parent !== undefined ? { parent, table, row: line.row } : undefined;
  };
  const redactedLines = lines.slice(0, mostRows).flatMap((line) => redactedLine(line) ?? []);
  const grouped = groupColumn(redacted, arranged);
  const valueColumns = redacted.columns
    .filter(({ id }) => !view.hidden?.includes(id))
    .map((column) => {
      const texts = redactedLines.map((line, index) => {
        const { table, row } = resolveLine(redacted, line);
        const lineColumn = table === redacted ? column : findColumn(table, column.id);
        return lineColumn && !isLeftBlank(column, lineColumn, line, redactedLines[index + 1])
          ? textIn(lineColumn, row)
          : '';
      });
      return {
        column: {
          ...column,
          title: columnTitle(column, grouped !== undefined),
          placement: isLeftOut(column, view) ? ('details' as const) : column.placement,
        },
        texts,
      };
    })
    .filter(({ column, texts }) => column.placement !== 'details' || texts.some(Boolean));
  const columns = grouped ? [...groupColumns(grouped, redactedLines), ...valueColumns] : valueColumns;
  return {
    columns: columns.map(({ column: { id, title, type, placement } }) => ({ id, title, type, placement })),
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

/** A search that finds the same rows once the private values are removed cannot give one of them away. */
export function isHarmlessSearch({ onScreen, redacted }: ExportSource, { search }: TableView): boolean {
  if (onScreen === redacted || searchTerms(search).length === 0) return true;
  const found = arrange(redacted, { search }).rows;
  return found.length > 0 && areEqual(found, arrange(onScreen, { search }).rows);
}

/** A view without the words and columns that only the private values have. */
export function withoutPrivateWords(redacted: Table, view: TableView): TableView {
  const columns = new Map(redacted.columns.map((column) => [column.id, column]));
  const filters = Object.entries(view.filters ?? {}).flatMap(([id, words]) => {
    const column = columns.get(id);
    const known = new Set(
      column && words.length > 0 ? statusCounts(redacted, column).map(([word]) => word) : [],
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
