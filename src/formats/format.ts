import type { Violations } from '../model/rule.ts';
import type { PrivateFields } from './private-fields.ts';

// A format's file exports `format`, `schema` and `reader`. A format that is a folder has a file named after each of
// the three. Only `format` is in the first load: see list.ts.

/** What must be known of a format before any of its documents is open. */
export interface Format {
  /** What messages call the format, or the tools that write it. */
  names: readonly string[];
  /** The variant of its documents, if that is not the name of its file. Links and known failures store the variant. */
  variant?: string;
  /** True if so many tools can write the format that it is worth suggesting for any tool. */
  isWidespread?: boolean;
  /** Recognises a format that is XML, by the tag of its root element. */
  xmlRoots?: readonly string[];
  /** Recognises a format that is JSON, or tells apart XML formats that have the same root. */
  matches?(value: unknown): boolean;
  /** The fields to remove before sharing. The reader must give the same statuses without them. */
  privateFields: readonly PrivateFields[];
  /** Advice for text that is no report, such as a tool's terminal output. The first pattern that matches wins. */
  textHints?: readonly { pattern: RegExp; hint: string }[];
  /** Advice for JSON that is not read, but whose tool can write this format. */
  describeOtherJson?(value: unknown): string | undefined;
}

/** The code that is loaded when a document of the format opens. */
export interface FormatReader<Result> {
  /** Gets the document whatever the schema said of it, so it can trust no type. */
  read(value: unknown): Result;
  /** The format's check for each rule of its kind that applies to it, by the rule's id. A check can trust the schema's types. */
  rules?: Record<string, (report: never) => Violations>;
}
