import { asObject, isList, getMember } from '../lib/json.ts';
import { ANY_DEPTH, isWildcard } from '../lib/path-pattern.ts';
import { toPointer } from '../lib/pointer.ts';
import { countTypos } from '../lib/spelling.ts';
import { formatList, quote } from '../lib/words.ts';
import { findsAny, followPath, meetsWithheld } from './paths.ts';

// Finds what a schema's author probably meant by a word, a key or a path that a document does not have.

const SHORTEST_STEM = 3;
const MOST_KEYS_TRIED = 100;

/** Drops case, and punctuation between letters. A sign stays, since -1 is not 1 and C- is not C. */
const simplify = (word: string): string =>
  word
    .trim()
    .toLowerCase()
    .replace(/(?<=\p{L})[\s_.-]+(?=\p{L})/gu, '');

function stem(word: string): string {
  const stemmed = word.replace(/(ures?|ing|ed|es|e|s)$/, '');
  return stemmed.length < SHORTEST_STEM ? word : stemmed;
}

const sortLetters = (word: string): string => word.split('').toSorted().join('');

/** True if two words differ only in case, punctuation, their endings or one typo. */
export function isNearSpelling(written: string, word: string): boolean {
  const [a, b] = [simplify(written), simplify(word)];
  if (stem(a) === stem(b)) return true;
  if (countTypos(a, b, 1) > 1 || ![a, b].every((text) => /^\p{L}{4,}$/u.test(text))) return false;
  // Another start or a changed letter mostly makes another word: `xfail` and `fair` are not `fail`.
  return a[0] === b[0] && (a.length !== b.length || sortLetters(a) === sortLetters(b));
}

/** The distinct keys of the objects among some values. */
export const listKeys = (values: readonly unknown[]): string[] => [
  ...new Set(values.flatMap((value) => Object.keys(asObject(value)))),
];

/** Replaces keys of a path with near spellings until it finds something. Returns undefined if it never does. */
export function respellPath(root: unknown, steps: readonly string[]): readonly string[] | undefined {
  const { depth, values } = followPath(root, steps);
  const step = steps[depth];
  if (step === undefined) return steps;
  if (isWildcard(step) || meetsWithheld(root, steps)) return undefined;
  for (const key of listKeys(values)) {
    const respelt = isNearSpelling(key, step) && respellPath(root, steps.with(depth, key));
    if (respelt) return respelt;
  }
  return undefined;
}

const contains = (word: string, part: string): boolean =>
  part.length >= SHORTEST_STEM && simplify(word).includes(simplify(part));

/**
 * Advice on a path that finds nothing: the nearest path that exists, or else the keys at the point where it stops.
 * @param looksRight recognises the wanted value under a key of any name
 * @param format writes a path as the schema would have it
 */
export function suggestPath(
  root: unknown,
  steps: readonly string[],
  looksRight: (value: unknown) => boolean,
  format: (path: readonly string[]) => string = toPointer,
): string {
  const { depth, values } = followPath(root, steps);
  const [reached, [step, ...rest]] = [steps.slice(0, depth), steps.slice(depth)];
  if (step === undefined) return '';
  const isAtAnyDepth = reached.at(-1) === ANY_DEPTH;
  const allKeys = listKeys(values);
  const keys = allKeys.slice(0, MOST_KEYS_TRIED);
  const isLikely = (key: string): boolean =>
    contains(key, step) || contains(step, key) || values.some((value) => looksRight(getMember(value, key)));
  // The step has another name, or a level is missing before it, or it is a level too many.
  const ending = [
    ...keys.filter(isLikely).map((key) => [key, ...rest]),
    ...[...keys, ...(rest.includes('*') ? ['*'] : [])].map((key) => [key, step, ...rest]),
    ...(values.some(isList) && rest.length > 0 && !isAtAnyDepth ? [rest] : []),
  ].find((path) => values.some((value) => findsAny(value, path)));
  const nearest = respellPath(root, steps) ?? (ending && [...reached, ...ending]);
  if (nearest) return `Did you mean ${quote(format(nearest))}?`;
  const place = depth === 0 || isAtAnyDepth ? 'The document' : quote(toPointer(reached));
  return `${place} has ${keys.length > 0 ? `only ${formatList(keys.map(quote), 'and', allKeys.length)}` : 'no keys'}.`;
}
