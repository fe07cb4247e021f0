import { toPointer } from '../lib/pointer.ts';
import type { Span } from '../lib/span.ts';
import type { Scan } from './scan.ts';
import { eachContainer } from './walk.ts';

/** What `JSON.parse` drops or changes without saying so. */
export interface ParseLosses {
  repeatedKeys: { pointer: string; key: string; firstStart: number; span: Span }[];
  inexactNumbers: { pointer: string; digits: string; span: Span }[];
}

export const NO_LOSSES: ParseLosses = { repeatedKeys: [], inexactNumbers: [] };

function countMembers(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countMembers(item);
  else for (const key in value) count += 1 + countMembers(value[key as keyof object]);
  return count;
}

/** The cheap test that spares nearly every document the full walk of `findParseLosses`. */
export function mayHaveLosses(scanned: Scan, value: unknown): boolean {
  return scanned.hasLongNumber || scanned.members !== countMembers(value);
}

/** One spelling for each decimal magnitude: significant digits and a power of ten. */
function canonicalDecimal(literal: string): string {
  const [, whole = '', fraction = '', exponent = '0'] =
    /^-?(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(literal) ?? [];
  const digits = (whole + fraction).replace(/^0+/, '');
  let length = digits.length;
  while (digits[length - 1] === '0') length--;
  return length === 0
    ? '0'
    : `${digits.slice(0, length)}e${Number(exponent) - fraction.length + digits.length}`;
}

function isInexact(literal: string): boolean {
  return canonicalDecimal(literal) !== canonicalDecimal(String(Number(literal)));
}

export function findParseLosses(text: string, root: Span): ParseLosses {
  const repeatedKeys: ParseLosses['repeatedKeys'] = [];
  const numbers: ParseLosses['inexactNumbers'] = [];
  const shadowed: Span[] = [];
  const noteNumber = ({ start, end }: Span, pointer: () => string): void => {
    if (!/[-\d]/.test(text.charAt(start))) return;
    const digits = text.slice(start, end);
    if (isInexact(digits)) numbers.push({ pointer: pointer(), digits, span: { start, end } });
  };

  noteNumber(root, () => '');
  eachContainer(text, root.start, (children, path) => {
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
  });

  // A number under a repeated key's earlier value is not in the document, so its digits must not be shown.
  const isShadowed = new Uint8Array(numbers.length > 0 && shadowed.length > 0 ? root.end - root.start : 0);
  for (const { start, end } of shadowed) isShadowed.fill(1, start - root.start, end - root.start);
  const inexactNumbers = numbers.filter(({ span }) => !isShadowed[span.start - root.start]);
  const byPlace = (a: { span: Span }, b: { span: Span }): number => a.span.start - b.span.start;
  return { repeatedKeys: repeatedKeys.toSorted(byPlace), inexactNumbers: inexactNumbers.toSorted(byPlace) };
}
