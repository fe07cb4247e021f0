import type { Failed, Status, SubjectList } from '../inspection/digest.ts';
import { countBy, lastAtOrBefore, sum } from '../lib/lists.ts';
import { numberRepeats } from '../lib/paths.ts';
import { nonZero } from '../lib/words.ts';
import type { Acceptance } from '../model/known-failure.ts';
import { outranks, type Subject } from '../model/report.ts';
import { toTrend } from '../model/trend.ts';
import { absencesIn } from './absences.ts';

/** The most urgent comes first. */
const CHANGES = ['newly failing', 'still failing', 'not run', 'fixed', 'none'] as const;
export type Change = (typeof CHANGES)[number];

const RECENT_RUNS = 10;
const UNSTABLE_FLIPS = 3;

/** Runs in a row in which a subject stood the same. So a subject costs its changes, and not every run. */
interface Stretch {
  first: number;
  last: number;
  status: Status;
}

/** A subject across runs. */
export interface SubjectRow {
  /** The name that matches it across runs, which may be private, and the one to show. */
  wholeName: string;
  name: string;
  file?: string;
  stretches: Stretch[];
  lastFailure?: Failed & { run: number; documentId: string };
}

export function statusIn({ stretches }: SubjectRow, run: number): Status | undefined {
  const stretch = stretches[lastAtOrBefore(stretches.length, (index) => stretches[index]?.first ?? 0, run)];
  return stretch && stretch.first <= run && run <= stretch.last ? stretch.status : undefined;
}

const NOT_RUN: Status = { outcome: 'other', word: 'not run', tone: 'warn' };

/** A success that did not look where the last failure was says nothing about it. */
function asJudged(status: Status, { stretches }: SubjectRow): Status {
  if (status.outcome !== 'success' || !status.checks) return status;
  const decided = stretches.findLast((stretch) => stretch.status.outcome !== 'other')?.status;
  const hasLooked =
    decided?.outcome !== 'failure' || (decided.checks ?? []).every((area) => status.checks?.includes(area));
  return hasLooked ? status : NOT_RUN;
}

/** Rows of one name are one subject, also across the documents of a run. Gives whether this one now stands for it. */
function addRow(row: SubjectRow, run: number, given: Status): boolean {
  const { stretches } = row;
  const last = stretches.at(-1);
  if (last?.last === run) {
    if (!outranks(given, last.status)) return false;
    if (last.first === run) stretches.pop();
    else last.last--;
  }
  extend(stretches, run, asJudged(given, row));
  return true;
}

function extend(stretches: Stretch[], run: number, status: Status): void {
  const last = stretches.at(-1);
  if (last?.last === run - 1 && last.status === status) last.last = run;
  else stretches.push({ first: run, last: run, status });
}

/** Gives a status, in the runs that looked for them, to the subjects that are listed only if they are found. */
function fillAbsences(rows: readonly SubjectRow[], runs: readonly (readonly SubjectList[])[]): void {
  const statusIfAbsent = absencesIn(runs);
  for (const row of rows) {
    const found = row.stretches.find(({ status }) => status.succeedsIfAbsent)?.status;
    if (!found) continue;
    const stretches: Stretch[] = [];
    for (const run of runs.keys()) {
      const status = statusIn(row, run) ?? statusIfAbsent(run, row.file, found);
      if (status) extend(stretches, run, status);
    }
    row.stretches = stretches;
  }
}

/** The subjects of some runs, in the order in which they first appear. */
export function subjectRows(runs: readonly (readonly SubjectList[])[]): SubjectRow[] {
  const rows = new Map<string, SubjectRow>();
  for (const [run, lists] of runs.entries())
    for (const { documentId, names, shownNames = names, statuses, failures, files } of lists)
      names.forEach((wholeName, index) => {
        const status = statuses[index];
        let row = rows.get(wholeName);
        if (!row)
          rows.set(
            wholeName,
            (row = { wholeName, name: shownNames[index] ?? '', file: files?.[index], stretches: [] }),
          );
        const failed =
          status && addRow(row, run, status) && status.outcome === 'failure' && failures.get(index);
        if (failed) row.lastFailure = { ...failed, run, documentId };
      });
  const all = [...rows.values()];
  fillAbsences(all, runs);
  // Names that differ only in what is withheld would read alike.
  if (runs.some((lists) => lists.some(({ shownNames }) => shownNames)))
    numberRepeats(all.map(({ name }) => name)).forEach((name, index) =>
      Object.assign(all[index] ?? {}, { name }),
    );
  return all;
}

/** What a subject's outcomes add up to, by some run. */
interface Analysis {
  change: Change;
  /** The first run of the latest unbroken stretch of failures, unless a success has followed it. */
  since: number | undefined;
  /** How many runs it has failed in since then. */
  failedRuns: number;
  isUnstable: boolean;
}

export interface SubjectHistory extends SubjectRow, Analysis {
  /** Why its failure in the newest run is accepted, if it is. */
  known?: Acceptance;
}

export const isNoteworthy = ({ change, isUnstable }: Analysis): boolean => change !== 'none' || isUnstable;

export function outcomesOf(row: SubjectRow, from: number, to: number): (Subject['outcome'] | null)[] {
  return Array.from({ length: to - from + 1 }, (_, offset) => statusIn(row, from + offset)?.outcome ?? null);
}

export const recentTrend = (row: SubjectRow, newest: number): string =>
  toTrend(outcomesOf(row, Math.max(0, newest + 1 - RECENT_RUNS), newest));

/** Looks only at the runs, up to `newest`, in which a subject succeeded or failed. */
export function analyse(row: SubjectRow, newest: number): Analysis {
  const decided = row.stretches.filter(({ first, status }) => first <= newest && status.outcome !== 'other');
  const outcome = statusIn(row, newest)?.outcome;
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

/** A known failure comes after all the others. */
const rankOf = ({ change, known }: SubjectHistory): number =>
  known ? CHANGES.indexOf('not run') - 0.5 : CHANGES.indexOf(change);

/**
 * Every subject of some runs. What changed comes first, and within a change what has failed longest.
 * @param acceptanceOf tells whether a failure of the newest run is known
 */
export function subjectHistories(
  runs: readonly (readonly SubjectList[])[],
  acceptanceOf: (documentId: string, row: number) => Acceptance | undefined = () => undefined,
): SubjectHistory[] {
  const newest = runs.length - 1;
  const knownOf = ({ lastFailure: failed }: SubjectRow) =>
    failed?.run === newest ? { known: acceptanceOf(failed.documentId, failed.row) } : undefined;
  return subjectRows(runs)
    .map((row): SubjectHistory => Object.assign(row, analyse(row, newest), knownOf(row)))
    .toSorted(
      (a, b) =>
        rankOf(a) - rankOf(b) ||
        (a.since ?? 0) - (b.since ?? 0) ||
        Number(b.isUnstable) - Number(a.isUnstable) ||
        (b.lastFailure?.run ?? -1) - (a.lastFailure?.run ?? -1),
    );
}

/** Such as "3 newly failing, 1 fixed, 2 still failing", or nothing where no subject is any of those. */
export function describeChanges(histories: readonly SubjectHistory[]): string {
  const counts = countBy(histories, ({ change, known }) => (known ? 'failing as known' : change));
  const changes = ['newly failing', 'fixed', 'still failing', 'failing as known', 'not run'];
  return nonZero(changes.map((change) => [counts.get(change) ?? 0, change])).join(', ');
}
