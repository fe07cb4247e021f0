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

/**
 * Like `each`, for a check that returns only its message.
 * @param at where a row's violation is, with `*` for the row's index
 */
export function checkRows<Row>(
  rows: readonly Row[] | null | undefined,
  at: string,
  check: (row: Row, index: number) => string | false,
): Generator<Violation | SkippedRow, void> {
  return each(rows, (row, index) => {
    const message = check(row, index);
    return message !== false && { at: at.replace('*', String(index)), message };
  });
}

/** Reports each row that has the same key as an earlier row. `describe` gets both rows' numbers, as in "1 and 3". */
export function checkUnique<Row>(
  rows: readonly Row[] | null | undefined,
  at: string,
  getKey: (row: Row) => string,
  describe: (row: Row, numbers: string) => string,
): Generator<Violation | SkippedRow, void> {
  const firsts = new Map<string, number>();
  return checkRows(rows, at, (row, index) => {
    const first = getOrCreate(firsts, getKey(row), () => index);
    return first !== index && describe(row, `${first + 1} and ${index + 1}`);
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
