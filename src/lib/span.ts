/** A stretch of text, by offsets in UTF-16 units. The end is not part of it. */
export interface Span {
  start: number;
  end: number;
}

/** A line and a column, both counted from 1. Columns count UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}
