import { plainText } from '../lib/json.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import type { Subject } from '../model/outcome.ts';
import { readable } from '../renderers/shape/columns.ts';
import { among, type SubjectsSpec } from './extension.ts';
import { eachMatch, partReader } from './paths.ts';
import { perDocument } from './per-document.ts';

export const textOf = (part: unknown): string =>
  part === undefined || part === null ? '' : plainText(readable(part));

/** Makes the look-up of what a status means. */
export function outcomeReader({
  success = [],
  failure = [],
}: SubjectsSpec): (status: unknown) => Subject['outcome'] {
  const [isSuccess, isFailure] = [among(success), among(failure)];
  return (status) => (isFailure(status) ? 'failure' : isSuccess(status) ? 'success' : 'other');
}

/** One value of the subjects' status, and the rows that have it. */
export interface Status extends Pick<Subject, 'outcome' | 'status'> {
  count: number;
  firstRow: Path;
}

export interface Statuses {
  /** In the order in which they first occur. Rows without a status have one too. */
  distinct: readonly Status[];
  byRow: readonly Status[];
}

/** Thousands of rows have a handful of statuses, so each is worded and judged once. */
export const statusesOf = perDocument((root, spec: SubjectsSpec): Statuses => {
  const statusIn = spec.status === undefined ? undefined : partReader(spec.status);
  const outcomeOf = outcomeReader(spec);
  const byValue = new Map<unknown, Status>();
  const byRow: Status[] = [];
  eachMatch(root, toPath(spec.at), (row, path) => {
    const value = statusIn?.(row);
    let known = byValue.get(value);
    if (!known) {
      known = {
        outcome: outcomeOf(value),
        status: textOf(value) || undefined,
        count: 0,
        firstRow: [...path],
      };
      byValue.set(value, known);
    }
    known.count++;
    byRow.push(known);
  });
  return { distinct: [...byValue.values()], byRow };
});
