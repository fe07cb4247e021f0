import { csvFormatRow, tsvFormatRow } from 'd3-dsv';
import { escapeInvisible } from '../lib/visible.ts';
import { withHeaderRow, type Sheet } from './sheet.ts';

/**
 * Where a formula could start: at the cell's start, and after whatever a spreadsheet may take for the end of a
 * cell. In many countries that is a semicolon, and the quotes of a comma-separated file then count for nothing.
 */
const FORMULA_START = /^(?=[\t\r\n]|\s*[=+\-@＝＋－＠])|(?<=[;\t\n])(?=[ "]*[=+\-@＝＋－＠])/g;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;
/** Without one of these, a formula can call no function and reach no other sheet or program. */
const FORMULA_SIGN = /[=(|!＝（｜！]/;

/** Adds an apostrophe wherever a formula could start. A spreadsheet then reads the cell as text. */
function escapeFormulas(text: string): string {
  return NEGATIVE_NUMBER.test(text) ? text : escapeInvisible(text).replace(FORMULA_START, "'");
}

/** The CSV starts with a byte order mark, without which Excel reads UTF-8 as its local code page. */
export function toCsv(sheet: Sheet): string {
  const lines = withHeaderRow(sheet).map((row) => csvFormatRow(row.map(escapeFormulas)));
  return `\ufeff${lines.join('\r\n')}\r\n`;
}

/**
 * Tab-separated cells, for pasting as plain text. Only what a spreadsheet could run gets an apostrophe. A spreadsheet
 * usually takes the clipboard's HTML instead, which marks a version such as 1.10 as text.
 */
export function toTabSeparated(sheet: Sheet): string {
  const cell = (text: string): string => (FORMULA_SIGN.test(text) ? escapeFormulas : escapeInvisible)(text);
  return withHeaderRow(sheet)
    .map((row) => tsvFormatRow(row.map(cell)))
    .join('\n');
}
