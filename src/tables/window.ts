import { findElisions } from '../lib/elide.ts';
import type { Column, Table } from '../model/section.ts';
import { listFilters, type TableView } from '../model/view.ts';
import { arrangeRows, findColumn, normaliseForSearch, parseSearchTerms } from './arrange.ts';
import { readCellText } from './cell-text.ts';
import {
  findDifferingRange,
  toDisplayValue,
  getCollapsedLength,
  type DisplayValue,
} from './display-value.ts';
import { groupLabel, groupRows } from './groups.ts';
import { findChildren, isGroup, getLineKey, type Line, listLines, resolveLine } from './lines.ts';

// Prepares the rows that are on screen, a "window" of the table, for the worker to send to the page.

/** How many characters of a cell go to the page. An expanded row gets more, but not enough to stall the page. */
const CLOSED_LENGTH = 1000;
const OPEN_LENGTH = 100_000;

const SHORT_LABEL = 40;

/** How many rows of a table are drawn at once. */
export const WINDOW_ROWS = 40;
/** A scrolling table shows at most this many rows. They are painted first, and the rest of the window follows. */
const VISIBLE_ROWS = 24;

export type DisplayRow = ReturnType<typeof toDisplayRow>;
export type RowWindow = ReturnType<typeof getRowWindow>;

export const isInRow = ({ placement }: Column): boolean => placement !== 'export' && placement !== 'grid';

function readLineText(table: Table, line: Line | undefined, columnId: string | undefined): string {
  if (line === undefined) return '';
  const resolved = resolveLine(table, line);
  const column = findColumn(resolved.table, columnId);
  return column ? readCellText(column, resolved.row) : '';
}

/** True if the line above is in the same block, so this row is indented. A sort or a search can split a block. */
function continuesBlock(table: Table, line: Line, above: Line | undefined): boolean {
  if (!table.leadOf || typeof line !== 'number' || above === undefined || isGroup(above)) return false;
  const lead = table.leadOf(line);
  return lead !== line && lead === table.leadOf(typeof above === 'number' ? above : above.parent);
}

function toDisplayRow(parentTable: Table, lines: readonly Line[], index: number, view: TableView) {
  const line = lines[index] ?? 0;
  const { table, row } = resolveLine(parentTable, line);
  const key = getLineKey(line);
  const isOpen = view.open?.includes(key) === true;
  const terms = parseSearchTerms(view.search);

  const displayCell = (column: Column): DisplayValue => {
    const shown = toDisplayValue(column.read(row), column, isOpen ? OPEN_LENGTH : CLOSED_LENGTH, isOpen);
    if (terms.some((term) => normaliseForSearch(shown.text).includes(term))) shown.isFound = true;
    if (column.diffAgainst && !shown.role)
      shown.difference = findDifferingRange(shown.text, readLineText(parentTable, line, column.diffAgainst));
    if (isOpen || shown.isFound || shown.difference) delete shown.elided;
    const length = getCollapsedLength(shown.text, column);
    if (shown.text.length > length && !isOpen && !shown.isFound && !shown.difference) {
      const neighbours = [lines[index - 1], lines[index + 1]].map((other) =>
        readLineText(parentTable, other, column.id),
      );
      shown.elided = findElisions(shown.text, neighbours, length);
    }
    return shown;
  };
  const columns = table.columns.filter(isInRow);
  const children = table.showsChildren ? undefined : table.children?.(row);
  const hasChildren = children !== undefined;
  const grouped = findColumn(parentTable, view.group);
  const group =
    grouped && isGroup(line) ? { label: groupLabel(grouped, line.rows), rows: line.rows } : undefined;
  // A row with children is labelled by its first cell, since its identity may be meant only for comparisons.
  const name =
    group?.label ?? (hasChildren ? readLineText(parentTable, line, columns[0]?.id) : table.identity(row));
  return {
    /** The row's index in document order, and `3.1` for a child of row 3. */
    key,
    label: name.slice(0, 300) || `row ${row + 1}`,
    /** True if a group's label needs a line of its own, as a value that stands under its row does. */
    hasLongLabel: group && (name.length > SHORT_LABEL || grouped?.placement === 'below'),
    pointer: table.pointer(row),
    emphasis: table.emphasis?.(row),
    isChild: (typeof line !== 'number' && !group) || continuesBlock(parentTable, line, lines[index - 1]),
    hasChildren: hasChildren || group !== undefined,
    /** True for a group or a parent row that a search keeps open, so the user cannot close it. */
    isHeldOpen: (group ? terms.length > 0 : findChildren(children, view.search).length > 0) || undefined,
    /** The rows of the group, if this is a group's summary line. */
    members: group?.rows,
    destination: table.destination?.(row),
    /** The cells by column id. */
    cells: Object.fromEntries(columns.map((column) => [column.id, displayCell(column)])),
  };
}

/** Prepares the lines from `start` up to `end`, or without a range the lines to paint first. */
export function getRowWindow(table: Table, view: TableView, start = 0, end?: number) {
  const { rows, foldable, isFolded } = arrangeRows(table, view);
  const lines = listLines(table, view);
  const shown = lines.slice(start, end ?? (lines.length > WINDOW_ROWS ? VISIBLE_ROWS : WINDOW_ROWS));
  const grouped = findColumn(table, view.group);
  return {
    start,
    rows: shown.map((_, offset) => toDisplayRow(table, lines, start + offset, view)),
    /** How many lines the view shows, including children and groups. */
    length: lines.length,
    /** How many top-level rows the view shows. */
    matching: rows.length,
    grouping: grouped && { title: grouped.title, count: groupRows(table, view, grouped).length },
    filters: listFilters(table.columns, view),
    foldable,
    isFolded,
  };
}
