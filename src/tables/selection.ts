import { countBy, groupBy } from '../lib/lists.ts';
import { lazily } from '../lib/memo.ts';
import type { Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { allRows, cacheForTable } from './arrange.ts';
import { readCellText } from './cell-text.ts';
import { isGroup, getLineKey, type Line, listLines, resolveLine, findLineIndex } from './lines.ts';

/**
 * The selected rows of a table, as a map from each row's key to its fingerprint. The key finds the row in any view,
 * and the fingerprint finds it again after the documents change. The fingerprint is undefined until the worker has
 * sent it.
 */
export type Selection = ReadonlyMap<string, string | undefined>;

type RowLine = Exclude<Line, { key: string }>;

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
function getFingerprint(table: Table, line: RowLine): string {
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

/** Selects the rows from one line to another, or all rows of the view. If `from` is hidden, only `to` is selected. */
export function selectRange(table: Table, view: TableView, range?: [from: string, to: string]): Selection {
  const lines = listLines(table, view);
  if (!range) return toSelection(table, expandGroups(lines));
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

/** Finds the selected rows again after a table changed. Rows that are gone, or cannot be told apart, are dropped. */
export function restoreSelection(table: Table, selection: Selection): Selection {
  const hasChildren = [...selection.keys()].some((key) => key.includes('.'));
  const open = hasChildren ? allRows(table).map(String) : [];
  const rows = expandGroups(listLines(table, { unfolded: true, open }));
  const byFingerprint = groupBy(rows, (row) => getFingerprint(table, row));
  // A row that was selected while others had its identity has its text in the old fingerprint.
  const byText = lazily(() => groupBy(rows, (row) => identityAndText(table, row)));
  const found = [...groupBy(selection, ([, fingerprint]) => fingerprint)].flatMap(
    ([fingerprint = '', selected]) => {
      const alike: readonly RowLine[] = byFingerprint.get(fingerprint) ?? byText().get(fingerprint) ?? [];
      // Rows with the same fingerprint look the same, so prefer those at the old positions.
      const oldKeys = new Set(selected.map(([key]) => key));
      const isInPlace = (row: RowLine): number => Number(oldKeys.has(getLineKey(row)));
      return alike.toSorted((a, b) => isInPlace(b) - isInPlace(a)).slice(0, selected.length);
    },
  );
  return toSelection(table, found);
}

/** Counts a view's selected and unselected rows, and the selected rows that it hides. */
export function countSelected(table: Table, view: TableView, keys: readonly string[]) {
  const inView = new Set(expandGroups(listLines(table, view)).map(getLineKey));
  const selected = keys.filter((key) => inView.has(key)).length;
  return { selected, unselected: inView.size - selected, hidden: keys.length - selected };
}
