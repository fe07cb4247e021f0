import type { Span } from '../lib/span.ts';

/** A value to take out of a text. If its key stays, a placeholder takes its place. */
export interface Cut {
  pointer: string;
  keepsKey: boolean;
}

/** What the later steps need of a text that is not JSON, but was read into a JSON value. */
export interface OtherSyntax {
  name: string;
  /** Where some pointers, and their ancestors, stand in the text. */
  findSpans: (text: string, root: Span, pointers: Iterable<string>) => Map<string, Span>;
  /** Takes values out of a text that is one document, and leaves the rest as it was. */
  cut: (text: string, cuts: readonly Cut[]) => string;
}

/** Whether a line starts with a tag, which no line of JSON does. The XML reader is loaded only then. */
export function mayHoldXml(text: string): boolean {
  const isBracketed = /^\s*[{[]/.test(text) && /[}\]]/.test(text.trimEnd().slice(-1));
  return !isBracketed && /^[ \t]*<[?a-z]/im.test(text);
}
