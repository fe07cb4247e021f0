import type { Snapshot } from './snapshot.ts';

/** The text around an offset in a document. It is cut by a number of characters, since a minified file is one line. */
export function readExcerpt(
  { pages }: Snapshot,
  id: string,
  offset: number,
  length: Record<'before' | 'after', number>,
) {
  const source = pages.get(id)?.parsed.source;
  if (!source) return undefined;
  const { text, lines } = source;
  const from = Math.max(0, offset - length.before);
  const firstBreak = text.slice(from, offset).indexOf('\n');
  const start = from > 0 && firstBreak !== -1 ? from + firstBreak + 1 : from;
  const first = lines.positionAt(start);
  const { line, column } = lines.positionAt(offset);
  const parts = text.slice(start, offset + length.after).split(/\r\n?|\n/);
  if (start > 0 && first.column > 1) parts[0] = `…${parts[0]}`;
  if (offset + length.after < text.length) parts.push(`${parts.pop()}…`);
  return {
    lines: parts.map((part, index) => ({ number: first.line + index, text: part })),
    /** Whether the text goes on beyond the excerpt. */
    hasEarlier: start > 0,
    hasLater: offset + length.after < text.length,
    /** The position that was asked for. `column` counts from the start of that line's text in `lines`. */
    line,
    column: line === first.line && first.column > 1 ? column - first.column + 2 : column,
  };
}
