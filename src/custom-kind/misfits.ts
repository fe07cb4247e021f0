import { describeValue } from '../json-schema/messages.ts';
import { isList, isObject, toPlainText } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import { type Path, formatPointer, toPath, toPointer, valueAt } from '../lib/pointer.ts';
import { plural, quote } from '../lib/words.ts';
import { type Violations, skip, type Violation } from '../model/rule.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { quotingAt, defineRules } from '../validators/define-rules.ts';
import { findDeeperRows } from './deeper-rows.ts';
import { findComparisons, describeReads } from './expressions.ts';
import type { SubjectsSpec } from './extension.ts';
import { describeSkipped } from './invariants.ts';
import { isNearSpelling, listKeys, suggestPath } from './nearest.ts';
import { findMatches, findsAny, followPath, meetsWithheld } from './paths.ts';
import { perDocument } from './per-document.ts';
import { isParentKey, keyReader, findParentPaths, resolveKey, parseKey } from './row-keys.ts';
import { groupByStatus, outcomeReader } from './statuses.ts';
import { hasRepeatedNames, readSubjects } from './subjects.ts';

/** A way in which a schema's `subjects` do not fit a document. Even a key may be private, so advice goes in `quoting`. */
interface Misfit extends Pick<Violation, 'at' | 'quoting'> {
  rule: 'schema/subjects' | 'schema/subject-key' | 'schema/status-word';
  /** Why a failure could go unseen, if it could. It quotes only the schema, so it is safe to show anywhere. */
  doubt?: string;
}

/** True if a path that finds no rows does not end in an empty or a private list either. */
function lacksList(root: unknown, steps: readonly string[]): boolean {
  const { depth, values } = followPath(root, steps);
  const endsInEmptyList = steps[depth] === '*' && values.some((value) => isList(value) || isObject(value));
  return !endsInEmptyList && !meetsWithheld(root, steps);
}

/** The path of the subjects finds no list, or misses rows that lie deeper. */
function checkPath(root: unknown, spec: SubjectsSpec, hasRows: boolean): Misfit[] {
  const [rule, steps, at] = ['schema/subjects' as const, toPath(spec.at), quote(spec.at)];
  const deeper = findDeeperRows(root, spec);
  let doubt = deeper?.hasFailed
    ? `A row that failed lies deeper than the schema’s ${at} reaches.`
    : undefined;
  if (!hasRows && lacksList(root, steps))
    doubt = `The schema’s subjects are at ${at}, where the document has nothing.`;
  if (!deeper)
    return doubt
      ? [{ rule, at: '', doubt, quoting: (_, shown) => `${doubt} ${suggestPath(shown, steps, isList)}` }]
      : [];
  const message = `${plural(deeper.count, 'row like the subjects lies', 'rows like the subjects lie')} where ${at} does not reach${deeper.hasFailed ? ', and this one failed' : ''}. The path ${quote(deeper.path)} reaches every level.`;
  return [{ rule, at: deeper.firstRow, doubt, quoting: () => message }];
}

/** Adds to a message the key that was probably meant, written in the form of the key that no row has. */
function withKeyAdvice(message: string, root: unknown, spec: SubjectsSpec, key: string, row: Path): string {
  const owner = isParentKey(key) ? findParentPaths(key, root, row).at(-1)?.map(String) : toPath(spec.at);
  if (!owner || !findsAny(root, owner)) return message;
  const isStatus = (value: unknown): boolean =>
    key === spec.status && outcomeReader(spec)(value) !== undefined;
  const format = (path: readonly string[]): string => {
    const steps = path.slice(owner.length);
    if (isParentKey(key)) return /^(\.{2,3}\/)+/.exec(key)?.[0] + toPointer(steps).slice(1);
    return steps.length === 1 ? steps.join('') : toPointer(steps);
  };
  return `${message} ${suggestPath(root, [...owner, ...parseKey(key)], isStatus, format)}`;
}

const listNearKeys = (rows: readonly unknown[], key: string): string[] =>
  listKeys(rows).filter((written) => isNearSpelling(written, key));

/** The keys of `status` and `name` that no row has, unless the subjects can do without them. */
function listMissingKeys(root: unknown, spec: SubjectsSpec, keys: readonly string[]): string[] {
  const { at, status, name = [] } = spec;
  const matches = findMatches(root, at);
  const rows = matches.map(({ value }) => value);
  if (rows.every((row) => isList(row) && row.length === 0)) return [];
  const missing = keys.filter((key) => {
    const [read, steps] = [keyReader(key, root), parseKey(key)];
    return !matches.some(({ value, path }) => read(value, path) !== undefined || meetsWithheld(value, steps));
  });
  const missingNames = name.filter((key) => missing.includes(key));
  const isMisspelt = (key: string): boolean => listNearKeys(rows, key).length > 0;
  if (at !== '') {
    // A part of a name may be optional, as long as the other parts tell the rows apart.
    const needsName = missingNames.length === name.length || hasRepeatedNames(readSubjects(root, spec));
    return missing.filter((key) => key === status || needsName || isMisspelt(key));
  }
  // A line of JSON Lines may be a heading or a summary. A status under another key shows that it is a subject.
  if (status === undefined || !missing.includes(status)) return missing.filter(isMisspelt);
  const otherKeys =
    name.length > 0 && missingNames.length === 0 ? listKeys(rows) : listNearKeys(rows, status);
  const outcomes = otherKeys.map((key) => outcomeReader(spec)(keyReader(key, root)(root, [])));
  return outcomes.includes('success') || outcomes.includes('failure') ? [status] : [];
}

function* checkKeys(root: unknown, spec: SubjectsSpec, firstRow: Path): Generator<Misfit> {
  const at = toPointer(firstRow);
  const keys = [spec.status ?? [], spec.name ?? []].flat();
  // Usually the first row has every key, and the others need not be read.
  if (keys.every((key) => keyReader(key, root)(valueAt(root, at), firstRow) !== undefined)) return;
  for (const key of listMissingKeys(root, spec, keys)) {
    const doubt = `No row has the key ${quote(key)}, from which the schema takes a subject’s ${key === spec.status ? 'status' : 'name'}.`;
    const quoting = (_: unknown, shown: unknown): string => withKeyAdvice(doubt, shown, spec, key, firstRow);
    yield { rule: 'schema/subject-key', at, doubt, quoting };
  }
}

/** `fails` reads a key that no row has, or meets a value of the wrong type. */
function* checkFails(root: unknown, spec: SubjectsSpec): Generator<Misfit> {
  const { groups } = groupByStatus(root, spec);
  // A line of JSON Lines may be a heading or a summary, unless it has a near spelling of the key.
  const judgesNoRow = groups.every(
    ({ noResult }) =>
      noResult?.why === 'missing' && (spec.at !== '' || listNearKeys([root], noResult.key ?? '').length > 0),
  );
  const group = judgesNoRow ? groups[0] : groups.find(({ noResult }) => noResult?.why === 'fault');
  if (!group) return;
  const [{ noResult, count, firstRow }, { fails = '' }] = [group, spec];
  const quoting = (_: unknown, shown: unknown): string => {
    if (noResult?.why === 'fault')
      return `${fails} cannot be worked out for ${plural(count, 'row')} (${noResult.fault}): ${describeReads(fails, firstRow, shown)}.`;
    const key = noResult?.why === 'missing' && noResult.key;
    const message = `${fails} can judge no row, since it reads ${key ? `the missing key ${quote(key)}` : 'a missing key'}.`;
    return key ? withKeyAdvice(message, shown, spec, key, firstRow) : message;
  };
  const doubt = 'The schema’s “fails” cannot judge the rows.';
  yield { rule: 'schema/subject-key', at: toPointer(firstRow), doubt, quoting };
}

/** Rewrites comparisons such as `self.result == 'fail'` as lists of statuses, since they can have the same typos. */
const toStatusLists = (at: string, fails: string): SubjectsSpec[] =>
  Array.from(
    groupBy(findComparisons(fails), ({ key }) => key),
    ([status, comparisons]) => ({
      at,
      status,
      failure: comparisons.flatMap(({ isEqual, values }) => (isEqual ? values : [])),
      other: comparisons.flatMap(({ values }) => values),
    }),
  );

/** A status is in none of the schema's lists, but is a near spelling of a failure. */
function* checkStatuses(root: unknown, spec: SubjectsSpec): Generator<Misfit> {
  const advice = spec.fails ? 'Name it in “fails”.' : 'Add it to “failure”, “success” or “other”.';
  for (const lists of spec.fails === undefined ? [spec] : toStatusLists(spec.at, spec.fails))
    for (const { isUnlisted, status = '', count, firstRow } of groupByStatus(root, lists).groups) {
      const meant = isUnlisted
        ? lists.failure?.map(toPlainText).find((word) => isNearSpelling(status, word))
        : undefined;
      if (meant === undefined) continue;
      const at = toPointer(resolveKey(lists.status ?? '', root, firstRow));
      if (isWithheld(valueAt(root, at))) continue;
      yield {
        rule: 'schema/status-word',
        at,
        doubt: 'A status is in neither of the schema’s lists, but is spelt nearly like a failure.',
        quoting: (shown) =>
          isWithheld(shown)
            ? `${formatPointer(at)}, which is private, breaks this rule.`
            : `${formatPointer(at)} is ${describeValue(shown)}, but the schema’s word for a failure is ${quote(meant)}, so ${plural(count, 'row is', 'rows are')} not judged. ${advice}`,
      };
    }
}

export const findMisfits = perDocument((root, spec: SubjectsSpec): Misfit[] => {
  const firstRow = groupByStatus(root, spec).groups[0]?.firstRow;
  const ofPath = checkPath(root, spec, firstRow !== undefined);
  if (!firstRow) return ofPath;
  const at = toPointer(firstRow);
  let ofKeys = [...checkKeys(root, spec, firstRow), ...checkFails(root, spec)];
  // A list has no keys, so the mistake is in the path.
  if (isList(valueAt(root, at)) && spec.status !== undefined && !/^[/.]/.test(spec.status)) {
    const message = 'The schema takes this whole list for one subject. Its path probably lacks a last /*.';
    ofKeys = [{ rule: 'schema/subjects', at, doubt: ofKeys[0]?.doubt, quoting: () => message }];
  }
  return [...ofKeys, ...ofPath, ...checkStatuses(root, spec)];
});

/** Why a failure in the document could go unseen under these `subjects`, if it could. */
export const explainUnjudged = (root: unknown, spec: SubjectsSpec): string | undefined =>
  findMisfits(root, spec).find(({ doubt }) => doubt)?.doubt;

/** Reports the misfits that belong to one rule. */
function* reportMisfits(id: Misfit['rule'], { root, specs }: Subjects): Violations {
  const misfits = specs.flatMap((spec) => findMisfits(root, spec)).filter(({ rule }) => rule === id);
  for (const { at, quoting } of misfits) yield quotingAt(at, quoting);
  if (id !== 'schema/subject-key' || misfits.length > 0) return undefined;
  const skipped = specs
    .filter(({ fails }) => fails !== undefined)
    .flatMap((spec) => groupByStatus(root, spec).byRow.filter(({ noResult }) => noResult))
    .flatMap(({ noResult }) => noResult ?? []);
  return skipped.length > 0 ? skip(describeSkipped('“fails”', skipped, 'row')) : undefined;
}

type Subjects = { root: unknown; specs: readonly SubjectsSpec[] };

export const subjectRules = defineRules<Subjects>({
  'schema/subjects': {
    severity: 'note',
    description:
      'The path of the subjects leads to rows, or to an empty list, and no rows like them lie deeper.',
    check: (subjects) => reportMisfits('schema/subjects', subjects),
  },
  'schema/subject-key': {
    description: 'The rows have the keys that give a subject its name and its status.',
    check: (subjects) => reportMisfits('schema/subject-key', subjects),
  },
  'schema/status-word': {
    description: 'No status that the schema leaves out is a near spelling of one that means failure.',
    check: (subjects) => reportMisfits('schema/status-word', subjects),
  },
});
