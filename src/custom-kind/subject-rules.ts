import { describeValue } from '../json-schema/messages.ts';
import { asObject, isList, isObject, member } from '../lib/json.ts';
import { readablePath, toPath, toPointer } from '../lib/pointer.ts';
import { listInWords, plural, quote } from '../lib/words.ts';
import { type Finding, type Rule, skip, type Skip } from '../model/rule.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { describeReads } from './expressions.ts';
import type { SubjectsSpec } from './extension.ts';
import type { Misfits } from './misfits.ts';
import { nearestWord } from './near-words.ts';
import { find, findsAny, furthestReach } from './paths.ts';
import { isParentKey, parentsFor, stepsOfKey } from './row-keys.ts';
import { describeSkipped } from './rule-invariant.ts';
import { outcomeReader, type Status, statusesOf } from './statuses.ts';

// Even a key may be private, so what a message suggests comes from the document as it may be shown.

interface Entry {
  root: unknown;
  spec: SubjectsSpec;
  misfits: Misfits;
}

/** Makes a rule that checks each entry of `subjects` in turn. */
const forEachEntry = (rule: Rule<Entry>): Rule<readonly Entry[]> => ({
  ...rule,
  *check(entries) {
    let skipped: Skip | void = undefined;
    for (const entry of entries) skipped = (yield* rule.check(entry)) ?? skipped;
    return skipped;
  },
});

type SubjectRule = Rule<Entry>;

const keysOf = (values: readonly unknown[]): string[] => [
  ...new Set(values.flatMap((value) => Object.keys(asObject(value)))),
];

/** Says which path was likeliest meant, or else how far this one leads. */
function pathHint(root: unknown, at: string): string {
  const steps = toPath(at);
  const { depth, values } = furthestReach(root, steps);
  const [reached, step = '', rest] = [steps.slice(0, depth), steps[depth], steps.slice(depth + 1)];
  const withKey = (key: string): string[] => [...reached, key, ...rest];
  const keys = keysOf(values).slice(0, 100);
  const near = nearestWord(step, keys);
  const lists = keys.filter((key) => values.some((value) => isList(member(value, key))));
  const nearest = [
    ...(near === undefined ? [] : [withKey(near)]),
    // The path may lack a level, or have one too many.
    ...[...keys, '*'].map((key) => [...reached, key, step, ...rest]),
    ...lists.map(withKey),
    ...(values.some(isList) && rest.length > 0 ? [[...reached, ...rest]] : []),
  ].find((path) => findsAny(root, path));
  if (nearest) return ` The nearest path that exists is ${quote(toPointer(nearest))}.`;
  const start = near === undefined ? reached : [...reached, near];
  return start.length > 0 ? ` The nearest path that exists is ${quote(toPointer(start))}.` : '';
}

/** Says which key was likeliest meant, or else which keys there are. */
function keyHint(root: unknown, spec: SubjectsSpec, key: string): string {
  const firstRow = isParentKey(key) ? find(root, spec.at)[0]?.path : undefined;
  const [rowSteps, steps] = [
    (firstRow && parentsFor(key, root, firstRow).at(-1)?.map(String)) ?? toPath(spec.at),
    stepsOfKey(key),
  ];
  const { depth, values } = furthestReach(root, [...rowSteps, ...steps]);
  if (depth < rowSteps.length) return '';
  const reached = steps.slice(0, depth - rowSteps.length);
  const written = (last: string): string =>
    quote(
      key.startsWith('/')
        ? toPointer([...reached, last])
        : key.slice(0, isParentKey(key) ? key.lastIndexOf('/') + 1 : 0) + last,
    );
  const [keys, outcomeOf] = [keysOf(values), outcomeReader(spec)];
  const holdsStatus = (other: string): boolean =>
    values.some((value) => isObject(value) && outcomeOf(member(value, other)) !== undefined);
  const nearest =
    (key === spec.status ? keys.find(holdsStatus) : undefined) ??
    nearestWord(steps[reached.length] ?? '', keys);
  if (nearest !== undefined) return ` The nearest key that exists is ${written(nearest)}.`;
  return keys.length > 0
    ? ` ${isParentKey(key) ? 'There are' : 'The rows have'} ${listInWords(keys.map(written))}.`
    : '';
}

const pathRule: SubjectRule = {
  id: 'schema/subjects',
  severity: 'note',
  description:
    'The path of the subjects leads to rows, or to an empty list, and no rows like them lie deeper.',
  *check({ spec: { at }, misfits: { lacksList, takesListForRow, firstRow = '', deeper } }) {
    if (deeper)
      yield {
        at: deeper.firstRow,
        message: '',
        quoting: () =>
          `${plural(deeper.count, 'row like the subjects lies', 'rows like the subjects lie')} where ${quote(at)} does not reach${deeper.hasFailed ? ', and this one failed' : ''}. The path ${quote(deeper.path)} reaches every level.`,
      };
    else if (lacksList)
      yield {
        at: '',
        message: '',
        quoting: (_, root) =>
          `The schema’s subjects are at ${quote(at)}, where this document has nothing, so it cannot be judged.${pathHint(root, at)}`,
      };
    if (takesListForRow)
      yield {
        at: firstRow,
        message: '',
        quoting: () => 'The schema takes this whole list for one subject. Its path probably lacks a last /*.',
      };
  },
};

function whyFailsCannotJudge(spec: SubjectsSpec, { unknown, count, firstRow }: Status): Finding {
  const { fails = '' } = spec;
  const quoting = (_: unknown, root: unknown): string => {
    if (unknown?.why === 'fault')
      return `${fails} cannot be worked out for ${plural(count, 'row')} (${unknown.fault}): ${describeReads(fails, firstRow, root)}.`;
    const key = unknown?.why === 'missing' ? unknown.key : undefined;
    return `${fails} can judge no row, since it reads ${key ? `the missing key ${quote(key)}.${keyHint(root, spec, key)}` : 'a missing key.'}`;
  };
  return { at: toPointer(firstRow), message: '', quoting };
}

const keyRule: SubjectRule = {
  id: 'schema/subject-key',
  severity: 'warning',
  description: 'The rows have the keys that give a subject its name and its status.',
  *check({ root: whole, spec, misfits: { lackedKeys, takesListForRow, unjudged, firstRow = '' } }) {
    // The mistake is then in the path, and has its note.
    if (takesListForRow) return undefined;
    for (const { role, key } of lackedKeys)
      yield {
        at: firstRow,
        message: '',
        quoting: (_, root) =>
          `No row has the key ${quote(key)}, from which the schema takes a subject’s ${role}.${keyHint(root, spec, key)}`,
      };
    if (unjudged) yield whyFailsCannotJudge(spec, unjudged);
    const skipped = statusesOf(whole, spec).distinct.flatMap(({ unknown, count }) =>
      unknown && unknown.why !== 'fault' ? Array.from({ length: count }, () => unknown) : [],
    );
    return skipped.length > 0 && !unjudged
      ? skip(describeSkipped(skipped, 'row').replace('It', '“fails”'))
      : undefined;
  },
};

const wordRule: SubjectRule = {
  id: 'schema/status-word',
  severity: 'warning',
  description: 'No status that the schema leaves out is a near spelling of one that means failure.',
  *check({ spec, misfits: { strayStatuses } }) {
    const advice = spec.fails ? 'Name it in “fails”.' : 'Add it to “failure”, “success” or “other”.';
    for (const { at, count, meant = '' } of strayStatuses)
      yield {
        at,
        message: '',
        quoting: (shown) =>
          isWithheld(shown)
            ? `${readablePath(at)}, which is private, breaks this rule.`
            : `${readablePath(at)} is ${describeValue(shown)}, but the schema’s word for a failure is ${quote(meant)}, so ${plural(count, 'row is', 'rows are')} not judged. ${advice}`,
      };
  },
};

export const subjectRules = [pathRule, keyRule, wordRule].map(forEachEntry);
