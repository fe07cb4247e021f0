import type { CauseCount, Explained } from './cause.ts';
import type { Doubt } from './doubt.ts';
import { type Acceptance, describeAcceptance } from './known-failure.ts';
import { formatLocation, type Location, type RunDetails } from './report.ts';
import type { Headline, Tone } from './section.ts';

/** How the work went that a document reports. The worst comes first. */
export const OUTCOMES = ['failure', 'incomplete', 'success', 'information'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Failure extends Explained {
  name: string;
  pointer: string;
  location?: Location;
  /** On a page about several documents, the id of the one that it is in. */
  documentId?: string;
  known?: Acceptance;
}

/** What to call a failure in a list that gives its reason but has no column for its place. */
export const nameFailure = ({
  name,
  title,
  location,
}: Pick<Failure, 'name' | 'title' | 'location'>): string =>
  title === undefined ? name : [formatLocation(location), title].filter(Boolean).join(' › ');

/** Why it failed, and why that is accepted if it is. */
export const describeFailureReason = ({ reason, known }: Pick<Failure, 'reason' | 'known'>): string =>
  known ? `${reason}\nKnown: ${describeAcceptance(known)}` : reason;

export const sortKnownLast = <Item extends Pick<Failure, 'known'>>(failures: readonly Item[]): Item[] =>
  failures.toSorted((a, b) => Number(a.known !== undefined) - Number(b.known !== undefined));

/** The top of a page: its headline, outcome, mark and failures. */
export interface Summary extends Headline, Pick<RunDetails, 'counts' | 'isEmpty'> {
  /** What wrote the report, such as `Vitest`. */
  tool?: string;
  /** Only a document of a known kind has an outcome, or a set with such a document. */
  outcome: Outcome | null;
  mark: Tone;
  /** The first of the failed subjects, and how many there are in all. */
  failures: Failure[];
  failureCount: number;
  /** The causes of the failures that are not known, listed or not. */
  causes?: readonly CauseCount[];
  /** How many of the failures are known, and the outcome that gates go by where all are. */
  knownCount?: number;
  gateOutcome?: Outcome;
  /** Why a failure could be hidden. */
  doubts?: readonly Doubt[];
}

export function worstOutcome(outcomes: readonly (Outcome | null)[]): Outcome | null {
  return OUTCOMES.find((outcome) => outcomes.includes(outcome)) ?? null;
}
