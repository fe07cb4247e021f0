import type { Content } from '../intake/content.ts';
import type { ParsedDocument } from '../intake/documents.ts';
import type { Gathered } from '../model/evidence.ts';
import type { Choices, Provenance } from '../model/input.ts';
import type { Definition, Kind } from '../model/kind.ts';
import type { Problem, Verdict } from '../model/problem.ts';
import type { Check } from '../model/rule.ts';
import type { Scope, SensitiveValue } from '../privacy/matcher.ts';

/** A document of an input, with its identity and its kind, before it is checked. */
export interface IdentifiedDocument {
  /** The id stays the same through edits, wherever the document then stands in its input. */
  id: string;
  /** Its place in the input, from 0. */
  index: number;
  /** The input's path as it was given. */
  path: string;
  /** What follows a file's name to tell its documents apart, such as " #2". It is empty for an only one. */
  ordinal: string;
  /** The file's own name and the ordinal. Unlike the path, it may go into an export. */
  name: string;
  choices: Choices;
  provenance: Provenance;
  parsed: ParsedDocument;
  /** The JSON to check and show. An unreadable document has none. */
  content: Content | undefined;
  kind: Kind | undefined;
  /** The definition that applies to it, and the one that it makes. */
  definition?: Definition;
  defines?: Definition;
  /** Whether the kind was detected, and not chosen by the reader. */
  isDetected: boolean;
}

export interface InspectedDocument extends IdentifiedDocument {
  /** The shortest name that tells it from the other open documents. */
  label: string;
  variant: string | null;
  verdict: Verdict;
  checks: Check[];
  /** The worst come first. */
  problems: Problem[];
  gathered: Gathered<unknown>;
  /** Where private and verbatim fields are looked for. */
  scope: Scope;
  privateValues: SensitiveValue[];
  /** What was removed before it was shared, in words. */
  removedLabels: string[];
  /** For an unrecognised document, what it is or which kind it is nearest to. */
  nearestKind?: string;
}
