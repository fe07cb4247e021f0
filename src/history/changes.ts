import type { FailedRow, SubjectStatus, SubjectList } from '../inspection/digest.ts';
import { groupBy, findLastIndexAtMost, sum } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { trimCommonParts, numberRepeats } from '../lib/paths.ts';
import type { Acceptance } from '../model/known-failure.ts';
import { outranks } from '../model/report.ts';
import { toTrend } from '../model/trend.ts';
import { createAbsenceLookup } from './absences.ts';
import { type Entry, pairSubjects, type PlacedList, type Tracked } from './pairing.ts';

/** The most urgent change comes first. */
const CHANGES = ['newly failing', 'still failing', 'not run', 'fixed', 'none'] as const;
export type Change = (typeof CHANGES)[number];

const RECENT_RUNS = 10;
export const UNSTABLE_FLIPS = 3;

/** Consecutive runs in which a subject had the same status. Memory thus grows with the changes, not with the runs. */
interface Stretch {
  first: number;
  last: number;
  status: SubjectStatus;
  /** The name and the place of the subject's row in these runs. Both are undefined if the runs do not list it. */
  listedAs?: string;
  place?: string;
}

/** A subject across runs. */
export interface SubjectRow extends Tracked {
  /** The name to show, which no other subject of its series has. */
  name: string;
  stretches: Stretch[];
  lastFailure?: FailedRow & { run: number; documentId: string };
  /** For each measure, its value in each run that has one. */
  measures?: Map<string, (number | undefined)[]>;
}

export function findStretch({ stretches }: SubjectRow, run: number): Stretch | undefined {
  const stretch =
    stretches[findLastIndexAtMost(stretches.length, (index) => stretches[index]?.first ?? 0, run)];
  return stretch && stretch.first <= run && run <= stretch.last ? stretch : undefined;
}

export const getStatusInRun = (subject: SubjectRow, run: number): SubjectStatus | undefined =>
  findStretch(subject, run)?.status;

const NOT_RUN: SubjectStatus = { outcome: 'other', word: 'not run', tone: 'warn' };

/** Turns a success into "not run" if it lacks some of the checks that found the last failure. */
function requireSameChecks(status: SubjectStatus, { stretches }: SubjectRow): SubjectStatus {
  if (status.outcome !== 'success' || !status.checks) return status;
  const decided = stretches.findLast((stretch) => stretch.status.outcome !== 'other')?.status;
  const ranSameChecks =
    decided?.outcome !== 'failure' || (decided.checks ?? []).every((check) => status.checks?.includes(check));
  return ranSameChecks ? status : NOT_RUN;
}

function extendStretches(
  stretches: Stretch[],
  run: number,
  status: SubjectStatus,
  listedAs?: string,
  place?: string,
): void {
  const last = stretches.at(-1);
  if (last?.last === run - 1 && last.status === status && last.listedAs === listedAs && last.place === place)
    last.last = run;
  else stretches.push({ first: run, last: run, status, listedAs, place });
}

/** Adds a row to its subject. If a report has several rows of one name, the worst row counts. */
function recordRow(subject: SubjectRow, entry: Entry): void {
  const { stretches } = subject;
  const { list, row, run } = entry;
  const [status, last] = [list.statuses[row], stretches.at(-1)];
  if (!status || (last?.last === run && !outranks(status, last.status))) return;
  if (last?.first === run) stretches.pop();
  else if (last?.last === run) last.last--;
  extendStretches(stretches, run, requireSameChecks(status, subject), list.names[row], list.place);
  // A year has millions of entries. Copying lets each be freed at once.
  subject.latest.list = list;
  subject.latest.row = row;
  subject.latest.run = run;
  subject.latest.name = entry.name;
  for (const [measure, values] of list.measures) {
    const value = values[row] ?? NaN;
    if (Number.isFinite(value)) getOrCreate((subject.measures ??= new Map()), measure, () => [])[run] = value;
  }
  const failed = status.outcome === 'failure' && list.failures.get(row);
  if (failed) subject.lastFailure = { ...failed, run, documentId: list.documentId };
}

/** Marks a subject that is listed only when found as a success in each run that looked for it and did not find it. */
function fillAbsences(rows: readonly SubjectRow[], runs: readonly (readonly SubjectList[])[]): void {
  const statusIfAbsent = createAbsenceLookup(runs);
  for (const row of rows) {
    const found = row.stretches.find(({ status }) => status.succeedsIfAbsent)?.status;
    if (!found) continue;
    const file = row.latest.list.files?.[row.latest.row];
    const stretches: Stretch[] = [];
    for (const run of runs.keys()) {
      const { status = statusIfAbsent(run, file, found), listedAs, place } = findStretch(row, run) ?? {};
      if (status) extendStretches(stretches, run, status, listedAs, place);
    }
    row.stretches = stretches;
  }
}

/** Gives each subject its latest name. Subjects of one name in different places get a suffix such as "(in linux)". */
function nameSubjects(subjects: readonly SubjectRow[]): void {
  const [names, repeated] = [new Set<string>(), new Set<string>()];
  for (const subject of subjects) {
    const { list, row } = subject.latest;
    subject.name = (list.shownNames ?? list.names)[row] ?? '';
    (names.has(subject.name) ? repeated : names).add(subject.name);
  }
  const ambiguous = subjects.filter(({ name }) => repeated.has(name));
  for (const [name, namesakes] of groupBy(ambiguous, (subject) => subject.name)) {
    // A subject that is still listed keeps the name that its report gives it.
    const newestFirst = namesakes.toSorted((a, b) => b.latest.run - a.latest.run);
    const lists = newestFirst.map(({ latest }) => latest.list);
    const where =
      new Set(lists.map(({ place }) => place)).size > 1
        ? trimCommonParts(lists.map(({ label = '' }) => label))
        : [];
    numberRepeats(lists.map((_, at) => (where[at] ? `${name} (in ${where[at]})` : name))).forEach(
      (distinct, at) => Object.assign(newestFirst[at] ?? {}, { name: distinct }),
    );
  }
}

/** The subjects of some runs, in the order in which they first appear. */
export function trackSubjects(runs: readonly (readonly PlacedList[])[]): SubjectRow[] {
  const subjects = pairSubjects(
    runs,
    (latest): SubjectRow => ({ name: '', latest, stretches: [] }),
    recordRow,
  );
  fillAbsences(subjects, runs);
  nameSubjects(subjects);
  return subjects;
}

/** A summary of a subject's outcomes up to some run. */
interface Analysis {
  change: Change;
  /** The first run of the latest unbroken stretch of failures, unless a success has followed it. */
  since: number | undefined;
  /** How many runs the subject has failed in since then. */
  failedRuns: number;
  isUnstable: boolean;
}

export interface SubjectHistory extends SubjectRow, Analysis {
  /** Why the subject's failure in the newest run is accepted, if it is. */
  known?: Acceptance;
}

export const isNoteworthy = ({ change, isUnstable }: Analysis): boolean => change !== 'none' || isUnstable;

export function recentTrend(row: SubjectRow, newest: number, count = RECENT_RUNS): string {
  const first = Math.max(0, newest + 1 - count);
  return toTrend(
    Array.from({ length: newest + 1 - first }, (_, offset) => {
      const status = getStatusInRun(row, first + offset);
      return status?.isFlaky ? 'flaky' : (status?.outcome ?? null);
    }),
  );
}

/** Looks only at the runs, up to `newest`, in which a subject succeeded or failed. */
export function analyseSubject(row: SubjectRow, newest: number): Analysis {
  const decided = row.stretches.filter(({ first, status }) => first <= newest && status.outcome !== 'other');
  const outcome = getStatusInRun(row, newest)?.outcome;
  let change: Change = outcome === 'failure' ? 'newly failing' : 'none';
  if (decided.findLast(({ first }) => first < newest)?.status.outcome === 'failure')
    change = outcome === 'failure' ? 'still failing' : outcome === 'success' ? 'fixed' : 'not run';

  const failing = decided.slice(decided.findLastIndex(({ status }) => status.outcome === 'success') + 1);
  const recent = decided
    .filter(({ last }) => last > newest - RECENT_RUNS)
    .map(({ status }) => status.outcome);
  return {
    change,
    since: failing[0]?.first,
    failedRuns: sum(failing.map(({ first, last }) => Math.min(last, newest) - first + 1)),
    isUnstable:
      recent.filter((word, index) => index > 0 && word !== recent[index - 1]).length >= UNSTABLE_FLIPS,
  };
}

/** Known failures sort after the other failures, and before "not run". */
const getSortRank = ({ change, known }: SubjectHistory): number =>
  known ? CHANGES.indexOf('not run') - 0.5 : CHANGES.indexOf(change);

/**
 * Every subject of some runs, sorted by change, and within a change by how long the subject has failed.
 * @param findAcceptance looks up a failure of the newest run among the known failures
 * @param newest the index of the newest run, which is `runs.length` if that run lacks this series
 */
export function buildSubjectHistories(
  runs: readonly (readonly PlacedList[])[],
  findAcceptance: (documentId: string, row: number) => Acceptance | undefined = () => undefined,
  newest = runs.length - 1,
): SubjectHistory[] {
  const markIfKnown = ({ lastFailure: failed }: SubjectRow) =>
    failed?.run === newest ? { known: findAcceptance(failed.documentId, failed.row) } : undefined;
  return trackSubjects(runs)
    .map((row): SubjectHistory => Object.assign(row, analyseSubject(row, newest), markIfKnown(row)))
    .toSorted(
      (a, b) =>
        getSortRank(a) - getSortRank(b) ||
        (a.since ?? 0) - (b.since ?? 0) ||
        Number(b.isUnstable) - Number(a.isUnstable) ||
        (b.lastFailure?.run ?? -1) - (a.lastFailure?.run ?? -1),
    );
}
