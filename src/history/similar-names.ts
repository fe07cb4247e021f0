import { memoise } from '../lib/memo.ts';

// Writers put times, line numbers, browser versions and object addresses into names, which then change from run to run.

const NUMBER_OR_ID = /(0x[\da-f]+|(?<![a-z\d])(?=[a-f]*\d)[\da-f]{6,}(?![a-z\d])|\d+)/i;
const SEPARATOR = ' › ';

export interface SplitName {
  /** The name without its numbers and hex ids. Names are similar if they have the same shape. */
  shape: string;
  numbers: string[];
}

/** @param exactParts how many of the name's first parts must be equal whole, as a finding's file and rule must */
export function splitNumbers(name: string, exactParts: number): SplitName {
  const parts = name.split(SEPARATOR);
  const pieces = parts.slice(exactParts).join(SEPARATOR).split(NUMBER_OR_ID);
  return {
    shape: [...parts.slice(0, exactParts), ...pieces.filter((_, at) => at % 2 === 0)].join('\0'),
    numbers: pieces.filter((_, at) => at % 2 === 1),
  };
}

/** For each name that a report has several times, as `a` and `a (2)`, the name without its count. */
export const findRepeats = memoise((names: readonly string[]): ReadonlyMap<string, string> => {
  const counted = names
    .filter((name) => name.endsWith(')'))
    .flatMap((name) => {
      const [, base] = /^(.*) \(\d+\)$/s.exec(name) ?? [];
      return base === undefined ? [] : [[name, base] as const];
    });
  const all = new Set(counted.length > 0 ? names : []);
  const repeats = counted.filter(([, base]) => all.has(base) && all.has(`${base} (2)`));
  return new Map(repeats.flatMap(([name, base]) => [[name, base] as const, [base, base] as const]));
});
