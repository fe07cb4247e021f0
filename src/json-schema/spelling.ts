import { countTypos } from '../lib/spelling.ts';

const simplify = (word: string): string => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/**
 * The known word with the fewest typos from a written word, if any is near enough. Case and punctuation do not count.
 * @param minLengths how long a word must be to allow 0, 1 and 2 typos, since short words are too easily alike
 */
export function findNearestSpelling(
  written: string,
  known: Iterable<string>,
  minLengths = [1, 4, 8],
): string | undefined {
  const a = simplify(written);
  let nearest: { word: string; typos: number } | undefined;
  for (const word of known) {
    const b = simplify(word);
    const typos = countTypos(a, b, minLengths.length - 1);
    const isNear = Math.max(a.length, b.length) >= (minLengths[typos] ?? Infinity);
    if (isNear && typos < (nearest?.typos ?? Infinity)) nearest = { word, typos };
  }
  return nearest?.word;
}

/** True if an unknown key is a misspelling of a missing key. The two errors point to each other, so shorter words count. */
export const isMisspelling = (written: string, key: string): boolean =>
  findNearestSpelling(written, [key], [2, 3, 5]) !== undefined;
