import { isList, isObject, type JsonObject, getMember } from '../lib/json.ts';
import { quote } from '../lib/words.ts';
import type { SchemaError } from './check.ts';
import { formatChoices, type Choice, listChoices, type Expectation } from './expectations.ts';
import { collectInPlaceNodes, type Schema, type SchemaNode, collectAllOf } from './graph.ts';
import { findNearestSpelling } from './spelling.ts';

// The errors that a user's schema gives. Few of them are ever shown, so their messages are built on demand.

export interface Violation extends SchemaError {
  /** The values that would be right, so that the violations of several branches can be merged into one. */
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

function suggestCorrection(shown: string, choices: readonly Choice[]): string | undefined {
  const near = findNearestSpelling(
    shown,
    choices.flatMap(({ text }) => text ?? []),
  );
  // A prefix is suggested only if it is punctuation, such as the / of a path. A missing word may be more than a slip.
  const punctuation = choices.find(({ prefix }) => prefix && /^\W+$/.test(prefix))?.prefix;
  return near ?? (punctuation && /^[\p{L}\p{N}*]/u.test(shown) ? punctuation + shown : undefined);
}

export function wrongValue(
  instancePath: string,
  { keyword, choices }: Expectation,
  data: unknown,
): Violation {
  if (choices.length === 0) return withMessage(instancePath, 'is not allowed here. Remove it.');
  const message = /^m..(Items|Properties)$/.test(keyword)
    ? `must be ${formatChoices(choices)}, but has ${isList(data) ? data.length : Object.keys(data as JsonObject).length}.`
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
        return formatChoices(choices);
      },
    },
    hint: (shown) => (typeof shown === 'string' ? didYouMean(suggestCorrection(shown, choices)) : undefined),
  };
}

/** The keys that a node names for an object, in any of its branches. */
function listNamedKeys(node: SchemaNode): string[] {
  return [...collectInPlaceNodes(node)].flatMap(({ properties = {}, required = [] }) => [
    ...Object.keys(properties),
    ...required,
  ]);
}

function describeWanted(node: SchemaNode, key: string): string {
  const wanted = (getMember(node.properties, key) ?? true) as Schema;
  const description = [...collectAllOf(wanted)].find(({ notes }) => notes?.description)?.notes?.description;
  const details = [formatChoices(listChoices(wanted)) || 'a value', description?.split(/\.(?:\s|$)/)[0]];
  return `Expected ${details.filter(Boolean).join(': ')}.`;
}

/** @param hint returns the sentences that follow "… is missing." */
export function missingKey(at: string, key: string, hint: () => string): Violation {
  return {
    keyword: 'required',
    instancePath: at,
    params: { missingProperty: key },
    message: 'is missing.',
    hint,
  };
}

/** Says what a required key should hold, and which of the object's keys may be a misspelling of it. */
export function explainRequired(key: string, node: SchemaNode, owner: JsonObject): string {
  const named = new Set(listNamedKeys(node));
  const unnamed = Object.keys(owner).filter((other) => !named.has(other));
  const near = findNearestSpelling(key, unnamed);
  return describeWanted(node, key) + (near ? ` Is ${quote(near)} a misspelling of it?` : '');
}

/** @param allowed returns the keys that the object may have */
export function unknownKey(at: string, key: string, owner: unknown, allowed: () => string[]): Violation {
  const isAbsent = (other: string): boolean => isObject(owner) && !Object.hasOwn(owner, other);
  return {
    keyword: 'additionalProperties',
    instancePath: at,
    params: { additionalProperty: key },
    hint: () => didYouMean(findNearestSpelling(key, allowed().filter(isAbsent))),
  };
}
