import type { Position } from '../intake/positions.ts';
import type { Kind } from '../kinds.ts';
import type { RenderContext } from '../model/section.ts';
import type { Scope, Sensitive } from '../privacy/matcher.ts';
import type { Check, Severity } from '../model/rule.ts';
import type { Credentials } from '../validators/review/credentials.ts';
import type { Document } from '../intake/documents.ts';
import type { Subject } from '../intake/content.ts';

/** What the reader has decided about one document of an input. */
export interface Choices {
  /** The kind to inspect it as, if none is detected. */
  kind?: string;
  signature?: Credentials;
  closed?: boolean;
}

export interface Input {
  id: string;
  name: string;
  content: Blob;
  /** Ids of the fields that the sender of a link took out. */
  removed?: readonly string[];
  repaired?: boolean;
  /** By the document's place in the input. */
  choices?: Readonly<Record<number, Choices>>;
}

/** A document that is read but not yet checked. */
export interface Candidate {
  id: string;
  input: Input;
  index: number;
  /** The input's name, and the document's number if there are several. */
  label: string;
  choices: Choices;
  document: Document;
  kind: Kind | undefined;
}

/** A candidate with its evidence gathered. */
export interface Prepared extends Candidate {
  subject: Subject | undefined;
  context: RenderContext;
  /** The open document that is this report's receipt. */
  receiptId: string | undefined;
}

export type Verdict = 'consistent' | 'inconsistent' | 'invalid' | 'unrecognised' | 'unreadable';

/** A place in the input's text as given. */
export interface Place extends Position {
  offset: number;
  end: Position;
}

export interface Problem {
  rule: string;
  severity: Severity;
  message: string;
  /** Always resolves: for a missing key it is the object that lacks it. */
  pointer: string;
  /** The value meant, even if it is missing. */
  target: string;
  place: Place;
}

export interface InspectedDocument extends Prepared {
  variant: string | null;
  verdict: Verdict;
  checks: Check[];
  /** Worst first. */
  problems: Problem[];
  /** Where to look for private and verbatim fields, and the private ones found. */
  scope: Scope;
  secrets: Sensitive[];
}
