import { toPlainText } from '../lib/json.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import type { Subject } from '../model/report.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { toDisplayValue } from '../renderers/shape/columns.ts';
import { evaluator, toCelDocument, type NoResult } from './expressions.ts';
import { matchesAnyOf, type SubjectsSpec } from './extension.ts';
import { eachMatch } from './paths.ts';
import { perDocument } from './per-document.ts';
import { keyReader } from './row-keys.ts';

export const toDisplayText = (part: unknown): string =>
  part === undefined || part === null ? '' : toPlainText(toDisplayValue(part));

/** Returns a function that gives a status's outcome, or undefined for a status that is in none of the schema's lists. */
export function outcomeReader({
  success = [],
  failure = [],
  other = [],
}: SubjectsSpec): (status: unknown) => Subject['outcome'] | undefined {
  const [isSuccess, isFailure, isOther] = [matchesAnyOf(success), matchesAnyOf(failure), matchesAnyOf(other)];
  return (status) =>
    isFailure(status) ? 'failure' : isSuccess(status) ? 'success' : isOther(status) ? 'other' : undefined;
}

/** The rows that have one status. */
export interface StatusGroup extends Pick<Subject, 'outcome' | 'status'> {
  /** True if the schema has lists of statuses, and this status is in none of them and is no usual word for skipping. */
  isUnlisted?: boolean;
  /** Why `fails` could not judge these rows. */
  noResult?: NoResult;
  count: number;
  firstRow: Path;
}

type Judgement = Omit<StatusGroup, 'count' | 'firstRow'>;

const USUAL_SKIP_WORD =
  /^(skip(ped)?|pending|todo|ignored?|disabled|excluded|not[-_ ]?(run|applicable)|n\/a)$/i;

function judgeStatus(value: unknown, spec: SubjectsSpec): Judgement {
  const { absent, success, failure } = spec;
  const [listed, status] = [outcomeReader(spec)(value), toDisplayText(value) || undefined];
  if (listed) return { outcome: listed, status };
  // A finding fails, unless the schema names the statuses that do and it has another.
  if (absent && !(failure && status)) return { outcome: 'failure', status: status ?? 'found' };
  const hasLists = (success ?? failure) !== undefined;
  return {
    outcome: 'other',
    status,
    isUnlisted: hasLists && status !== undefined && !USUAL_SKIP_WORD.test(status) && !isWithheld(value),
  };
}

function judgeFailsResult(result: boolean | NoResult): Judgement {
  if (typeof result !== 'boolean') return { outcome: 'other', status: 'not judged', noResult: result };
  return result ? { outcome: 'failure', status: 'failed' } : { outcome: 'success', status: 'passed' };
}

/**
 * Groups the subjects' rows by status, in the order in which the statuses first occur, and gives the group of each row.
 * Rows without a status form a group too. Thousands of rows have a handful of statuses, so each is judged once.
 */
export const groupByStatus = perDocument((given, spec: SubjectsSpec) => {
  const root = spec.fails === undefined ? given : toCelDocument(given);
  const fails = spec.fails === undefined ? undefined : evaluator(spec.fails, root);
  const readStatus = spec.status === undefined ? undefined : keyReader(spec.status, root);
  const byValue = new Map<unknown, StatusGroup>();
  const byRow: StatusGroup[] = [];
  eachMatch(root, toPath(spec.at), (row, path) => {
    const result = fails?.(row);
    const value = typeof result === 'object' ? JSON.stringify(result) : (result ?? readStatus?.(row, path));
    let known = byValue.get(value);
    if (!known) {
      const meaning = result === undefined ? judgeStatus(value, spec) : judgeFailsResult(result);
      byValue.set(value, (known = { ...meaning, count: 0, firstRow: [...path] }));
    }
    known.count++;
    byRow.push(known);
  });
  return { groups: [...byValue.values()], byRow };
});
