import type { Doubt } from './doubt.ts';
import { type Acceptance, describeAcceptance } from './known-failure.ts';
import type { Headline, Tone } from './section.ts';

/** How the work went that a document reports. The worst comes first. */
export const OUTCOMES = ['failure', 'incomplete', 'success', 'information'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** A thing that a report is about, such as a package. Rows of one name are one subject, which fails if any does. */
export interface Subject {
  /** The name lasts from run to run. */
  name: string;
  outcome: 'success' | 'failure' | 'other';
  /** The report's own word for how it stands, which a grid shows. Its tone is by default the outcome's. */
  status?: string;
  tone?: Tone;
  /** Where in it the run found a failure, or for a success where it looked. A fix must have looked there. */
  areas?: readonly string[];
  /** The path of its file, as it stands in its name. A history matches such paths by their ends. */
  file?: string;
  /** Whether a report lists it only if it is found. It then succeeds in a run whose reach covers it, and that lacks it. */
  succeedsIfAbsent?: boolean;
  /** Whether it is a finding below the failing level, which a history lists when it comes or goes. */
  isMinor?: boolean;
  /** Whether it stands for the run as a whole, so that failures of any cause have its name. */
  isWholeRun?: boolean;
  /** Why it failed. */
  reason?: string;
  /** The pointer of its row in the document. */
  pointer: string;
}

/** Where a run looked. It covers a subject if it has all that subject's areas, and read its file. */
export interface Reach {
  areas: readonly string[];
  /** The only files that it read, if it lists them, and those that it could not read. */
  files?: readonly string[];
  unreadFiles?: readonly string[];
  /** The status of a subject that it covers and does not list. */
  word: string;
}

export interface Failure {
  name: string;
  reason: string;
  pointer: string;
  /** On a page about several documents, the id of the one that it is in. */
  documentId?: string;
  known?: Acceptance;
}

/** Why it failed, and why that is accepted if it is. */
export const reasonsOf = ({ reason, known }: Pick<Failure, 'reason' | 'known'>): string =>
  known ? `${reason}\nKnown: ${describeAcceptance(known)}` : reason;

export const newFirst = <Item extends Pick<Failure, 'known'>>(failures: readonly Item[]): Item[] =>
  failures.toSorted((a, b) => Number(a.known !== undefined) - Number(b.known !== undefined));

/** The top of a page: its headline, outcome, mark and failures. */
export interface Summary extends Headline {
  /** Only a document of a known kind has an outcome, or a set with such a document. */
  outcome: Outcome | null;
  mark: Tone;
  /** The first of the failed subjects, and how many there are in all. */
  failures: Failure[];
  failureCount: number;
  /** How many of those are known, and the outcome that gates go by where all are. */
  knownCount?: number;
  gateOutcome?: Outcome;
  /** On a page about runs, why it may hide a regression. */
  doubts?: readonly Doubt[];
}

export function worstOutcome(outcomes: readonly (Outcome | null)[]): Outcome | null {
  return OUTCOMES.find((outcome) => outcomes.includes(outcome)) ?? null;
}

const PRECEDENCE: readonly Subject['outcome'][] = ['other', 'success', 'failure'];

export const outranks = (row: Pick<Subject, 'outcome'>, other: Pick<Subject, 'outcome'>): boolean =>
  PRECEDENCE.indexOf(row.outcome) > PRECEDENCE.indexOf(other.outcome);

/** One subject for each name: its first row that failed, else its first that succeeded, else its first. */
export function byName<Row extends Subject>(rows: Iterable<Row>): Map<string, Row> {
  const subjects = new Map<string, Row>();
  for (const row of rows) {
    const known = subjects.get(row.name);
    if (!known || outranks(row, known)) subjects.set(row.name, row);
  }
  return subjects;
}
