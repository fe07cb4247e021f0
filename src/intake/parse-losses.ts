import { compareDecimals } from '../lib/decimal.ts';
import { LIMITS } from '../lib/limits.ts';
import { toPointer } from '../lib/pointer.ts';
import type { Span } from '../lib/span.ts';
import { type Scan, skipSpace } from './scan.ts';
import { forEachContainer } from './walk.ts';

/** What `JSON.parse` drops or changes without saying so. */
export interface ParseLosses {
  repeatedKeys: { pointer: string; key: string; firstStart: number; span: Span }[];
  inexactNumbers: { pointer: string; digits: string; span: Span }[];
  /** The written key order of objects with whole-number keys, which JavaScript would list first. */
  keyOrders: { pointer: string; keys: string[] }[];
}

export const NO_LOSSES: ParseLosses = { repeatedKeys: [], inexactNumbers: [], keyOrders: [] };

const startsWithDigit = (key: string): boolean => key.charCodeAt(0) >= 0x30 && key.charCodeAt(0) <= 0x39;

/**
 * Counts the object members at every depth. Returns NaN, which equals no count, if a key starts with a digit (the key
 * order may have changed) or if the value is nested too deeply.
 * @param listedNumber what to add for each number in a list
 */
function countMembers(value: unknown, listedNumber = 0, depth = 1): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > LIMITS.depth) return NaN;
  let count = 0;
  if (Array.isArray(value))
    for (const item of value)
      count += typeof item === 'number' ? listedNumber : countMembers(item, listedNumber, depth + 1);
  else
    for (const key in value)
      count +=
        count === 0 && startsWithDigit(key)
          ? NaN
          : 1 + countMembers(value[key as keyof object], listedNumber, depth + 1);
  return count;
}

const LONG_NUMBER = /[-\d.]{16}|[-\d.]+e/iy;

/**
 * A quick proof that parsing lost nothing: the text has one colon for each parsed member, and no long number after
 * any. It takes a sixth of the time of `scan`. Colons in strings can only raise the count, so only a false result can
 * be wrong.
 */
export function isSurelyLossless(text: string, value: unknown): boolean {
  let members = 0;
  for (let at = text.indexOf(':'); at !== -1; at = text.indexOf(':', at + 1)) {
    // Only a colon after a quote or white space can follow a key.
    if (text.charCodeAt(at - 1) > 0x22) continue;
    members++;
    const start = skipSpace(text, at + 1);
    LONG_NUMBER.lastIndex = start;
    if (text.charCodeAt(start) > 0x22 && LONG_NUMBER.test(text)) return false;
  }
  // The loop cannot see numbers in lists, or a number that is the whole text, so those make the result false.
  return typeof value !== 'number' && members === countMembers(value, NaN);
}

/** False for nearly every document, which then needs no call of the slow `findParseLosses`. */
export function mayHaveLosses(scanned: Scan, value: unknown): boolean {
  return scanned.hasDoubtfulNumber || scanned.members !== countMembers(value);
}

function isInexact(literal: string): boolean {
  return compareDecimals(literal, String(Number(literal))) !== 0;
}

export function findParseLosses(text: string, root: Span): ParseLosses {
  const repeatedKeys: ParseLosses['repeatedKeys'] = [];
  const numbers: ParseLosses['inexactNumbers'] = [];
  const keyOrders: (ParseLosses['keyOrders'][number] & { span: Span })[] = [];
  const shadowed: Span[] = [];
  const noteNumber = ({ start, end }: Span, pointer: () => string): void => {
    if (!/[-\d]/.test(text.charAt(start))) return;
    const digits = text.slice(start, end);
    if (isInexact(digits)) numbers.push({ pointer: pointer(), digits, span: { start, end } });
  };

  noteNumber(root, () => '');
  forEachContainer(text, root.start, (children, path, container) => {
    const seen = new Map<string, (typeof children)[number]>();
    for (const child of children) {
      const { key, keyStart, start } = child;
      noteNumber(child, () => toPointer([...path, key]));
      if (typeof key === 'number') continue;
      const earlier = seen.get(key);
      seen.set(key, child);
      if (!earlier) continue;
      shadowed.push(earlier);
      const span = { start: keyStart, end: start };
      repeatedKeys.push({ pointer: toPointer([...path, key]), key, firstStart: earlier.keyStart, span });
    }
    const keys = [...seen.keys()];
    if (keys.length > 1 && keys.some(startsWithDigit))
      keyOrders.push({ pointer: toPointer(path), keys, span: container });
  });

  // The earlier value of a repeated key is not in the parsed document, so losses inside it are ignored.
  const isShadowed = new Uint8Array(
    numbers.length + keyOrders.length > 0 && shadowed.length > 0 ? root.end - root.start : 0,
  );
  for (const { start, end } of shadowed) isShadowed.fill(1, start - root.start, end - root.start);
  const isInDocument = ({ span }: { span: Span }): boolean => !isShadowed[span.start - root.start];
  const byOffset = (a: { span: Span }, b: { span: Span }): number => a.span.start - b.span.start;
  return {
    repeatedKeys: repeatedKeys.toSorted(byOffset),
    inexactNumbers: numbers.filter(isInDocument).toSorted(byOffset),
    keyOrders: keyOrders.filter(isInDocument),
  };
}
