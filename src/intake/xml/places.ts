import { ancestorsOf, childPointer, parentPointer } from '../../lib/pointer.ts';
import { type Span, type TextEdit, withEdits } from '../../lib/span.ts';
import { REMOVED } from '../../model/sensitive.ts';
import type { Cut, OtherSyntax } from '../other-syntax.ts';
import { newParser } from './parse.ts';

/** A stretch of XML that gives a value, or a piece of one. */
interface Part extends Span {
  pointer: string;
  /** What stands in its place if its value is removed and its key stays. */
  standIn: string;
}

interface OpenElement {
  /** It is absent if nothing inside the element is wanted. */
  pointer: string | undefined;
  start: number;
  childCounts: Map<string, number>;
}

/** Reads a well-formed document again, and gives the parts of the elements above these pointers. */
function partsAbove(text: string, pointers: readonly string[]): Part[] {
  const wanted = new Set(pointers.flatMap(ancestorsOf));
  const parser = newParser();
  const parts: Part[] = [];
  const open: OpenElement[] = [];
  let textStart = 0;

  const pointerIn = (element: OpenElement | undefined, key: string, isItem = false): string | undefined => {
    if (element?.pointer === undefined || !wanted.has(element.pointer)) return undefined;
    const pointer = childPointer(element.pointer, key);
    if (!isItem) return pointer;
    const index = element.childCounts.get(key) ?? 0;
    element.childCounts.set(key, index + 1);
    return childPointer(pointer, index);
  };
  const add = (pointer: string | undefined, start: number, end: number, standIn = REMOVED): void => {
    if (pointer !== undefined) parts.push({ pointer, start, end, standIn });
  };

  parser.on('opentagstart', ({ name }) => {
    const pointer = open.length === 0 ? '' : pointerIn(open.at(-1), name, true);
    open.push({ pointer, start: text.lastIndexOf('<', parser.position - 2), childCounts: new Map() });
  });
  parser.on('attribute', ({ name }) => {
    const end = parser.position;
    const start = text.lastIndexOf(name, text.lastIndexOf(text.charAt(end - 1), end - 2));
    add(pointerIn(open.at(-1), `@${name}`), start, end, `${name}="${REMOVED}"`);
  });
  parser.on('opentag', () => void (textStart = parser.position));
  parser.on('closetag', ({ name }) => {
    const { pointer, start = 0 } = open.pop() ?? {};
    add(pointer, start, (textStart = parser.position), `<${name}>${REMOVED}</${name}>`);
  });
  parser.on('text', (piece) => {
    if (piece.trim() !== '') add(pointerIn(open.at(-1), '#text'), textStart, parser.position - 1);
    textStart = parser.position - 1;
  });
  parser.on('cdata', () => add(pointerIn(open.at(-1), '#text'), textStart, (textStart = parser.position)));
  // saxes reports a comment before its last character.
  parser.on('comment', () => {
    const pointer = pointerIn(open.at(-1), '#comment', true);
    add(pointer, textStart, (textStart = parser.position + 1), `<!--${REMOVED}-->`);
  });
  parser.on('error', () => {});
  parser.write(text);
  return parts;
}

function findSpans(text: string, root: Span, pointers: Iterable<string>): Map<string, Span> {
  const spans = new Map<string, Span>();
  for (const { pointer, start, end } of partsAbove(text.slice(root.start, root.end), [...pointers]))
    // A list of elements stands where its first one does.
    for (const named of /\/\d+$/.test(pointer) ? [pointer, parentPointer(pointer)] : [pointer])
      if (!spans.has(named)) spans.set(named, { start: root.start + start, end: root.start + end });
  return spans.set('', spans.get('') ?? root);
}

function cut(text: string, cuts: readonly Cut[]): string {
  const byPointer = new Map(cuts.map((one) => [one.pointer, one]));
  const replaced = new Set<string>();
  const start = text.indexOf('<');
  const edits = partsAbove(text.slice(start), [...byPointer.keys()]).flatMap((part): TextEdit[] => {
    const found = byPointer.get(part.pointer) ?? byPointer.get(parentPointer(part.pointer));
    if (!found) return [];
    // A text may come in several pieces.
    const standsIn = found.keepsKey && !replaced.has(part.pointer);
    replaced.add(part.pointer);
    return [{ start: start + part.start, end: start + part.end, text: standsIn ? part.standIn : '' }];
  });
  // The result is saved as UTF-8, whatever the text was read from.
  return withEdits(text, edits).replace(/^(\s*<\?xml[^>]*encoding=["'])(?!utf-8)[\w-]+/i, '$1UTF-8');
}

export const XML: OtherSyntax = { name: 'XML', findSpans, cut };
