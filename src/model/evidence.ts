import type { Bytes } from '../lib/bytes.ts';
import type { JsonObject } from '../lib/json.ts';
import type { Answers, Choices, Provenance } from './input.ts';
import type { Level } from './level.ts';

/** A readable document of a known kind, as `gatherEvidence` sees it. */
export interface OpenDocument {
  id: string;
  /** The name on the document's tab, without folders. Messages may quote this name. */
  name: string;
  /** The path as it was given. Messages must not quote it. */
  path: string;
  choices: Choices;
  /** The ids of the documents that were this document's evidence before an edit, or came in the same link. */
  earlierPartners: readonly (string | undefined)[];
  provenance: Provenance;
  /** The value without anything that may be private, which is safe to show on another document's page. */
  publicValue(): JsonObject;
  /** True if `publicValue` lacks values that a user's schema made private, here or before the document was shared. */
  lacksValues(): boolean;
  /** The exact bytes and their text. For a wrapper, they are the bytes and text of the document inside. */
  bytes(): Bytes;
  text(): string;
  /** The outer object, if the document came as a string inside an object. */
  wrapper?: JsonObject;
  /** True if the wrapper's string was valid JSON. Otherwise the wrapper itself is taken as the document. */
  isUnwrapped: boolean;
  /** Keeps a costly result until the document's text or choices change. */
  once<Result>(compute: (document: OpenDocument) => Result): Result;
}

export interface OpenDocuments {
  ofKind(kindId: string): readonly OpenDocument[];
  /** Keeps a result that concerns all the documents, so that it is computed once however many documents ask. */
  once<Result>(compute: (open: OpenDocuments) => Result): Result;
}

/** What `gatherEvidence` learned about a document from other documents and from the user. */
export interface Gathered<Evidence> {
  /** Plain data for the rules and the renderer. The document is checked again whenever this data changes. */
  evidence: Evidence;
  /** The ids of the documents that gave the evidence. They go into the document's link. */
  partners?: readonly string[];
  /** Names the evidence that is not open, if some checks are skipped without it. */
  missing?: string;
  /** True if the partners were only guessed. The guess is made again after an edit. */
  isGuess?: boolean;
  /** The user's answers that gave the evidence. They go into the link too. */
  answers?: Answers;
  /** True if this document has its kind's `seal`. */
  isSealed?: boolean;
  /** The failing level that the user chose, if the document's kind has levels. */
  level?: Level;
}

/** A proof of a document's exact bytes, such as a hash. Removing any field breaks the proof. */
export interface Seal {
  /** Links list this id among the removed fields, so it must never change. */
  id: string;
  label: string;
  /** Tells the sender what is lost. */
  warning: string;
}
