import type { Position } from '../lib/span.ts';
import type { Severity } from './rule.ts';

/** The result of checking a document itself. It says nothing of how the reported work went. */
export type Verdict = 'consistent' | 'inconsistent' | 'invalid' | 'unrecognised' | 'unreadable';

/** A range of an input's text as it was given. */
export interface TextRange extends Position {
  offset: number;
  end: Position;
}

export interface Problem {
  rule: string;
  severity: Severity;
  message: string;
  /** This pointer always resolves: for a missing key it points to the object that lacks the key. */
  pointer: string;
  /** The pointer of the value meant, even if that value is missing. */
  target: string;
  place: TextRange;
}
