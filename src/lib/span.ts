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

export interface TextEdit extends Span {
  text: string;
}

/** The text with these stretches replaced. An edit inside another is dropped. */
export function withEdits(text: string, edits: readonly TextEdit[]): string {
  let edited = '';
  let kept = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < kept) continue;
    edited += text.slice(kept, edit.start) + edit.text;
    kept = edit.end;
  }
  return edited + text.slice(kept);
}
