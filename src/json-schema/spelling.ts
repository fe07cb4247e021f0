import { sharedPrefixLength } from '../lib/words.ts';

const simplify = (word: string): string => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** How many letters two words share at their ends, and how many differ between. Case and punctuation do not count. */
function compare(written: string, word: string): { shared: number; differing: number; isSwap: boolean } {
  const [a, b] = [simplify(written), simplify(word)];
  const head = sharedPrefixLength(a, b);
  let shared = head;
  while (shared < Math.min(a.length, b.length) && a.at(head - shared - 1) === b.at(head - shared - 1))
    shared++;
  const isSwap = a.length === b.length && a[head] === b[head + 1] && a[head + 1] === b[head];
  return { shared, differing: Math.max(a.length, b.length) - shared, isSwap };
}

/** Whether an unknown key stands for a missing one. That both are wrong is a sign already, so little must agree. */
export function isMisspelling(written: string, key: string): boolean {
  const { shared, differing } = compare(written, key);
  return shared >= 2 && differing <= 2;
}

/** By the number of letters that differ, how many must agree. Short words are too easily alike. */
const LEAST_SHARED = [1, 3, 6];

/** The known word that differs least from a written one, if it is near enough to have been meant. */
export function nearestSpelling(written: string, known: Iterable<string>): string | undefined {
  let nearest: { word: string; differing: number } | undefined;
  for (const word of known) {
    if (written.length > 2 * word.length + 2) continue;
    const { shared, differing, isSwap } = compare(written, word);
    const isNear = shared >= (differing === 2 && isSwap ? 2 : (LEAST_SHARED[differing] ?? Infinity));
    if (isNear && differing < (nearest?.differing ?? Infinity)) nearest = { word, differing };
  }
  return nearest?.word;
}
