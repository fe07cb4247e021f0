import type { Column, Table, Tone } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { arrange, remember, searchTerms, searchText } from './arrange.ts';
import { cellText } from './cell-text.ts';
import { differingStretch, show, type DisplayValue } from './display-value.ts';

/** A closed row is cut by the window anyway. An open one is cut only where the page would stall. */
const CLOSED_LENGTH = 1000;
const OPEN_LENGTH = 100_000;

/** How many rows of a table are drawn at once. The first of them come with the report. */
export const WINDOW_ROWS = 32;

export interface RowQuery {
  view: TableView;
  /** Keys of the rows whose details or children are open. */
  open: readonly string[];
}

export interface DisplayRow {
  /** The row's place in document order, and `3.1` for a child of row 3. */
  key: string;
  label: string;
  pointer?: string;
  emphasis?: Tone;
  isChild: boolean;
  hasChildren: boolean;
  documentId?: string;
  /** By column id. */
  cells: Record<string, DisplayValue>;
}

export interface RowWindow {
  start: number;
  rows: DisplayRow[];
  /** All rows under the query, with the children that are showing, and without them. */
  length: number;
  matching: number;
  foldable: number;
  isFolded: boolean;
}

type Line = number | { parent: number; table: Table; row: number };

const keyOf = (line: Line): string =>
  typeof line === 'number' ? String(line) : `${line.parent}.${line.row}`;

/** The arranged rows, each followed by its children: all of an open row's, else those that a search finds. */
function linesOf(table: Table, { view, open }: RowQuery): readonly Line[] {
  const { rows } = arrange(table, view);
  const terms = searchTerms(view.search);
  if (!table.children || (open.length === 0 && terms.length === 0)) return rows;
  return remember(table, 'lines', [view, open], () =>
    rows.flatMap((parent) => {
      const isOpen = open.includes(String(parent));
      const children = isOpen || terms.length > 0 ? table.children?.(parent) : undefined;
      const lines: Line[] = [parent];
      for (let row = 0; children && row < children.size; row++) {
        const text = isOpen ? '' : searchText(children, row);
        if (isOpen || terms.every((term) => text.includes(term)))
          lines.push({ parent, table: children, row });
      }
      return lines;
    }),
  );
}

function showCell(table: Table, column: Column, row: number, maxLength: number): DisplayValue {
  const shown = show(column.read(row), column, maxLength);
  const other = table.columns.find(({ id }) => id === column.diffAgainst);
  return other && !shown.role
    ? { ...shown, mark: differingStretch(shown.text, cellText(other.read(row), other.type)) }
    : shown;
}

function showRow(parentTable: Table, line: Line, open: readonly string[]): DisplayRow {
  const { table, row } = typeof line === 'number' ? { table: parentTable, row: line } : line;
  const key = keyOf(line);
  const maxLength = open.includes(key) ? OPEN_LENGTH : CLOSED_LENGTH;
  const columns = table.columns.filter(({ place }) => place !== 'export');
  return {
    key,
    label: table.identity(row).slice(0, 120) || `row ${row + 1}`,
    pointer: table.pointer(row),
    emphasis: table.emphasis?.(row),
    isChild: typeof line !== 'number',
    hasChildren: table.children !== undefined,
    documentId: table.documentId?.(row),
    cells: Object.fromEntries(columns.map((column) => [column.id, showCell(table, column, row, maxLength)])),
  };
}

export function rowWindow(table: Table, query: RowQuery, start: number, end: number): RowWindow {
  const { rows, foldable, isFolded } = arrange(table, query.view);
  const lines = linesOf(table, query);
  const shown = lines.slice(start, end).map((line) => showRow(table, line, query.open));
  return { start, rows: shown, length: lines.length, matching: rows.length, foldable, isFolded };
}

/** Where a row stands under a query, or -1 if the query leaves it out. */
export function rowPosition(table: Table, query: RowQuery, key: string): number {
  const lines = linesOf(table, query);
  return key.includes('.') ? lines.findIndex((line) => keyOf(line) === key) : lines.indexOf(Number(key));
}
