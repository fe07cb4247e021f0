import { getStatusInRun, type SubjectRow } from '../history/changes.ts';
import type { SubjectStatus } from '../inspection/digest.ts';

/** A finding below the failing level that is new in the newest run, or gone from it. */
export interface BelowLevelChange {
  subject: SubjectRow;
  change: 'new' | 'gone';
  /** The finding's status in the last run that listed it. */
  status: SubjectStatus;
  run: number;
}

export function findBelowLevelChanges(subjects: readonly SubjectRow[], newest: number): BelowLevelChange[] {
  const changes = subjects.flatMap((subject): BelowLevelChange[] => {
    const status = getStatusInRun(subject, newest);
    // A run that did not look for the finding has no stretch, so a finding that such a run missed is not new.
    const before = subject.stretches.findLast(({ first }) => first < newest);
    if (status?.isBelowLevel && newest > 0 && (!before || before.status.outcome === 'success'))
      return [{ subject, change: 'new', status, run: newest }];
    return status?.outcome === 'success' && before?.status.isBelowLevel
      ? [{ subject, change: 'gone', status: before.status, run: before.last }]
      : [];
  });
  return changes.toSorted((a, b) => Number(a.change === 'gone') - Number(b.change === 'gone'));
}
