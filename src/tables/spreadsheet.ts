import { writeZip } from '../lib/zip.ts';
import { escapeInvisible } from '../lib/visible.ts';
import { truncateWithCount, formatCount } from '../lib/words.ts';
import type { ValueType } from '../model/section.ts';
import { withHeaderRow, type Sheet } from './sheet.ts';

/** Excel's limits. A cell holds 32,767 characters, which leaves room to say how much was cut. */
const MAX_ROWS = 1_048_576;
const MAX_CELL_LENGTH = 32_000;
const MAX_UNROUNDED_DIGITS = 15;
/**
 * Text that could call a function or reach another sheet or program, if a spreadsheet ignores that the cell is marked
 * as text. A count of changed lines such as `+6/-1` cannot, so it does not match.
 */
const FORMULA = /^\s*(?:=|[+\-@].*[(|!])/s;

function isSpreadsheetNumber(text: string, type: ValueType | undefined): boolean {
  return (
    (type === 'number' || type === 'score') &&
    /^-?\d+(\.\d+)?$/.test(text) &&
    text.replace(/\D/g, '').length <= MAX_UNROUNDED_DIGITS
  );
}

/** XML forbids U+FFFE and U+FFFF even when they are escaped, so they become the replacement character. */
function escapeXml(text: string): string {
  return escapeInvisible(text)
    .toWellFormed()
    .replace(/[&<>"\ufffe\uffff]/g, (character) => `&#${Math.min(character.charCodeAt(0), 0xfffd)};`);
}

/** Formats a table for the clipboard. Attributes mark text cells for Excel, LibreOffice and Google Sheets. */
export function toHtmlTable(sheet: Sheet): string {
  const cell = (text: string, index: number): string => {
    if (isSpreadsheetNumber(text, sheet.columns[index]?.type)) return `<td>${text}</td>`;
    const content = escapeXml(FORMULA.test(text) ? `'${text}` : text).replaceAll(
      '\n',
      '<br style="mso-data-placement:same-cell">',
    );
    return `<td style="mso-number-format:'\\@'" sdnum="1033;0;@">${content}</td>`;
  };
  return `<table>${withHeaderRow(sheet)
    .map((row) => `<tr>${row.map(cell).join('')}</tr>`)
    .join('')}</table>`;
}

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const SPREADSHEET_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const relationship = (type: string, target: string): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="r1" Type="${RELATIONSHIPS}/${type}" Target="${target}"/></Relationships>`;

/** Names a column as a spreadsheet does: A to Z, then AA. Gnumeric reads only cells that have such a name. */
function columnLetters(index: number): string {
  return (
    (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCodePoint(65 + (index % 26))
  );
}

/** An Excel workbook of one sheet. Each cell states its type, so no text is mistaken for a number, a date or a formula. */
export async function toWorkbook(sheet: Sheet): Promise<Blob> {
  const { columns, rows } = sheet;
  if (rows.length >= MAX_ROWS)
    throw new Error(
      `A workbook takes fewer than ${formatCount(MAX_ROWS)} rows. Narrow the table, or download it as CSV.`,
    );
  const cell = (text: string, index: number, line: number): string => {
    const reference = `r="${columnLetters(index)}${line}"`;
    if (isSpreadsheetNumber(text, columns[index]?.type)) return `<c ${reference}><v>${text}</v></c>`;
    // A workbook writes special characters as _x0041_, so text that already looks like that needs its underscore escaped.
    const content = escapeXml(truncateWithCount(escapeInvisible(text), MAX_CELL_LENGTH)).replace(
      /_(?=x[\da-f]{4}_)/gi,
      '_x005F_',
    );
    return `<c ${reference} t="inlineStr"><is><t xml:space="preserve">${content}</t></is></c>`;
  };
  const sheetRows = withHeaderRow(sheet).map(
    (row, index) =>
      `<row r="${index + 1}">${row.map((text, column) => cell(text, column, index + 1)).join('')}</row>`,
  );
  const widths = columns.map(({ title }, index) => {
    const longest = Math.max(title.length, ...rows.slice(0, 200).map((row) => row[index]?.length ?? 0));
    const width = Math.min(60, 2 + longest);
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${SPREADSHEET_TYPE}.sheet.main+xml"/><Override PartName="/xl/sheet.xml" ContentType="${SPREADSHEET_TYPE}.worksheet+xml"/></Types>`,
    '_rels/.rels': relationship('officeDocument', 'xl/workbook.xml'),
    'xl/workbook.xml': `<workbook xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONSHIPS}"><sheets><sheet name="Rows" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationship('worksheet', 'sheet.xml'),
    'xl/sheet.xml': `<worksheet xmlns="${SCHEMAS}/spreadsheetml/2006/main">${widths.length > 0 ? `<cols>${widths.join('')}</cols>` : ''}<sheetData>${sheetRows.join('')}</sheetData></worksheet>`,
  };
  const files = Object.entries(parts).map(
    ([name, xml]) =>
      [name, new TextEncoder().encode(`<?xml version="1.0" encoding="UTF-8"?>${xml}`)] as const,
  );
  return writeZip(new Map(files), `${SPREADSHEET_TYPE}.sheet`);
}
