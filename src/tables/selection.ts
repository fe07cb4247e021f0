import { countBy, groupBy } from '../lib/lists.ts';
import { lazily } from '../lib/memo.ts';
import type { Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { allRows, remember } from './arrange.ts';
import { textIn } from './cell-text.ts';
import { isGroup, keyOf, type Line, linesOf, resolveLine, rowPosition } from './lines.ts';

/**
 * The selected rows of a table: their fingerprints by their keys. A key finds a row in any view of the table, and its
 * fingerprint finds it again after the documents have changed. The fingerprint is absent until the worker has sent it.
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

function identityAndText(table: Table, line: RowLine): string {
  const { table: own, row } = resolveLine(table, line);
  return [identityOf(table, line), ...own.columns.map((column) => textIn(column, row))].join('\0');
}

/** A row's identity, with its text if another row has that identity too. */
function fingerprintOf(table: Table, line: RowLine): string {
  const { table: own, row } = resolveLine(table, line);
  const isRepeated = (owner: Table, index: number): boolean => {
    const counts = remember(owner, 'identities', null, () =>
      countBy(allRows(owner), (other) => owner.identity(other)),
    );
    return counts.get(owner.identity(index)) !== 1;
  };
  const needsText = isRepeated(own, row) || (typeof line !== 'number' && isRepeated(table, line.parent));
  return (needsText ? identityAndText : identityOf)(table, line);
}

const toSelection = (table: Table, rows: readonly RowLine[]): Selection =>
  new Map(rows.map((row) => [keyOf(row), fingerprintOf(table, row)]));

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

/** The selection in a table that may have changed, without the rows that are gone or can no longer be told apart. */
export function findAgain(table: Table, selection: Selection): Selection {
  const hasChildren = [...selection.keys()].some((key) => key.includes('.'));
  const open = hasChildren ? allRows(table).map(String) : [];
  const rows = rowsOf(linesOf(table, { unfolded: true, open }));
  const byFingerprint = groupBy(rows, (row) => fingerprintOf(table, row));
  // A row whose namesakes are gone has a shorter fingerprint now.
  const byText = lazily(() => groupBy(rows, (row) => identityAndText(table, row)));
  const found = [...groupBy(selection, ([, fingerprint]) => fingerprint)].flatMap(
    ([fingerprint = '', selected]) => {
      const alike: readonly RowLine[] = byFingerprint.get(fingerprint) ?? byText().get(fingerprint) ?? [];
      // Rows with one fingerprint read the same, so those in the old places go first.
      const oldKeys = new Set(selected.map(([key]) => key));
      const isInPlace = (row: RowLine): number => Number(oldKeys.has(keyOf(row)));
      return alike.toSorted((a, b) => isInPlace(b) - isInPlace(a)).slice(0, selected.length);
    },
  );
  return toSelection(table, found);
}

/** How many of a view's rows are selected and are not, and how many selected rows it leaves out. */
export function countSelected(table: Table, view: TableView, keys: readonly string[]) {
  const inView = new Set(rowsOf(linesOf(table, view)).map(keyOf));
  const selected = keys.filter((key) => inView.has(key)).length;
  return { selected, unselected: inView.size - selected, hidden: keys.length - selected };
}
