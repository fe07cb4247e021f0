import { getOrCreate } from '../lib/memo.ts';
import type { Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { arrangeRows, cacheForTable, findColumn, findRows, parseSearchTerms } from './arrange.ts';
import { groupRows, summariseGroup, type RowGroup } from './groups.ts';

/** A row's index, or a child row under the row `parent`. */
export type RowLine = number | { parent: number; table: Table; row: number };
/** A line on screen: a row, or the summary line of a group. */
export type Line = RowLine | RowGroup;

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

/** Lists the children of a row that a search finds. While there are any, they show and the others do not. */
export function findChildren(children: Table | undefined, search: string | undefined): number[] {
  const terms = parseSearchTerms(search);
  return children && terms.length > 0 ? findRows(children, terms) : [];
}

/** Puts under each row the children that the search finds, or else all its children if the row is open. */
function withChildren(table: Table, parents: readonly number[], view: TableView): readonly RowLine[] {
  const { sort, search } = view;
  const open = new Set(view.open);
  const isSearched = parseSearchTerms(search).length > 0;
  if (!table.children || (open.size === 0 && !isSearched && !table.showsChildren)) return parents;
  return parents.flatMap((parent) => {
    const isOpen = table.showsChildren === true || open.has(String(parent));
    const children = isOpen || isSearched ? table.children?.(parent) : undefined;
    const isFound = !table.showsChildren && findChildren(children, search).length > 0;
    if (!children || !(isOpen || isFound)) return [parent];
    const { rows } = arrangeRows(children, isFound ? { sort, search } : { sort });
    return [parent, ...rows.map((row) => ({ parent, table: children, row }))];
  });
}

/** Lists the lines that a view shows on screen, in order. */
export function listLines(table: Table, view: TableView): readonly Line[] {
  const column = findColumn(table, view.group);
  return cacheForTable(table, 'lines', view, () => {
    if (!column) return listRowLines(table, view);
    const open = new Set(view.open);
    const isSearched = parseSearchTerms(view.search).length > 0;
    return groupRows(table, view, column).flatMap((group): Line[] =>
      isSearched || open.has(group.key) ? [group, ...withChildren(table, group.rows, view)] : [group],
    );
  });
}

/** Lists the rows of a view in order, with those of closed groups. Every export takes its rows from here. */
export function listRowLines(table: Table, view: TableView): readonly RowLine[] {
  const column = findColumn(table, view.group);
  const rows = column
    ? groupRows(table, view, column).flatMap((group) => group.rows)
    : arrangeRows(table, view).rows;
  return withChildren(table, rows, view);
}

/** A row's index among the lines of a view, or -1 if the view leaves it out. */
export function findLineIndex(table: Table, view: TableView, key: string): number {
  const lines = listLines(table, view);
  return /^\d+$/.test(key) ? lines.indexOf(Number(key)) : lines.findIndex((line) => getLineKey(line) === key);
}
