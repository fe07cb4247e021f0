import { asList, asObject, type JsonObject, plainText } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';

// What the readers of other people's formats have in common.

/** A value as text. A withheld one reads as its placeholder, and null as nothing. */
export const textOf = (value: unknown): string =>
  typeof value === 'string' ? value : plainText(value ?? undefined);

export const paragraphs = (...texts: unknown[]): string => texts.map(textOf).filter(Boolean).join('\n\n');

export const SEPARATOR = ' › ';

export const joinNames = (...names: readonly string[]): string =>
  names.reduce((joined, name) => (joined && name ? joined + SEPARATOR + name : joined || name), '');

export function timeOf(text: unknown): number | undefined {
  // A time without a zone is read alike on every machine.
  const time = Date.parse(textOf(text).replace(/^(\S+)[T ]([\d:.]+)$/, '$1T$2Z'));
  return time > 0 ? time : undefined;
}

/** Visits the items of the list under a key, each with its pointer. */
export function eachIn(
  parent: JsonObject,
  at: string,
  key: string,
  visit: (item: JsonObject, pointer: string) => void,
): void {
  asList(parent[key]).forEach((item, index) => visit(asObject(item), `${at}/${key}/${index}`));
}

/** Reads each value once, however many parts of a page ask. */
export function oncePerValue<Result>(read: (value: unknown) => Result): (value: unknown) => Result {
  const results = new WeakMap<object, Result>();
  return (value) =>
    typeof value === 'object' && value ? getOrMake(results, value, () => read(value)) : read(value);
}
