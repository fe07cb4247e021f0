import { plainText } from '../lib/json.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import type { Subject } from '../model/report.ts';
import { readable } from '../renderers/shape/columns.ts';
import { evaluator, readableRoot, type Unknown } from './expressions.ts';
import { among, type SubjectsSpec } from './extension.ts';
import { eachMatch } from './paths.ts';
import { perDocument } from './per-document.ts';
import { keyReader } from './row-keys.ts';

export const textOf = (part: unknown): string =>
  part === undefined || part === null ? '' : plainText(readable(part));

/** Returns a function that gives a status's outcome, or undefined for a status that is in none of the schema's lists. */
export function outcomeReader({
  success = [],
  failure = [],
  other = [],
}: SubjectsSpec): (status: unknown) => Subject['outcome'] | undefined {
  const [isSuccess, isFailure, isOther] = [among(success), among(failure), among(other)];
  return (status) =>
    isFailure(status) ? 'failure' : isSuccess(status) ? 'success' : isOther(status) ? 'other' : undefined;
}

/** The rows that have one status. */
export interface Status extends Pick<Subject, 'outcome' | 'status'> {
  /** True if the schema has lists of statuses, and this status is in none of them. */
  isUnlisted?: boolean;
  /** Why `fails` could not judge these rows. */
  unknown?: Unknown;
  count: number;
  firstRow: Path;
}

export interface Statuses {
  /** The groups, in the order in which they first occur. Rows without a status form a group too. */
  distinct: readonly Status[];
  /** The group of each row. */
  byRow: readonly Status[];
}

type Meaning = Omit<Status, 'count' | 'firstRow'>;

function meaningOfStatus(value: unknown, spec: SubjectsSpec): Meaning {
  const { absent, success, failure } = spec;
  const [listed, status] = [outcomeReader(spec)(value), textOf(value) || undefined];
  if (listed) return { outcome: listed, status };
  // A finding fails, unless the schema names the statuses that do and it has another.
  if (absent && !(failure && status)) return { outcome: 'failure', status: status ?? 'found' };
  return { outcome: 'other', status, isUnlisted: status !== undefined && (success ?? failure) !== undefined };
}

function meaningOfResult(result: boolean | Unknown): Meaning {
  if (typeof result !== 'boolean') return { outcome: 'other', status: 'not judged', unknown: result };
  return result ? { outcome: 'failure', status: 'failed' } : { outcome: 'success', status: 'passed' };
}

/** Groups the subjects' rows by status. Thousands of rows have a handful of statuses, so each status is judged once. */
export const statusesOf = perDocument((given, spec: SubjectsSpec): Statuses => {
  const root = spec.fails === undefined ? given : readableRoot(given);
  const fails = spec.fails === undefined ? undefined : evaluator(spec.fails, root);
  const statusIn = spec.status === undefined ? undefined : keyReader(spec.status, root);
  const byValue = new Map<unknown, Status>();
  const byRow: Status[] = [];
  eachMatch(root, toPath(spec.at), (row, path) => {
    const result = fails?.(row);
    const value = typeof result === 'object' ? JSON.stringify(result) : (result ?? statusIn?.(row, path));
    let known = byValue.get(value);
    if (!known) {
      const meaning = result === undefined ? meaningOfStatus(value, spec) : meaningOfResult(result);
      byValue.set(value, (known = { ...meaning, count: 0, firstRow: [...path] }));
    }
    known.count++;
    byRow.push(known);
  });
  return { distinct: [...byValue.values()], byRow };
});
