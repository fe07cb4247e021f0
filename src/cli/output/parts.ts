// The parts of a result that several outputs show.
import { groupBy } from '../../lib/lists.ts';
import { formatCount, formatDuration, formatNonZeroCounts, plural } from '../../lib/words.ts';
import type { Doubt, Failure, SharedCause, Subject, Trend } from '../../library/api.js';
import type { CheckOutput } from '../../library/check.ts';
import type { HistoryOutput, SeriesOutput, SubjectOutput } from '../../library/history.ts';
import { type AnswerRow, toAnswer } from '../../model/answer.ts';
import { listSharedCauses, mergeCauses } from '../../model/cause.ts';
import { mergeDoubts } from '../../model/doubt.ts';
import { formatFailure } from '../../model/failure-as-text.ts';
import { nameFailure } from '../../model/outcome.ts';
import { compareFlakiness, nameRun, toChart, toTrend } from '../../model/trend.ts';

const RECENT_RUNS = 10;
/** The page has every row of a trend. */
export const MAX_TREND_ROWS = 10;

export function describeTotals({ documents, summary, caveats }: CheckOutput): string {
  return [`${plural(documents.length, 'document')}: ${summary}`, caveats.join(' ')]
    .filter(Boolean)
    .join('. ');
}

const describeSeries = ({ title, runs }: SeriesOutput): string => `${title}, ${plural(runs.length, 'run')}`;

export function describeHeadline({ series, summary }: HistoryOutput): string {
  const [only, other] = series;
  return `${only && !other ? describeSeries(only) : plural(series.length, 'job')}: ${summary}`;
}

/** A line for each job, with its caveats. If there are several jobs, the line starts with that job's own headline. */
export const listJobRemarks = ({ series: allSeries }: HistoryOutput): string[] =>
  allSeries.map((series) => {
    const headline = allSeries.length > 1 ? [`${describeSeries(series)}: ${series.summary}.`] : [];
    return [...headline, ...series.caveats].join(' ');
  });

export const listDoubts = ({ series, doubts = [] }: HistoryOutput): Doubt[] => [
  ...mergeDoubts(series),
  ...doubts,
];

/** Several reports may have the same doubt, which is listed once. */
export function listCheckDoubts({ documents, doubts = [] }: CheckOutput): Doubt[] {
  const all = [...doubts, ...documents.flatMap((document) => document.doubts)];
  return Array.from(groupBy(all, ({ message }) => message).values(), ([first]) => first);
}

export const formatRecentRuns = ({ outcomes }: Subject): string => toTrend(outcomes.slice(-RECENT_RUNS));

export function getRunLabel({ runs, runLabels, commits }: SeriesOutput, run: string | null): string {
  const index = runs.indexOf(run ?? '');
  return nameRun(runLabels[index] ?? '', commits[index]);
}

/** A finding's name repeats its reason, so its place and rule stand for it. */
export const getShortName = ({ name, title, file, line }: Failure | Subject): string =>
  nameFailure({ name, title, location: file === undefined ? undefined : { file, line } });

interface OfJob {
  job: string;
  series: SeriesOutput;
}

/** True if the job has runs before the last two. With only two, "newly failing" or "fixed" says all there is. */
export const hasEarlierRuns = ({ series }: OfJob): boolean => series.runs.length > 2;

export type JobSubject = SubjectOutput & OfJob;

/** Picks out of all the subjects those that an output lists, in one pass, since a year of runs has many. */
export function selectRows({ series: allSeries }: HistoryOutput) {
  const [changed, belowLevel]: [JobSubject[], JobSubject[]] = [[], []];
  const trends: (Trend & OfJob & { chart: string })[] = [];
  for (const series of allSeries) {
    const ofJob = { job: series.title, series };
    const measures = new Map<string, Subject['measures']>();
    for (const subject of series.subjects) {
      if (subject.change !== 'none') changed.push({ ...subject, ...ofJob });
      if (subject.belowLevel) belowLevel.push({ ...subject, ...ofJob });
      if (subject.measures) measures.set(subject.name, subject.measures);
    }
    for (const trend of series.trends)
      trends.push({ ...trend, ...ofJob, chart: toChart(measures.get(trend.name)?.[trend.measure] ?? []) });
  }
  const isOfTests = ({ series }: OfJob): boolean => series.subjectNoun === 'test';
  return {
    ...toAnswer(changed),
    /** The findings that came or went, but whose level is too low to fail. */
    belowLevel: belowLevel.toSorted(
      (a, b) => Number(a.belowLevel === 'gone') - Number(b.belowLevel === 'gone'),
    ),
    statusChanges: allSeries.flatMap((series) =>
      (series.statusChanges ?? []).map((change) => ({ ...change, job: series.title, series })),
    ),
    flakiest: allSeries
      .flatMap((series) => series.flakiest.map((flaky) => ({ ...flaky, job: series.title, series })))
      .toSorted(compareFlakiness),
    slower: trends.filter(isOfTests),
    measures: trends.filter((trend) => !isOfTests(trend)),
  };
}

export type Rows = ReturnType<typeof selectRows>;

export const listCauses = (rows: readonly AnswerRow<JobSubject>[]): SharedCause[] =>
  listSharedCauses(
    mergeCauses(
      rows.flatMap(([{ cause, known, change, series }]) =>
        cause === undefined || known || !change.endsWith('failing')
          ? []
          : { cause, count: 1, noun: series.subjectNoun },
      ),
    ),
  );

export const formatMeasure = ({ series }: OfJob, value: number): string =>
  series.subjectNoun === 'test' ? formatDuration(value) : formatCount(value);

export function describeFlakiness({ flaky, flips, series }: Rows['flakiest'][number]): string {
  const retries =
    flaky > 0
      ? [`passed only on a retry in ${formatCount(flaky)} of ${plural(series.runs.length, 'run')}`]
      : [];
  const changes = formatNonZeroCounts([
    [flips, flips === 1 ? 'change between runs' : 'changes between runs'],
  ]);
  return [...retries, ...changes].join(', ');
}

/** With `--verbose`, a failure as the page's "Copy as text" gives it. A subject that no longer fails has no such text. */
export function formatWholeFailure(failure: Failure | Subject): string | undefined {
  const { name, file, line, details } = failure;
  const ofHistory = 'change' in failure ? failure : undefined;
  if (details === undefined || ofHistory?.change === 'fixed' || ofHistory?.change === 'none')
    return undefined;
  const location = file === undefined ? undefined : { file, line };
  return formatFailure(
    { name, location, message: details },
    ofHistory && `${formatRecentRuns(ofHistory)} ${ofHistory.change}`,
  );
}
