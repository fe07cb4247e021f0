import { findElisions } from '../lib/elide.ts';
import { toPlainText } from '../lib/json.ts';
import { shorten } from '../lib/words.ts';
import type { Table, Tone } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { arrangeRows } from './arrange.ts';

export interface GridCell {
  word: string;
  tone: Tone;
  /** True if the subject's status differs in the nearest earlier column that has the subject. */
  hasChanged: boolean;
}

/** A range of rows or columns. `end` is exclusive. */
export type IndexRange = readonly [start: number, end: number];

/** How many characters fit on two lines of the first column at its narrowest. */
const NAME_LENGTH = 38;

/** Returns the visible part of a grid, whose first column names the subjects and whose others are documents. */
export function getGridWindow(table: Table, view: TableView, ranges: Record<'rows' | 'columns', IndexRange>) {
  const [rowStart, rowEnd] = ranges.rows;
  const [columnStart, columnEnd] = ranges.columns;
  const { rows } = arrangeRows(table, view);
  const columns = table.columns.slice(1);
  const cellAt = (row: number, index: number): GridCell | undefined => {
    const word = toPlainText(columns[index]?.read(row));
    if (word === '') return undefined;
    let earlier: unknown;
    for (let before = index - 1; table.grid?.marksChanges && before >= 0 && earlier === undefined; before--)
      earlier = columns[before]?.read(row);
    return {
      word,
      tone: columns[index]?.tone?.(word) ?? 'neutral',
      hasChanged: earlier !== undefined && earlier !== word,
    };
  };
  const nameAt = (index: number): string =>
    rows[index] === undefined ? '' : shorten(table.identity(rows[index]), 1000);
  return {
    rowCount: rows.length,
    rowStart,
    columnStart,
    rows: rows.slice(rowStart, rowEnd).map((row, offset) => {
      const index = rowStart + offset;
      return {
        /** The index in the unsorted table. */
        row,
        name: nameAt(index),
        elided: findElisions(nameAt(index), [nameAt(index - 1), nameAt(index + 1)], NAME_LENGTH),
        /** A cell is undefined if that document lacks the subject. */
        cells: columns.slice(columnStart, columnEnd).map((_, column) => cellAt(row, columnStart + column)),
      };
    }),
  };
}
