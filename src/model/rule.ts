import type { SchemaCheck } from '../json-schema/check.ts';
import type { Span } from '../lib/span.ts';

export type Severity = 'error' | 'warning' | 'note';

/** One breach of a rule. It becomes a `Problem` once its place in the text is known. */
export interface Violation {
  /** A JSON Pointer. If it has no leading slash, it is relative to the part that the rule checks. */
  at: string;
  message: string;
  /** The violation's position in the text, where the pointer cannot give it. */
  span?: Span;
  /** Builds a message that quotes a possibly private value. It gets the value and the document as they may be shown. */
  quoting?: (shown: unknown, shownRoot: unknown) => string;
}

/** Says that a rule left a row out, because the schema rejected the value at this pointer. */
export interface SkippedRow {
  brokenAt: string;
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

export type Violations = Generator<Violation | SkippedRow, Skip | void>;

export interface Rule<Checked> extends RuleInfo {
  /** The ids of the private fields that the rule reads. If they were removed, passing proves nothing. */
  needs?: readonly string[];
  /**
   * Reading a value that the schema rejected throws, so the types can be trusted. Inside `each` that
   * skips one row, and elsewhere it ends the rule as skipped.
   */
  check(checked: Checked): Violations;
}

export function skip(reason: string): Skip {
  return { skipped: reason };
}

/** One rule's result on one document. */
export interface Check extends RuleInfo {
  /** `crashed` means that the rule threw, which is our fault and not the document's. */
  status: 'passed' | 'failed' | 'skipped' | 'crashed';
  /** Why the rule judged nothing, or not everything. A failed check can have a reason too. */
  reason?: string;
  /** True if the rule could not judge everything because the schema rejected a value. */
  metBrokenValue?: boolean;
  /** The violations that are listed, with absolute pointers. The rest are only counted, in `omitted`. */
  violations: Violation[];
  omitted: number;
}

/** A part of a document that a schema has checked. Reading a member that the schema rejected throws. */
export interface Validated<T> {
  readonly value: T;
}

export interface SchemaOptions {
  /** Lists the pointers of the parts that the schema does not describe, where its `schema` cannot tell. */
  undescribed?: () => string[];
  /** Gives the rules a placeholder with all its digits for each number that a double cannot hold. */
  keepsDigits?: boolean;
  /** The pointer of the value in its document. */
  at?: string;
  /** Collects the pointers of unknown keys, which are then no error. */
  unknownKeys?: string[];
}

/** What a kind runs its schemas and rules with. */
export interface Checker {
  /** True if fields were removed from the document before it was shared. */
  readonly hasRemovals: boolean;
  schema<T>(validate: SchemaCheck, value: unknown, options?: SchemaOptions): Validated<T>;
  /** Records a schema error that no JSON Schema can word well. The part at `violation.at` then counts as rejected. */
  reject<T>(violation: Violation): Validated<T>;
  /** @param base the pointer from which the rules' relative pointers start */
  rules<Checked>(rules: readonly Rule<Checked>[], checked: () => Checked, base?: string): void;
}
