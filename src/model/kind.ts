import type { JsonObject } from '../lib/json.ts';
import type { Gathered, OpenDocument, OpenDocuments, Seal } from './evidence.ts';
import type { DocumentContext, Reader } from './report.ts';
import type { Checker, RuleInfo } from './rule.ts';
import type { Headline, Section } from './section.ts';
import type { SensitiveField } from './sensitive.ts';

/**
 * How surely a value is of a kind, the surest first. A `common` match is a format that many tools write, and a user's
 * schema overrides it. A `partial` match has only some of the kind's keys, as a log line may have by chance.
 */
export const MATCHES = ['tag', 'shape', 'common', 'partial'] as const;
export type Match = (typeof MATCHES)[number];

export const isSure = (match: Match | undefined): boolean => match !== undefined && match !== 'partial';

/** What must be known of a kind before any of its documents is open. */
export interface Recognition {
  /** @param items the value's items if it is a list, and `value` is then empty */
  detect(value: JsonObject, items: readonly unknown[]): Match | undefined;
  /** The keys of a typical document, used to tell which kind an unrecognised document is nearest to. */
  typicalKeys: readonly string[];
  /** Names an unrecognised document that the same producer writes, and says how to get a document of this kind. */
  describeOtherDocument?(value: JsonObject, whole: unknown): string | undefined;
  /** Says how to make the producer write a report, if this text looks like its plain output. */
  plainTextHint?(text: string): string | undefined;
  variant?(value: unknown, isWrapped: boolean): string | null;
  sensitiveFields?: readonly SensitiveField[];
}

export interface Validator<Evidence = undefined> extends Recognition {
  /** The key whose string holds the real document, if `value` is only a wrapper. */
  wrapperKey?(value: JsonObject): string | undefined;
  rules: readonly RuleInfo[];
  /** True if the documents quote program output, where U+FFFD need not be a decoding error. */
  quotesOutput?: boolean;
  /** The paths that name the subjects and give their status. A schema's private keys are not looked for there. */
  subjectPaths?: readonly string[];
  /** Larger documents are refused. `noun` names such a document in the message. */
  limit?: { bytes: number; noun: string };
  seal?: Seal;
  /** Collects evidence from other open documents and from the user's answers, so that rules stay pure. */
  gatherEvidence?(
    document: OpenDocument,
    open: OpenDocuments,
  ): Gathered<Evidence> | Promise<Gathered<Evidence>>;
  validate(value: unknown, checker: Checker, evidence: Evidence): void;
}

/** Builds a document's page. It gets invalid documents too, with private values already withheld. */
export interface Renderer<Evidence = undefined> {
  headline(value: unknown, context: DocumentContext<Evidence>): Headline;
  /** Values that no section points to are added as plain fields and tables, unless `showsEverything` is set. */
  sections(value: unknown, context: DocumentContext<Evidence>): Section[];
  showsEverything?: boolean;
}

/** Everything that Tallyglass knows about one type of document: how to check it, read it and show it. */
export interface Kind {
  id: string;
  label: string;
  /** The formats that the kind reads, where its label does not name them. */
  formats?: string;
  validator: Validator<unknown>;
  /** Only a kind whose documents report on some work has a reader. A schema, for example, has none. */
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
  /** Given a variant, may load only the code that documents of that variant need. */
  load: (variant?: string | null) => Promise<Pick<Kind, 'validator' | 'reader' | 'renderer'>>;
}

export type ListedKind = Kind | DeferredKind;

/** A kind that an open schema defines. */
export interface Definition {
  kind: Kind;
  /** The name under which the page offers the schema. */
  title: string;
  /** What copies of one schema share: `id:` and its `$id`, else `title:` and its title, else `text:` and its JSON. */
  identity: string;
  /** Recognises the documents that the schema applies to without being chosen. A higher `pathCount` wins. */
  detect?: { pathCount: number; fits(value: unknown): boolean };
  countPaths(value: unknown): PathCount[];
  /** True if each document is one named subject, so that a file of JSON Lines is one run. */
  hasLineSubjects: boolean;
  /** The document id of the schema, followed by the ids of the schemas that it refers to. */
  sources: readonly [string, ...string[]];
  /** The path of the schema's file, and its `$id`. A document's `$schema` may name either. */
  path: string;
  address: string;
  /** Why the schema cannot check any document. Its private paths apply all the same. */
  obstacle?: string;
  privatePaths: readonly string[];
  /** The keys that the schema requires at a document's root, or finds its subjects under. */
  neededKeys: readonly string[];
  /** The schema's root keys that belong to JSON Schema. They may name private keys, but contain no private values. */
  keywords: readonly string[];
  /** The evidence for checking the schema's own document. */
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
  /** The label of the document's kind, if a report was given or pasted in place of a schema. */
  reportLabel?: string;
}

/** Gives a definition for each schema. It takes all schemas at once, since they may refer to each other. */
export type Define = (schemas: readonly SchemaSource[]) => Promise<Definition[]>;
