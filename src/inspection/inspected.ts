import type { Content } from '../intake/content.ts';
import type { ParsedDocument } from '../intake/documents.ts';
import type { Gathered } from '../model/evidence.ts';
import type { Choices, EditMemory, LinkData, Origin, Provenance } from '../model/input.ts';
import type { Definition, Kind, ListedKind, Match } from '../model/kind.ts';
import type { KnownEvidence } from '../model/known-failure.ts';
import type { Problem, Verdict } from '../model/problem.ts';
import type { Check } from '../model/rule.ts';
import type { SensitiveField, SensitiveValue } from '../model/sensitive.ts';
import type { PrivacyScope } from '../privacy/find-sensitive.ts';
import type * as plainTables from '../renderers/shape/sections.ts';

/** A document of an input, before its kind is decided. */
export interface ReadDocument {
  /** The id stays the same through edits, wherever the document then stands in its input. */
  id: string;
  /** The document's index in its input, from 0. */
  index: number;
  /** The input's path as it was given. */
  path: string;
  /** A suffix such as " #2" that tells a file's documents apart. It is empty if the file has one document. */
  ordinal: string;
  /** The file's name and the ordinal. Unlike the path, it may go into an export. */
  name: string;
  /** The shortest name that no other open document has. */
  label: string;
  origin: Origin;
  choices: Choices;
  editMemory: EditMemory;
  linkData: LinkData;
  provenance: Provenance;
  parsed: ParsedDocument;
  /** The built-in kind that the document's keys suggest. `decideKind` may still pick another kind. */
  detected?: { kind: ListedKind; match: Match; variant?: string | null };
}

/** A document's kind, and the reason for it. A document without a kind is shown as plain JSON. */
export interface Decision<OfKind = Kind> {
  kind?: OfKind;
  /** The user's schema that applies to the document. If the schema has an `obstacle`, there is no kind. */
  definition?: Definition;
  basis?: 'choice' | 'schema' | Match;
}

/** What all the open schemas together keep private. */
export interface SchemaPrivacy {
  fields: readonly SensitiveField[];
  /** The values that those fields have in the open documents, where a value could identify something. */
  texts: readonly string[];
  /** Why the private paths of some schemas may not all be known. */
  gaps: readonly string[];
  hasSchemas: boolean;
}

/** A document whose kind is decided, and which is not yet checked. */
export interface IdentifiedDocument extends ReadDocument, Decision {
  /** The JSON to check and show. An unreadable document has none. */
  content: Content | undefined;
  /** For a schema, the kind that it defines. */
  defines?: Definition;
  /** True if the document's `$schema` names an open schema, even if another schema applies. */
  namesOpenSchema: boolean;
  privacy: SchemaPrivacy;
}

export interface InspectedDocument extends IdentifiedDocument {
  variant: string | null;
  verdict: Verdict;
  checks: Check[];
  /** The worst problems come first. */
  problems: Problem[];
  gathered: Gathered<unknown>;
  /** The ids of the evidence and the schemas that the verdict rests on. They go into the document's link. */
  companions: readonly string[];
  /** Where private and verbatim fields are looked for. */
  scope: PrivacyScope;
  privateValues: SensitiveValue[];
  /** Names the fields that were removed before the document was shared. */
  removedLabels: string[];
  /** Why some of the document's private values may have been missed. */
  privacyWarnings: string[];
  /** For an unrecognised document, a sentence that says what it is or which kind is nearest. */
  nearestKind?: string;
  /** For a document of no sure kind, the address in its `$schema` if that schema is not open. */
  missingSchema?: string;
  /** Checks a file of known failures again, once the runs are known. */
  withEvidence?: (evidence: KnownEvidence) => InspectedDocument;
  /** True if the document contains a name that another document keeps private, and so must not be shared. */
  namesPrivateValues?: boolean;
  /** The code that finds tables by shape, which loads only for readable JSON of no built-in kind. */
  plainTables?: typeof plainTables;
}
