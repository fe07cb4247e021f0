import type { TableView } from '../model/view.ts';
import { arrange, statusCounts } from '../tables/arrange.ts';
import { gridWindow, type IndexRange } from '../tables/grid-window.ts';
import { rowPosition } from '../tables/lines.ts';
import { firstWindow, rowWindow } from '../tables/window.ts';
import { audienceOf, type PageRef } from './page-info.ts';
import type { Snapshot } from './snapshot.ts';
import { tableAt } from './table-at.ts';

// A query about a table that is gone gets an empty answer.

const MOST_FACETS = 50;

/** Without a range, the rows to paint first. */
export function rows(snapshot: Snapshot, ref: PageRef, section: string, view: TableView, range?: IndexRange) {
  const table = tableAt(snapshot, ref, section);
  return table && (range ? rowWindow(table, view, ...range) : firstWindow(table, view));
}

export function gridCells(
  snapshot: Snapshot,
  ref: PageRef,
  section: string,
  view: TableView,
  wanted: { rows: IndexRange; columns: IndexRange },
) {
  const table = tableAt(snapshot, ref, section);
  return table && gridWindow(table, view, wanted.rows, wanted.columns);
}

export function gridDestination(
  snapshot: Snapshot,
  ref: PageRef,
  section: string,
  row: number,
  column: number,
) {
  return tableAt(snapshot, ref, section)?.grid?.destination(row, column);
}

export function indexOfRow(snapshot: Snapshot, ref: PageRef, section: string, view: TableView, key: string) {
  const table = tableAt(snapshot, ref, section);
  return table ? rowPosition(table, view, key) : -1;
}

/** Each status column's commonest words with their counts, and how many rarer words there are. */
export function statusWords(snapshot: Snapshot, ref: PageRef, section: string) {
  const table = tableAt(snapshot, ref, section);
  return (table?.columns ?? [])
    .filter(({ placement }) => placement !== 'grid')
    .flatMap((column) => {
      const all = table && column.type === 'status' ? statusCounts(table, column) : [];
      const words = all.slice(0, MOST_FACETS);
      return all.length > 0
        ? [{ id: column.id, title: column.title, words, unlisted: all.length - words.length }]
        : [];
    });
}

/** The other tables of a page in which a search finds rows. */
export function matchesElsewhere({ pages }: Snapshot, ref: PageRef, section: string, search: string) {
  return pages.sections(ref.route, audienceOf(ref)).flatMap(({ id, title, table, isFormer }) => {
    const count = table && !isFormer && id !== section ? arrange(table, { search }).rows.length : 0;
    return count > 0 ? [{ id, title, count }] : [];
  });
}
