import { listAncestors } from '../lib/pointer.ts';
import { formatCount, plural } from '../lib/words.ts';

// The rule for every format: a report that states a failure is never a success.

/**
 * A total or a flag by which a report says that something failed. Unless failed rows account for it, it becomes a
 * failure of its own: of the file or suite that is given, or else of the whole run.
 */
export interface StatedFailure {
  pointer: string;
  /** The total, or whether the flag says that something failed. Zero, false and undefined state no failure. */
  count: number | boolean | undefined;
  /** True for a total that needs as many failed rows as it counts. Otherwise one failed row accounts for it. */
  countsRows?: boolean;
  /** The pointer of the part that it is about, such as a suite. Only rows in that part account for it. */
  within?: string;
  /** The failure's message. The default says how many failures the report counts and lists, so a flag needs its own. */
  message?: string;
  /** A sentence on the likely cause, which follows the default message. */
  hint?: string;
  file?: string;
  suite?: string;
  project?: string;
}

const describeShortfall = (stated: number, listed: number): string =>
  `The report counts ${plural(stated, 'failure')}, but lists ${listed > 0 ? formatCount(listed) : 'none'}.`;

/** The stated failures that neither a failed row nor an earlier stated failure accounts for, each with its message. */
export function findUnlistedFailures(
  statedFailures: readonly StatedFailure[],
  failedRows: readonly { pointer: string }[],
): (StatedFailure & { message: string })[] {
  const stated = statedFailures.filter(({ count }) => Number(count) > 0);
  const rowsWithin = new Map(stated.map(({ within = '' }) => [within, 0]));
  const countRow = ({ pointer }: { pointer: string }): void => {
    for (const part of [pointer, ...listAncestors(pointer)]) {
      const rows = rowsWithin.get(part);
      if (rows !== undefined) rowsWithin.set(part, rows + 1);
    }
  };
  if (stated.length > 0) failedRows.forEach(countRow);
  return stated.flatMap((failure) => {
    const { count, countsRows, within = '', message, hint = '' } = failure;
    const listed = rowsWithin.get(within) ?? 0;
    if (listed >= (countsRows ? Number(count) : 1)) return [];
    countRow(failure);
    return { ...failure, message: message || `${describeShortfall(Number(count), listed)} ${hint}`.trim() };
  });
}
