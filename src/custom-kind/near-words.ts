import { sharedPrefixLength } from '../lib/words.ts';

const SHORTEST_STEM = 3;
const SHORTEST_WITH_A_SLIP = 4;

/** A sign stays, since -1 is not 1 and C- is not C. */
const simplify = (word: string): string =>
  word
    .trim()
    .toLowerCase()
    .replace(/(?<=\p{L})[\s_.-]+(?=\p{L})/gu, '');

function stemOf(word: string): string {
  const stem = word.replace(/(ures?|ing|ed|es|e|s)$/, '');
  return stem.length < SHORTEST_STEM ? word : stem;
}

/**
 * Whether two letters are swapped, or one is added or dropped. Another letter or another start mostly makes
 * another word, as in `fair` and `xfail`.
 */
function differByASlip(a: string, b: string): boolean {
  const at = sharedPrefixLength(a, b);
  if (at === 0 || Math.min(a.length, b.length) < SHORTEST_WITH_A_SLIP || /\P{L}/u.test(a + b)) return false;
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  return isSwap || a.slice(at + 1) === b.slice(at) || a.slice(at) === b.slice(at + 1);
}

/** Whether two words differ only in case, punctuation, an ending or a slip of the hand. */
export function isNearSpelling(written: string, word: string): boolean {
  const [a, b] = [simplify(written), simplify(word)];
  return stemOf(a) === stemOf(b) || differByASlip(a, b);
}

/** The word that was likeliest meant: a near spelling, else one that contains the other, as `testName` does `name`. */
export function nearestWord(word: string, known: readonly string[]): string | undefined {
  const contains = (a: string, b: string): boolean =>
    b.length >= SHORTEST_STEM && simplify(a).includes(simplify(b));
  return (
    known.find((other) => isNearSpelling(other, word)) ??
    known.find((other) => contains(other, word) || contains(word, other))
  );
}
