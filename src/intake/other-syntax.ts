import type { Span } from '../lib/span.ts';

/** A value to remove from a text. With `keepsKey`, the key stays and a placeholder replaces the value. */
export interface Cut {
  pointer: string;
  keepsKey: boolean;
}

/** A syntax other than JSON, such as XML, whose text was read into a JSON value. */
export interface OtherSyntax {
  name: string;
  /** Finds where some pointers, and their ancestors, are in the text. */
  findSpans: (text: string, root: Span, pointers: Iterable<string>) => Map<string, Span>;
  /** Removes values from the text of one document, and leaves the rest unchanged. */
  cut: (text: string, cuts: readonly Cut[]) => string;
}

/** True if a line starts with a tag, which no line of JSON does. The XML reader is loaded only then. */
export function mayHoldXml(text: string): boolean {
  const isBracketed = /^\s*[{[]/.test(text) && /[}\]]/.test(text.trimEnd().slice(-1));
  return !isBracketed && /^[ \t]*<[?a-z]/im.test(text);
}
