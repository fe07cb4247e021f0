import { groupBy } from '../lib/lists.ts';
import type { Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { isGroup, keyOf, type Line, linesOf, rowPosition } from './lines.ts';

/**
 * The selected rows of a table: their identities by their keys. A key finds a row in any view of the table, and its
 * identity finds it again after the documents have changed. The identity is absent until the worker has sent it.
 */
export type Selection = ReadonlyMap<string, string | undefined>;

type RowLine = Exclude<Line, { key: string }>;

/** A group stands for its rows. */
const rowsOf = (lines: readonly Line[]): RowLine[] =>
  lines.flatMap((line): readonly RowLine[] => (isGroup(line) ? line.rows : [line]));

function identityOf(table: Table, line: RowLine): string {
  return typeof line === 'number'
    ? table.identity(line)
    : `${table.identity(line.parent)}\n${line.table.identity(line.row)}`;
}

const toSelection = (table: Table, rows: readonly RowLine[]): Selection =>
  new Map(rows.map((row) => [keyOf(row), identityOf(table, row)]));

/** A view that has every row, and the children among `keys`, in the order of `view`. */
export function viewWithAll(keys: Iterable<string>, { sort }: TableView = {}): TableView {
  const parents = [...keys].flatMap((key) => (key.includes('.') ? key.slice(0, key.indexOf('.')) : []));
  return { sort, unfolded: true, open: [...new Set(parents)] };
}

/** The rows from one line of a view to another, or else all of its rows. If `from` is hidden, only `to` counts. */
export function rowsBetween(table: Table, view: TableView, range?: [from: string, to: string]): Selection {
  const lines = linesOf(table, view);
  if (!range) return toSelection(table, rowsOf(lines));
  const ends = range.map((key) => rowPosition(table, view, key)).filter((index) => index !== -1);
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  // An open group's rows follow it, so one that the range only enters must not add the rest of them.
  const inRange = lines
    .slice(first, last + 1)
    .filter((line, offset) => !isGroup(line) || range.includes(line.key) || !isOpenAt(lines, first + offset));
  return toSelection(table, rowsOf(inRange));
}

function isOpenAt(lines: readonly Line[], index: number): boolean {
  const next = lines[index + 1];
  return next !== undefined && !isGroup(next);
}

/** The selection in a table that may have changed, without the rows that are gone. */
export function findAgain(table: Table, selection: Selection): Selection {
  const hasChildren = [...selection.keys()].some((key) => key.includes('.'));
  const open = hasChildren ? Array.from({ length: table.size }, (_, row) => String(row)) : [];
  const all = toSelection(table, rowsOf(linesOf(table, { unfolded: true, open })));
  const stayed = new Map([...selection].filter(([key, identity]) => all.get(key) === identity));
  if (stayed.size === selection.size) return stayed;
  const free = groupBy(
    [...all.keys()].filter((key) => !stayed.has(key)),
    (key) => all.get(key),
  );
  const moved = [...selection].flatMap(([oldKey, identity]) => {
    const key = stayed.has(oldKey) ? undefined : free.get(identity)?.shift();
    return key === undefined ? [] : [[key, identity] as const];
  });
  return new Map([...stayed, ...moved]);
}

/** How many of a view's rows are selected and are not, and how many selected rows it leaves out. */
export function countSelected(table: Table, view: TableView, keys: readonly string[]) {
  const inView = new Set(rowsOf(linesOf(table, view)).map(keyOf));
  const selected = keys.filter((key) => inView.has(key)).length;
  return { selected, unselected: inView.size - selected, hidden: keys.length - selected };
}
