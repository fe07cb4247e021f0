import { formatMarkdownHeader, formatMarkdownRow } from '../lib/markdown.ts';
import { escapeLine } from '../lib/visible.ts';
import { toTabSeparated } from './csv.ts';
import { withoutEmptyDetails, type Sheet } from './sheet.ts';
import { toHtmlTable } from './spreadsheet.ts';

/** How to copy a table: as Markdown, as cells for a spreadsheet, or one column as a plain list. */
export type CopyFormat = 'markdown' | 'cells' | { column: string };

export function formatForClipboard(whole: Sheet, format: CopyFormat) {
  const sheet = withoutEmptyDetails(whole);
  const rows = sheet.rows.length;
  if (format === 'cells') return { rows, text: toTabSeparated(sheet), html: toHtmlTable(sheet) };
  if (format === 'markdown') {
    const header = formatMarkdownHeader(sheet.columns.map(({ title }) => title));
    return { rows, text: [header, ...sheet.rows.map(formatMarkdownRow)].join('\n') };
  }
  const index = sheet.columns.findIndex(({ id }) => id === format.column);
  // The list may be pasted into a terminal, where a value must stay one line.
  return { rows, text: sheet.rows.map((row) => escapeLine(row[index] ?? '')).join('\n') };
}
