import type { Headline, Tone } from './section.ts';

/** How the work went that a document reports. The worst comes first. */
export const OUTCOMES = ['failure', 'incomplete', 'success', 'information'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** A thing that a report is about, such as a package. Rows of one name are one subject, which fails if any does. */
export interface Subject {
  /** The name lasts from run to run. */
  name: string;
  outcome: 'success' | 'failure' | 'other';
  /** Why it failed. */
  reason?: string;
  /** The pointer of its row in the document. */
  pointer: string;
}

export interface Failure {
  name: string;
  reason: string;
  pointer: string;
  /** On a page about several documents, the id of the one that it is in. */
  documentId?: string;
}

/** A page's first words: what its subject says, how that went, and the one mark for it. */
export interface Summary extends Headline {
  /** Only a document of a known kind has an outcome, or a set with such a document. */
  outcome: Outcome | null;
  mark: Tone;
  /** The first of the failed subjects, and how many there are in all. */
  failures: Failure[];
  failureCount: number;
}

export function worstOutcome(outcomes: readonly (Outcome | null)[]): Outcome | null {
  return OUTCOMES.find((outcome) => outcomes.includes(outcome)) ?? null;
}
