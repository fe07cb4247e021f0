import type { TableView } from '../model/view.ts';
import { countSelected, findAgain, rowsBetween, type Selection } from '../tables/selection.ts';
import type { PageRef } from './page-info.ts';
import type { Snapshot } from './snapshot.ts';
import { tableAt } from './table-at.ts';

export function rowsInRange(
  snapshot: Snapshot,
  ref: PageRef,
  section: string,
  view: TableView,
  range?: [from: string, to: string],
): Selection {
  const table = tableAt(snapshot, ref, section);
  return table ? rowsBetween(table, view, range) : new Map();
}

export function selectionNow(snapshot: Snapshot, ref: PageRef, section: string, old: Selection): Selection {
  const table = tableAt(snapshot, ref, section);
  return table ? findAgain(table, old) : new Map();
}

export function selectedInView(
  snapshot: Snapshot,
  ref: PageRef,
  section: string,
  view: TableView,
  keys: readonly string[],
) {
  const table = tableAt(snapshot, ref, section);
  return table ? countSelected(table, view, keys) : { selected: 0, unselected: 0, hidden: 0 };
}
