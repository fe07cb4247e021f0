import { formatPointer } from '../lib/pointer.ts';
import { formatCount } from '../lib/words.ts';
import type { Violations } from '../model/rule.ts';

/**
 * The pointer of a total, the number that the report states there, and the number that its rows give.
 * A message names the total by its pointer, unless it has a label.
 */
export type Total = [at: string, stated: number | null | undefined, counted: number, label?: string];

/** Reports each total that differs from its rows. A total that the report leaves out is not judged. */
export function* compareTotals(totals: readonly Total[]): Violations {
  for (const [at, stated, counted, label] of totals)
    if (typeof stated === 'number' && stated !== counted)
      yield {
        at,
        message: `${label ?? formatPointer(at)} is ${formatCount(stated)}, but the rows give ${formatCount(counted)}.`,
      };
}
