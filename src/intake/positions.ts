import { lastAtOrBefore } from '../lib/lists.ts';
import { childPointer, parentPointer } from '../lib/pointer.ts';
import type { Position, Span } from '../lib/span.ts';
import { readChildren } from './walk.ts';

/** Where some pointers, and their ancestors, stand in valid JSON text. Of a repeated key, the last counts. */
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

/** Maps offsets in a string's value to offsets in its literal, where escapes take more room. */
export function offsetsInLiteral(text: string, literal: Span): (offset: number) => number {
  let offsets: number[] | undefined;
  return (offset) => {
    if (!offsets) {
      offsets = [];
      for (
        let at = literal.start + 1;
        at < literal.end;
        at += text[at] === '\\' ? (text[at + 1] === 'u' ? 6 : 2) : 1
      )
        offsets.push(at);
    }
    return offsets[offset] ?? literal.end;
  };
}

/** Finds lines as far as it is asked to, so a document without problems never pays for them. */
export class Lines {
  readonly #text: string;
  readonly #starts = [0];
  readonly #lineEnd = /\r\n?|\n/g;
  #finished = false;

  constructor(text: string) {
    this.#text = text;
  }

  positionAt(offset: number): Position {
    const starts = this.#starts;
    while (!this.#finished && this.#lineEnd.lastIndex <= offset) {
      if (this.#lineEnd.test(this.#text)) starts.push(this.#lineEnd.lastIndex);
      else this.#finished = true;
    }
    const line = lastAtOrBefore(starts.length, (index) => starts[index] ?? 0, offset);
    return { line: line + 1, column: offset - (starts[line] ?? 0) + 1 };
  }
}
