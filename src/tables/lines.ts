import type { Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { arrange, remember, searchTerms } from './arrange.ts';

/** A row of a table, or one nested under the row `parent`. */
export type Line = number | { parent: number; table: Table; row: number };

/** A row's place in document order, and `3.1` for a child of row 3. */
export const keyOf = (line: Line): string =>
  typeof line === 'number' ? String(line) : `${line.parent}.${line.row}`;

export const resolveLine = (table: Table, line: Line): { table: Table; row: number } =>
  typeof line === 'number' ? { table, row: line } : line;

/** The children that show under a row: those that a search finds, or else all of an open row's. */
function childLines(table: Table, parent: number, { sort, search }: TableView, isOpen: boolean): Line[] {
  const children = table.children?.(parent);
  if (!children) return [];
  const found = arrange(children, { sort, search }).rows;
  const rows = found.length === 0 && isOpen ? arrange(children, { sort }).rows : found;
  return rows.map((row) => ({ parent, table: children, row }));
}

/** The lines that are on screen under a view, in order. The page and every export take their rows from here. */
export function linesOf(table: Table, view: TableView): readonly Line[] {
  const { rows } = arrange(table, view);
  const open = new Set(view.open);
  const isSearched = searchTerms(view.search).length > 0;
  if (!table.children || (open.size === 0 && !isSearched)) return rows;
  return remember(table, 'lines', view, () =>
    rows.flatMap((parent) => {
      const isOpen = open.has(String(parent));
      return isOpen || isSearched ? [parent, ...childLines(table, parent, view, isOpen)] : [parent];
    }),
  );
}

/** Where a row stands under a view, or -1 if the view leaves it out. */
export function rowPosition(table: Table, view: TableView, key: string): number {
  const lines = linesOf(table, view);
  return key.includes('.') ? lines.findIndex((line) => keyOf(line) === key) : lines.indexOf(Number(key));
}
