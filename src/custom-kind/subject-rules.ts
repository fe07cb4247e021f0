import { type Rule, type RuleInfo, skip } from '../model/rule.ts';
import type { SubjectsSpec } from './extension.ts';
import { findMisfits } from './misfits.ts';
import { describeSkipped } from './rule-invariant.ts';
import { groupByStatus } from './statuses.ts';

const RULES: RuleInfo[] = [
  {
    id: 'schema/subjects',
    severity: 'note',
    description:
      'The path of the subjects leads to rows, or to an empty list, and no rows like them lie deeper.',
  },
  {
    id: 'schema/subject-key',
    severity: 'warning',
    description: 'The rows have the keys that give a subject its name and its status.',
  },
  {
    id: 'schema/status-word',
    severity: 'warning',
    description: 'No status that the schema leaves out is a near spelling of one that means failure.',
  },
];

/** Each rule reports the misfits that have its id. */
export const subjectRules = RULES.map((info): Rule<{ root: unknown; specs: readonly SubjectsSpec[] }> => ({
  ...info,
  *check({ root, specs }) {
    const misfits = specs.flatMap((spec) => findMisfits(root, spec)).filter(({ rule }) => rule === info.id);
    for (const { at, quoting } of misfits) yield { at, message: '', quoting };
    if (info.id !== 'schema/subject-key' || misfits.length > 0) return undefined;
    const skipped = specs
      .flatMap((spec) => groupByStatus(root, spec).byRow.filter(({ noResult }) => noResult))
      .flatMap(({ noResult }) => noResult ?? []);
    return skipped.length > 0 ? skip(describeSkipped('“fails”', skipped, 'row')) : undefined;
  },
}));
