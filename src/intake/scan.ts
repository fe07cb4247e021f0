import { LIMITS } from '../lib/limits.ts';
import { limitError } from './input-error.ts';

// Fast passes over JSON text that count and skip, and build no values.

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const SPACE = 0x20;

/** A double holds any decimal of this many digits. */
const SAFE_DIGITS = 15;

export interface Scan {
  /** The offset just past the value, or -1 if the value does not close. */
  end: number;
  values: number;
  /** The number of object members in the text. If a key repeats, the parsed value has fewer. */
  members: number;
  /** True if any number may be inexact as a double. */
  hasDoubtfulNumber: boolean;
}

/** The offset of the quote that closes the string opened at `start`, or the text's length. */
export function findClosingQuote(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

export function skipSpace(text: string, start: number): number {
  let at = start;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code !== SPACE && code !== 0x0a && code !== 0x0d && code !== 0x09) break;
  }
  return at;
}

/**
 * A quick proof that a text is within `LIMITS.values`. A value takes at least two characters, and each value but the
 * first needs a comma or an opening bracket before it. False means only that a scan is needed.
 */
export function isSurelyWithinValueLimit(text: string): boolean {
  if (text.length < 2 * LIMITS.values) return true;
  let most = 1;
  for (const character of ',[{')
    for (let at = text.indexOf(character); at !== -1; at = text.indexOf(character, at + 1))
      if (++most > LIMITS.values) return false;
  return true;
}

/** A long number is exact if it prints as it was written, as the durations of test runners do. */
const mayBeInexact = (digits: string): boolean =>
  (digits.length > SAFE_DIGITS || /e/i.test(digits)) && String(Number(digits)) !== digits;

const BARE_VALUE = /-?\d[\d.eE+-]*|true|false|null/y;

/** Where a sticky pattern's match at `start` ends, or -1 if it does not match there. */
export function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/**
 * Measures the value at `start` without building it, so that too many values are refused before parsing.
 * It does not check the grammar: `JSON.parse` does that faster.
 */
export function scan(text: string, start: number): Scan {
  let depth = 0;
  let tokens = 0;
  let members = 0;
  let hasDoubtfulNumber = false;
  let end = -1;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= SPACE || code === COMMA) continue;
    if (code === QUOTE) {
      tokens++;
      at = findClosingQuote(text, at);
    } else if (code === COLON) {
      members++;
    } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
      tokens++;
      if (++depth > LIMITS.depth) throw limitError('depth', 'The JSON');
    } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
      depth--;
    } else {
      const bareEnd = matchEnd(BARE_VALUE, text, at);
      if (bareEnd === -1) break;
      tokens++;
      if (code < COLON) hasDoubtfulNumber ||= mayBeInexact(text.slice(at, bareEnd));
      at = bareEnd - 1;
    }
    if (depth <= 0) {
      if (at < text.length) end = at + 1;
      break;
    }
  }
  return { end, values: tokens - members, members, hasDoubtfulNumber };
}
