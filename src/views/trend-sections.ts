import { recentTrend } from '../history/changes.ts';
import type { Flakiness } from '../history/flakiness.ts';
import type { Trend } from '../history/trends.ts';
import { nameSubjectColumn } from '../model/answer.ts';
import type { Section } from '../model/section.ts';
import { compareFlakiness, toChart, TREND_TITLES } from '../model/trend.ts';
import { buildTable, type ColumnSpec } from '../renderers/build.ts';
import { describeRun, findRowInRun, getSubjectNoun, type SeriesHistory } from './history.ts';
import { historyColumn, type JobSubject } from './subject-history.ts';

const FLAKY_BARS = 30;

function trendSection<Row extends JobSubject>(
  head: Pick<Section, 'id' | 'title' | 'intro'>,
  rows: readonly Row[],
  columns: ColumnSpec<Row>[],
): Section[] {
  const table = buildTable(rows, {
    identity: ({ subject }) => subject.name,
    destination: ({ subject, runs }) => findRowInRun(subject, runs, subject.latest.run),
    columns: [
      {
        id: 'name',
        title: nameSubjectColumn(rows.map(({ runs }) => getSubjectNoun(runs))),
        type: 'long',
        value: ({ subject }) => subject.name,
      },
      { id: 'job', title: 'Job', type: 'status', optional: true, value: ({ job }) => job || undefined },
      ...columns,
      historyColumn((row: Row) => [row]),
    ],
  });
  return rows.length > 0 ? [{ ...head, table }] : [];
}

const FLAKY_COLUMNS: ColumnSpec<Flakiness & JobSubject>[] = [
  {
    id: 'retries',
    title: 'Passed on a retry',
    type: 'number',
    optional: true,
    value: ({ flaky }) => flaky || undefined,
  },
  {
    id: 'flips',
    title: 'Changes between runs',
    type: 'number',
    optional: true,
    value: ({ flips }) => flips || undefined,
  },
  {
    id: 'recent',
    title: 'Recent runs',
    type: 'trend',
    value: ({ subject, runs }) => recentTrend(subject, runs.length - 1, FLAKY_BARS),
  },
];

const measureColumns = (type: 'duration' | 'number'): ColumnSpec<Trend & JobSubject>[] => [
  { id: 'before', title: 'Before', type },
  { id: 'now', title: 'Now', type },
  { id: 'since', title: 'Since', type: 'code', value: ({ runs, since }) => describeRun(runs, since) },
  {
    id: 'chart',
    title: 'Chart',
    type: 'trend',
    value: ({ subject, measure }) => toChart(subject.measures?.get(measure) ?? []),
  },
];

/** The flakiest subjects, the tests that got slower and the user's measures that changed, over some jobs. */
export function trendSections(histories: readonly SeriesHistory[]): Section[] {
  const listRows = <Row>(pick: (history: SeriesHistory) => readonly Row[]) =>
    histories.flatMap((history) =>
      pick(history).map((row) => ({
        ...row,
        runs: history.runs,
        job: histories.length > 1 ? history.series.title : '',
      })),
    );
  const flaky = listRows(({ flakiest }) => flakiest).toSorted(compareFlakiness);
  const slower = listRows(({ trends, isOfTests }) => (isOfTests ? trends : []));
  const changed = listRows(({ trends, isOfTests }) => (isOfTests ? [] : trends));
  return [
    ...trendSection({ id: 'flakiest', title: TREND_TITLES.flakiest }, flaky, FLAKY_COLUMNS),
    ...trendSection(
      {
        id: 'slower',
        title: TREND_TITLES.slower,
        intro: 'Before and now are the usual times on each side of the change.',
      },
      slower,
      measureColumns('duration'),
    ),
    ...trendSection({ id: 'measures', title: TREND_TITLES.measures }, changed, [
      { id: 'measure', title: 'Measure', type: 'status' },
      ...measureColumns('number'),
    ]),
  ];
}
