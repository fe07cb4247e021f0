import { isList, isObject, KeyMemo, member } from '../lib/json.ts';
import { countWhere } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { ASSERTIONS, isContainer } from './assertions.ts';
import { type ByKeyword, type Schema, type SchemaNode, schemasUnder } from './graph.ts';
import { unevaluatedKeys } from './unevaluated.ts';

// Each node becomes a function, once, that tests only the keywords that it has.

/**
 * What the recursive nodes have said of one document's lists and objects. Branches that share a recursive member
 * would otherwise multiply the work at each level.
 */
export type Verdicts = Map<SchemaNode, Map<object, boolean>>;

type Test = (value: unknown, verdicts: Verdicts) => boolean;

const passes: Test = () => true;
const fails: Test = () => false;

function allOf(tests: readonly Test[]): Test {
  const [first = passes, second] = tests;
  if (!second) return first;
  if (tests.length === 2) return (value, verdicts) => first(value, verdicts) && second(value, verdicts);
  return (value, verdicts) => {
    for (const test of tests) if (!test(value, verdicts)) return false;
    return true;
  };
}

/** @param enough the number of passing branches at which the others no longer matter */
function onePasses(branches: readonly Schema[], enough: number): Test {
  const tests = branches.map(testOf);
  return (value, verdicts) => {
    let count = 0;
    for (const test of tests) if (test(value, verdicts) && ++count === enough) break;
    return count === 1;
  };
}

function membersTest(node: SchemaNode): Test {
  const { required = [], properties = {}, patternProperties = [], additionalProperties = true } = node;
  // They are made now, since only that shows which nodes are recursive.
  for (const schema of Object.values(properties)) testOf(schema);
  for (const { schema } of patternProperties) testOf(schema);
  testOf(additionalProperties);
  const needed = new Set(required);
  const memberOf = (key: string): { test: Test; isNeeded: boolean } => ({
    test: allOf(schemasUnder(node, key).map(testOf)),
    isNeeded: needed.has(key),
  });
  const named = new Map(Object.keys(properties).map((key) => [key, memberOf(key)]));
  const members = new KeyMemo((key) => named.get(key) ?? memberOf(key));
  return (value, verdicts) => {
    if (!isObject(value)) return true;
    let position = 0;
    let lacking = needed.size;
    for (const key in value) {
      const { test, isNeeded } = members.get(key, position++);
      if (!test(value[key], verdicts)) return false;
      if (isNeeded) lacking--;
    }
    return lacking === 0;
  };
}

function itemsTest({ prefixItems = [], items = true }: SchemaNode): Test {
  const [first, rest] = [prefixItems.map(testOf), testOf(items)];
  return (value, verdicts) =>
    !isList(value) || value.every((item, index) => (first[index] ?? rest)(item, verdicts));
}

function unevaluatedTest(
  schema: Schema,
  node: SchemaNode,
  isOfType: (value: unknown) => value is object,
): Test {
  const test = testOf(schema);
  return (value, verdicts) =>
    !isOfType(value) ||
    unevaluatedKeys(node, value, (part, item) => isValid(part, item, verdicts)).every((key) =>
      test(member(value, String(key)), verdicts),
    );
}

/** The keywords that are tested together, in one pass over a value. */
const GROUPS: readonly [keywords: readonly (keyof SchemaNode)[], make: (node: SchemaNode) => Test][] = [
  [['required', 'properties', 'patternProperties', 'additionalProperties'], membersTest],
  [['prefixItems', 'items'], itemsTest],
];

const APPLICATORS: ByKeyword<Test> = {
  allOf: (parts) => allOf(parts.map(testOf)),
  anyOf: (branches) => onePasses(branches, 1),
  oneOf: (branches) => onePasses(branches, 2),
  not(schema) {
    const test = testOf(schema);
    return (value, verdicts) => !test(value, verdicts);
  },
  if(condition, node) {
    const [holds, ifSo, ifNot] = [testOf(condition), testOf(node.then ?? true), testOf(node.else ?? true)];
    return (value, verdicts) => (holds(value, verdicts) ? ifSo : ifNot)(value, verdicts);
  },
  contains(schema, { minContains = 1, maxContains = Infinity }) {
    const test = testOf(schema);
    return (value, verdicts) => {
      if (!isList(value)) return true;
      const count = countWhere(value, (item) => test(item, verdicts));
      return count >= minContains && count <= maxContains;
    };
  },
  propertyNames(schema) {
    const test = testOf(schema);
    return (value, verdicts) => !isObject(value) || Object.keys(value).every((key) => test(key, verdicts));
  },
  dependentSchemas(schemas) {
    const tests = Object.entries(schemas).map(([key, schema]) => ({ key, test: testOf(schema) }));
    return (value, verdicts) =>
      !isObject(value) || tests.every(({ key, test }) => !Object.hasOwn(value, key) || test(value, verdicts));
  },
  unevaluatedProperties: (schema, node) => unevaluatedTest(schema, node, isObject),
  unevaluatedItems: (schema, node) => unevaluatedTest(schema, node, isList),
};

function testsBy(makers: ByKeyword<Test>, node: SchemaNode): Test[] {
  const tests: Test[] = [];
  for (const [keyword, argument] of Object.entries(node)) {
    const test = makers[keyword as keyof SchemaNode]?.(argument as never, node);
    if (test) tests.push(test);
  }
  return tests;
}

function nodeTest(node: SchemaNode): Test {
  const tests = testsBy(ASSERTIONS, node);
  for (const [keywords, make] of GROUPS)
    if (keywords.some((keyword) => keyword in node)) tests.push(make(node));
  return allOf([...tests, ...testsBy(APPLICATORS, node)]);
}

const made = new WeakMap<SchemaNode, Test>();
const inTheMaking = new WeakSet<SchemaNode>();
const recursive = new WeakSet<SchemaNode>();

function testOf(schema: Schema): Test {
  if (typeof schema === 'boolean') return schema ? passes : fails;
  if (inTheMaking.has(schema)) recursive.add(schema);
  const known = made.get(schema);
  if (known) return known;
  // A node that leads back to itself needs a test before its own is made. It keeps this one, which remembers.
  made.set(schema, (value, verdicts) => {
    if (!isContainer(value)) return test(value, verdicts);
    const said = getOrMake(verdicts, schema, () => new Map<object, boolean>());
    const verdict = said.get(value) ?? test(value, verdicts);
    said.set(value, verdict);
    return verdict;
  });
  inTheMaking.add(schema);
  const test = nodeTest(schema);
  inTheMaking.delete(schema);
  if (!recursive.has(schema)) made.set(schema, test);
  return testOf(schema);
}

/** Makes a schema's tests now, so that one with too long a chain of references fails while it is read. */
export function prepare(schema: Schema): void {
  testOf(schema);
}

/** Every circle in a schema that has judged a value has a node for which this holds. */
export const isRecursive = (node: SchemaNode): boolean => recursive.has(node);

export function isValid(schema: Schema, value: unknown, verdicts: Verdicts = new Map()): boolean {
  return testOf(schema)(value, verdicts);
}
