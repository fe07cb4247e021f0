import { compareDecimals } from '../lib/decimal.ts';
import { LIMITS } from '../lib/limits.ts';
import { toPointer } from '../lib/pointer.ts';
import type { Span } from '../lib/span.ts';
import { type Scan, skipSpace } from './scan.ts';
import { eachContainer } from './walk.ts';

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
 * Counts the object members at every depth. Gives NaN if a key starts with a digit, since the key order may then
 * have changed, or if the value is nested too deeply.
 * @param listedNumber what a number in a list counts as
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
 * Whether a text's colons alone show that parsing it lost nothing, which takes a sixth of a scan's time.
 * Colons inside strings can only raise the count, and then the answer is no.
 */
export function isPlainlyLossless(text: string, value: unknown): boolean {
  let members = 0;
  for (let at = text.indexOf(':'); at !== -1; at = text.indexOf(':', at + 1)) {
    if (text.charCodeAt(at - 1) > 0x22) continue;
    members++;
    const start = skipSpace(text, at + 1);
    LONG_NUMBER.lastIndex = start;
    if (text.charCodeAt(start) > 0x22 && LONG_NUMBER.test(text)) return false;
  }
  // No colon stands before a number in a list, or before one that is the whole text.
  return typeof value !== 'number' && members === countMembers(value, NaN);
}

/** The cheap test that spares nearly every document the full walk of `findParseLosses`. */
export function mayHaveLosses(scanned: Scan, value: unknown): boolean {
  return scanned.hasLongNumber || scanned.members !== countMembers(value);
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
  eachContainer(text, root.start, (children, path, container) => {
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

  // What stands under a repeated key's earlier value is not in the document, so it must not change what is shown.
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
