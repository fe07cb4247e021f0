import type { SubjectHistory } from '../history/changes.ts';
import { listDocuments, getNewestRun } from '../history/series.ts';
import { listPrivacyWarnings } from '../inspection/present.ts';
import { numberRepeats } from '../lib/paths.ts';
import { formatList } from '../lib/words.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import type { SeriesHistory } from '../views/history.ts';
import type { HistoryResult, Result, Series, Subject } from './api.js';
import { inspectPaths, describeKnownFailuresProblems } from './inspect.ts';
import type { Call } from './options.ts';
import { buildResultHead, describeFailure } from './result.ts';

/** The subjects are made one at a time as they are read: with an outcome for every run, all may not fit in memory. */
export type SeriesOutput = Omit<Series, 'subjects'> & { subjects: Iterable<Subject> };
export type HistoryOutput = Omit<HistoryResult, 'exitStatus' | 'warnings' | 'series'> & {
  series: SeriesOutput[];
};

/** A regression outranks a doubt, unless the runs' order is in doubt: the regression could then be a fix. */
function getGateStatus(histories: readonly SeriesHistory[], { ignoreUnstable }: Call): Result['exitStatus'] {
  const doubts = histories.flatMap((history) => history.doubts);
  const isRegression = ({ change, known, isUnstable }: SubjectHistory): boolean =>
    change === 'newly failing' && !known && !(ignoreUnstable && isUnstable);
  if (doubts.some(({ id }) => id === 'order' || id === 'layout')) return 2;
  if (histories.some(({ subjects }) => subjects.some(isRegression))) return 1;
  return doubts.length > 0 ? 2 : 0;
}

function describeSeries({
  series,
  subjects,
  statusChanges,
  belowLevelChanges: minorChanges,
  doubts,
  summary,
}: SeriesHistory): SeriesOutput {
  const { kind, variant } = getNewestRun(series).documents[0];
  const runs = numberRepeats(series.runs.map(({ path }) => path));
  const minorBySubject = new Map(minorChanges.map((minor) => [minor.subject, minor]));
  function* describeSubjects(): Generator<Subject> {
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
        ...(minor && { belowLevel: minor.change, level: minor.status.word }),
        reason: lastFailure?.reason ?? null,
        ...describeFailure(lastFailure?.location, known),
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
    subjectNoun: kind?.reader?.subjectNoun ?? 'subject',
    summary: summary.summary,
    caveats: summary.caveats ?? [],
    mark: summary.mark,
    grouping: series.grouping,
    doubts,
    runs,
    runLabels: series.runs.map(({ label }) => label),
    parts: series.runs.map(({ documents }) => documents.map(({ path, ordinal }) => path + ordinal)),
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

  for (const { path, ordinal, problems } of pages.unreadable)
    warn(`${path}${ordinal} is unreadable, so the history may lack a run. ${problems[0]?.message}`);
  for (const { path, ordinal, verdict, problems } of pages.series.flatMap(listDocuments))
    if (verdict === 'invalid')
      warn(`${path}${ordinal} is invalid, and counts as far as it can be read. ${problems[0]?.message}`);
  const unrecognised = documents.filter(({ verdict }) => verdict === 'unrecognised');
  if (unrecognised.length > 0)
    warn(
      `Not recognised, so in no history: ${formatList(unrecognised.map(({ path, ordinal }) => path + ordinal))}.`,
    );
  if (histories.length === 0)
    warn(
      'There is no series here. A history needs two or more runs of one job. If files were taken for one run or for several jobs, give --runs files.',
    );

  const isJudged = histories.length > 0 && pages.unreadable.length === 0;
  const gate = isJudged && call.failOnRegression ? getGateStatus(histories, call) : 0;
  for (const {
    series: { name },
    doubts,
  } of gate === 2 ? histories : [])
    for (const { id, message } of doubts) warn(`${name}: ${message} [${id}]`);
  const result = { ...(await buildResultHead(pages.documents, call)), series: histories.map(describeSeries) };
  return { result, errors, exitStatus: isJudged ? gate : 2 };
}
