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
const STEP = { rows: 3, columns: 3 };
const MAX_BODY_HEIGHT = 520;

interface GridLayout {
  nameWidth: number;
  cellWidth: number;
  headHeight: number;
  /** Whether cells have room for their words, so that the titles need not be turned on their side. */
  hasWords: boolean;
  height: number;
}

const longest = (texts: readonly string[]): number =>
  texts.reduce((most, { length }) => Math.max(most, length), 0);

export function computeGridLayout(
  { columns, legend }: NonNullable<TableInfo['grid']>,
  names: readonly string[],
  width: number,
): GridLayout {
  const nameWidth = Math.round(
    Math.min(width * 0.48, Math.max(110, Math.min(40, longest(names)) * NAME_CHARACTER_WIDTH + PADDING)),
  );
  const titleWidth =
    Math.min(MAX_TITLE_CHARACTERS, longest(columns.map(({ shortTitle }) => shortTitle))) *
    WORD_CHARACTER_WIDTH;
  const wordWidth = Math.round(
    Math.max(titleWidth + 8, longest(legend.map(({ word }) => word)) * WORD_CHARACTER_WIDTH + PADDING + 8),
  );
  const hasWords = columns.length * wordWidth <= width - nameWidth;
  const headHeight = hasWords ? ROW_HEIGHT : Math.max(ROW_HEIGHT, titleWidth + 16);
  return {
    nameWidth,
    cellWidth: hasWords ? wordWidth : ICON_CELL_WIDTH,
    headHeight,
    hasWords,
    height: headHeight + MAX_BODY_HEIGHT,
  };
}

function getVisibleRange(offset: number, visibleLength: number, size: number, step: number): IndexRange {
  const start = Math.max(0, (Math.floor(offset / size / step) - 1) * step);
  return [start, start + Math.ceil(visibleLength / size) + 3 * step];
}

export function getVisibleRanges(
  { nameWidth, cellWidth }: GridLayout,
  width: number,
  top: number,
  left: number,
): { rows: IndexRange; columns: IndexRange } {
  return {
    rows: getVisibleRange(top, MAX_BODY_HEIGHT, ROW_HEIGHT, STEP.rows),
    columns: getVisibleRange(left, width - nameWidth, cellWidth, STEP.columns),
  };
}
