import { getOrCreate } from '../lib/memo.ts';
import type { Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { arrangeRows, cacheForTable, findColumn, parseSearchTerms } from './arrange.ts';
import { groupRows, summariseGroup, type RowGroup } from './groups.ts';

/** A line on screen: a row's index, a child row under the row `parent`, or the summary line of a group. */
export type Line = number | { parent: number; table: Table; row: number } | RowGroup;

export const isGroup = (line: Line): line is RowGroup => typeof line !== 'number' && 'key' in line;

/** A line's key: `3` for row 3 of the table, `3.1` for a child of row 3, `g3` for the group that starts there. */
export function getLineKey(line: Line): string {
  if (typeof line === 'number') return String(line);
  return isGroup(line) ? line.key : `${line.parent}.${line.row}`;
}

const groupSummaries = new WeakMap<RowGroup, Table>();

/** Returns the table and the row that hold a line's cells. */
export function resolveLine(table: Table, line: Line): { table: Table; row: number } {
  if (typeof line === 'number') return { table, row: line };
  return isGroup(line)
    ? { table: getOrCreate(groupSummaries, line, () => summariseGroup(table, line.rows)), row: 0 }
    : line;
}

/** Lists the children to show under a row: all if it is expanded, and otherwise those that the search finds. */
function listChildLines(table: Table, parent: number, { sort, search }: TableView, isOpen: boolean): Line[] {
  const children = table.children?.(parent);
  if (!children) return [];
  const { rows } = arrangeRows(children, isOpen ? { sort } : { sort, search });
  return rows.map((row) => ({ parent, table: children, row }));
}

/** Lists the lines that a view shows, in order. The page and every export take their rows from here. */
export function listLines(table: Table, view: TableView): readonly Line[] {
  const { rows } = arrangeRows(table, view);
  const open = new Set(view.open);
  const isSearched = parseSearchTerms(view.search).length > 0;
  const withChildren = (parents: readonly number[]): readonly Line[] => {
    if (!table.children || (open.size === 0 && !isSearched && !table.showsChildren)) return parents;
    return parents.flatMap((parent) => {
      const isOpen = table.showsChildren === true || open.has(String(parent));
      return isOpen || isSearched ? [parent, ...listChildLines(table, parent, view, isOpen)] : [parent];
    });
  };
  const column = findColumn(table, view.group);
  return cacheForTable(table, 'lines', view, () =>
    column
      ? groupRows(table, view, column).flatMap((group) =>
          isSearched || open.has(group.key) ? [group, ...withChildren(group.rows)] : [group],
        )
      : withChildren(rows),
  );
}

/** A row's index among the lines of a view, or -1 if the view leaves it out. */
export function findLineIndex(table: Table, view: TableView, key: string): number {
  const lines = listLines(table, view);
  return /^\d+$/.test(key) ? lines.indexOf(Number(key)) : lines.findIndex((line) => getLineKey(line) === key);
}
