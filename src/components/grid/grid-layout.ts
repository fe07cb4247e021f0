import type { IndexRange } from '../../tables/grid-window.ts';
import type { TableInfo } from '../../worker/page-info.ts';

// A grid's cells all have one size, so the part in sight follows from the scroll position alone.

export const ROW_HEIGHT = 28;
const ICON_CELL_WIDTH = 24;
/** In pixels: one character of a row's name, one of a column's title or a status word, and the padding of a cell. */
const NAME_CHARACTER_WIDTH = 7.6;
const WORD_CHARACTER_WIDTH = 7;
const PADDING = 20;
const MAX_TITLE_CHARACTERS = 24;
/** The drawn range moves in steps of this many cells, and reaches one step beyond the visible cells on each side. */
const STEP = 3;
const MAX_BODY_HEIGHT = 520;

const longest = (texts: readonly string[]): number =>
  texts.reduce((most, { length }) => Math.max(most, length), 0);

function getVisibleRange(offset: number, visibleLength: number, size: number): IndexRange {
  const start = Math.max(0, (Math.floor(offset / size / STEP) - 1) * STEP);
  return [start, start + Math.ceil(visibleLength / size) + 3 * STEP];
}

export function computeGridLayout(
  { columns, legend }: NonNullable<TableInfo['grid']>,
  names: readonly string[],
  width: number,
) {
  const nameWidth = Math.round(
    Math.min(width * 0.48, Math.max(110, Math.min(40, longest(names)) * NAME_CHARACTER_WIDTH + PADDING)),
  );
  const titleWidth =
    Math.min(MAX_TITLE_CHARACTERS, longest(columns.map(({ shortTitle }) => shortTitle))) *
    WORD_CHARACTER_WIDTH;
  const wordWidth = Math.round(
    Math.max(titleWidth + 8, longest(legend.map(({ word }) => word)) * WORD_CHARACTER_WIDTH + PADDING + 8),
  );
  // Where cells have room for their words, the titles need not be turned on their side.
  const hasWords = columns.length * wordWidth <= width - nameWidth;
  const headHeight = hasWords ? ROW_HEIGHT : Math.max(ROW_HEIGHT, titleWidth + 16);
  const cellWidth = hasWords ? wordWidth : ICON_CELL_WIDTH;
  const getRanges = (top: number, left: number) => ({
    rows: getVisibleRange(top, MAX_BODY_HEIGHT, ROW_HEIGHT),
    columns: getVisibleRange(left, width - nameWidth, cellWidth),
  });
  return { nameWidth, cellWidth, headHeight, hasWords, height: headHeight + MAX_BODY_HEIGHT, getRanges };
}
