import { asList, asObject, asObjects, type JsonObject } from '../lib/json.ts';
import { joinParagraphs, toText } from './reading.ts';

// Reads the values that XML elements become: attributes are `@name`, and children are lists by their tag.

/** The first element on a path of tags, or an empty one. */
export const findChild = (element: JsonObject, ...tags: string[]): JsonObject =>
  tags.reduce((parent, tag) => asObject(asList(parent[tag])[0]), element);

/** The text of the children that have this tag. */
export const readChildText = (element: JsonObject, tag: string): string =>
  joinParagraphs(...asObjects(element[tag]).map((child) => toText(child['#text']).trim()));

/** A number in an attribute. Some writers use their locale's decimal comma. */
export function parseNumber(text: unknown): number | undefined {
  const number = parseFloat(toText(text).replace(',', '.'));
  return Number.isFinite(number) ? number : undefined;
}

export function parseSecondsAsMs(text: unknown): number | undefined {
  const seconds = parseNumber(text);
  return seconds && seconds * 1000;
}

/** Removes the class from the start of a test's name, where .NET's runners repeat it. */
export const dropClassName = (name: string, className: string): string =>
  name.startsWith(`${className}.`) ? name.slice(className.length + 1) : name;
