import { describeValue } from '../json-schema/messages.ts';
import { asObject, isList, isObject, member } from '../lib/json.ts';
import { readablePath, toPath, toPointer } from '../lib/pointer.ts';
import { listInWords, plural, quote } from '../lib/words.ts';
import type { Rule } from '../model/rule.ts';
import { isWithheld } from '../privacy/withhold.ts';
import type { SubjectsSpec } from './extension.ts';
import { furthestReach, type Misfits } from './misfits.ts';
import { nearestWord } from './near-words.ts';
import { pathOfPart } from './paths.ts';
import { outcomeReader } from './statuses.ts';

// Even a key may be private, so what a message suggests comes from the document as it may be shown.

type SubjectRule = Rule<{ spec: SubjectsSpec; misfits: Misfits }>;

const keysOf = (values: readonly unknown[]): string[] => [
  ...new Set(values.flatMap((value) => Object.keys(asObject(value)))),
];

/** Says which path was likeliest meant, or else how far this one leads. */
function pathHint(root: unknown, at: string): string {
  const steps = toPath(at);
  const { depth, values } = furthestReach(root, steps);
  const [reached, step = '', rest] = [steps.slice(0, depth), steps[depth], steps.slice(depth + 1)];
  const withKey = (key: string): string[] => [...reached, key, ...rest];
  const leadsToRows = (path: readonly string[]): boolean => furthestReach(root, path).depth === path.length;
  const keys = keysOf(values).slice(0, 100);
  const near = nearestWord(step, keys);
  const lists = keys.filter((key) => values.some((value) => isList(member(value, key))));
  const nearest = [
    ...(near === undefined ? [] : [withKey(near)]),
    // The path may lack a level, or have one too many.
    ...[...keys, '*'].map((key) => [...reached, key, step, ...rest]),
    ...lists.map(withKey),
    ...(values.some(isList) && rest.length > 0 ? [[...reached, ...rest]] : []),
  ].find(leadsToRows);
  if (nearest) return ` The nearest path that exists is ${quote(toPointer(nearest))}.`;
  const start = near === undefined ? reached : [...reached, near];
  return start.length > 0 ? ` The nearest path that exists is ${quote(toPointer(start))}.` : '';
}

/** Says which key was likeliest meant, or else which keys there are. */
function keyHint(root: unknown, spec: SubjectsSpec, key: string): string {
  const [rowSteps, steps] = [toPath(spec.at), pathOfPart(key)];
  const { depth, values } = furthestReach(root, [...rowSteps, ...steps]);
  if (depth < rowSteps.length) return '';
  const reached = steps.slice(0, depth - rowSteps.length);
  const written = (last: string): string => quote(key.startsWith('/') ? toPointer([...reached, last]) : last);
  const [keys, outcomeOf] = [keysOf(values), outcomeReader(spec)];
  const holdsStatus = (other: string): boolean =>
    values.some((value) => isObject(value) && outcomeOf(member(value, other)) !== 'other');
  const nearest =
    (key === spec.status ? keys.find(holdsStatus) : undefined) ??
    nearestWord(steps[reached.length] ?? '', keys);
  if (nearest !== undefined) return ` The nearest key that exists is ${written(nearest)}.`;
  return keys.length > 0 ? ` The rows have ${listInWords(keys.map(written))}.` : '';
}

const pathRule: SubjectRule = {
  id: 'schema/subjects',
  severity: 'note',
  description: 'The path of the subjects leads to rows, or to an empty list.',
  *check({ spec: { at }, misfits: { lacksList, takesListForRow, firstRow = '' } }) {
    if (lacksList)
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

const keyRule: SubjectRule = {
  id: 'schema/subject-key',
  severity: 'warning',
  description: 'The rows have the keys that give a subject its name and its status.',
  *check({ spec, misfits: { lackedKeys, takesListForRow, firstRow = '' } }) {
    // The mistake is then in the path, and has its note.
    if (takesListForRow) return;
    for (const { role, key } of lackedKeys)
      yield {
        at: firstRow,
        message: '',
        quoting: (_, root) =>
          `No row has the key ${quote(key)}, from which the schema takes a subject’s ${role}.${keyHint(root, spec, key)}`,
      };
  },
};

const wordRule: SubjectRule = {
  id: 'schema/status-word',
  severity: 'warning',
  description: 'No status that the schema leaves out is a near spelling of one that means failure.',
  *check({ misfits: { strayStatuses } }) {
    for (const { at, count, meant = '' } of strayStatuses)
      yield {
        at,
        message: '',
        quoting: (shown) =>
          isWithheld(shown)
            ? `${readablePath(at)}, which is private, breaks this rule.`
            : `${readablePath(at)} is ${describeValue(shown)}, but the schema’s word for a failure is ${quote(meant)}, so ${plural(count, 'row is', 'rows are')} not judged. Add it to “failure” or to “success”.`,
      };
  },
};

export const subjectRules = [pathRule, keyRule, wordRule];
