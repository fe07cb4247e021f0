import { asNumber, Placeholder } from '../lib/json.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import { matchesAnyOf, type Invariant } from './extension.ts';
import { eachMatch, type Visit } from './paths.ts';
import { perDocument } from './per-document.ts';
import { keyReader } from './row-keys.ts';

/** A whole number with all its digits, which a double may have lost. */
function asBigInt(value: unknown): bigint | undefined {
  if (value instanceof Placeholder) return /^-?\d+$/.test(value.text) ? BigInt(value.text) : undefined;
  return typeof value === 'number' && Number.isInteger(value) ? BigInt(value) : undefined;
}

export interface Total {
  text: string;
  value: number;
  /** True if a stated number equals this total: exactly for whole numbers, and otherwise to nine digits. */
  isStatedBy(stated: unknown): boolean;
}

/** Adds up the numbers among some values, and ignores the other values. */
function sumTerms(terms: readonly unknown[]): Total {
  const numbers = terms.filter((term) => asNumber(term) !== undefined);
  const wholes = numbers.map(asBigInt);
  if (wholes.every((whole) => whole !== undefined)) {
    const total = wholes.reduce((a, b) => a + b, 0n);
    return { text: String(total), value: Number(total), isStatedBy: (stated) => asBigInt(stated) === total };
  }
  let [total, largest] = [0, 0];
  for (const number of numbers.map((term) => asNumber(term) ?? 0))
    [total, largest] = [total + number, Math.max(largest, Math.abs(number))];
  const value = Number(total.toPrecision(12));
  // Large terms that cancel each other leave a large rounding error, however small their sum is.
  const tolerance = Math.max(
    5e-9 * 10 ** Math.floor(Math.log10(Math.abs(total))),
    largest * numbers.length * Number.EPSILON,
  );
  return {
    text: String(value),
    value,
    isStatedBy: (stated) => Math.abs((asNumber(stated) ?? NaN) - total) <= tolerance,
  };
}

/** Makes the test of whether the object at a path meets an invariant's `where`. */
export function createWhereTest(
  root: unknown,
  { where = {} }: Invariant,
): (row: unknown, path: Path) => boolean {
  const tests = Object.entries(where).map(([key, allowed]) => ({
    read: keyReader(key, root),
    isAllowed: matchesAnyOf(allowed),
  }));
  return (row, path) => {
    for (const { read, isAllowed } of tests) if (!isAllowed(read(row, path))) return false;
    return true;
  };
}

/** Visits the values that a `counts` or `sums` invariant adds up for one stated number. */
export function eachTerm(root: unknown, invariant: Invariant, stars: readonly Path[], visit: Visit): void {
  const { counts, sums, where } = invariant;
  const isKept = createWhereTest(root, invariant);
  const visitKept: Visit = (value, path, parent) => {
    if (counts ? isKept(value, path) : isKept(parent, path.slice(0, -1))) visit(value, path, parent);
  };
  eachMatch(root, toPath(counts ?? sums ?? ''), where ? visitKept : visit, stars);
}

function addUpTerms(root: unknown, invariant: Invariant, stars: readonly Path[]): Total {
  let count = 0;
  const terms: unknown[] = [];
  eachTerm(root, invariant, stars, invariant.counts ? () => count++ : (value) => terms.push(value));
  return sumTerms(invariant.counts ? [count] : terms);
}

const computeDocumentTotal = perDocument((root, invariant: Invariant) => addUpTerms(root, invariant, []));

/** The number that a `counts` or `sums` invariant expects to be stated. */
export const computeTotal = (root: unknown, invariant: Invariant, stars: readonly Path[] = []): Total =>
  stars.length === 0 ? computeDocumentTotal(root, invariant) : addUpTerms(root, invariant, stars);
