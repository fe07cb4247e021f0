import { listAncestors, childPointer, parentPointer } from '../../lib/pointer.ts';
import type { Span } from '../../lib/span.ts';
import type { OtherSyntax } from '../other-syntax.ts';
import { createParser, withoutPrefix } from './parse.ts';
import { writeXml } from './write.ts';

// Finds where a value stands in the XML text.

/** A stretch of XML that gives a value, or a piece of a value. */
interface Part extends Span {
  pointer: string;
}

interface OpenElement {
  /** Absent if nothing inside the element is wanted. */
  pointer: string | undefined;
  start: number;
  childCounts: Map<string, number>;
}

/** Parses a well-formed document again, and gives the parts of each element that contains one of these pointers. */
function findParts(text: string, pointers: readonly string[]): Part[] {
  const wanted = new Set(pointers.flatMap(listAncestors));
  const parser = createParser();
  const parts: Part[] = [];
  const open: OpenElement[] = [];
  let textStart = 0;

  const findChildPointer = (
    element: OpenElement | undefined,
    key: string,
    isItem = false,
  ): string | undefined => {
    if (element?.pointer === undefined || !wanted.has(element.pointer)) return undefined;
    const pointer = childPointer(element.pointer, key);
    if (!isItem) return pointer;
    const index = element.childCounts.get(key) ?? 0;
    element.childCounts.set(key, index + 1);
    return childPointer(pointer, index);
  };
  const add = (pointer: string | undefined, start: number, end: number): void => {
    if (pointer !== undefined) parts.push({ pointer, start, end });
  };

  parser.on('opentagstart', ({ name }) => {
    const pointer = open.length === 0 ? '' : findChildPointer(open.at(-1), withoutPrefix(name), true);
    open.push({ pointer, start: text.lastIndexOf('<', parser.position - 2), childCounts: new Map() });
  });
  parser.on('attribute', ({ name }) => {
    const end = parser.position;
    const start = text.lastIndexOf(name, text.lastIndexOf(text.charAt(end - 1), end - 2));
    add(findChildPointer(open.at(-1), `@${name}`), start, end);
  });
  parser.on('opentag', () => void (textStart = parser.position));
  parser.on('closetag', () => {
    const { pointer, start = 0 } = open.pop() ?? {};
    add(pointer, start, (textStart = parser.position));
  });
  parser.on('text', (piece) => {
    if (piece.trim() !== '') add(findChildPointer(open.at(-1), '#text'), textStart, parser.position - 1);
    textStart = parser.position - 1;
  });
  parser.on('cdata', () =>
    add(findChildPointer(open.at(-1), '#text'), textStart, (textStart = parser.position)),
  );
  // saxes reports a comment before its last character.
  parser.on('comment', () => {
    const pointer = findChildPointer(open.at(-1), '#comment', true);
    add(pointer, textStart, (textStart = parser.position + 1));
  });
  parser.on('error', () => {});
  parser.write(text);
  return parts;
}

function findSpans(text: string, root: Span, pointers: Iterable<string>): Map<string, Span> {
  const spans = new Map<string, Span>();
  for (const { pointer, start, end } of findParts(text.slice(root.start, root.end), [...pointers]))
    // A list of elements gets the span of its first element.
    for (const named of /\/\d+$/.test(pointer) ? [pointer, parentPointer(pointer)] : [pointer])
      if (!spans.has(named)) spans.set(named, { start: root.start + start, end: root.start + end });
  return spans.set('', spans.get('') ?? root);
}

export const XML: OtherSyntax = { name: 'XML', findSpans, write: writeXml };
