import { findLastIndexAtMost } from '../lib/lists.ts';
import { lazily } from '../lib/memo.ts';
import { childPointer, parentPointer } from '../lib/pointer.ts';
import type { Position, Span } from '../lib/span.ts';
import { readChildren } from './walk.ts';

/** Finds pointers and their ancestors in valid JSON text. For a repeated key, the last one counts. */
export function findSpans(text: string, root: Span, pointers: Iterable<string>): Map<string, Span> {
  const wanted = new Set<string>();
  for (const pointer of pointers) {
    for (let at = pointer; at !== '' && !wanted.has(at); at = parentPointer(at)) wanted.add(at);
  }
  const spans = new Map<string, Span>([['', { start: root.start, end: root.end }]]);
  const walk = (pointer: string, from: number): number =>
    readChildren(text, from, (key, start) => {
      const child = childPointer(pointer, key);
      if (!wanted.has(child)) return undefined;
      const end = walk(child, start);
      spans.set(child, { start, end });
      return end;
    }).end;
  if (wanted.size > 0) walk('', root.start);
  return spans;
}

/** Maps an offset in a string's value to the offset in its literal, where escapes take more room. */
export function createLiteralOffsetMap(text: string, literal: Span): (offset: number) => number {
  const getOffsets = lazily(() => {
    const offsets: number[] = [];
    const widthAt = (at: number): number => (text[at] === '\\' ? (text[at + 1] === 'u' ? 6 : 2) : 1);
    for (let at = literal.start + 1; at < literal.end; at += widthAt(at)) offsets.push(at);
    return offsets;
  });
  return (offset) => getOffsets()[offset] ?? literal.end;
}

/** Converts offsets to lines and columns. It reads the text only as far as the largest offset asked for. */
export class LineIndex {
  readonly #starts = [0];
  readonly #lineEnd = /\r\n?|\n/g;
  #finished = false;

  constructor(private readonly text: string) {}

  positionAt(offset: number): Position {
    const starts = this.#starts;
    while (!this.#finished && this.#lineEnd.lastIndex <= offset) {
      if (this.#lineEnd.test(this.text)) starts.push(this.#lineEnd.lastIndex);
      else this.#finished = true;
    }
    const line = findLastIndexAtMost(starts.length, (index) => starts[index] ?? 0, offset);
    return { line: line + 1, column: offset - (starts[line] ?? 0) + 1 };
  }
}
