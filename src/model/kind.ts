import type { JsonObject } from '../lib/json.ts';
import type { Gathered, OpenDocument, OpenDocuments, Seal } from './evidence.ts';
import type { Outcome, Subject } from './outcome.ts';
import type { Fact, Ranking } from './overview.ts';
import type { Checker, RuleInfo } from './rule.ts';
import type { Headline, Section } from './section.ts';
import type { SensitiveField } from './sensitive.ts';

/**
 * How surely a value is of a kind. A `tag` wins over another kind's match. A `partial` match has only some
 * of the kind's keys, as a line of a log may have by chance.
 */
export type Match = 'tag' | 'shape' | 'partial';

export interface Validator<Evidence = undefined> {
  detect(value: JsonObject): Match | undefined;
  /** The keys of a typical document, to tell what an unrecognised one is near to. */
  typicalKeys: readonly string[];
  /** Names an unrecognised document that the same producer writes, and says how to get one of this kind. */
  describeOtherDocument?(value: JsonObject): string | undefined;
  /** Says how to make the producer write JSON, for somebody who opened its plain output. */
  plainTextHint?: string;
  /** The key whose string holds the real document, if this one is only a wrapper. */
  wrapperKey?(value: JsonObject): string | undefined;
  variant?(value: unknown, isWrapped: boolean): string | null;
  rules: readonly RuleInfo[];
  sensitiveFields?: readonly SensitiveField[];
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

export interface RenderContext<Evidence = undefined> {
  /** The document's name, without its folders. */
  name: string;
  /** A comparison leaves it out, so that what else is open is no difference between two documents. */
  evidence?: Evidence;
}

/** How documents of one kind stand side by side in a set. */
export interface KindOverview<Evidence> {
  /** The id and title of their table. */
  id: string;
  title: string;
  facts(value: unknown, context: RenderContext<Evidence>): Fact[];
  ranking?: Ranking;
  /** A grid with a column for each document. */
  grid?: {
    id: string;
    title: string;
    /** The title of the first column. */
    noun: string;
    subjects(value: unknown, context: RenderContext<Evidence>): Iterable<Subject>;
  };
}

/** A renderer gets the document whatever its schema said of it, with private values already withheld. */
export interface Renderer<Evidence = undefined> {
  headline(value: unknown, context: RenderContext<Evidence>): Headline;
  /** The things that the report is about. The document's outcome is `failure` if any of them failed. */
  subjects?(value: unknown, context: RenderContext<Evidence>): Iterable<Subject>;
  /** The outcome where no subject failed, which is otherwise `information`. It comes from rows, never from stated counts. */
  outcome?(value: unknown, context: RenderContext<Evidence>): Exclude<Outcome, 'failure'>;
  /** What the work was done on, where a report says so. A history or a comparison of several targets points that out. */
  target?(value: unknown): string | undefined;
  /** When the run took place, in milliseconds since 1970. */
  time?(value: unknown): number | undefined;
  /** One sentence, if a user's schema could not judge this document. It quotes nothing of the document. */
  whyUnjudged?(value: unknown): string | undefined;
  /** The tallies among its sections, without the links to their rows. A history asks for them of every run. */
  tallies?(value: unknown, context: RenderContext<Evidence>): Section[];
  /** What no section points to is added as plain fields and tables. */
  sections(value: unknown, context: RenderContext<Evidence>): Section[];
  /** Whether its sections hold every value, so that nothing is added to them. */
  showsEverything?: boolean;
  /** Whether documents of one variant are runs of one job. They then have a history, and a table of their tallies. */
  formsSeries?: boolean;
  overview?: KindOverview<Evidence>;
}

/** Everything that Tallyglass knows about one format. */
export interface Kind {
  id: string;
  label: string;
  validator: Validator<unknown>;
  renderer: Renderer<unknown>;
  /** Makes further kinds of this kind's documents. */
  define?: Define;
}

/** A producer's examples for the start page. The files are in public/examples. */
export interface Examples {
  producer: string;
  examples: readonly { files: readonly string[]; title: string; about: string }[];
}

/** A kind that an open schema defines. */
export interface Definition {
  kind: Kind;
  /** The name under which the page offers it. */
  title: string;
  /** What copies of one schema share: `id:` and its `$id`, else `title:` and its title, else `text:` and its JSON. */
  identity: string;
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

export interface SchemaSource {
  id: string;
  path: string;
  value: unknown;
  /** The label of its kind, if a report was given or pasted in a schema's place. */
  reportLabel?: string;
}

/** Gives a definition for each schema. It gets them all at once, since they may refer to each other. */
export type Define = (schemas: readonly SchemaSource[]) => Promise<Definition[]>;
