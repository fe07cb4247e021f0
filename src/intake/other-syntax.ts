import type { Span } from '../lib/span.ts';

/** A syntax other than JSON, such as XML, whose text was read into a JSON value. */
export interface OtherSyntax {
  name: string;
  /** Finds where some pointers, and their ancestors, are in the text. */
  findSpans: (text: string, root: Span, pointers: Iterable<string>) => Map<string, Span>;
  /** Writes a value of this syntax as text. A shared copy is written anew, so it holds nothing but its value. */
  write: (value: unknown) => string;
}

/** True if a line starts with a tag, which no line of JSON does. The XML reader is loaded only then. */
export function mayHoldXml(text: string): boolean {
  const isBracketed = /^\s*[{[]/.test(text) && /[}\]]/.test(text.trimEnd().slice(-1));
  return !isBracketed && /^[ \t]*<[?a-z]/im.test(text);
}
