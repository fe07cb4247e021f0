import { asList, asObject, isList, type JsonObject, toPlainText } from '../lib/json.ts';

// What the readers of all formats have in common.

/** Any value as text. A withheld value gives its placeholder, and null gives an empty text. */
export const toText = (value: unknown): string =>
  typeof value === 'string' ? value : toPlainText(value ?? undefined);

/** This copies no text, as `join` would, so adding to a long text again and again stays cheap. */
export const joinParagraphs = (...texts: unknown[]): string =>
  texts.map(toText).reduce((joined, text) => (joined && text ? `${joined}\n\n${text}` : joined || text), '');

/** Output that a report has as one text, or as a list of lines. */
export const joinLines = (lines: unknown): string =>
  isList(lines) ? lines.map(toText).join('\n') : toText(lines);

export const NAME_SEPARATOR = ' › ';

/** Joins the parts of a test's or a finding's name, and leaves out empty parts. */
export const joinNames = (...names: readonly string[]): string =>
  names.reduce((joined, name) => (joined && name ? joined + NAME_SEPARATOR + name : joined || name), '');

/** Gives milliseconds since 1970. A time without a zone is taken as UTC, so that every machine reads it alike. */
export function parseTime(text: unknown): number | undefined {
  const time = Date.parse(toText(text).replace(/^(\S+)[T ]([\d:.]+)$/, '$1T$2Z'));
  return time > 0 ? time : undefined;
}

/** Accepts only a commit's hash, whole or short. Any other text in its place could be private. */
export const parseCommit = (value: unknown): string | undefined =>
  typeof value === 'string' && /^[\da-f]{7,64}$/i.test(value) ? value : undefined;

/** Unlike `decodeURIComponent`, this keeps a percent sign that its producer did not escape. */
export const decodeUri = (uri: string): string =>
  uri.replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`a=${escapes}`).get('a') ?? escapes);

/** Visits each item of the list `parent[key]`, with the item's pointer. `at` is the pointer of the parent. */
export function forEachItem(
  parent: JsonObject,
  at: string,
  key: string,
  visit: (item: JsonObject, pointer: string) => void,
): void {
  asList(parent[key]).forEach((item, index) => visit(asObject(item), `${at}/${key}/${index}`));
}

/** Like `forEachItem`, but lists what `read` gives for each item. */
export const mapItems = <Result>(
  parent: JsonObject,
  at: string,
  key: string,
  read: (item: JsonObject, pointer: string) => Result,
): Result[] => asList(parent[key]).map((item, index) => read(asObject(item), `${at}/${key}/${index}`));
