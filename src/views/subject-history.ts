import type { SubjectRow } from '../history/changes.ts';
import { plural } from '../lib/words.ts';
import type { ColumnSpec } from '../renderers/build.ts';
import { describeRun, type RunPages } from './history.ts';

// One subject's history, which its row shows when it is open.

const MAX_PERIODS = 30;

/** A subject with the job that it is of, and that job's runs. */
export interface JobSubject<Subject extends SubjectRow = SubjectRow> {
  job: string;
  subject: Subject;
  runs: readonly RunPages[];
}

/** A line for each period in which the subject had one status, the newest first. */
function listPeriods({ subject, runs }: JobSubject): string[] {
  const periods: { word: string; first: number; last: number }[] = [];
  for (const { first, last, status } of subject.stretches) {
    const open = periods.at(-1);
    if (open?.word === status.word && open.last === first - 1) open.last = last;
    else periods.push({ word: status.word, first, last });
  }
  const lines = periods
    .slice(-MAX_PERIODS)
    .toReversed()
    .map(({ word, first, last }) =>
      first === last
        ? `${word} in ${describeRun(runs, first)}`
        : `${word} in ${plural(last - first + 1, 'run')}, from ${describeRun(runs, first)} to ${describeRun(runs, last)}`,
    );
  const earlier = periods.length - lines.length;
  return earlier > 0 ? [...lines, `and ${plural(earlier, 'earlier period')}`] : lines;
}

/** The column of an open row that tells the history of its subject, in each of the row's jobs. */
export const historyColumn = <Row>(listSubjects: (row: Row) => readonly JobSubject[]): ColumnSpec<Row> => ({
  id: 'history',
  title: 'History',
  type: 'long',
  placement: 'details',
  isScreenOnly: true,
  value: (row) =>
    listSubjects(row).flatMap((ofJob, _, all) =>
      listPeriods(ofJob).map((line) => (all.length > 1 ? `${ofJob.job}: ${line}` : line)),
    ),
});
