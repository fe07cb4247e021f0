import { LIMITS } from '../lib/limits.ts';
import { getOrCreate } from '../lib/memo.ts';
import type { Violation, SkippedRow } from '../model/rule.ts';

/**
 * Thrown when a rule reads a value that the schema rejected. It does not extend `Error`, because a long list may throw
 * many, and a stack trace is most of an error's cost.
 */
export class BrokenValue {
  constructor(readonly pointer: string) {}
}

type RowResult = Violation | Iterable<Violation | SkippedRow> | false | undefined;

/**
 * Checks each row of a list, and skips a row whose check reads a value that the schema rejected.
 * A null or absent list counts as empty.
 */
export function* each<Row>(
  rows: readonly Row[] | null | undefined,
  check: (row: Row, index: number) => RowResult,
  onSkip?: (broken: BrokenValue, index: number) => void,
): Generator<Violation | SkippedRow, void> {
  let skippedRows = 0;
  for (let index = 0; rows && index < rows.length; index++) {
    try {
      const result = check(rows[index] as Row, index);
      if (result && 'at' in result) yield result;
      else if (result) yield* result;
    } catch (error) {
      if (!(error instanceof BrokenValue) || ++skippedRows > LIMITS.brokenRowsPerList) throw error;
      onSkip?.(error, index);
      yield { brokenAt: error.pointer };
    }
  }
}

/** Checks each row that has the same key as an earlier row. `first` is the index of that earlier row. */
export function eachDuplicate<Row>(
  rows: readonly Row[] | null | undefined,
  getKey: (row: Row) => string,
  check: (row: Row, index: number, first: number) => Violation,
): Generator<Violation | SkippedRow, void> {
  const firsts = new Map<string, number>();
  return each(rows, (row, index) => {
    const first = getOrCreate(firsts, getKey(row), () => index);
    return first !== index && check(row, index, first);
  });
}

/**
 * Returns a function that finds the first row with a key. If the schema rejected some row's key, a key that is not
 * found might be that row's, so the function then throws the `BrokenValue`.
 */
export function indexRows<Row>(
  rows: readonly Row[] | null | undefined,
  getKey: (row: Row) => string,
): (key: string) => { row: Row; index: number } | undefined {
  const indexes = new Map<string, number>();
  let brokenKey: BrokenValue | undefined;
  const add = (row: Row, index: number): undefined => void getOrCreate(indexes, getKey(row), () => index);
  Array.from(each(rows, add, (broken) => (brokenKey = broken)));
  return (key) => {
    const index = indexes.get(key);
    if (index !== undefined) return { row: rows?.[index] as Row, index };
    if (brokenKey) throw brokenKey;
    return undefined;
  };
}

/** The result of `compute`, or nothing if it reads a value that the schema rejected. */
export function unlessBroken<Result>(compute: () => Result): Result | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof BrokenValue) return undefined;
    throw error;
  }
}
