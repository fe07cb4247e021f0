import { csvFormatRows } from 'd3-dsv';
import type { Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { visible } from '../lib/visible.ts';
import { exportGrid } from './extract.ts';

const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;

/** A spreadsheet reads a leading apostrophe as "this is text". */
function neutralise(text: string): string {
  return FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
}

/** With a byte order mark, without which Excel reads UTF-8 as its local code page. */
export function toCsv(table: Table, view: TableView): string {
  const { columns, rows } = exportGrid(table, view, Infinity);
  const cells = [columns.map(({ title }) => title), ...rows].map((row) =>
    row.map((text) => neutralise(visible(text))),
  );
  return `\ufeff${csvFormatRows(cells)}\n`;
}
