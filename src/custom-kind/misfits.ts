import { asObject, isList, isObject, plainText } from '../lib/json.ts';
import { toPath, toPointer, valueAt } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import { isWithheld } from '../privacy/withhold.ts';
import type { SubjectsSpec } from './extension.ts';
import { isNearSpelling } from './near-words.ts';
import { eachMatch, meetsWithheld, partReader, pathOfPart } from './paths.ts';
import { perDocument } from './per-document.ts';
import { outcomeReader, statusesOf } from './statuses.ts';
import { hasRepeatedNames, subjectsOf } from './subjects.ts';

// Where a schema's `subjects` do not fit a document, so that a failure in it could go unseen.

interface LackedKey {
  role: 'status' | 'name';
  key: string;
}

interface StrayStatus {
  /** The pointer of the first such status, and how many rows have it. */
  at: string;
  count: number;
  /** The word of `failure` that it is near to. */
  meant: string;
}

export interface Misfits {
  /** Whether the path finds neither rows nor an empty list. */
  lacksList?: boolean;
  /** The pointer of the first row. */
  firstRow?: string;
  /** Whether that row is a list, in which no key can be found. */
  takesListForRow?: boolean;
  lackedKeys: LackedKey[];
  strayStatuses: StrayStatus[];
}

/** The longest start of a path that finds anything, as its number of steps, and what it finds. */
export function furthestReach(root: unknown, steps: readonly string[]): { depth: number; values: unknown[] } {
  const values: unknown[] = [];
  eachMatch(root, steps, (value) => values.push(value));
  return values.length > 0 || steps.length === 0
    ? { depth: steps.length, values }
    : furthestReach(root, steps.slice(0, -1));
}

function lacksList(root: unknown, steps: readonly string[]): boolean {
  const { depth, values } = furthestReach(root, steps);
  const endsInEmptyList = steps[depth] === '*' && values.some((value) => isList(value) || isObject(value));
  return !endsInEmptyList && !meetsWithheld(root, steps);
}

/** The keys of the rows that are near spellings of one that they lack. */
function nearKeys(rows: readonly unknown[], key: string): string[] {
  const keys = new Set(rows.flatMap((row) => Object.keys(asObject(row))));
  return [...keys].filter((written) => isNearSpelling(written, key));
}

function lackedKeys(root: unknown, spec: SubjectsSpec): LackedKey[] {
  const { at, status, name = [] } = spec;
  const rows = furthestReach(root, toPath(at)).values;
  if (rows.every((row) => isList(row) && row.length === 0)) return [];
  const isLacked = (key: string): boolean => {
    const [read, steps] = [partReader(key), pathOfPart(key)];
    return !rows.some((row) => read(row) !== undefined || meetsWithheld(row, steps));
  };
  const isMisspelt = (key: string): boolean => nearKeys(rows, key).length > 0;
  const as = (role: LackedKey['role'], keys: readonly string[]): LackedKey[] =>
    keys.map((key) => ({ role, key }));
  const [statuses, names] = [(status === undefined ? [] : [status]).filter(isLacked), name.filter(isLacked)];
  // A line of JSON Lines may be a heading or a summary. Only a misspelt key shows that it is meant as a subject.
  if (at === '') {
    const isListed = (key: string): boolean => outcomeReader(spec)(partReader(key)(root)) !== 'other';
    return statuses.length > 0
      ? as(
          'status',
          statuses.filter((key) => nearKeys(rows, key).some(isListed)),
        )
      : as('name', names.filter(isMisspelt));
  }
  // A part of a name may be optional, as long as the other parts tell the rows apart.
  const isNeeded = (key: string): boolean =>
    names.length === name.length || isMisspelt(key) || hasRepeatedNames(subjectsOf(root, spec));
  return [...as('status', statuses), ...as('name', names.filter(isNeeded))];
}

function strayStatuses(root: unknown, spec: SubjectsSpec): StrayStatus[] {
  const failures = (spec.failure ?? []).map(plainText);
  return statusesOf(root, spec).distinct.flatMap(({ outcome, status, count, firstRow }) => {
    if (outcome !== 'other' || status === undefined) return [];
    const meant = failures.find((word) => isNearSpelling(status, word));
    if (meant === undefined) return [];
    const at = toPointer([...firstRow, ...pathOfPart(spec.status ?? '')]);
    return isWithheld(valueAt(root, at)) ? [] : [{ at, count, meant }];
  });
}

export const misfitsOf = perDocument((root, spec: SubjectsSpec): Misfits => {
  const { at, status, name = [] } = spec;
  const [first] = statusesOf(root, spec).distinct;
  if (!first) return { lacksList: lacksList(root, toPath(at)), lackedKeys: [], strayStatuses: [] };
  const firstRow = toPointer(first.firstRow);
  const row = valueAt(root, firstRow);
  const hasEveryKey = [status, ...name].every(
    (key) => key === undefined || partReader(key)(row) !== undefined,
  );
  return {
    firstRow,
    takesListForRow: isList(row) && status !== undefined && !status.startsWith('/'),
    lackedKeys: hasEveryKey ? [] : lackedKeys(root, spec),
    strayStatuses: strayStatuses(root, spec),
  };
});

/** It quotes only the schema, so it is safe whatever is private in the document. */
export function whyUnjudged(root: unknown, spec: SubjectsSpec): string | undefined {
  const misfits = misfitsOf(root, spec);
  const [lacked] = misfits.lackedKeys;
  if (misfits.lacksList)
    return `The schema’s subjects are at ${quote(spec.at)}, where the document has none.`;
  if (lacked)
    return `No row has the key ${quote(lacked.key)}, from which the schema takes a subject’s ${lacked.role}.`;
  return misfits.strayStatuses.length > 0
    ? 'A status is in neither of the schema’s lists, but is spelt nearly like a failure.'
    : undefined;
}
