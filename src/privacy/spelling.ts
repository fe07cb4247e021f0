import { getOrCreate } from '../lib/memo.ts';
import { countTypos } from '../lib/spelling.ts';
import { withoutRepeatSuffix } from './repeated-keys.ts';

/** Shorter keys are one typo away from too many other words. */
const SHORTEST_WITH_A_TYPO = 7;

/** Rows repeat their keys. An object that maps ids to values does not, and its keys are not worth keeping. */
const MAX_CACHED_KEYS = 10_000;

/** Remembers what a function gives for each key of a document. */
export function cacheByKey<Result>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    let result = results.get(key);
    if (result !== undefined) return result;
    result = compute(key);
    if (results.size < MAX_CACHED_KEYS) results.set(key, result);
    return result;
  };
}

/** A key without its case, its punctuation and a plural ending. */
function simplify(key: string): string {
  return withoutRepeatSuffix(key)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]|s(?=[^\p{L}\p{N}]*$)/gu, '');
}

/**
 * Returns a test for whether a document's key is a spelling of a private key. `Account`, `signed_responses` and
 * `bikes` hold the same data as the keys that they should have been.
 */
export function keyComparer(): (written: string, key: string) => boolean {
  const simplified = new Map<string, string>();
  const simplifyOnce = (key: string): string => getOrCreate(simplified, key, () => simplify(key));
  return (written, key) => {
    if (written === key) return true;
    const a = simplifyOnce(written);
    const b = simplifyOnce(key);
    // One typo cannot change both ends of a word, which rules out most keys cheaply.
    const sharesAnEnd = a[0] === b[0] || a.at(-1) === b.at(-1);
    return a === b || (b.length >= SHORTEST_WITH_A_TYPO && sharesAnEnd && countTypos(a, b, 1) === 1);
  };
}
