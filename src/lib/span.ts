/** A range of text, as offsets in UTF-16 units. `end` is exclusive. */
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

/** Applies edits to a text. An edit that starts inside another is dropped. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let edited = '';
  let kept = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < kept) continue;
    edited += text.slice(kept, edit.start) + edit.text;
    kept = edit.end;
  }
  return edited + text.slice(kept);
}
