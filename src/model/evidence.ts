import type { Bytes } from '../lib/bytes.ts';
import type { JsonObject } from '../lib/json.ts';
import type { Answers, Choices, Provenance } from './input.ts';
import type { Level } from './level.ts';

/** A readable document of a known kind, as `gatherEvidence` sees it. */
export interface OpenDocument {
  id: string;
  /** The name on its tab, without folders. Messages may quote it. */
  name: string;
  /** The path as it was given. Messages must not quote it. */
  path: string;
  choices: Choices;
  /** The ids of the documents that were its evidence before an edit, or that came in one link with it. */
  earlierPartners: readonly (string | undefined)[];
  provenance: Provenance;
  /** The value without anything that may be private, so that it can show on another document's page. */
  publicValue(): JsonObject;
  /** Whether a user's schema made some of that value private, here or before it was shared. */
  lacksValues(): boolean;
  /** The exact bytes and their text. In a wrapper they are those of the document inside. */
  bytes(): Bytes;
  text(): string;
  /** The object that holds the document in a string, if one does. */
  wrapper?: JsonObject;
  /** Whether that string was JSON. If it was not, the wrapper itself stands for the document. */
  isUnwrapped: boolean;
  /** Keeps a costly result until the document's text or choices change. */
  once<Result>(compute: (document: OpenDocument) => Result): Result;
}

export interface OpenDocuments {
  ofKind(kindId: string): readonly OpenDocument[];
  /** Works out something that concerns all the documents once, however many of them ask. */
  once<Result>(compute: (open: OpenDocuments) => Result): Result;
}

/** What is known about a document from outside it. */
export interface Gathered<Evidence> {
  /** Plain data for the rules and the renderer. The document is checked again whenever it differs. */
  evidence: Evidence;
  /** The ids of the documents that it comes from. They go into the document's link. */
  partners?: readonly string[];
  /** What is not open, for want of which some checks are skipped. */
  missing?: string;
  /** Whether the partners are only a guess, which is made anew after an edit. */
  isGuess?: boolean;
  /** The answers that it comes from. They go into the link too. */
  answers?: Answers;
  /** Whether the kind's `seal` is on this document. */
  isSealed?: boolean;
  /** The failing level that the reader chose, if its kind has levels. */
  level?: Level;
}

/** Something that vouches for a document's exact bytes, such as a hash, and so is lost when a field is removed. */
export interface Seal {
  /** Links list it among the removed fields, so it never changes. */
  id: string;
  label: string;
  /** Tells the sender what is lost. */
  warning: string;
}
