import { asNumber, indentedText, isList, isObject, Placeholder } from '../lib/json.ts';
import type { Span } from '../lib/span.ts';
import { cutWithCount } from '../lib/words.ts';
import type { Column, Tone, Typed } from '../model/section.ts';
import { cellText, itemsOf } from './cell-text.ts';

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
  /** The parts of a long name or fraction that are drawn as “…” until its row has the focus. */
  elided?: Span[];
  /** Whether the table's search finds something in it. */
  isFound?: boolean;
  href?: string;
  /** A score's share of its scale. */
  fraction?: number;
}

const MOST_ITEMS = 200;

function webAddress(text: string): string | undefined {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text).href : undefined;
}

/** The digits of a long fraction that tell a reader little. They are cut, since 99.99999 must not read as 100. */
export function spareDigits(value: unknown, text: string): Span | undefined {
  if (asNumber(value) === undefined) return undefined;
  const [all, kept] = /^(-?(?:0\.0*[1-9]|[1-9]\d*\.)\d{3})\d{4,}/.exec(text) ?? [];
  return all && kept ? { start: kept.length, end: all.length } : undefined;
}

/** @param isOpen whether there is room for a list or an object to show as a tree */
export function display(
  value: unknown,
  { type, usualTone, tone = usualTone }: Typed,
  maxLength: number,
  isOpen = false,
): DisplayValue {
  const isNested = isObject(value) || (isList(value) && value.some((item) => isList(item) || isObject(item)));
  if (isOpen && isNested) return { text: cutWithCount(indentedText(value), maxLength), role: 'tree' };
  const full = cellText(value, type);
  const isCut = full.length > maxLength;
  const text = cutWithCount(full, maxLength);
  if (value instanceof Placeholder && value.role === 'masked') return { text, role: 'masked' };
  // In a plain table, a truth value such as that of "ok" is a status like any other.
  const isToned = type === 'status' && usualTone && tone?.(text) !== 'neutral';
  if ((typeof value === 'boolean' && !isToned) || (value === null && text !== ''))
    return { text, role: 'literal' };

  if (type === 'summary') return { text, role: type };
  const items = isCut ? undefined : itemsOf(value, type);
  const shown: DisplayValue = items && items.length <= MOST_ITEMS ? { text, items } : { text };
  const number = asNumber(value);
  if (type === 'status' && text !== '')
    shown.tones = (shown.items ?? [text]).map((word) => tone?.(word) ?? 'neutral');
  const spare = spareDigits(value, text);
  if (spare) shown.elided = [spare];
  if (type === 'link' && !isCut) shown.href = webAddress(text);
  if (type === 'score' && number !== undefined) shown.fraction = Math.min(1, Math.max(0, number / 100));
  return shown;
}

/** Where `text` differs from `other`: from the first differing character to the last. */
export function differingRange(text: string, other: string): DisplayValue['difference'] {
  if (text === other || text === '' || other === '') return undefined;
  const shared = Math.min(text.length, other.length);
  let head = 0;
  while (head < shared && text[head] === other[head]) head++;
  let tail = 0;
  while (tail < shared - head && text.at(-1 - tail) === other.at(-1 - tail)) tail++;
  // The range must not split a surrogate pair.
  if (!text.slice(0, head).isWellFormed()) head--;
  if (!text.slice(text.length - tail).isWellFormed()) tail--;
  return [head, text.length - tail];
}

const NAME_LENGTH = 80;
/** The start and end of a hash are enough to know it by. */
const HASH_LENGTH = 16;

/** How many characters of a cell a closed row shows. Prose is not shortened, since it wraps between words. */
export function shortLength(text: string, { type, placement }: Column): number {
  if (type === 'hash' && /^[\w+/=-]{32,}$/.test(text)) return HASH_LENGTH;
  return !placement && ['code', 'text', 'hash', 'version'].includes(type) ? NAME_LENGTH : Infinity;
}
