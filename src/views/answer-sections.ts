import { recentTrend, type SubjectHistory } from '../history/changes.ts';
import { capitalise } from '../lib/words.ts';
import {
  type Answer,
  ANSWER_TITLES,
  type Answerable,
  type AnswerRow,
  describeRows,
  getChangeWord,
  joinByJob,
  nameSubjectColumn,
  toAnswer,
} from '../model/answer.ts';
import { formatLocation } from '../model/report.ts';
import { toDocument } from '../model/route.ts';
import type { Section, Table } from '../model/section.ts';
import { asStatus, buildTable, type ColumnSpec, type TableSpec } from '../renderers/build.ts';
import { changeTones } from './changes-table.ts';
import { describeRun, getSubjectNoun, type RunPages } from './history.ts';
import { withAcceptances } from './known-rows.ts';
import { historyColumn, type JobSubject } from './subject-history.ts';

/** The runs of one job, or two documents that are compared. */
export interface JobRuns {
  job: string;
  runs: readonly RunPages[];
  subjects: readonly SubjectHistory[];
}

type Item = Answerable & JobSubject<SubjectHistory>;
type Row = AnswerRow<Item>;

export const findAnswer = (jobs: readonly JobRuns[]): Answer<Item> =>
  toAnswer(
    jobs.flatMap(({ job, runs, subjects }) =>
      subjects
        .filter(({ change }) => change !== 'none')
        .map((subject) => ({
          name: subject.name,
          change: subject.change,
          known: subject.known,
          job,
          runs,
          subject,
        })),
    ),
  );

const textColumn = (id: string, title: string, read: (item: Item) => string | undefined) =>
  ({
    id,
    title,
    type: 'code',
    optional: true,
    value: (row: Row) => joinByJob(row, read) || undefined,
  }) as const;

const WHERE = textColumn('place', 'Where', ({ subject }) => formatLocation(subject.lastFailure?.location));
const SINCE = textColumn('since', 'Since', ({ subject, runs }) =>
  runs.length > 2 ? describeRun(runs, subject.since) : undefined,
);
const JOB: ColumnSpec<Row> = {
  id: 'job',
  title: 'Job',
  type: 'status',
  optional: true,
  value: (row) => (row[0].job ? row.map(({ job }) => job) : undefined),
};
const RECENT: ColumnSpec<Row> = {
  id: 'recent',
  title: 'Recent runs',
  type: 'trend',
  optional: true,
  value: ([{ subject, runs }]) =>
    runs.length > 2
      ? recentTrend(subject, runs.length - 1) + (subject.isUnstable ? ' unstable' : '')
      : undefined,
};

const reasonColumn = (title: string, placement: 'below' | 'details'): ColumnSpec<Row> => ({
  ...textColumn('reason', title, ({ subject }) => subject.lastFailure?.reason),
  type: 'long',
  hasCauses: true,
  placement,
});

const findDestination = ({ subject: { lastFailure } }: Item) =>
  lastFailure && toDocument(lastFailure.documentId, lastFailure.pointer);

function answerTable(
  rows: readonly Row[],
  columns: ColumnSpec<Row>[],
  spec?: Partial<TableSpec<Row>>,
): Table {
  const name: ColumnSpec<Row> = {
    id: 'name',
    title: nameSubjectColumn(rows.flat().map(({ runs }) => getSubjectNoun(runs))),
    type: 'long',
    value: ([first]) => first.subject.lastFailure?.title ?? first.name,
  };
  const table = buildTable(rows, {
    identity: ([first]) => first.name,
    destination: ([first]) => findDestination(first),
    columns: [name, ...columns, historyColumn((row: Row) => row)],
    ...spec,
  });
  return {
    ...table,
    destinationsByJob: (row) => rows[row]?.flatMap((item) => findDestination(item) ?? []) ?? [],
  };
}

function oldFailuresTable(rows: readonly Row[]): Table {
  const change: ColumnSpec<Row> = {
    id: 'change',
    title: 'Change',
    ...asStatus(changeTones(rows.map(([{ subject }]) => subject))),
    value: ([first]) => getChangeWord(first),
  };
  const table = answerTable(rows, [change, JOB, WHERE, SINCE, RECENT, reasonColumn('Cause', 'below')], {
    fold: { label: 'failing already', includes: () => true },
  });
  return rows.some(([{ known }]) => known)
    ? withAcceptances(table, (row) => rows[row]?.[0].subject.known)
    : table;
}

/** The new failures, the fixes, and then what was failing already, folded. A table without rows is left out. */
export function answerSections({ newFailures, fixes, oldFailures }: Answer<Item>): Section[] {
  const sections: Section[] = [
    {
      id: 'new-failures',
      title: ANSWER_TITLES.newFailures,
      table: answerTable(newFailures, [JOB, WHERE, RECENT, reasonColumn('Cause', 'below')], {
        emphasis: () => 'bad',
      }),
    },
    {
      id: 'fixes',
      title: ANSWER_TITLES.fixes,
      table: answerTable(fixes, [JOB, WHERE, RECENT, reasonColumn('Last failure', 'details')]),
    },
    {
      id: 'old-failures',
      title: ANSWER_TITLES.oldFailures,
      intro: `${capitalise(describeRows(oldFailures))}.`,
      isFolded: true,
      table: oldFailuresTable(oldFailures),
    },
  ];
  return sections.filter(({ table }) => table?.size);
}
