import { sharedPrefixLength } from '../lib/words.ts';
import { withoutRepeatSuffix } from './repeated-keys.ts';

/** Shorter keys are one typo away from too many other words. */
const SHORTEST_WITH_A_TYPO = 7;

/** A key without its case, its punctuation and a plural ending. */
function simplify(key: string): string {
  return withoutRepeatSuffix(key)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]|s(?=[^\p{L}\p{N}]*$)/gu, '');
}

/** Whether one letter added, dropped or changed, or two swapped, makes one word the other. */
function differByOneTypo(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  const at = sharedPrefixLength(a, b);
  const areEqualAfter = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && areEqualAfter(2, 2);
  return isSwap || areEqualAfter(1, 1) || areEqualAfter(1, 0) || areEqualAfter(0, 1);
}

/**
 * Makes the test for whether a key as written means a known one. `Account`, `signed_responses` and `bikes`
 * hold the same data as the keys that they should have been.
 */
export function keyComparer(): (written: string, key: string) => boolean {
  const simplified = new Map<string, string>();
  const simple = (key: string): string => {
    let known = simplified.get(key);
    if (known === undefined) simplified.set(key, (known = simplify(key)));
    return known;
  };
  return (written, key) => {
    if (written === key) return true;
    const a = simple(written);
    const b = simple(key);
    return a === b || (b.length >= SHORTEST_WITH_A_TYPO && differByOneTypo(a, b));
  };
}
