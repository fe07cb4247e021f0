import { type Change, isNoteworthy, recentTrend, type SubjectHistory } from '../history/changes.ts';
import { getChangeWord, KNOWN } from '../model/answer.ts';
import { formatLocation } from '../model/report.ts';
import { toDocument } from '../model/route.ts';
import type { Table, Tone } from '../model/section.ts';
import { asStatus, buildTable, type ColumnSpec } from '../renderers/build.ts';
import { describeRun, getSubjectNoun, type RunPages } from './history.ts';
import { withAcceptances } from './known-rows.ts';
import { historyColumn } from './subject-history.ts';

export const CHANGE_TONES: Record<Exclude<Change, 'none'>, Tone> = {
  'newly failing': 'bad',
  'still failing': 'bad',
  'not run': 'warn',
  fixed: 'good',
};

/** The colour of each word in the column of changes. */
export function changeTones(histories: readonly SubjectHistory[]): Record<string, Tone> {
  return { ...CHANGE_TONES, ...(histories.some(({ known }) => known) && { [KNOWN]: 'warn' }) };
}

/**
 * The subjects that changed, fail or are unstable, each leading to its row in the run where it last failed.
 * @param runs with only two, the columns about time are left out.
 */
export function changesTable(histories: readonly SubjectHistory[], runs: readonly RunPages[]): Table {
  const overTime: ColumnSpec<SubjectHistory>[] = [
    { id: 'since', title: 'Since', type: 'code', value: ({ since }) => describeRun(runs, since) },
    {
      id: 'failed_runs',
      title: 'Failed in a row',
      type: 'number',
      value: ({ failedRuns }) => failedRuns || undefined,
    },
    {
      id: 'recent',
      title: 'Recent runs',
      type: 'trend',
      value: (subject) => recentTrend(subject, runs.length - 1),
    },
    {
      id: 'unstable',
      title: 'Stability',
      type: 'status',
      tone: () => 'warn',
      optional: true,
      value: ({ isUnstable }) => (isUnstable ? 'unstable' : undefined),
    },
  ];
  const listed = histories.filter(isNoteworthy);
  const built = buildTable(listed, {
    emptyText: 'Nothing fails, was fixed or is unstable.',
    identity: ({ name }) => name,
    emphasis: ({ change }) => (change === 'newly failing' ? 'bad' : undefined),
    destination: ({ lastFailure }) => lastFailure && toDocument(lastFailure.documentId, lastFailure.pointer),
    columns: [
      { id: 'name', title: getSubjectNoun(runs), type: 'code' },
      {
        id: 'change',
        title: 'Change',
        ...asStatus(changeTones(histories)),
        value: getChangeWord,
      },
      ...(runs.length > 2 ? overTime : []),
      {
        id: 'reason',
        title: 'Last failure',
        hasCauses: true,
        type: 'long',
        placement: 'below',
        value: ({ lastFailure }) => lastFailure?.reason,
      },
      {
        id: 'place',
        title: 'Where',
        type: 'code',
        placement: 'details',
        optional: true,
        value: ({ lastFailure }) => formatLocation(lastFailure?.location),
      },
      historyColumn((subject: SubjectHistory) => [{ job: '', subject, runs }]),
    ],
  });
  return listed.some(({ known }) => known) ? withAcceptances(built, (row) => listed[row]?.known) : built;
}
