import { isList, isObject, type JsonObject, member } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import { quote } from '../lib/words.ts';
import type { SchemaError } from './check.ts';
import { anyOfWords, type Choice, choicesOf, type Expectation } from './expectations.ts';
import { reachedInPlace, type Schema, type SchemaNode, withIncluded } from './graph.ts';
import { nearestSpelling } from './spelling.ts';

// The errors that a user's schema gives. Few of them are ever shown, so their words are made on demand.

export interface Violation extends SchemaError {
  /** What would be right there, so that the violations of several branches can become one. */
  choices?: readonly Choice[];
}

export const withMessage = (instancePath: string, message: string): Violation => ({
  keyword: 'other',
  instancePath,
  params: {},
  message,
});

const didYouMean = (text: string | undefined): string | undefined =>
  text === undefined ? undefined : `Did you mean ${quote(text)}?`;

function correctionOf(shown: string, choices: readonly Choice[]): string | undefined {
  const near = nearestSpelling(
    shown,
    choices.flatMap(({ text }) => text ?? []),
  );
  // Only signs are added, as to a path. A text with other letters at its start may need more than a prefix.
  const signs = choices.find(({ prefix }) => prefix && /^\W+$/.test(prefix))?.prefix;
  return near ?? (signs && /^[\p{L}\p{N}*]/u.test(shown) ? signs + shown : undefined);
}

export function wrongValue(
  instancePath: string,
  { keyword, choices }: Expectation,
  data: unknown,
): Violation {
  if (choices.length === 0) return withMessage(instancePath, 'is not allowed here. Remove it.');
  const message = /^m..(Items|Properties)$/.test(keyword)
    ? `must be ${anyOfWords(choices)}, but has ${isList(data) ? data.length : Object.keys(data as JsonObject).length}.`
    : undefined;
  return {
    // messages.ts words `minLength` and the like for the built-in kinds only, so those keywords are renamed.
    keyword: keyword.startsWith('m') ? 'range' : keyword,
    instancePath,
    params: {},
    data,
    message,
    choices,
    parentSchema: {
      get expected() {
        return anyOfWords(choices);
      },
    },
    hint: (shown) => (typeof shown === 'string' ? didYouMean(correctionOf(shown, choices)) : undefined),
  };
}

/** The keys that a node names for an object, in any of its branches. */
function namedKeys(node: SchemaNode): string[] {
  return [...reachedInPlace(node)].flatMap(({ properties = {}, required = [] }) => [
    ...Object.keys(properties),
    ...required,
  ]);
}

const summaries = new WeakMap<SchemaNode, Map<string, JsonObject>>();

/** The node as messages.ts reads it for one missing key. */
function summaryFor(node: SchemaNode, key: string): JsonObject {
  const wanted = (member(node.properties, key) ?? true) as Schema;
  const description = [...withIncluded(wanted)].find(({ notes }) => notes?.description)?.notes?.description;
  const expected = anyOfWords(choicesOf(wanted)) || 'a value';
  return {
    properties: Object.fromEntries([[key, { expected, description: description?.split(/\.(?:\s|$)/)[0] }]]),
  };
}

export function missingKey(at: string, key: string, node: SchemaNode, owner: JsonObject): Violation {
  const known = getOrMake(summaries, node, () => new Map<string, JsonObject>());
  return {
    keyword: 'required',
    instancePath: at,
    params: { missingProperty: key },
    parentSchema: getOrMake(known, key, () => summaryFor(node, key)),
    hint() {
      const named = new Set(namedKeys(node));
      const near = nearestSpelling(
        key,
        Object.keys(owner).filter((other) => !named.has(other)),
      );
      return near && `Is ${quote(near)} a misspelling of it?`;
    },
  };
}

export function missingBeside(at: string, key: string, needer: string): Violation {
  const parentSchema = { because: `It is needed beside ${quote(needer)}.` };
  return { keyword: 'required', instancePath: at, params: { missingProperty: key }, parentSchema };
}

/** @param allowed gives the keys that the object may have */
export function unknownKey(at: string, key: string, owner: unknown, allowed: () => string[]): Violation {
  const isAbsent = (other: string): boolean => isObject(owner) && !Object.hasOwn(owner, other);
  return {
    keyword: 'additionalProperties',
    instancePath: at,
    params: { additionalProperty: key },
    hint: () => didYouMean(nearestSpelling(key, allowed().filter(isAbsent))),
  };
}
