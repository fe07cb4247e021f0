import { numberRepeats } from '../lib/paths.ts';
import { reasonFor } from '../inspection/present.ts';
import { countBy, countWhere } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { nonZero } from '../lib/words.ts';
import type { Subject } from '../model/outcome.ts';
import { toTrend } from '../model/trend.ts';
import type { DocumentPage } from './document.ts';

/** The most urgent comes first. */
const CHANGES = ['newly failing', 'still failing', 'not run', 'fixed', 'none'] as const;
export type Change = (typeof CHANGES)[number];

const RECENT_RUNS = 10;
const UNSTABLE_FLIPS = 3;

type Outcomes = readonly (Subject['outcome'] | null)[];

/** What a subject's outcomes over a series add up to. */
interface OutcomeAnalysis {
  change: Change;
  /** The first run of the latest unbroken stretch of failures, unless a success has followed it. */
  since: number | undefined;
  /** How many runs of that stretch it failed in. */
  failedRuns: number;
  lastFailure: number | undefined;
  isUnstable: boolean;
}

const isDecided = (outcome: Outcomes[number] | undefined): boolean =>
  outcome === 'success' || outcome === 'failure';

export const recentTrend = (outcomes: Outcomes): string => toTrend(outcomes.slice(-RECENT_RUNS));

export const isNoteworthy = ({ change, isUnstable }: OutcomeAnalysis): boolean =>
  change !== 'none' || isUnstable;

/** Looks only at the runs where a subject succeeded or failed. */
export function analyseOutcomes(outcomes: Outcomes): OutcomeAnalysis {
  const newest = outcomes.at(-1);
  const previous = outcomes.findLast((outcome, run) => run < outcomes.length - 1 && isDecided(outcome));
  let change: Change = newest === 'failure' ? 'newly failing' : 'none';
  if (previous === 'failure')
    change = newest === 'failure' ? 'still failing' : newest === 'success' ? 'fixed' : 'not run';

  const since = outcomes.indexOf('failure', outcomes.lastIndexOf('success') + 1);
  const lastFailure = outcomes.lastIndexOf('failure');
  const recent = outcomes.slice(-RECENT_RUNS).filter(isDecided);
  return {
    change,
    since: since === -1 ? undefined : since,
    failedRuns: since === -1 ? 0 : countWhere(outcomes.slice(since), (outcome) => outcome === 'failure'),
    lastFailure: lastFailure === -1 ? undefined : lastFailure,
    isUnstable:
      recent.filter((outcome, run) => run > 0 && outcome !== recent[run - 1]).length >= UNSTABLE_FLIPS,
  };
}

/** A subject across documents, absent from some. */
export interface SubjectRow {
  name: string;
  entries: (Subject | undefined)[];
}

/** The subjects in the order in which they first appear. */
export function subjectRows(documents: readonly ReadonlyMap<string, Subject>[]): SubjectRow[] {
  const rows = new Map<string, SubjectRow>();
  for (const [index, subjects] of documents.entries()) {
    for (const [key, subject] of subjects) {
      getOrMake(rows, key, () => ({
        name: subject.name,
        entries: Array.from<undefined>({ length: documents.length }),
      })).entries[index] = subject;
    }
  }
  // Names that differ only in what is withheld would read alike.
  const names = numberRepeats([...rows.values()].map(({ name }) => name));
  return [...rows.values()].map(({ entries }, index) => ({ name: names[index] ?? '', entries }));
}

export interface SubjectHistory extends SubjectRow, OutcomeAnalysis {
  outcomes: Outcomes;
  /** The reason of its latest failure. */
  reason: string | undefined;
}

/** Every subject of some runs. What changed comes first, and within a change what has failed longest. */
export function subjectHistories(runs: readonly DocumentPage[]): SubjectHistory[] {
  const histories = subjectRows(runs.map(({ subjects }) => subjects)).map((row) => {
    const outcomes = row.entries.map((entry) => entry?.outcome ?? null);
    const analysis = analyseOutcomes(outcomes);
    const failure = row.entries[analysis.lastFailure ?? -1];
    return { ...row, ...analysis, outcomes, reason: failure && reasonFor(failure) };
  });
  return histories.toSorted(
    (a, b) =>
      CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change) ||
      (a.since ?? 0) - (b.since ?? 0) ||
      Number(b.isUnstable) - Number(a.isUnstable) ||
      (b.lastFailure ?? -1) - (a.lastFailure ?? -1),
  );
}

/** Such as "3 newly failing, 1 fixed, 2 still failing", or nothing where no subject is any of those. */
export function describeChanges(histories: readonly SubjectHistory[]): string {
  const counts = countBy(histories, ({ change }) => change);
  const changes = ['newly failing', 'fixed', 'still failing', 'not run'];
  return nonZero(changes.map((change) => [counts.get(change) ?? 0, change])).join(', ');
}
