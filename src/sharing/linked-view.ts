import type { Section } from '../model/section.ts';
import { parseView, tableView, type TableView, type View } from '../model/view.ts';
import { arrangeRows } from '../tables/arrange.ts';
import { isHarmlessSearch, withoutPrivateWords } from '../tables/sheet.ts';
import { findLineIndex } from '../tables/lines.ts';

/** A view that is safe to put into a link, and the titles of the tables whose search had to be dropped. */
interface LinkedView {
  view: View;
  droppedSearches: string[];
}

/**
 * Removes from a view any search or filter that would reveal a private value, and a chosen row that the view hides.
 * @param isChanged true if anything was removed from the documents
 */
export function toLinkedView(
  view: View,
  onScreen: readonly Section[],
  redacted: readonly Section[],
  isChanged: boolean,
): LinkedView {
  const tables: Record<string, TableView> = {};
  const droppedSearches: string[] = [];
  for (const { id, title, table } of onScreen) {
    const arranged = tableView(view, id);
    const redactedTable = redacted.find((section) => section.id === id)?.table;
    if (!table || !redactedTable) continue;
    // A comparison hides private values even on screen, so a search that finds nothing may still name one.
    const isKept =
      !isChanged ||
      !arranged.search?.trim() ||
      (isHarmlessSearch({ onScreen: table, redacted: redactedTable }, arranged) &&
        arrangeRows(redactedTable, arranged).rows.length > 0);
    if (!isKept) droppedSearches.push(title);
    tables[id] = {
      ...(isChanged ? withoutPrivateWords(redactedTable, arranged) : arranged),
      ...(!isKept && { search: '' }),
    };
  }

  const section = redacted.some(({ id }) => id === view.section) ? view.section : undefined;
  const table = onScreen.find(({ id }) => id === section)?.table;
  const isInSight =
    view.row === undefined ||
    (table && findLineIndex(table, tableView(view, section ?? ''), view.row) !== -1);
  return {
    view: parseView({ section, tables, ...(isInSight && { row: view.row, problem: view.problem }) }),
    droppedSearches,
  };
}
