import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import type { Bytes } from '../lib/bytes.ts';
import type { Span } from '../lib/span.ts';
import { findLegacyEncoding } from '../lib/xml-encoding.ts';
import type { TextRange } from '../model/problem.ts';
import { readHead } from './bytes.ts';
import { LineIndex } from './positions.ts';

/** The decoded text of one input. Offsets mean the same in `text` and in `json`. */
export interface Source {
  bytes: Bytes;
  text: string;
  /** The text with its line prefixes, such as timestamps, blanked out. It equals `text` if there are none. */
  json: string;
  lines: LineIndex;
}

/** A byte order mark names the encoding, or else an XML declaration. The default is UTF-8. */
function decode(bytes: Bytes): string {
  try {
    return legacyHookDecode(bytes, findLegacyEncoding(readHead(bytes)));
  } catch {
    // No encoding has that name. The rule `json/encoding` reports bytes that are not UTF-8.
    return legacyHookDecode(bytes);
  }
}

export function toSource(bytes: Bytes): Source {
  const text = decode(bytes);
  return { bytes, text, json: text, lines: new LineIndex(text) };
}

/** A part of the text as its producer wrote it, without the prefixes of its lines. */
export function sliceWithoutPrefixes({ text, json }: Source, { start, end }: Span): string {
  const part = text.slice(start, end);
  if (json === text) return part;
  return json
    .slice(start, end)
    .replace(/\n+/g, (breaks, at: number) => part.slice(at, at + breaks.length).replace(/[^\n]+/g, ''));
}

export function toPlace({ lines }: Source, { start, end }: Span): TextRange {
  return { ...lines.positionAt(start), offset: start, end: lines.positionAt(end) };
}
