import { formatMarkdownHeader, formatMarkdownRow } from '../lib/markdown.ts';
import { escapeLine } from '../lib/visible.ts';
import type { TableView } from '../model/view.ts';
import { toTabSeparated } from './csv.ts';
import { listMemberKeys } from './selection.ts';
import { type ExportSource, toGroupSheet, toSheet, withoutEmptyDetails, type Sheet } from './sheet.ts';
import { toHtmlTable } from './spreadsheet.ts';

/**
 * What to copy of a table: its rows as Markdown or as cells for a spreadsheet, one column as a plain list, the names of
 * the rows nested under its rows, or the summary lines of its groups.
 */
export type CopyFormat = 'markdown' | 'cells' | { column: string } | 'members' | 'groups';

/** `rows` counts the rows that were copied. */
interface Copy {
  rows: number;
  text: string;
  html?: string;
}

const toCells = (sheet: Sheet): Copy => ({
  rows: sheet.rows.length,
  text: toTabSeparated(sheet),
  html: toHtmlTable(sheet),
});

/** The list may be pasted into a terminal, where a value must stay one line. */
const toList = ({ rows }: Sheet, column: number): Copy => ({
  rows: rows.length,
  text: rows.map((row) => escapeLine(row[column] ?? '')).join('\n'),
});

/** @param keys the selected rows, if there are any */
export function formatForClipboard(
  source: ExportSource,
  view: TableView,
  format: CopyFormat,
  keys?: readonly string[],
): Copy {
  if (format === 'groups') return toCells(toGroupSheet(source, view));
  if (format === 'members')
    return toList(
      toSheet(source, { sort: view.sort }, { keys: listMemberKeys(source.onScreen, view, keys) }),
      0,
    );
  const sheet = withoutEmptyDetails(toSheet(source, view, { keys }));
  if (format === 'cells') return toCells(sheet);
  if (format !== 'markdown')
    return toList(
      sheet,
      sheet.columns.findIndex(({ id }) => id === format.column),
    );
  const header = formatMarkdownHeader(sheet.columns.map(({ title }) => title));
  return { rows: sheet.rows.length, text: [header, ...sheet.rows.map(formatMarkdownRow)].join('\n') };
}
