import type { Position } from '../lib/span.ts';
import type { Severity } from './rule.ts';

/** Whether a document holds together. It says nothing of how the work that it reports went. */
export type Verdict = 'consistent' | 'inconsistent' | 'invalid' | 'unrecognised' | 'unreadable';

/** A place in an input's text as it was given. */
export interface TextRange extends Position {
  offset: number;
  end: Position;
}

export interface Problem {
  rule: string;
  severity: Severity;
  message: string;
  /** This pointer always resolves: for a missing key it is the object that lacks the key. */
  pointer: string;
  /** The pointer of the value meant, even if that value is missing. */
  target: string;
  place: TextRange;
}
