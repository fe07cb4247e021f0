import type { Source } from '../intake/source.ts';

/** How many characters to show before and after an offset. */
export interface ExcerptLength {
  before: number;
  after: number;
}

export interface Excerpt {
  lines: { number: number; text: string }[];
  /** The position that was asked for. `column` counts from the start of that line's text in `lines`. */
  line: number;
  column: number;
  /** Whether the text goes on beyond the excerpt. */
  hasEarlier: boolean;
  hasLater: boolean;
}

/** The text around an offset. It is cut by length, since a minified file is one line. */
export function cutExcerpt(
  { text, lines }: Source,
  offset: number,
  { before, after }: ExcerptLength,
): Excerpt {
  const from = Math.max(0, offset - before);
  const firstBreak = text.slice(from, offset).indexOf('\n');
  const start = from > 0 && firstBreak !== -1 ? from + firstBreak + 1 : from;
  const first = lines.positionAt(start);
  const { line, column } = lines.positionAt(offset);
  const parts = text.slice(start, offset + after).split(/\r\n?|\n/);
  if (start > 0 && first.column > 1) parts[0] = `…${parts[0]}`;
  if (offset + after < text.length) parts.push(`${parts.pop()}…`);
  return {
    lines: parts.map((part, index) => ({ number: first.line + index, text: part })),
    line,
    hasEarlier: start > 0,
    hasLater: offset + after < text.length,
    column: line === first.line && first.column > 1 ? column - first.column + 2 : column,
  };
}
