import { outcomesOf, type SubjectHistory } from '../history/changes.ts';
import { documentsOf, newestOf } from '../history/series.ts';
import { privacyWarnings } from '../inspection/present.ts';
import { numberRepeats } from '../lib/paths.ts';
import { listInWords } from '../lib/words.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import type { SeriesHistory } from '../views/history.ts';
import type { Result, Series, Subject } from './api.js';
import { inspectPaths, knownFailuresRemarks } from './inspect.ts';
import type { Call } from './options.ts';

/** A regression comes before a doubt, unless nothing orders the runs: it may then be none. */
function gateStatus(histories: readonly SeriesHistory[], { ignoreUnstable }: Call): Result['exitStatus'] {
  const doubts = histories.flatMap(({ series }) => series.doubts);
  const isRegression = ({ change, known, isUnstable }: SubjectHistory): boolean =>
    change === 'newly failing' && !known && !(ignoreUnstable && isUnstable);
  if (doubts.some(({ id }) => id === 'order')) return 2;
  if (histories.some(({ subjects }) => subjects.some(isRegression))) return 1;
  return doubts.length > 0 ? 2 : 0;
}

/** A series for programs, in parts: the command writes the subjects one by one, since all may not fit in memory. */
export function seriesInParts({ series, minorChanges }: SeriesHistory) {
  const { kind, variant } = newestOf(series).documents[0];
  const runs = numberRepeats(series.runs.map(({ path }) => path));
  const facts: Omit<Series, 'subjects'> = {
    kind: kind?.id ?? '',
    variant,
    name: series.name,
    grouping: series.grouping,
    doubts: series.doubts,
    runs,
    parts: series.runs.map(({ documents }) => documents.map(({ path, ordinal }) => path + ordinal)),
  };
  const minor = new Map<object, Subject['belowLevel']>(
    minorChanges.map(({ subject, change }) => [subject, change]),
  );
  const factsOf = (subject: SubjectHistory): Omit<Subject, 'outcomes'> => ({
    name: subject.name,
    change: subject.change,
    since: runs[subject.since ?? -1] ?? null,
    unstable: subject.isUnstable,
    known: subject.known !== undefined,
    ...(minor.has(subject) && { belowLevel: minor.get(subject) }),
    reason: subject.lastFailure?.reason ?? null,
  });
  return { facts, factsOf };
}

export function toSeries(history: SeriesHistory): Series {
  const { facts, factsOf } = seriesInParts(history);
  const subjects = history.subjects.map((subject) => ({
    ...factsOf(subject),
    outcomes: outcomesOf(subject, 0, facts.runs.length - 1),
  }));
  return { ...facts, subjects };
}

export async function runHistory(call: Call) {
  const { warn } = call;
  const { documents, pages, errors } = await inspectPaths(call, ['run']);
  for (const remark of [...privacyWarnings(documents), ...knownFailuresRemarks(pages)]) warn(remark);
  const histories = pages.series.map((series) => pages.history(series, DEFAULT_DISCLOSURE));

  for (const { path, ordinal, problems } of pages.unreadable)
    warn(`${path}${ordinal} is unreadable, so the history may lack a run. ${problems[0]?.message}`);
  for (const { path, ordinal, verdict, problems } of pages.series.flatMap(documentsOf))
    if (verdict === 'invalid')
      warn(`${path}${ordinal} is invalid, and counts as far as it can be read. ${problems[0]?.message}`);
  const unrecognised = documents.filter(({ verdict }) => verdict === 'unrecognised');
  if (unrecognised.length > 0)
    warn(
      `Not recognised, so in no history: ${listInWords(unrecognised.map(({ path, ordinal }) => path + ordinal))}.`,
    );
  if (histories.length === 0)
    warn(
      'There is no series here. A history needs two or more runs of one job. If files were taken for one run or for several jobs, give --runs files.',
    );

  const isJudged = histories.length > 0 && pages.unreadable.length === 0;
  const gate = isJudged && call.failOnRegression ? gateStatus(histories, call) : 0;
  for (const { name, doubts } of gate === 2 ? pages.series : [])
    for (const { id, message } of doubts) warn(`${name}: ${message} [${id}]`);
  return { histories, documents: pages.documents, errors, exitStatus: isJudged ? gate : 2 };
}
