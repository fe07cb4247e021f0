import { distance } from 'fastest-levenshtein';
import { sharedPrefixLength } from './words.ts';

/**
 * The edit distance between two words: how many letters must be added, dropped or changed. Words that differ only by
 * a swap of two neighbouring letters are one typo apart. Returns Infinity for more typos than `limit`.
 */
export function countTypos(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return Infinity;
  const edits = distance(a, b);
  const typos = edits === 2 && differBySwap(a, b) ? 1 : edits;
  return typos > limit ? Infinity : typos;
}

function differBySwap(a: string, b: string): boolean {
  const at = sharedPrefixLength(a, b);
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}
