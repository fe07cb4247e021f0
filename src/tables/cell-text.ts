import stripAnsi from 'strip-ansi';
import { isList, toPlainText } from '../lib/json.ts';
import { formatDuration } from '../lib/words.ts';
import { toCause } from '../model/cause.ts';
import { type Column, type Field, isTerminalText, type ValueType } from '../model/section.ts';

function formatTime(value: unknown): string {
  const date = typeof value === 'number' ? new Date(value * 1000) : undefined;
  // Milliseconds read as seconds land after the year 9999, so such a number is shown unchanged.
  const isDate = date !== undefined && date.getUTCFullYear() >= 0 && date.getUTCFullYear() <= 9999;
  const text = isDate ? date.toISOString().replace('.000', '') : toPlainText(value);
  return text.replace(/^(\d{4}-\d\d-\d\d)T([\d:.]+)Z$/, '$1 $2 UTC');
}

/** Lists a value's items as text, if its type draws them one by one. */
export function listItems(value: unknown, type: ValueType): string[] | undefined {
  if (type !== 'long' && type !== 'status') return undefined;
  if (value === null && type === 'long') return [];
  return isList(value) ? value.map(toPlainText) : undefined;
}

/** Formats a value as the text that is drawn, searched, compared and exported. */
export function formatCell(value: unknown, type: ValueType): string {
  if (type === 'failure') return '';
  if (type === 'time') return formatTime(value);
  if (type === 'duration' && typeof value === 'number') return formatDuration(value);
  if (typeof value === 'string') return isTerminalText(type) ? stripAnsi(value).trimEnd() : value;
  return listItems(value, type)?.join('\n') ?? toPlainText(value);
}

export const readCellText = (column: Column, row: number): string =>
  formatCell(column.read(row), column.type);

/** The text that the cells of one group have in common: their cause if they are messages of failures, or else all of it. */
export function readGroupText(column: Column, row: number): string {
  const text = readCellText(column, row);
  return column.hasCauses || column.type === 'output' ? toCause(text) : text;
}

/** The words by which a filter matches a cell: each item of a list, or else the text of the cell's group. */
export function listFilterWords(column: Column, row: number): string[] {
  const value = column.read(row);
  // In a table found in plain JSON, a list is joined into one text.
  const list = typeof value === 'string' ? column.original?.(row) : value;
  return isList(list) && list.length > 0 ? [...new Set(list.map(toPlainText))] : [readGroupText(column, row)];
}

export function formatField({ value, type }: Field): string {
  if (value === null && type === 'long') return 'not established';
  return Array.isArray(value) && value.length === 0 ? 'none' : formatCell(value, type);
}
