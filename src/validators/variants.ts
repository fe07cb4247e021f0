import type { SchemaCheck } from '../json-schema/check.ts';
import { countWhere } from '../lib/lists.ts';
import { readablePath } from '../lib/pointer.ts';
import { formatCount } from '../lib/words.ts';
import type { Checker, Finding, Validated } from '../model/rule.ts';
import { unknownMembers } from './unknown-members.ts';

// What the kinds share whose variants are the formats of other people's tools.

/** A total that a report states, beside what its rows give. An absent one is not judged. */
export interface Total {
  at: string;
  stated: number | null | undefined;
  counted: number;
  /** What a message calls it, if not its path. */
  words?: string;
}

export const total = <Row>(
  at: string,
  stated: Total['stated'],
  rows: readonly Row[] | null | undefined,
  counts: (row: Row) => unknown = () => true,
): Total => ({ at, stated, counted: countWhere(rows, counts) });

export function wrongTotals(totals: readonly Total[]): Finding[] {
  return totals.flatMap(({ at, stated, counted, words }) =>
    typeof stated === 'number' && stated !== counted
      ? {
          at,
          message: `${words ?? readablePath(at)} is ${formatCount(stated)}, but the rows give ${formatCount(counted)}.`,
        }
      : [],
  );
}

export const checkLeniently = <Report>(
  checker: Checker,
  schema: SchemaCheck,
  value: unknown,
): Validated<Report> =>
  checker.schema<Report>(schema, value, { undescribed: () => unknownMembers(schema.schema, value) });
