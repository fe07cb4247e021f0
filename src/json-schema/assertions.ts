import { isList, isObject, formatJson } from '../lib/json.ts';
import { buildTypeTest, type ByKeyword } from './graph.ts';

// The keywords that test a value without a subschema. A keyword for one type, such as `minimum`, lets other types pass.

export type Assertion = (value: unknown) => boolean;

export const isContainer = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** Equal values have the same text, whatever the order of their keys. */
export const toCanonicalJson = (value: unknown): string => formatJson(value, { sortsKeys: true });

function buildEnumAssertion(choices: readonly unknown[]): Assertion {
  const plain = new Set(choices);
  const texts = new Set(choices.filter(isContainer).map(toCanonicalJson));
  return (value) =>
    isContainer(value) ? texts.size > 0 && texts.has(toCanonicalJson(value)) : plain.has(value);
}

/** Yields the index of each item that equals an earlier item, with the index of the first such item. */
export function* findDuplicates(items: readonly unknown[]): Generator<[index: number, first: number], void> {
  const firsts = new Map<string, number>();
  for (const [index, item] of items.length > 1 ? items.entries() : []) {
    const text = toCanonicalJson(item);
    const first = firsts.get(text);
    if (first === undefined) firsts.set(text, index);
    else yield [index, first];
  }
}

/** A number as whole digits and a power of ten. */
function toDecimal(number: number): [digits: bigint, exponent: number] {
  const [mantissa = '', exponent] = number.toExponential().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return [BigInt(whole + fraction), Number(exponent) - fraction.length];
}

/** Divides the numbers as decimals, since a double cannot hold 0.01 exactly and no tolerance suits every size. */
function isMultiple(value: number, step: number): boolean {
  if (Number.isInteger(step) && value % step === 0) return true;
  if (!Number.isFinite(value) || step <= 0) return false;
  const [[digits, exponent], [stepDigits, stepExponent]] = [toDecimal(value), toDecimal(step)];
  const scale = 10n ** BigInt(Math.abs(exponent - stepExponent));
  return (exponent > stepExponent ? (digits * scale) % stepDigits : digits % (stepDigits * scale)) === 0n;
}

function countCharacters(text: string): number {
  let count = 0;
  for (const _ of text) count++;
  return count;
}

export const ASSERTIONS: ByKeyword<Assertion> = {
  const: (only) => buildEnumAssertion([only]),
  enum: buildEnumAssertion,
  type: buildTypeTest,
  minimum: (limit) => (value) => typeof value !== 'number' || value >= limit,
  maximum: (limit) => (value) => typeof value !== 'number' || value <= limit,
  exclusiveMinimum: (limit) => (value) => typeof value !== 'number' || value > limit,
  exclusiveMaximum: (limit) => (value) => typeof value !== 'number' || value < limit,
  multipleOf: (step) => (value) => typeof value !== 'number' || isMultiple(value, step),
  // A character is one or two UTF-16 units long, so `length` usually decides without counting characters.
  minLength: (limit) => (value) =>
    typeof value !== 'string' || value.length >= 2 * limit || countCharacters(value) >= limit,
  maxLength: (limit) => (value) =>
    typeof value !== 'string' || value.length <= limit || countCharacters(value) <= limit,
  pattern: (pattern) => (value) => typeof value !== 'string' || pattern.test(value),
  minItems: (limit) => (value) => !isList(value) || value.length >= limit,
  maxItems: (limit) => (value) => !isList(value) || value.length <= limit,
  uniqueItems: (mustBeUnique) => (value) =>
    !mustBeUnique || !isList(value) || findDuplicates(value).next().done === true,
  minProperties: (limit) => (value) => !isObject(value) || Object.keys(value).length >= limit,
  maxProperties: (limit) => (value) => !isObject(value) || Object.keys(value).length <= limit,
  dependentRequired(needs) {
    const entries = Object.entries(needs);
    return (value) =>
      !isObject(value) ||
      entries.every(
        ([key, needed]) => !Object.hasOwn(value, key) || needed.every((other) => Object.hasOwn(value, other)),
      );
  },
};
