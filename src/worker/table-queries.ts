import type { TableView } from '../model/view.ts';
import { arrangeRows } from '../tables/arrange.ts';
import type { IndexRange } from '../tables/grid-window.ts';
import { getRowWindow } from '../tables/window.ts';
import { getAudience, type PageRef } from './page-info.ts';
import type { Snapshot } from './snapshot.ts';
import type { Table } from '../model/section.ts';

/** Makes a query of a function of one table. The query takes a page and a section's id in place of the table. */
export function onTable<Rest extends unknown[], Result>(
  read: (table: Table, ...rest: Rest) => Result,
  whenGone: Result,
) {
  return ({ pages }: Snapshot, ref: PageRef, section: string, ...rest: Rest): Result => {
    const table = pages.table(ref.route, getAudience(ref), section);
    return table ? read(table, ...rest) : whenGone;
  };
}

export const readRows = (table: Table, view: TableView, range?: IndexRange) =>
  getRowWindow(table, view, range?.[0], range?.[1]);

/** Where a click on a cell of a grid leads. */
export const findGridDestination = (table: Table, row: number, column: number) =>
  table.grid?.destination(row, column);

/** The other tables of a page in which a search finds rows. */
export function countMatchesElsewhere({ pages }: Snapshot, ref: PageRef, section: string, search: string) {
  return pages.sections(ref.route, getAudience(ref)).flatMap(({ id, title, table }) => {
    const count = table && id !== section ? arrangeRows(table, { search }).rows.length : 0;
    return count > 0 ? [{ id, title, count }] : [];
  });
}
