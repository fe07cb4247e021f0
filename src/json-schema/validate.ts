import { isList, isObject, getMember, KeyCache } from '../lib/json.ts';
import { countWhere } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { ASSERTIONS, isContainer } from './assertions.ts';
import { isNode, type Schema, type SchemaNode, listChildSchemas, type ByKeyword } from './graph.ts';

// Decides whether a value is valid. Each schema node is turned once into a function that tests just its own keywords.

/**
 * The results of the recursive nodes for one document's lists and objects. Branches that share a recursive member
 * would otherwise multiply the work at each level.
 */
export type ResultCache = Map<SchemaNode, Map<object, boolean>>;

type Test = (value: unknown, cache: ResultCache) => boolean;

const passes: Test = () => true;
const fails: Test = () => false;

function combineTests(tests: readonly Test[]): Test {
  const [first = passes, second] = tests;
  if (!second) return first;
  if (tests.length === 2) return (value, cache) => first(value, cache) && second(value, cache);
  return (value, cache) => {
    for (const test of tests) if (!test(value, cache)) return false;
    return true;
  };
}

/** @param enough the number of passing branches at which the others no longer matter */
function buildUnionTest(branches: readonly Schema[], enough: number): Test {
  const tests = branches.map(getTest);
  return (value, cache) => {
    let count = 0;
    for (const test of tests) if (test(value, cache) && ++count === enough) break;
    return count === 1;
  };
}

function buildMembersTest(node: SchemaNode): Test {
  const { required = [], properties = {}, patternProperties = [], additionalProperties = true } = node;
  // The members' tests are built at once, because building them is what finds the recursive nodes.
  for (const schema of Object.values(properties)) getTest(schema);
  for (const { schema } of patternProperties) getTest(schema);
  getTest(additionalProperties);
  const needed = new Set(required);
  const buildMember = (key: string): { test: Test; isNeeded: boolean } => ({
    test: combineTests(listChildSchemas(node, key).map(getTest)),
    isNeeded: needed.has(key),
  });
  const named = new Map(Object.keys(properties).map((key) => [key, buildMember(key)]));
  const members = new KeyCache((key) => named.get(key) ?? buildMember(key));
  return (value, cache) => {
    if (!isObject(value)) return true;
    let position = 0;
    let lacking = needed.size;
    for (const key in value) {
      const { test, isNeeded } = members.get(key, position++);
      if (!test(value[key], cache)) return false;
      if (isNeeded) lacking--;
    }
    return lacking === 0;
  };
}

function buildItemsTest({ prefixItems = [], items = true }: SchemaNode): Test {
  const [first, rest] = [prefixItems.map(getTest), getTest(items)];
  return (value, cache) =>
    !isList(value) || value.every((item, index) => (first[index] ?? rest)(item, cache));
}

/** A node and its subschemas that apply to this very value: the passing branches, the `then` or `else`, and so on. */
function collectAppliedNodes(node: SchemaNode, value: unknown, cache: ResultCache): Set<SchemaNode> {
  const applied = new Set([node]);
  for (const current of applied) {
    const { allOf = [], anyOf = [], oneOf = [], dependentSchemas = {}, if: condition } = current;
    const parts: (Schema | undefined)[] = [
      ...allOf,
      ...[...anyOf, ...oneOf].filter((branch) => isValid(branch, value, cache)),
    ];
    if (condition !== undefined)
      parts.push(...(isValid(condition, value, cache) ? [condition, current.then] : [current.else]));
    for (const [key, part] of Object.entries(dependentSchemas))
      if (isObject(value) && Object.hasOwn(value, key)) parts.push(part);
    for (const part of parts) if (isNode(part)) applied.add(part);
  }
  return applied;
}

/** The keys or indexes that are left to a node's `unevaluatedProperties` or `unevaluatedItems`. */
export function listUnevaluatedKeys(
  node: SchemaNode,
  value: object,
  cache: ResultCache,
): (string | number)[] {
  const applied = [...collectAppliedNodes(node, value, cache)];
  const keyword = isList(value) ? 'unevaluatedItems' : 'unevaluatedProperties';
  if (applied.some((part) => part !== node && keyword in part)) return [];
  const evaluates = (part: SchemaNode, key: string | number): boolean =>
    listChildSchemas(part, key).length > 0 ||
    (typeof key === 'number' &&
      part.containsEvaluates === true &&
      isValid(part.contains ?? false, getMember(value, String(key)), cache));
  const keys = isList(value) ? [...value.keys()] : Object.keys(value);
  return keys.filter((key) => !applied.some((part) => evaluates(part, key)));
}

function buildUnevaluatedTest(
  schema: Schema,
  node: SchemaNode,
  isOfType: (value: unknown) => value is object,
): Test {
  const test = getTest(schema);
  return (value, cache) =>
    !isOfType(value) ||
    listUnevaluatedKeys(node, value, cache).every((key) => test(getMember(value, String(key)), cache));
}

const APPLICATORS: ByKeyword<Test> = {
  allOf: (parts) => combineTests(parts.map(getTest)),
  anyOf: (branches) => buildUnionTest(branches, 1),
  oneOf: (branches) => buildUnionTest(branches, 2),
  not(schema) {
    const test = getTest(schema);
    return (value, cache) => !test(value, cache);
  },
  if(condition, node) {
    const [holds, ifSo, ifNot] = [getTest(condition), getTest(node.then ?? true), getTest(node.else ?? true)];
    return (value, cache) => (holds(value, cache) ? ifSo : ifNot)(value, cache);
  },
  contains(schema, { minContains = 1, maxContains = Infinity }) {
    const test = getTest(schema);
    return (value, cache) => {
      if (!isList(value)) return true;
      const count = countWhere(value, (item) => test(item, cache));
      return count >= minContains && count <= maxContains;
    };
  },
  propertyNames(schema) {
    const test = getTest(schema);
    return (value, cache) => !isObject(value) || Object.keys(value).every((key) => test(key, cache));
  },
  dependentSchemas(schemas) {
    const tests = Object.entries(schemas).map(([key, schema]) => ({ key, test: getTest(schema) }));
    return (value, cache) =>
      !isObject(value) || tests.every(({ key, test }) => !Object.hasOwn(value, key) || test(value, cache));
  },
  unevaluatedProperties: (schema, node) => buildUnevaluatedTest(schema, node, isObject),
  unevaluatedItems: (schema, node) => buildUnevaluatedTest(schema, node, isList),
};

const buildKeywordTests = (makers: ByKeyword<Test>, node: SchemaNode): Test[] =>
  Object.entries(node).flatMap(
    ([keyword, argument]) => makers[keyword as keyof SchemaNode]?.(argument as never, node) ?? [],
  );

function buildNodeTest(node: SchemaNode): Test {
  const has = (...keywords: (keyof SchemaNode)[]): boolean => keywords.some((keyword) => keyword in node);
  return combineTests([
    ...buildKeywordTests(ASSERTIONS, node),
    // The keywords of each of these two groups are tested together, in one pass over a value.
    ...(has('required', 'properties', 'patternProperties', 'additionalProperties')
      ? [buildMembersTest(node)]
      : []),
    ...(has('prefixItems', 'items') ? [buildItemsTest(node)] : []),
    ...buildKeywordTests(APPLICATORS, node),
  ]);
}

const testsByNode = new WeakMap<SchemaNode, Test>();
const beingBuilt = new WeakSet<SchemaNode>();
const recursive = new WeakSet<SchemaNode>();

function getTest(schema: Schema): Test {
  if (typeof schema === 'boolean') return schema ? passes : fails;
  if (beingBuilt.has(schema)) recursive.add(schema);
  const known = testsByNode.get(schema);
  if (known) return known;
  // A recursive node is asked for its test while that is still being built. It gets this wrapper, which caches results.
  testsByNode.set(schema, (value, cache) => {
    if (!isContainer(value)) return test(value, cache);
    const results = getOrCreate(cache, schema, () => new Map<object, boolean>());
    const result = results.get(value) ?? test(value, cache);
    results.set(value, result);
    return result;
  });
  beingBuilt.add(schema);
  const test = buildNodeTest(schema);
  beingBuilt.delete(schema);
  if (!recursive.has(schema)) testsByNode.set(schema, test);
  return getTest(schema);
}

/** Builds a schema's tests now, so that too long a chain of references fails when the schema is read, not later. */
export function prepareSchema(schema: Schema): void {
  getTest(schema);
}

/** True for at least one node of every cycle in a schema, once the schema's tests are built. */
export const isRecursive = (node: SchemaNode): boolean => recursive.has(node);

export function isValid(schema: Schema, value: unknown, cache: ResultCache = new Map()): boolean {
  return getTest(schema)(value, cache);
}

/** A stack overflow is a `RangeError`, except in Firefox, where it is an `InternalError`. */
export const isStackOverflow = (error: unknown): boolean =>
  /^(Range|Internal)Error$/.test((error as Error).name);
