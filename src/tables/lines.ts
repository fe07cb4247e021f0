import { getOrMake } from '../lib/memo.ts';
import type { Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { arrange, remember, searchTerms } from './arrange.ts';
import { groupColumn, groupsOf, groupSummary, type RowGroup } from './groups.ts';

/** A row of a table, one nested under the row `parent`, or the line above a group of rows. */
export type Line = number | { parent: number; table: Table; row: number } | RowGroup;

export const isGroup = (line: Line): line is RowGroup => typeof line !== 'number' && 'key' in line;

/** A row's index in document order, `3.1` for a child of row 3, and `g3` for the group that row 3 is the first of. */
export function keyOf(line: Line): string {
  if (typeof line === 'number') return String(line);
  return isGroup(line) ? line.key : `${line.parent}.${line.row}`;
}

const groupSummaries = new WeakMap<RowGroup, Table>();

export function resolveLine(table: Table, line: Line): { table: Table; row: number } {
  if (typeof line === 'number') return { table, row: line };
  return isGroup(line)
    ? { table: getOrMake(groupSummaries, line, () => groupSummary(table, line.rows)), row: 0 }
    : line;
}

/** The children that show under a row: all of an open row's, and otherwise those that a search finds. */
function childLines(table: Table, parent: number, { sort, search }: TableView, isOpen: boolean): Line[] {
  const children = table.children?.(parent);
  if (!children) return [];
  const { rows } = arrange(children, isOpen ? { sort } : { sort, search });
  return rows.map((row) => ({ parent, table: children, row }));
}

/** The lines that are on screen under a view, in order. The page and every export take their rows from here. */
export function linesOf(table: Table, view: TableView): readonly Line[] {
  const { rows } = arrange(table, view);
  const open = new Set(view.open);
  const isSearched = searchTerms(view.search).length > 0;
  const withChildren = (parents: readonly number[]): readonly Line[] => {
    if (!table.children || (open.size === 0 && !isSearched && !table.showsChildren)) return parents;
    return parents.flatMap((parent) => {
      const isOpen = table.showsChildren === true || open.has(String(parent));
      return isOpen || isSearched ? [parent, ...childLines(table, parent, view, isOpen)] : [parent];
    });
  };
  const column = groupColumn(table, view);
  return remember(table, 'lines', view, () =>
    column
      ? groupsOf(table, view, column).flatMap((group) =>
          isSearched || open.has(group.key) ? [group, ...withChildren(group.rows)] : [group],
        )
      : withChildren(rows),
  );
}

/** A row's index among the lines of a view, or -1 if the view leaves it out. */
export function rowPosition(table: Table, view: TableView, key: string): number {
  const lines = linesOf(table, view);
  return /^\d+$/.test(key) ? lines.indexOf(Number(key)) : lines.findIndex((line) => keyOf(line) === key);
}
