import { csvFormatRow, tsvFormatRow } from 'd3-dsv';
import { escapeInvisible } from '../lib/visible.ts';
import { withHeaderRow, type Sheet } from './sheet.ts';
import { isSpreadsheetNumber } from './spreadsheet.ts';

/**
 * Where a formula could start: at the cell's start, and after whatever a spreadsheet may take for the end of a
 * cell. In many countries that is a semicolon, and the quotes of a comma-separated file then count for nothing.
 */
const FORMULA_START = /^(?=[\t\r\n]|\s*[=+\-@＝＋－＠])|(?<=[;\t\n])(?=[ "]*[=+\-@＝＋－＠])/g;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;
/** Text that a spreadsheet would read as a number, a date or a time. */
const LOOKS_NUMERIC = /^\d[\d.,:/-]*(e\d+)?$/i;

/** Adds an apostrophe wherever a formula could start. A spreadsheet then reads the cell as text. */
function escapeFormulas(text: string): string {
  return NEGATIVE_NUMBER.test(text) ? text : escapeInvisible(text).replace(FORMULA_START, "'");
}

/** The CSV starts with a byte order mark, without which Excel reads UTF-8 as its local code page. */
export function toCsv(sheet: Sheet): string {
  const lines = withHeaderRow(sheet).map((row) => csvFormatRow(row.map(escapeFormulas)));
  return `\ufeff${lines.join('\r\n')}\r\n`;
}

/** Tab-separated cells to paste, in which a version such as 1.10 is marked as text. */
export function toTabSeparated(sheet: Sheet): string {
  const cell = (text: string, index: number): string =>
    LOOKS_NUMERIC.test(text) && !isSpreadsheetNumber(text, sheet.columns[index]?.type)
      ? `'${text}`
      : escapeFormulas(text);
  return withHeaderRow(sheet)
    .map((row) => tsvFormatRow(row.map(cell)))
    .join('\n');
}
