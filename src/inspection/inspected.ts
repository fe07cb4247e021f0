import type { Content } from '../intake/content.ts';
import type { ParsedDocument } from '../intake/documents.ts';
import type { Gathered } from '../model/evidence.ts';
import type { Choices, EditMemory, LinkData, Origin, Provenance } from '../model/input.ts';
import type { Definition, Kind, ListedKind, Match } from '../model/kind.ts';
import type { KnownEvidence } from '../model/known-failure.ts';
import type { Problem, Verdict } from '../model/problem.ts';
import type { Check } from '../model/rule.ts';
import type { SensitiveField } from '../model/sensitive.ts';
import type { PrivacyScope, SensitiveValue } from '../privacy/matcher.ts';
import type * as plainTables from '../renderers/shape/sections.ts';

/** A document of an input, before its kind is decided. */
export interface ReadDocument {
  /** The id stays the same through edits, wherever the document then stands in its input. */
  id: string;
  /** Its index in the input, from 0. */
  index: number;
  /** The input's path as it was given. */
  path: string;
  /** What follows a file's name to tell its documents apart, such as " #2". It is empty for an only one. */
  ordinal: string;
  /** The file's name and the ordinal. Unlike the path, it may go into an export. */
  name: string;
  /** The shortest name that tells it from the other open documents. */
  label: string;
  origin: Origin;
  choices: Choices;
  editMemory: EditMemory;
  linkData: LinkData;
  provenance: Provenance;
  parsed: ParsedDocument;
  /** The built-in kind that its keys point to, which need not be the kind that it gets. */
  detected?: { kind: ListedKind; match: Match; variant?: string | null };
}

/** What a document is taken for, and why. Without a kind it is shown as plain JSON. */
export interface Decision<OfKind = Kind> {
  kind?: OfKind;
  /** The user's schema that applies to it. If that has an obstacle, there is no kind. */
  definition?: Definition;
  basis?: 'choice' | 'schema' | Match;
}

/** What all the open schemas together keep private. */
export interface SchemaPrivacy {
  fields: readonly SensitiveField[];
  /** Why the private paths of some schemas may not all be known. */
  gaps: readonly string[];
  hasSchemas: boolean;
}

/** A document whose kind is decided. Only its evidence is still needed to check it. */
export interface IdentifiedDocument extends ReadDocument, Decision {
  /** The JSON to check and show. An unreadable document has none. */
  content: Content | undefined;
  /** For a schema, the kind that it defines. */
  defines?: Definition;
  /** Whether its `$schema` names an open schema, which need not be the one that it gets. */
  namesOpenSchema: boolean;
  privacy: SchemaPrivacy;
}

export interface InspectedDocument extends IdentifiedDocument {
  variant: string | null;
  verdict: Verdict;
  checks: Check[];
  /** The worst come first. */
  problems: Problem[];
  gathered: Gathered<unknown>;
  /** The ids of the evidence and the schemas that its verdict rests on. They go into its link. */
  companions: readonly string[];
  /** Where private and verbatim fields are looked for. */
  scope: PrivacyScope;
  privateValues: SensitiveValue[];
  /** What was removed before it was shared, in words. */
  removedLabels: string[];
  /** Why private values may have been missed in it. */
  privacyWarnings: string[];
  /** For an unrecognised document, what it is or which kind it is nearest to. */
  nearestKind?: string;
  /** The schema that it names and that is not open, if it has no sure kind. */
  missingSchema?: string;
  /** For a file of known failures, checks it again once the runs are known. */
  withEvidence?: (evidence: KnownEvidence) => InspectedDocument;
  /** Whether it spells out a name that another document keeps private, so that it must not leave. */
  namesPrivateValues?: boolean;
  /** The code that finds tables by shape, which loads only for readable JSON of no built-in kind. */
  plainTables?: typeof plainTables;
}
