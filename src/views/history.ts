import {
  findStretch,
  buildSubjectHistories,
  type SubjectHistory,
  type SubjectRow,
} from '../history/changes.ts';
import { findContentDoubts, findMissingParts } from '../history/doubts.ts';
import { type Flakiness, rankFlaky } from '../history/flakiness.ts';
import type { PlacedList } from '../history/pairing.ts';
import { withMatchedFiles } from '../history/file-names.ts';
import { listDocuments, getNewestRun, type Run, type Series } from '../history/series.ts';
import { findChangedMeasures, findSlowerTests, type Trend } from '../history/trends.ts';
import {
  countTurnover,
  describeTurnover,
  findTurnover,
  NO_TURNOVER,
  type Turnover,
} from '../history/turnover.ts';
import { getDigest, type SubjectStatus, readSubjectRows } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { describeSetProvenance } from '../inspection/describe.ts';
import { countWhere, groupBy } from '../lib/lists.ts';
import { capitalise, formatList, formatNonZeroCounts, plural } from '../lib/words.ts';
import { describeChanges } from '../model/answer.ts';
import { mergeCauses } from '../model/cause.ts';
import type { Doubt } from '../model/doubt.ts';
import { type Summary, worstOutcome } from '../model/outcome.ts';
import { outranks } from '../model/report.ts';
import { type Destination, toDocument } from '../model/route.ts';
import { REMOVED } from '../model/sensitive.ts';
import { worstTone } from '../model/tones.ts';
import { nameRun } from '../model/trend.ts';
import type { DocumentPage } from './document.ts';
import { type BelowLevelChange, findBelowLevelChanges } from './below-level-changes.ts';
import { decidingMarks } from './set-summary.ts';

/** A run with the pages of its documents. `documentId` is the first document with a failure, or else the first of all. */
export interface RunPages {
  label: string;
  documentId: string;
  /** The commit that the run's reports state. */
  commit?: string;
  pages: readonly DocumentPage[];
  /** Each page's subjects, under the names that they have in all the runs. */
  lists: readonly PlacedList[];
}

export function toRunPages(
  runs: readonly (Pick<RunPages, 'label' | 'pages'> & Partial<Pick<Run, 'places'>>)[],
): RunPages[] {
  const matched = withMatchedFiles(runs.map(({ pages }) => pages.map(({ digest }) => digest.run().subjects)));
  return runs.map((run, index) => {
    const lists = (matched[index] ?? []).map((list, at): PlacedList => {
      const { label } = run.pages[at]?.document ?? {};
      return { ...list, label, place: run.places?.[at] };
    });
    const worst = lists.find(({ failures }) => failures.size > 0) ?? lists[0];
    const commit = run.pages.map(({ digest }) => digest.run().commit).find(Boolean);
    return { ...run, documentId: worst?.documentId ?? '', commit, lists };
  });
}

export function describeRun(runs: readonly RunPages[], index: number | undefined): string | undefined {
  const run = runs[index ?? -1];
  return run && nameRun(run.label, run.commit);
}

export const eachAsRun = (pages: readonly DocumentPage[]): RunPages[] =>
  toRunPages(pages.map((page) => ({ label: page.document.label, pages: [page] })));

export function buildRunSubjects(runs: readonly RunPages[], lacksNewestRun = false): SubjectHistory[] {
  const newest = new Map(runs.at(-1)?.pages.map((page) => [page.document.id, page]));
  return buildSubjectHistories(
    runs.map(({ lists }) => lists),
    (documentId, row) => newest.get(documentId)?.accepted.get(row),
    runs.length - (lacksNewestRun ? 0 : 1),
  );
}

/** The word for one subject of these runs, such as "Test". */
export const getSubjectNoun = (runs: readonly RunPages[]): string =>
  capitalise(runs[0]?.pages[0]?.document.kind?.reader?.subjectNoun ?? 'subject');

/** Finds a subject's worst row in a run. This may parse the document again. */
export function findRowInRun(
  subject: SubjectRow,
  runs: readonly RunPages[],
  at: number,
): Destination | undefined {
  const [run, { listedAs = '\0', place } = {}] = [runs[at], findStretch(subject, at)];
  let best: { page: DocumentPage; row: number; status: SubjectStatus } | undefined;
  for (const [index, page] of run?.pages.entries() ?? []) {
    const { names = [], statuses = [] } =
      run?.lists.find((list, position) => position === index && list.place === place) ?? {};
    for (let row = names.indexOf(listedAs); row !== -1; row = names.indexOf(listedAs, row + 1)) {
      const status = statuses[row];
      if (status && (!best || outranks(status, best.status))) best = { page, row, status };
    }
  }
  if (!best) return undefined;
  const { document, audience } = best.page;
  return toDocument(document.id, readSubjectRows(document, audience).subjects[best.row]?.pointer);
}

/** What happened over a series, for its page, the overview and the command. */
export interface SeriesHistory {
  series: Series;
  runs: readonly RunPages[];
  subjects: SubjectHistory[];
  /** Set only if no subject can succeed or fail: each subject's latest change of status, the newest first. */
  statusChanges?: StatusChange[];
  belowLevelChanges: BelowLevelChange[];
  turnover: Turnover;
  flakiest: Flakiness[];
  /** The tests that got slower if `isOfTests`, and otherwise the user's measures that changed. */
  trends: Trend[];
  isOfTests: boolean;
  doubts: Doubt[];
  summary: Summary;
}

export interface StatusChange {
  subject: SubjectRow;
  from: SubjectStatus;
  to: SubjectStatus;
  run: number;
}

function findLatestStatusChange(subject: SubjectRow): StatusChange[] {
  const { stretches } = subject;
  const index = stretches.findLastIndex(({ status }) => status.word !== stretches.at(-1)?.status.word);
  const [from, to] = [stretches[index], stretches[index + 1]];
  return from && to ? [{ subject, from: from.status, to: to.status, run: to.first }] : [];
}

/** Such as "3 tests added, 1 removed". A scan's new and gone findings are told as failures and fixes instead. */
export function describeTurnovers(jobs: readonly Pick<SeriesHistory, 'runs' | 'turnover'>[]): string[] {
  const counted = jobs.filter(({ runs }) => !runs[0]?.pages[0]?.document.kind?.reader?.isScan);
  return [...groupBy(counted, ({ runs }) => getSubjectNoun(runs).toLowerCase())].flatMap(
    ([noun, ofNoun]) =>
      describeTurnover(
        ofNoun.map(({ turnover }) => turnover),
        noun,
      ) || [],
  );
}

function describeHistory(history: Omit<SeriesHistory, 'summary'>): string {
  const { subjects, statusChanges, belowLevelChanges, runs } = history;
  if (statusChanges) {
    const newest = countWhere(statusChanges, ({ run }) => run === runs.length - 1);
    return statusChanges.length === 0
      ? 'No status changed'
      : formatNonZeroCounts([
          [newest, 'changed status in the newest run'],
          [statusChanges.length - newest, 'changed status earlier'],
        ]).join(', ');
  }
  const unstable = countWhere(subjects, ({ isUnstable }) => isUnstable);
  const hasSucceeded = ({ stretches }: SubjectRow): boolean =>
    stretches.at(-1)?.last === runs.length - 1 && stretches.at(-1)?.status.outcome === 'success';
  const hasLooked = runs.at(-1)?.lists.some(({ scope }) => scope?.checks.length);
  const belowLevel = formatNonZeroCounts(
    ['new', 'gone'].map((word) => [countWhere(belowLevelChanges, ({ change }) => change === word), word]),
  );
  return [
    describeChanges(subjects) ||
      (hasLooked || subjects.some(hasSucceeded)
        ? 'Nothing fails in the newest run'
        : 'Nothing succeeded or failed in the newest run'),
    ...describeTurnovers([history]),
    ...formatNonZeroCounts([[unstable, 'unstable']]),
    ...(belowLevel.length > 0 ? [`below the failing level, ${belowLevel.join(' and ')}`] : []),
  ].join('; ');
}

export function buildHistory(
  series: Series,
  runs: readonly RunPages[],
  unreadable: readonly InspectedDocument[],
): SeriesHistory {
  const subjects = buildRunSubjects(runs, series.lacksNewestRun);
  const hasOutcomes = subjects.some(({ stretches }) =>
    stretches.some(({ status }) => status.outcome !== 'other'),
  );
  // Tests and findings can fail even if none has yet. Other subjects, such as compared packages, only change status.
  const canFail =
    hasOutcomes ||
    getNewestRun(series).documents[0].kind?.reader?.subjectNoun !== undefined ||
    runs.some(({ lists }) => lists.some(({ scope }) => scope));
  const statusChanges = canFail
    ? undefined
    : subjects.flatMap(findLatestStatusChange).toSorted((a, b) => b.run - a.run);
  const audience = runs[0]?.pages[0]?.audience ?? 'page';
  const listsByRun = runs.map(({ lists }) => lists);
  const newestDocuments = series.lacksNewestRun ? [] : getNewestRun(series).documents;
  const doubts = [
    ...series.pathDoubts,
    ...findMissingParts(listsByRun, subjects, runs.length - (series.lacksNewestRun ? 0 : 1)).filter(
      ({ id }) => !series.pathDoubts.some((doubt) => doubt.id === id),
    ),
    ...findContentDoubts(newestDocuments, unreadable, (document) => getDigest(document, audience)),
  ];
  const belowLevelChanges = findBelowLevelChanges(subjects, runs.length - 1);
  const { isScan, subjectNoun } = getNewestRun(series).documents[0].kind?.reader ?? {};
  const isOfTests = subjectNoun === 'test';
  const history = {
    doubts,
    series,
    runs,
    subjects,
    statusChanges,
    belowLevelChanges,
    turnover: series.lacksNewestRun ? NO_TURNOVER : findTurnover(subjects, runs.length - 1, isScan),
    flakiest: isScan ? [] : rankFlaky(subjects, runs.length - 1),
    trends: (isOfTests ? findSlowerTests : findChangedMeasures)(subjects, runs.length - 1),
    isOfTests,
  };
  return { ...history, summary: summariseHistory(history) };
}

function summariseHistory(history: Omit<SeriesHistory, 'summary'>): Summary {
  const { series, runs, subjects, doubts } = history;
  const documents = listDocuments(series);
  const newestSummaries = (runs.at(-1)?.pages ?? []).map(({ summary }) => summary);
  // A class or a shard may rightly have no tests, so empty reports are left out. Losing tests raises a doubt instead.
  const newest = newestSummaries.every(({ isEmpty }) => isEmpty)
    ? newestSummaries
    : newestSummaries.filter(({ isEmpty }) => !isEmpty);
  const outcome = worstOutcome(newest.map((summary) => summary.outcome));
  const invalid = documents.filter(({ verdict }) => verdict === 'invalid');
  const inconsistent = getNewestRun(series).documents.filter(({ verdict }) => verdict === 'inconsistent');
  const targets = new Set(
    runs.flatMap(({ pages }) => pages.flatMap(({ digest }) => digest.run().target ?? [])),
  );
  const [longest, ...asLong] = subjects.filter(({ change, known }) => change === 'still failing' && !known);
  const isGroupingUnclear =
    series.pathDoubts.length + series.copies.length > 0 || series.lacksNewestRun || series.isReversed;
  const caveats = [
    invalid.length > 0 &&
      `Invalid, and counted as far as it can be read: ${formatList(invalid.map(({ label }) => label))}.`,
    inconsistent.length > 0 &&
      `Inconsistent, so its totals may be wrong: ${formatList(inconsistent.map(({ label }) => label))}.`,
    targets.size > 1 &&
      `These runs are of different things, which a history does not tell apart: ${formatList([...targets])}.`,
    ...describeSetProvenance(documents),
    documents.some(({ provenance }) => provenance.removed?.length) &&
      subjects.some(({ latest }) => latest.name.includes(REMOVED)) &&
      'Parts of names were removed before sharing, so those subjects are matched by their order.',
    outcome === 'incomplete' && 'The newest run is incomplete.',
    longest &&
      runs.length > 2 &&
      `Failing longest: ${formatList([longest, ...asLong.filter(({ since }) => since === longest.since)].map(({ name }) => name))}, since ${describeRun(runs, longest.since)}.`,
    runs.length > 1
      ? `The oldest run is ${describeRun(runs, 0)}, and the newest is ${describeRun(runs, runs.length - 1)}.`
      : `Its only run is ${series.runs[0].label}.`,
    isGroupingUnclear && series.grouping,
  ];
  // Removing or skipping tests is no failure, but it could be how a failure went away.
  const { added, removed, newlySkipped } = countTurnover(history.turnover);
  const hasFewerTests = history.isOfTests && removed + newlySkipped > added;
  const isUncertain =
    doubts.length + invalid.length > 0 ||
    subjects.some(({ change, isUnstable }) => change === 'not run' || isUnstable);
  return {
    title: `History of ${plural(runs.length, 'run')}`,
    summary: describeHistory(history) + (doubts.length > 0 ? `; ${plural(doubts.length, 'doubt')}` : ''),
    caveats: caveats.filter((caveat) => typeof caveat === 'string'),
    doubts,
    outcome,
    mark: worstTone([
      ...decidingMarks(newest),
      isUncertain ? 'warn' : undefined,
      targets.size > 1 || hasFewerTests ? 'neutral' : undefined,
    ]),
    failures: [],
    causes: mergeCauses(newest.flatMap(({ causes = [] }) => causes)),
    failureCount: 0,
  };
}
