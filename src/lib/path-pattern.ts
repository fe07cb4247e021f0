import type { Path } from './pointer.ts';

// A pattern is a path in which `*` stands for any one key, and `**` for any number of them, none included.

export const ANY_DEPTH = '**';

export const isWildcard = (step: string | undefined): boolean => step === '*' || step === ANY_DEPTH;

/** Returns the keys that each wildcard matched, if the path matches. An earlier `**` takes all that it can. */
export function matchWildcards(path: Path, steps: readonly string[], at = 0, index = 0): Path[] | undefined {
  const step = steps[index];
  if (step === undefined) return at === path.length ? [] : undefined;
  if (!isWildcard(step))
    return String(path[at]) === step ? matchWildcards(path, steps, at + 1, index + 1) : undefined;
  const [least, most] = step === ANY_DEPTH ? [at, path.length] : [at + 1, Math.min(at + 1, path.length)];
  for (let end = most; end >= least; end--) {
    const rest = matchWildcards(path, steps, end, index + 1);
    if (rest) return [path.slice(at, end), ...rest];
  }
  return undefined;
}

export const matchesPattern = (path: Path, steps: readonly string[]): boolean =>
  matchWildcards(path, steps) !== undefined;
