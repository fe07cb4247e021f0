import { markdownHead, markdownRow } from '../lib/markdown.ts';
import { visibleLine } from '../lib/visible.ts';
import { toTabSeparated } from './csv.ts';
import { withoutEmptyLines, type Grid } from './grid.ts';
import { toHtmlTable } from './spreadsheet.ts';

/** How to copy a table: as Markdown, as cells for a spreadsheet, or one column as a plain list. */
export type CopyFormat = 'markdown' | 'cells' | { column: string };

export interface Copied {
  text: string;
  html?: string;
  rows: number;
}

export function toCopy(whole: Grid, format: CopyFormat): Copied {
  const grid = withoutEmptyLines(whole);
  const rows = grid.rows.length;
  if (format === 'cells') return { rows, text: toTabSeparated(grid), html: toHtmlTable(grid) };
  if (format === 'markdown')
    return {
      rows,
      text: [markdownHead(grid.columns.map(({ title }) => title)), ...grid.rows.map(markdownRow)].join('\n'),
    };
  const index = grid.columns.findIndex(({ id }) => id === format.column);
  // The list may be pasted into a terminal, where a value must stay one line.
  return { rows, text: grid.rows.map((row) => visibleLine(row[index] ?? '')).join('\n') };
}
