import { Check } from 'typebox/schema';
import { isList, isObject, KeyMemo } from '../lib/json.ts';
import type { Schema, SchemaNode } from './graph.ts';
import { typeTest } from './types.ts';

// TypeBox looks for some forty keywords at every value, which is slow for a long list. So each node becomes a
// function, once, that tests the common keywords and hands only the others to TypeBox.

type Test = (value: unknown) => boolean;

/** These depend on what the keywords beside them cover, so TypeBox gets their whole node. */
const ENTANGLED = ['unevaluatedProperties', 'unevaluatedItems', 'patternProperties', 'prefixItems'];
const MEMBER_KEYWORDS = ['required', 'properties', 'additionalProperties'];

const passes: Test = () => true;
const fails: Test = () => false;
const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;

function allOf(tests: readonly Test[]): Test {
  const [first = passes, second] = tests;
  if (!second) return first;
  if (tests.length === 2) return (value) => first(value) && second(value);
  return (value) => {
    for (const test of tests) if (!test(value)) return false;
    return true;
  };
}

function countPassed(tests: readonly Test[], value: unknown, enough: number): number {
  let count = 0;
  for (const test of tests) if (test(value) && ++count === enough) break;
  return count;
}

function membersTest({ required = [], properties = {}, additionalProperties = true }: SchemaNode): Test {
  const needed = new Set(required);
  const members = new KeyMemo((key) => ({
    test: testOf((Object.hasOwn(properties, key) ? properties[key] : undefined) ?? additionalProperties),
    isNeeded: needed.has(key),
  }));
  return (value) => {
    if (!isObject(value)) return true;
    let position = 0;
    let lacking = needed.size;
    for (const key in value) {
      const { test, isNeeded } = members.get(key, position++);
      if (!test(value[key])) return false;
      if (isNeeded) lacking--;
    }
    return lacking === 0;
  };
}

/** A keyword's test, or nothing where TypeBox must judge this use of it. */
type Makers = {
  [Key in keyof SchemaNode]?: (argument: Exclude<SchemaNode[Key], undefined>) => Test | undefined;
};

const MAKERS: Makers = {
  type: typeTest,
  const: (only) => (isPlain(only) ? (value) => value === only : undefined),
  enum: (choices) => (choices.every(isPlain) ? (value) => choices.includes(value) : undefined),
  minimum: (limit) => (value) => !Number.isFinite(value) || (value as number) >= limit,
  maximum: (limit) => (value) => !Number.isFinite(value) || (value as number) <= limit,
  minLength: (limit) => (limit === 1 ? (value) => value !== '' : undefined),
  pattern: (pattern) => (value) => typeof value !== 'string' || pattern.test(value),
  items: (schema) => (value) => !isList(value) || value.every(testOf(schema)),
  allOf: (parts) => allOf(parts.map(testOf)),
  anyOf(branches) {
    const tests = branches.map(testOf);
    return (value) => countPassed(tests, value, 1) === 1;
  },
  oneOf(branches) {
    const tests = branches.map(testOf);
    return (value) => countPassed(tests, value, 2) === 1;
  },
};

function nodeTest(node: SchemaNode): Test {
  if (ENTANGLED.some((keyword) => keyword in node)) return (value) => Check(node, value);
  const tests: Test[] = [];
  const others: Record<string, unknown> = {};
  for (const [keyword, argument] of Object.entries(node)) {
    if (keyword === 'notes' || MEMBER_KEYWORDS.includes(keyword)) continue;
    const test = MAKERS[keyword as keyof SchemaNode]?.(argument as never);
    if (test) tests.push(test);
    else others[keyword] = argument;
  }
  if (MEMBER_KEYWORDS.some((keyword) => keyword in node)) tests.push(membersTest(node));
  if (Object.keys(others).length > 0) tests.push((value) => Check(others, value));
  return allOf(tests);
}

const made = new WeakMap<SchemaNode, Test>();

function testOf(schema: Schema): Test {
  if (typeof schema === 'boolean') return schema ? passes : fails;
  const known = made.get(schema);
  if (known) return known;
  // A node that leads back to itself gets this stand-in for its own test.
  made.set(schema, (value) => testOf(schema)(value));
  const test = nodeTest(schema);
  made.set(schema, test);
  return test;
}

export const isValid = (schema: Schema, value: unknown): boolean => testOf(schema)(value);
