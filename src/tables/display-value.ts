import { asNumber, formatIndentedJson, isList, isObject, Placeholder } from '../lib/json.ts';
import type { Span } from '../lib/span.ts';
import { truncateWithCount, sharedPrefixLength } from '../lib/words.ts';
import type { Attempt } from '../model/failure.ts';
import { type Column, isTerminalText, type Tone, type Typed } from '../model/section.ts';
import { formatCell, listItems } from './cell-text.ts';
import { type DisplayFailure, toDisplayFailure } from './display-failure.ts';

/** A value, ready to draw. */
export interface DisplayValue {
  text: string;
  /** Styles anything but the document's own strings. A `literal` is true, false or null, and `vacant` is a label such as “empty”. */
  role?: 'masked' | 'literal' | 'vacant' | 'summary' | 'tree';
  items?: string[];
  /** One for each status word. */
  tones?: Tone[];
  /** The characters that differ from the value in the column's `diffAgainst`. */
  difference?: [start: number, end: number];
  /** The parts of a long name or number that are drawn as “…” until the row has the focus. */
  elided?: Span[];
  /** True if it contains a term of the table's search. */
  isFound?: boolean;
  href?: string;
  /** A score as a fraction of its scale, from 0 to 1. */
  fraction?: number;
  /** In an open row, a command's output with its colour codes. */
  coloured?: string;
  /** In an open row, the failure that stands in place of the text. */
  failure?: DisplayFailure;
}

const MAX_ITEMS = 200;

function parseWebUrl(text: string): string | undefined {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text).href : undefined;
}

/** Finds the trailing digits of a long decimal, to hide them. They are not rounded: 99.99999 must not read as 100. */
export function findExcessDigits(value: unknown, text: string): Span | undefined {
  if (asNumber(value) === undefined) return undefined;
  const [all, kept] = /^(-?(?:0\.0*[1-9]|[1-9]\d*\.)\d{3})\d{4,}/.exec(text) ?? [];
  return all && kept ? { start: kept.length, end: all.length } : undefined;
}

/** @param isOpen true if the row is expanded, so a list or an object has room to show as a tree */
export function toDisplayValue(
  value: unknown,
  { type, usualTone, tone = usualTone }: Typed,
  maxLength: number,
  isOpen = false,
): DisplayValue {
  if (type === 'failure')
    return isOpen && isList(value)
      ? { text: '', failure: toDisplayFailure(value as Attempt[], maxLength) }
      : { text: '' };
  const isNested = isObject(value) || (isList(value) && value.some((item) => isList(item) || isObject(item)));
  if (isOpen && isNested)
    return { text: truncateWithCount(formatIndentedJson(value), maxLength), role: 'tree' };
  const full = formatCell(value, type);
  const isCut = full.length > maxLength;
  const text = truncateWithCount(full, maxLength);
  if (value instanceof Placeholder && value.role === 'masked') return { text, role: 'masked' };
  // In a table found in plain JSON, a boolean under a key such as "ok" is coloured as a status.
  const isToned = type === 'status' && usualTone && tone?.(text) !== 'neutral';
  if ((typeof value === 'boolean' && !isToned) || (value === null && text !== ''))
    return { text, role: 'literal' };

  if (type === 'summary') return { text, role: type };
  const items = isCut ? undefined : listItems(value, type);
  const shown: DisplayValue = items && items.length <= MAX_ITEMS ? { text, items } : { text };
  const number = asNumber(value);
  if (type === 'status' && text !== '')
    shown.tones = (shown.items ?? [text]).map((word) => tone?.(word) ?? 'neutral');
  const spare = findExcessDigits(value, text);
  if (spare) shown.elided = [spare];
  if (isOpen && isTerminalText(type) && typeof value === 'string')
    shown.coloured = truncateWithCount(value, maxLength);
  if (type === 'link' && !isCut) shown.href = parseWebUrl(text);
  if (type === 'score' && number !== undefined) shown.fraction = Math.min(1, Math.max(0, number / 100));
  return shown;
}

/** Where `text` differs from `other`: from the first differing character to the last. */
export function findDifferingRange(text: string, other: string): DisplayValue['difference'] {
  if (text === other || text === '' || other === '') return undefined;
  const shared = Math.min(text.length, other.length);
  let head = sharedPrefixLength(text, other);
  let tail = 0;
  while (tail < shared - head && text.at(-1 - tail) === other.at(-1 - tail)) tail++;
  // The range must not split a surrogate pair.
  if (!text.slice(0, head).isWellFormed()) head--;
  if (!text.slice(text.length - tail).isWellFormed()) tail--;
  return [head, text.length - tail];
}

const NAME_LENGTH = 80;
/** The start and end of a hash are enough to recognise it. */
const HASH_LENGTH = 16;

/** How many characters of a cell a collapsed row shows. Prose is not shortened, since it wraps between words. */
export function getCollapsedLength(text: string, { type, placement }: Column): number {
  if (type === 'hash' && /^[\w+/=-]{32,}$/.test(text)) return HASH_LENGTH;
  return !placement && ['code', 'text', 'hash', 'version'].includes(type) ? NAME_LENGTH : Infinity;
}
