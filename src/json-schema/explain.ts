import { asList, isList, isObject, type JsonObject, jsonText, member } from '../lib/json.ts';
import { countWhere } from '../lib/lists.ts';
import { childPointer } from '../lib/pointer.ts';
import { listInWords, plural, quote } from '../lib/words.ts';
import type { SchemaCheck, SchemaError } from './check.ts';
import { anyOfWords, brokenKeyword, choicesOf } from './expectations.ts';
import {
  admitsTypeOf,
  sameValueSchemas,
  isNode,
  type Schema,
  type SchemaNode,
  schemasUnder,
  withIncluded,
} from './graph.ts';
import { isValid } from './judge.ts';
import { matchesSeveral } from './messages.ts';

// judge.ts decides whether a value is valid. This goes down into one that is not, and finds the few mistakes that
// a person would name, where a validator lists every branch that failed.

interface Violation extends SchemaError {
  /** What would be right there, so that the violations of several branches can become one. */
  choices?: string[];
}

type Violations = Generator<Violation, void>;

/** This many violations of a branch are enough to tell how near it is. */
const WEIGHED_VIOLATIONS = 20;

const withMessage = (instancePath: string, message: string): Violation => ({
  keyword: 'other',
  instancePath,
  params: {},
  message,
});

function wrongValue(instancePath: string, keyword: string, choices: string[], data: unknown): Violation {
  if (choices.length === 0) return withMessage(instancePath, 'is not allowed here. Remove it.');
  const size = isList(data) ? data.length : isObject(data) ? Object.keys(data).length : undefined;
  const message =
    size !== undefined && /^m..(Items|Properties)$/.test(keyword)
      ? `must be ${anyOfWords(choices)}, but has ${size}.`
      : undefined;
  // messages.ts words `minLength` and the like for the built-in kinds only, so those keywords are renamed.
  return {
    keyword: keyword.startsWith('m') ? 'range' : keyword,
    instancePath,
    params: {},
    data,
    message,
    choices,
    parentSchema: { expected: anyOfWords(choices) },
  };
}

function missingKey(at: string, key: string, node: SchemaNode, because?: string): Violation {
  const wanted = (member(node.properties, key) ?? true) as Schema;
  const description = [...withIncluded(wanted)].find(({ notes }) => notes?.description)?.notes?.description;
  const expected = anyOfWords(choicesOf(wanted)) || 'a value';
  const properties = Object.fromEntries([
    [key, { expected, description: description?.split(/\.(?:\s|$)/)[0] }],
  ]);
  return {
    keyword: 'required',
    instancePath: at,
    params: { missingProperty: key },
    parentSchema: { properties, because },
  };
}

const unknownKey = (at: string, key: string): Violation => ({
  keyword: 'additionalProperties',
  instancePath: at,
  params: { additionalProperty: key },
});

function declares(node: SchemaNode, key: string): boolean {
  return schemasUnder(node, key).length > 0 || sameValueSchemas(node).some((part) => declares(part, key));
}

function firstFew(violations: Violations): Violation[] {
  const taken: Violation[] = [];
  for (const violation of violations) if (taken.push(violation) >= WEIGHED_VIOLATIONS) break;
  return taken;
}

/** @param wildcard a text that stands for any value, and so is never a mistake */
export function toCheck(root: Schema, wildcard?: string): SchemaCheck {
  const hasWildcard = (value: unknown): boolean =>
    wildcard !== undefined && jsonText(value).includes(JSON.stringify(wildcard));
  let lastMissing: Violation | undefined;

  /** An `if` on a key passes when that key is missing. The missing key is then the mistake, not what `then` asks for. */
  const testsMissingKey = (condition: Schema, at: string): boolean =>
    lastMissing?.instancePath === at &&
    isNode(condition) &&
    member(condition.properties, String(lastMissing.params['missingProperty'])) !== undefined;

  function* explainObject(node: SchemaNode, value: JsonObject, at: string): Violations {
    for (const key of node.required ?? [])
      if (!Object.hasOwn(value, key)) yield (lastMissing = missingKey(at, key, node));
    for (const [key, item] of Object.entries(value)) {
      const memberPointer = childPointer(at, key);
      for (const schema of schemasUnder(node, key))
        if (schema === false && !(node.properties && Object.hasOwn(node.properties, key)))
          yield unknownKey(at, key);
        else yield* explain(schema, item, memberPointer);
      for (const { choices } of firstFew(explain(node.propertyNames ?? true, key, memberPointer)))
        yield withMessage(
          memberPointer,
          `has a key that is not allowed.${choices ? ` A key here must be ${anyOfWords(choices)}.` : ''}`,
        );
      for (const needed of asList(member(node.dependentRequired, key)) as string[])
        if (!Object.hasOwn(value, needed))
          yield missingKey(at, needed, node, `It is needed beside ${quote(key)}.`);
      yield* explain((member(node.dependentSchemas, key) ?? true) as Schema, value, at);
    }
  }

  function* explainList(node: SchemaNode, value: readonly unknown[], at: string): Violations {
    for (const [index, item] of value.entries())
      for (const schema of schemasUnder(node, index)) yield* explain(schema, item, `${at}/${index}`);
    if ((node.uniqueItems || node.contains) && hasWildcard(value)) return;
    const firsts = new Map<string, number>();
    for (const [index, item] of node.uniqueItems ? value.entries() : []) {
      const text = jsonText(item, { sortsKeys: true });
      if (firsts.has(text))
        yield withMessage(
          `${at}/${index}`,
          `repeats item ${firsts.get(text)}, but the items must all differ.`,
        );
      else firsts.set(text, index);
    }
    const { contains, minContains = 1, maxContains = Infinity } = node;
    const count = contains === undefined ? undefined : countWhere(value, (item) => isValid(contains, item));
    if (count !== undefined && (count < minContains || count > maxContains))
      yield withMessage(
        at,
        `has ${plural(count, 'item')} of the sort that its schema looks for, but needs ${count < minContains ? `at least ${minContains}` : `at most ${maxContains}`}.`,
      );
  }

  /** The violations of the branch that was meant, or one violation that names what the branches allow. */
  function* explainBranches(branches: readonly Schema[], value: unknown, at: string): Violations {
    const admitting = branches.filter((branch) => admitsTypeOf(branch, value));
    if (admitting.length === 0) return yield wrongValue(at, 'type', branches.flatMap(choicesOf), value);
    const tried = admitting.map((branch) => ({ branch, violations: firstFew(explain(branch, value, at)) }));
    if (tried.some(({ violations }) => violations.length === 0)) return;
    const isTag = ({ keyword, instancePath }: Violation): boolean =>
      /^(const|enum)$/.test(keyword) && instancePath.lastIndexOf('/') <= at.length;
    const shared = tried[0]?.violations.find(
      ({ instancePath, choices }) =>
        choices &&
        tried.every(({ violations }) =>
          violations.some(
            (other) =>
              other.choices && other.instancePath === instancePath && (isTag(other) || instancePath === at),
          ),
        ),
    );
    if (shared && tried.length > 1) {
      const choices = tried.flatMap(
        ({ violations }) =>
          violations.find(({ instancePath }) => instancePath === shared.instancePath)?.choices ?? [],
      );
      return yield wrongValue(shared.instancePath, 'enum', choices, shared.data);
    }
    const lacked = new Set(
      tried.map(({ violations: [only, ...others] }) =>
        others.length === 0 && only?.instancePath === at ? only.params['missingProperty'] : undefined,
      ),
    );
    if (lacked.size > 1 && !lacked.has(undefined))
      return yield withMessage(
        at,
        `needs ${listInWords(
          [...lacked].map((key) => quote(String(key))),
          'or',
        )}.`,
      );
    // A wrong tag suggests that another branch was meant, and a violation deep inside that this one was.
    const distance = ({ violations }: (typeof tried)[number]): number =>
      violations.reduce(
        (total, violation) =>
          total +
          (isTag(violation) && violation.keyword === 'const' ? 100 : 1) +
          1 / violation.instancePath.split('/').length,
        0,
      );
    const [nearest] = tried.toSorted((a, b) => distance(a) - distance(b));
    if (nearest)
      yield* nearest.violations.length < WEIGHED_VIOLATIONS
        ? nearest.violations
        : explain(nearest.branch, value, at);
  }

  function* explainNode(node: SchemaNode, value: unknown, at: string): Violations {
    const broken = brokenKeyword(node, value);
    if (broken) yield wrongValue(at, broken.keyword, broken.choices, value);
    if (broken && /^(const|enum|type)$/.test(broken.keyword)) return;
    if (isObject(value)) yield* explainObject(node, value, at);
    if (isList(value)) yield* explainList(node, value, at);
    for (const part of node.allOf ?? []) yield* explain(part, value, at);
    for (const branches of [node.anyOf, node.oneOf]) {
      const matches = countWhere(branches, (branch) => isValid(branch, value));
      if (branches && matches === 0) yield* explainBranches(branches, value, at);
      else if (branches === node.oneOf && matches > 1) yield withMessage(at, matchesSeveral(matches));
    }
    if (node.if !== undefined && lastMissing && testsMissingKey(node.if, at)) yield lastMissing;
    else if (node.if !== undefined)
      yield* explain((isValid(node.if, value) ? node.then : node.else) ?? true, value, at);
    if (node.not !== undefined && isValid(node.not, value)) {
      const keys = isNode(node.not) && isObject(value) ? node.not.required : undefined;
      yield withMessage(
        at,
        keys
          ? `must not have ${listInWords(keys.map(quote))}${keys.length > 1 ? ' together' : ''}.`
          : 'is of a form that its schema rules out.',
      );
    }
  }

  /** Which keys are unevaluated depends on which branches passed, so this runs only if nothing else is wrong. */
  function* explainUnevaluated(node: SchemaNode, value: unknown, at: string): Violations {
    const { unevaluatedProperties } = node;
    if (unevaluatedProperties === undefined || !isObject(value)) return;
    for (const [key, item] of Object.entries(value))
      if (!declares(node, key))
        yield* unevaluatedProperties === false
          ? [unknownKey(at, key)]
          : explain(unevaluatedProperties, item, childPointer(at, key));
  }

  function* explain(schema: Schema, value: unknown, at: string): Violations {
    if (value === wildcard || isValid(schema, value)) return;
    if (!isNode(schema)) return yield wrongValue(at, 'not', [], value);
    for (const find of [explainNode, explainUnevaluated]) {
      let isExplained = false;
      for (const violation of find(schema, value, at)) {
        isExplained = true;
        yield violation;
      }
      if (isExplained) return;
    }
    if (!hasWildcard(value))
      yield withMessage(at, `has ${isList(value) ? 'items' : 'parts'} that its schema does not allow here.`);
  }

  return {
    eachError(value, onError) {
      lastMissing = undefined;
      for (const violation of explain(root, value, '')) onError(violation);
    },
  };
}
