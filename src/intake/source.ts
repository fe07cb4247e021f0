import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Bytes } from './bytes.ts';
import { Lines } from './positions.ts';
import type { Span } from './walk.ts';

/** GitHub Actions puts a timestamp before each log line, and `gh run view` the job and step before that. */
const LOG_PREFIX = /^(?:[^\t\n]*\t[^\t\n]*\t)?\uFEFF?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z ?/gm;
const LOG_SAMPLE_LENGTH = 4096;

/** One input, decoded. Offsets mean the same in `text` and in `json`. */
export interface Source {
  bytes: Bytes;
  text: string;
  /** The text with log timestamps turned into line breaks, so that what follows one is at the margin. */
  json: string;
  lines: Lines;
}

export function toSource(bytes: Bytes): Source {
  const text = legacyHookDecode(bytes);
  // Text that opens as JSON is nearly always just that, and may be too long to search for nothing.
  const isLog =
    (/^\s*[{[]\s*["{]/.test(text) ? text.slice(0, LOG_SAMPLE_LENGTH) : text).search(LOG_PREFIX) !== -1;
  const json = isLog ? text.replace(LOG_PREFIX, (prefix) => '\n'.repeat(prefix.length)) : text;
  return { bytes, text, json, lines: new Lines(text) };
}

/** A part of the text as its producer wrote it, without log timestamps. */
export function textOf({ text, json }: Source, { start, end }: Span): string {
  const part = text.slice(start, end);
  return json === text ? part : part.replace(LOG_PREFIX, '');
}
