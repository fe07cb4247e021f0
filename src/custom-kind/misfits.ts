import { asObject, isList, isObject, plainText } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import { toPath, toPointer, valueAt } from '../lib/pointer.ts';
import { quote } from '../lib/words.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { type DeeperRows, deeperRows } from './deeper-rows.ts';
import { comparisonsIn } from './expressions.ts';
import type { SubjectsSpec } from './extension.ts';
import { isNearSpelling } from './near-words.ts';
import { find, furthestReach, meetsWithheld } from './paths.ts';
import { perDocument } from './per-document.ts';
import { keyReader, pathOfKey, stepsOfKey } from './row-keys.ts';
import { outcomeReader, type Status, statusesOf } from './statuses.ts';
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
  /** The rows that `fails` cannot judge, if it judges none or these have values of the wrong type. */
  unjudged?: Status;
  deeper?: DeeperRows;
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
  const matches = find(root, at);
  const rows = matches.map(({ value }) => value);
  if (rows.every((row) => isList(row) && row.length === 0)) return [];
  const isLacked = (key: string): boolean => {
    const [read, steps] = [keyReader(key, root), stepsOfKey(key)];
    return !matches.some(({ value, path }) => read(value, path) !== undefined || meetsWithheld(value, steps));
  };
  const isMisspelt = (key: string): boolean => nearKeys(rows, key).length > 0;
  const as = (role: LackedKey['role'], keys: readonly string[]): LackedKey[] =>
    keys.map((key) => ({ role, key }));
  const [statuses, names] = [(status === undefined ? [] : [status]).filter(isLacked), name.filter(isLacked)];
  // A line of JSON Lines may be a heading or a summary. A status under another key shows that it is a subject.
  if (at === '') {
    const isListed = (key: string): boolean =>
      (outcomeReader(spec)(keyReader(key, root)(root, [])) ?? 'other') !== 'other';
    const isNamed = name.length > 0 && names.length === 0;
    const keysInPlaceOf = (key: string): string[] =>
      isNamed ? Object.keys(asObject(root)) : nearKeys(rows, key);
    return statuses.length > 0
      ? as(
          'status',
          statuses.filter((key) => keysInPlaceOf(key).some(isListed)),
        )
      : as('name', names.filter(isMisspelt));
  }
  // A part of a name may be optional, as long as the other parts tell the rows apart.
  const isNeeded = (key: string): boolean =>
    names.length === name.length || isMisspelt(key) || hasRepeatedNames(subjectsOf(root, spec));
  return [...as('status', statuses), ...as('name', names.filter(isNeeded))];
}

/** An expression such as `self.result == 'fail'` lists words too, and can have the same slip. */
function wordListsOf(spec: SubjectsSpec): SubjectsSpec[] {
  if (spec.fails === undefined) return [spec];
  const byKey = groupBy(comparisonsIn(spec.fails), ({ key }) => key);
  return [...byKey].map(([status, same]) => ({
    at: spec.at,
    status,
    failure: same.flatMap(({ isEqual, values }) => (isEqual ? values : [])),
    other: same.flatMap(({ values }) => values),
  }));
}

function strayStatuses(root: unknown, spec: SubjectsSpec): StrayStatus[] {
  return wordListsOf(spec).flatMap((listing) => {
    const failures = (listing.failure ?? []).map(plainText);
    return statusesOf(root, listing).distinct.flatMap(({ isUnlisted, status, count, firstRow }) => {
      if (!isUnlisted || status === undefined) return [];
      const meant = failures.find((word) => isNearSpelling(status, word));
      if (meant === undefined) return [];
      const at = toPointer(pathOfKey(listing.status ?? '', root, firstRow));
      return isWithheld(valueAt(root, at)) ? [] : [{ at, count, meant }];
    });
  });
}

function unjudgedRows(root: unknown, spec: SubjectsSpec): Status | undefined {
  const { distinct } = statusesOf(root, spec);
  // A line of JSON Lines may be a heading or a summary.
  const lacksKeys = distinct.every(
    ({ unknown }) =>
      unknown?.why === 'missing' && (spec.at !== '' || nearKeys([root], unknown.key ?? '').length > 0),
  );
  return lacksKeys ? distinct[0] : distinct.find(({ unknown }) => unknown?.why === 'fault');
}

export const misfitsOf = perDocument((root, spec: SubjectsSpec): Misfits => {
  const { at, status, name = [] } = spec;
  const [first] = statusesOf(root, spec).distinct;
  const deeper = deeperRows(root, spec);
  if (!first) return { lacksList: lacksList(root, toPath(at)), lackedKeys: [], strayStatuses: [], deeper };
  const firstRow = toPointer(first.firstRow);
  const row = valueAt(root, firstRow);
  const hasEveryKey = [status, ...name].every(
    (key) => key === undefined || keyReader(key, root)(row, first.firstRow) !== undefined,
  );
  return {
    firstRow,
    takesListForRow: isList(row) && status !== undefined && !/^[/.]/.test(status),
    lackedKeys: hasEveryKey ? [] : lackedKeys(root, spec),
    strayStatuses: strayStatuses(root, spec),
    unjudged: unjudgedRows(root, spec),
    deeper,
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
  if (misfits.unjudged) return 'The schema’s “fails” cannot judge the rows.';
  if (misfits.deeper?.hasFailed)
    return `A row that failed lies deeper than the schema’s ${quote(spec.at)} reaches.`;
  return misfits.strayStatuses.length > 0
    ? 'A status is in neither of the schema’s lists, but is spelt nearly like a failure.'
    : undefined;
}
