import { countBy, groupBy } from '../lib/lists.ts';
import { lazily } from '../lib/memo.ts';
import type { Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { allRows, cacheForTable } from './arrange.ts';
import { readCellText } from './cell-text.ts';
import {
  isGroup,
  getLineKey,
  type Line,
  listLines,
  listRowLines,
  resolveLine,
  findLineIndex,
  type RowLine,
} from './lines.ts';

/**
 * The selected rows of a table, as a map from each row's key to its fingerprint. The key finds the row in any view,
 * and the fingerprint finds it again after the documents change. The fingerprint is undefined until the worker has
 * sent it.
 */
export type Selection = ReadonlyMap<string, string | undefined>;

/** Replaces each group with its rows. */
const expandGroups = (lines: readonly Line[]): RowLine[] =>
  lines.flatMap((line): readonly RowLine[] => (isGroup(line) ? line.rows : [line]));

function getIdentity(table: Table, line: RowLine): string {
  return typeof line === 'number'
    ? table.identity(line)
    : `${table.identity(line.parent)}\n${line.table.identity(line.row)}`;
}

function identityAndText(table: Table, line: RowLine): string {
  const { table: own, row } = resolveLine(table, line);
  return [getIdentity(table, line), ...own.columns.map((column) => readCellText(column, row))].join('\0');
}

/** A row's identity. If another row has the same identity, the row's text is added. */
export function getFingerprint(table: Table, line: RowLine): string {
  const { table: own, row } = resolveLine(table, line);
  const isRepeated = (owner: Table, index: number): boolean => {
    const counts = cacheForTable(owner, 'identities', null, () =>
      countBy(allRows(owner), (other) => owner.identity(other)),
    );
    return counts.get(owner.identity(index)) !== 1;
  };
  const needsText = isRepeated(own, row) || (typeof line !== 'number' && isRepeated(table, line.parent));
  return (needsText ? identityAndText : getIdentity)(table, line);
}

const toSelection = (table: Table, rows: readonly RowLine[]): Selection =>
  new Map(rows.map((row) => [getLineKey(row), getFingerprint(table, row)]));

/** Builds a view with the same sort that shows every row, and expands the parents of the child rows among `keys`. */
export function buildUnfilteredView(keys: Iterable<string>, { sort }: TableView = {}): TableView {
  const parents = [...keys].flatMap((key) => (key.includes('.') ? key.slice(0, key.indexOf('.')) : []));
  return { sort, unfolded: true, open: [...new Set(parents)] };
}

/** Lists the keys of the rows nested under the selected rows, or without a selection under the rows of the view. */
export function listMemberKeys(table: Table, view: TableView, keys?: readonly string[]): string[] {
  const selected = keys && new Set(keys);
  const arranged = keys ? buildUnfilteredView(keys, view) : view;
  return listRowLines(table, { ...arranged, open: allRows(table).map(String) })
    .filter(
      (line) =>
        typeof line !== 'number' &&
        (!selected || selected.has(String(line.parent)) || selected.has(getLineKey(line))),
    )
    .map(getLineKey);
}

/** Selects the rows from one line to another, or all rows of the view. If `from` is hidden, only `to` is selected. */
export function selectRange(table: Table, view: TableView, range?: [from: string, to: string]): Selection {
  if (!range) return toSelection(table, listRowLines(table, view));
  const lines = listLines(table, view);
  const ends = range.map((key) => findLineIndex(table, view, key)).filter((index) => index !== -1);
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  // If the range ends inside an expanded group, the group's own line must not select the rest of its rows.
  const inRange = lines
    .slice(first, last + 1)
    .filter((line, offset) => !isGroup(line) || range.includes(line.key) || !isOpenAt(lines, first + offset));
  return toSelection(table, expandGroups(inRange));
}

function isOpenAt(lines: readonly Line[], index: number): boolean {
  const next = lines[index + 1];
  return next !== undefined && !isGroup(next);
}

/** Finds rows again after a table changed, as a map from old key to row. Rows that are gone, or cannot be told apart, are left out. */
export function findMovedRows(table: Table, old: Selection): Map<string, RowLine> {
  const hasChildren = [...old.keys()].some((key) => key.includes('.'));
  const rows = listRowLines(table, { unfolded: true, open: hasChildren ? allRows(table).map(String) : [] });
  const byFingerprint = groupBy(rows, (row) => getFingerprint(table, row));
  // A row that had its identity in common with others has its text in the old fingerprint.
  const byText = lazily(() => groupBy(rows, (row) => identityAndText(table, row)));
  const moves = [...groupBy(old.keys(), (key) => old.get(key))].flatMap(([fingerprint = '', keys]) => {
    const alike: readonly RowLine[] = byFingerprint.get(fingerprint) ?? byText().get(fingerprint) ?? [];
    // Rows with the same fingerprint look the same, so prefer those at the old positions.
    const [oldKeys, byKey] = [new Set(keys), new Map(alike.map((row) => [getLineKey(row), row]))];
    const free = alike.filter((row) => !oldKeys.has(getLineKey(row))).toReversed();
    return keys.flatMap((key) => {
      const row = byKey.get(key) ?? free.pop();
      return row === undefined ? [] : [[key, row] as const];
    });
  });
  return new Map(moves);
}

export const restoreSelection = (table: Table, selection: Selection): Selection =>
  toSelection(table, [...findMovedRows(table, selection).values()]);

/** Counts a view's selected and unselected rows, and the selected rows that it hides. */
export function countSelected(table: Table, view: TableView, keys: readonly string[]) {
  const inView = new Set(listRowLines(table, view).map(getLineKey));
  const selected = keys.filter((key) => inView.has(key)).length;
  return { selected, unselected: inView.size - selected, hidden: keys.length - selected };
}
