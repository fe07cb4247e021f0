import type { SubjectHistory } from '../history/changes.ts';
import { explainUnread } from '../history/doubts.ts';
import { countRetries } from '../history/flakiness.ts';
import { countLaterRuns, listDocuments, getNewestRun } from '../history/series.ts';
import { countTurnover } from '../history/turnover.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { listPrivacyWarnings } from '../inspection/describe.ts';
import { listFoldersAbove } from '../intake/file-list.ts';
import { numberRepeats } from '../lib/paths.ts';
import { formatList, plural } from '../lib/words.ts';
import { listSharedCauses } from '../model/cause.ts';
import type { Doubt } from '../model/doubt.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { worstTone } from '../model/tones.ts';
import type { SeriesHistory } from '../views/history.ts';
import { describeJobs, listSeriesDoubts } from '../views/overview-summary.ts';
import type { Pages } from '../views/pages.ts';
import { withoutCompanions } from '../views/set-summary.ts';
import type { HistoryResult, Result, Series, Subject } from './api.js';
import { describeUnknownFailures, judgeGate, type RedGate, toDoubt, UNOPENED } from './gate.ts';
import { inspectPaths, describeKnownFailuresProblems } from './inspect.ts';
import type { Call } from './options.ts';
import {
  buildResultHead,
  createFailureReader,
  describeFailure,
  describeSource,
  type FailureSource,
  type ReadFailure,
  toUnopenedDoubts,
} from './result.ts';

/** The subjects are made one at a time as they are read: with an outcome for every run, all may not fit in memory. */
export type SeriesOutput = Omit<Series, 'subjects'> & { subjects: Iterable<SubjectOutput> };
export type SubjectOutput = Subject & FailureSource;
export type HistoryOutput = Omit<HistoryResult, 'exitStatus' | 'warnings' | 'series'> & {
  series: SeriesOutput[];
};

const NO_SERIES =
  'There is no series here. A history needs two or more runs of one job, so judge a single run with `tallyglass check`. If files were taken for one run or for several jobs, say what names a run with --runs, such as --runs files.';

/** Makes the test that is true for a file in the folder of an earlier run, such as `nights/2026-10-01/review.json`. */
function createEarlierRunTest(pages: Pages): (document: InspectedDocument) => boolean {
  const ages = new Map<string, number>();
  const listFolders = ({ path, origin }: InspectedDocument): string[] =>
    listFoldersAbove(path).map((folder) => `${origin.arrival} ${folder}`);
  for (const [report, age] of countLaterRuns(pages.series))
    for (const folder of listFolders(report)) ages.set(folder, Math.min(age, ages.get(folder) ?? age));
  return (document) => Boolean(ages.get(listFolders(document).findLast((folder) => ages.has(folder)) ?? ''));
}

/** A failure that is in no series cannot be compared with an earlier run, so it may be new. */
function findFailuresWithoutHistory(pages: Pages): Doubt[] {
  const isOfEarlierRun = createEarlierRunTest(pages);
  const failing = pages
    .filterNewest(pages.documents)
    .filter((document) => !pages.findSeriesWith(document) && !isOfEarlierRun(document))
    .map((document) => pages.getDocumentPage(document, DEFAULT_DISCLOSURE))
    .filter(({ summary }) => (summary.gateOutcome ?? summary.outcome) === 'failure');
  const paths = withoutCompanions(failing).map(({ document }) => document.path + document.ordinal);
  const message = `Failing, but in no history, so the failures may be new: ${formatList(paths)}. Judge that with \`tallyglass check\`, and leave it out here with --ignore.`;
  return failing.length > 0 ? [{ id: 'no-history', message }] : [];
}

function judge(
  histories: readonly SeriesHistory[],
  otherDoubts: readonly Doubt[],
  call: Call,
): RedGate | undefined {
  if (histories.length === 0) return toDoubt(NO_SERIES);
  const isRegression = ({ change, known, isUnstable }: SubjectHistory): boolean =>
    change === 'newly failing' && !known && !(call.ignoreUnstable && isUnstable);
  // A subject that broke in several jobs counts once, as in the headline.
  const names = [
    ...new Set(histories.flatMap(({ subjects }) => subjects.filter(isRegression).map(({ name }) => name))),
  ];
  const what = plural(names.length, 'failure is new', 'failures are new');
  const doubts = [...histories.flatMap((history) => history.doubts), ...otherDoubts];
  return judgeGate(names.length > 0 ? describeUnknownFailures(what, names) : undefined, doubts, call);
}

function describeSeries(history: SeriesHistory, call: Call, readWhole?: ReadFailure): SeriesOutput {
  const {
    series,
    subjects,
    statusChanges,
    belowLevelChanges: minorChanges,
    trends,
    doubts,
    summary,
  } = history;
  const withTrends = new Set(trends.map(({ subject }) => subject));
  const paths = new Map(listDocuments(series).map(({ id, path }) => [id, path]));
  const { kind, variant } = getNewestRun(series).documents[0];
  const runs = numberRepeats(series.runs.map(({ path }) => path));
  const minorBySubject = new Map(minorChanges.map((minor) => [minor.subject, minor]));
  function* describeSubjects(): Generator<SubjectOutput> {
    const absent: Subject['outcomes'] = runs.map(() => null);
    for (const subject of subjects) {
      const { name, change, since, isUnstable, known, lastFailure, stretches } = subject;
      const minor = minorBySubject.get(subject);
      yield {
        name,
        change,
        since: runs[since ?? -1] ?? null,
        unstable: isUnstable,
        known: known !== undefined,
        flaky: countRetries(subject),
        ...(withTrends.has(subject) && {
          measures: Object.fromEntries(
            Array.from(subject.measures ?? [], ([measure, values]) => [
              measure,
              runs.map((_, run) => values[run] ?? null),
            ]),
          ),
        }),
        ...(minor && { belowLevel: minor.change, level: minor.status.word }),
        reason: lastFailure?.reason ?? null,
        ...(lastFailure &&
          describeFailure(lastFailure, known, readWhole?.(lastFailure.documentId, lastFailure))),
        ...(lastFailure && describeSource(call, paths.get(lastFailure.documentId), lastFailure.location)),
        // Text and Markdown list few subjects, and should not pay for the outcomes of the others.
        get outcomes() {
          const outcomes = absent.slice();
          for (const { first, last, status } of stretches) outcomes.fill(status.outcome, first, last + 1);
          return outcomes;
        },
      };
    }
  }
  return {
    kind: kind?.id ?? '',
    variant,
    name: series.name,
    title: series.title,
    subjectNoun: kind?.reader?.subjectNoun ?? 'subject',
    summary: summary.summary,
    caveats: summary.caveats ?? [],
    mark: summary.mark,
    grouping: series.grouping,
    doubts,
    sharedCauses: listSharedCauses(summary.causes),
    runs,
    runLabels: series.runs.map(({ label }) => label),
    parts: series.runs.map(({ documents }) => documents.map(({ path, ordinal }) => path + ordinal)),
    commits: history.runs.map(({ commit }) => commit ?? null),
    ...countTurnover(history.turnover),
    flakiest: history.flakiest.map(({ subject, ...counts }) => ({ name: subject.name, ...counts })),
    trends: trends.map(({ subject, since, ...trend }) => ({
      name: subject.name,
      ...trend,
      since: runs[since] ?? '',
    })),
    ...(statusChanges && {
      statusChanges: statusChanges.map(({ subject, from, to, run }) => ({
        name: subject.name,
        from: from.word,
        to: to.word,
        run: runs[run] ?? '',
      })),
    }),
    subjects: { [Symbol.iterator]: describeSubjects },
  };
}

export async function runHistory(call: Call) {
  const { warn } = call;
  const { documents, pages, errors } = await inspectPaths(call, ['run']);
  for (const remark of [...listPrivacyWarnings(documents), ...describeKnownFailuresProblems(pages)])
    warn(remark);
  const histories = pages.series.map((series) => pages.history(series, DEFAULT_DISCLOSURE));

  for (const unread of pages.unread)
    warn(
      `${unread.path}${unread.ordinal} is unreadable, so the history may lack a run. ${explainUnread(unread)}`,
    );
  for (const { path, ordinal, verdict, problems } of pages.series.flatMap(listDocuments))
    if (verdict === 'invalid')
      warn(`${path}${ordinal} is invalid, and counts as far as it can be read. ${problems[0]?.message}`);
  const unrecognised = documents.filter((one) => one.verdict === 'unrecognised' && !explainUnread(one));
  if (unrecognised.length > 0)
    warn(
      `Not recognised, so in no history: ${formatList(unrecognised.map(({ path, ordinal }) => path + ordinal))}.`,
    );
  if (histories.length === 0 && !call.failOnRegression) warn(NO_SERIES);

  const withoutHistory = histories.length > 0 ? findFailuresWithoutHistory(pages) : [];
  const gate = call.failOnRegression ? judge(histories, withoutHistory, call) : undefined;
  const doubts = [...toUnopenedDoubts(errors), ...withoutHistory];
  for (const { series, doubts: ofSeries } of gate?.exitStatus === 2 ? histories : [])
    for (const { id, message } of ofSeries) warn(`${series.title}: ${message} [${id}]`);
  const readWhole = call.verbose ? createFailureReader(pages.documents) : undefined;
  const result = {
    ...(await buildResultHead(pages.documents, call)),
    summary:
      histories.length > 0
        ? describeJobs(histories, listSeriesDoubts(histories).length + doubts.length)
        : 'There is no series',
    mark: worstTone([
      ...histories.map(({ summary }) => summary.mark),
      doubts.length > 0 || histories.length === 0 ? 'warn' : undefined,
    ]),
    ...(doubts.length > 0 && { doubts }),
    series: histories.map((history) => describeSeries(history, call, readWhole)),
  };
  const isJudged = histories.length > 0 && pages.unread.length === 0;
  const exitStatus: Result['exitStatus'] = gate?.exitStatus ?? (isJudged ? 0 : 2);
  const lastLine = (call.failOnRegression && errors.length > 0 ? UNOPENED : gate)?.message;
  return { result, errors, exitStatus, lastLine };
}
