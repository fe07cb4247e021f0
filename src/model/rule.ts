import type { Span } from '../intake/walk.ts';

export type Severity = 'error' | 'warning' | 'note';

export interface Finding {
  /** A JSON Pointer. Without its leading slash it starts from the part that the rule checks. */
  at: string;
  message: string;
  /** Its place in the text, where the pointer cannot say it. */
  span?: Span;
}

export interface RuleInfo {
  id: string;
  severity: Severity;
  /** What must hold, in a sentence. Code goes in backticks. */
  description: string;
}

export interface Skip {
  skipped: string;
}

export type Findings = Generator<Finding, Skip | void>;

export interface Rule<Subject> extends RuleInfo {
  /** Ids of private fields without which passing proves nothing. */
  needs?: readonly string[];
  /** Reading a value that the schema rejected ends the rule as skipped, so `Subject` can be trusted. */
  check(subject: Subject): Findings;
}

export function skip(reason: string): Skip {
  return { skipped: reason };
}

export interface Check extends RuleInfo {
  /** `crashed` means that the rule threw, which is our fault and not the document's. */
  outcome: 'passed' | 'failed' | 'skipped' | 'crashed';
  reason?: string;
  /** The listed findings, with whole pointers. */
  findings: Finding[];
  omitted: number;
}
