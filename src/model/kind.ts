import type { JsonObject } from '../lib/json.ts';
import type { Gathered, OpenDocument, OpenDocuments, Seal } from './evidence.ts';
import type { DocumentContext, Reader } from './report.ts';
import type { Checker, RuleInfo } from './rule.ts';
import type { Headline, Section } from './section.ts';
import type { SensitiveField } from './sensitive.ts';

/**
 * How surely a value is of a kind, the surest first. A `common` match is that of a format which many tools write, and
 * gives way to a user's schema. A `partial` match has only some of the kind's keys, as a line of a log may have by chance.
 */
export const MATCHES = ['tag', 'shape', 'common', 'partial'] as const;
export type Match = (typeof MATCHES)[number];

export const isSure = (match: Match | undefined): boolean => match !== undefined && match !== 'partial';

/** What must be known of a kind before any of its documents is open. */
export interface Recognition {
  /** @param items the value's items if it is a list, and `value` is then empty */
  detect(value: JsonObject, items: readonly unknown[]): Match | undefined;
  /** The keys of a typical document, to tell what an unrecognised one is near to. */
  typicalKeys: readonly string[];
  /** Names an unrecognised document that the same producer writes, and says how to get one of this kind. */
  describeOtherDocument?(value: JsonObject, whole: unknown): string | undefined;
  /** Says how to make the producer write a report, if this text looks like its plain output. */
  plainTextHint?(text: string): string | undefined;
  variant?(value: unknown, isWrapped: boolean): string | null;
  sensitiveFields?: readonly SensitiveField[];
}

export interface Validator<Evidence = undefined> extends Recognition {
  /** The key whose string holds the real document, if this one is only a wrapper. */
  wrapperKey?(value: JsonObject): string | undefined;
  rules: readonly RuleInfo[];
  /** Whether its documents quote what programs printed, in which U+FFFD may really stand. */
  quotesOutput?: boolean;
  /** The paths that name the subjects and give their status. A schema's private keys are not looked for there. */
  subjectPaths?: readonly string[];
  /** A size past which its documents are refused, and what the message calls one. */
  limit?: { bytes: number; noun: string };
  seal?: Seal;
  /** Collects evidence from other open documents and from the reader's answers, so that rules stay pure. */
  gatherEvidence?(
    document: OpenDocument,
    open: OpenDocuments,
  ): Gathered<Evidence> | Promise<Gathered<Evidence>>;
  validate(value: unknown, checker: Checker, evidence: Evidence): void;
}

/** Builds a document's page. It gets invalid documents too, with private values already withheld. */
export interface Renderer<Evidence = undefined> {
  headline(value: unknown, context: DocumentContext<Evidence>): Headline;
  /** What no section points to is added as plain fields and tables, unless `showsEverything` is set. */
  sections(value: unknown, context: DocumentContext<Evidence>): Section[];
  showsEverything?: boolean;
}

/** Everything that Tallyglass knows about one format. */
export interface Kind {
  id: string;
  label: string;
  /** The formats that it reads, where its label does not say. */
  formats?: string;
  validator: Validator<unknown>;
  /** Only a kind whose documents report on some work has a reader. A schema, for one, has none. */
  reader?: Reader<unknown>;
  renderer: Renderer<unknown>;
  /** Makes further kinds of this kind's documents. */
  define?: Define;
  /** Writes a document of this kind that describes these values. */
  draft?: (values: readonly unknown[], title: string) => Promise<string>;
}

/** A kind whose checks and page are fetched when its first document opens. */
export interface DeferredKind extends Pick<Kind, 'id' | 'label' | 'formats' | 'define' | 'draft'> {
  validator: Recognition;
  /** With a variant, it may load only what documents of that variant need. */
  load: (variant?: string | null) => Promise<Pick<Kind, 'validator' | 'reader' | 'renderer'>>;
}

export type ListedKind = Kind | DeferredKind;

/** A producer's examples for the start page. The files are in public/examples. */
export interface Examples {
  producer: string;
  /** Its place on the page. */
  order: number;
  /** Whether it stands for many tools, and not for one. */
  isGeneral?: boolean;
  examples: readonly { files: readonly string[]; title: string; about: string }[];
}

/** A kind that an open schema defines. */
export interface Definition {
  kind: Kind;
  /** The name under which the page offers it. */
  title: string;
  /** What copies of one schema share: `id:` and its `$id`, else `title:` and its title, else `text:` and its JSON. */
  identity: string;
  /** Tells the documents that it applies to by itself. One with more paths goes before one with fewer. */
  detect?: { pathCount: number; fits(value: unknown): boolean };
  countPaths(value: unknown): PathCount[];
  /** Whether each document is one named subject, so that a file of JSON Lines is one run. */
  hasLineSubjects: boolean;
  /** The ids of the schema's document and of those that it refers to. */
  sources: readonly [string, ...string[]];
  /** The path of the schema's file, and its `$id`, by either of which a document may name it. */
  path: string;
  address: string;
  /** Why no document can be checked with it. Its private paths apply all the same. */
  obstacle?: string;
  privatePaths: readonly string[];
  /** The keys that it requires at a document's root, or finds its subjects under. */
  neededKeys: readonly string[];
  /** The schema's root keys that belong to JSON Schema. They may name private keys, but contain no private values. */
  keywords: readonly string[];
  /** What the check of the schema itself needs. */
  evidence: unknown;
}

/** How many values the path at this pointer of a schema finds in a document. */
export interface PathCount {
  at: string;
  count: number;
}

export interface SchemaSource {
  id: string;
  path: string;
  value: unknown;
  /** The label of its kind, if a report was given or pasted in a schema's place. */
  reportLabel?: string;
}

/** Gives a definition for each schema. It gets them all at once, since they may refer to each other. */
export type Define = (schemas: readonly SchemaSource[]) => Promise<Definition[]>;
