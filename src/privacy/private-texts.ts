import { isList, isObject } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { REMOVED } from '../model/sensitive.ts';
import { isCommonWord } from './common-words.ts';

// A value that a schema makes private is private wherever else it stands, so such values are searched for as texts.

/** Shorter texts and numbers identify nothing, and occur by chance. */
const SHORTEST_TEXT = 5;
const SHORTEST_NUMBER = 6;

/** A key such as `first_name` is part of a format. A key such as an address is data. */
const FIELD_NAME = /^[@#$]?[a-z_-]+\d?$/i;

/** Adds the texts, numbers and keys of a private value that could identify something. */
export function collectIdentifyingTexts(value: unknown, texts: Set<string>): void {
  if (typeof value === 'number' && String(value).length >= SHORTEST_NUMBER) texts.add(String(value));
  else if (typeof value === 'string') {
    const text = value.trim();
    if (text.length >= SHORTEST_TEXT && text !== REMOVED && !isCommonWord(text)) texts.add(text);
  } else if (isList(value)) for (const item of value) collectIdentifyingTexts(item, texts);
  else if (isObject(value))
    for (const [key, member] of Object.entries(value)) {
      if (!FIELD_NAME.test(key)) collectIdentifyingTexts(key, texts);
      collectIdentifyingTexts(member, texts);
    }
}

const SAME_CLASS = /^(?:\p{L}{2}|\p{N}{2})$/u;

/** True inside a word or a number. The private name `media` is no part of `immediate`. */
const isMidWord = (text: string, at: number): boolean =>
  at > 0 && SAME_CLASS.test(text.slice(at - 1, at + 1));

/**
 * Makes a function that writes over these texts wherever they stand. Each gets its own number, as in `[removed 3]`, so
 * that keys stay distinct and a schema still fits its reports.
 */
export function createTextMask(texts: readonly string[]): (text: string) => string {
  const numbers = new Map(texts.map((text, index) => [text, index + 1]));
  const lengthsByStart = new Map<string, number[]>();
  for (const text of texts.toSorted((a, b) => b.length - a.length)) {
    const lengths = getOrCreate(lengthsByStart, text.slice(0, SHORTEST_TEXT), () => []);
    if (lengths.at(-1) !== text.length) lengths.push(text.length);
  }
  const firstCharacters = new Set(texts.map((text) => text.charCodeAt(0)));
  const findAt = (text: string, at: number): string | undefined =>
    lengthsByStart
      .get(text.slice(at, at + SHORTEST_TEXT))
      ?.map((length) => text.slice(at, at + length))
      .find((found) => numbers.has(found) && !isMidWord(text, at) && !isMidWord(text, at + found.length));

  return (text) => {
    let [masked, copied] = ['', 0];
    for (let at = 0; at <= text.length - SHORTEST_TEXT; at++) {
      const found = firstCharacters.has(text.charCodeAt(at)) && findAt(text, at);
      if (!found) continue;
      masked += `${text.slice(copied, at)}[removed ${numbers.get(found)}]`;
      copied = at + found.length;
      at = copied - 1;
    }
    return masked + text.slice(copied);
  };
}
