import { asList, isList, isObject, type JsonObject, jsonText, member } from '../lib/json.ts';
import { countWhere } from '../lib/lists.ts';
import { childPointer } from '../lib/pointer.ts';
import { listInWords, plural, quote } from '../lib/words.ts';
import type { SchemaCheck, SchemaError } from './check.ts';
import { anyOfWords, brokenKeyword, choicesOf } from './expectations.ts';
import {
  admitsTypeOf,
  isValid,
  inPlace,
  isNode,
  type Schema,
  type SchemaNode,
  schemasUnder,
  withIncluded,
} from './graph.ts';
import { matchesSeveral } from './messages.ts';

// TypeBox decides whether a value is valid. This goes down into one that is not, and finds the few mistakes that
// a person would name, where a validator lists every branch that failed.

interface Fault extends SchemaError {
  /** What would be right there, so that the faults of several branches can become one. */
  choices?: string[];
}

type Faults = Generator<Fault, void>;

/** This many faults of a branch are enough to tell how near it is. */
const WEIGHED_FAULTS = 20;

const saying = (instancePath: string, message: string): Fault => ({
  keyword: 'other',
  instancePath,
  params: {},
  message,
});

function wanting(instancePath: string, keyword: string, choices: string[], data: unknown): Fault {
  if (choices.length === 0) return saying(instancePath, 'is not allowed here. Remove it.');
  const size = isList(data) ? data.length : isObject(data) ? Object.keys(data).length : undefined;
  const message =
    size !== undefined && /^m..(Items|Properties)$/.test(keyword)
      ? `must be ${anyOfWords(choices)}, but has ${size}.`
      : undefined;
  // The keywords for lengths have wordings that only suit the built-in kinds.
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

function lacking(at: string, key: string, node: SchemaNode, because?: string): Fault {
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

const unknownKey = (at: string, key: string): Fault => ({
  keyword: 'additionalProperties',
  instancePath: at,
  params: { additionalProperty: key },
});

function declares(node: SchemaNode, key: string): boolean {
  return schemasUnder(node, key).length > 0 || inPlace(node).some((part) => declares(part, key));
}

function first(faults: Faults): Fault[] {
  const taken: Fault[] = [];
  for (const fault of faults) if (taken.push(fault) >= WEIGHED_FAULTS) break;
  return taken;
}

/** @param wildcard a text that stands for any value, and so is never a mistake */
export function toCheck(root: Schema, wildcard?: string): SchemaCheck {
  const hasWildcard = (value: unknown): boolean =>
    wildcard !== undefined && jsonText(value).includes(JSON.stringify(wildcard));
  let lastLacking: Fault | undefined;

  /** A condition on a key holds where that key is missing, and its consequences are then no further mistakes. */
  const restsOnLacking = (condition: Schema, at: string): boolean =>
    lastLacking?.instancePath === at &&
    isNode(condition) &&
    member(condition.properties, String(lastLacking.params['missingProperty'])) !== undefined;

  function* ofObject(node: SchemaNode, value: JsonObject, at: string): Faults {
    for (const key of node.required ?? [])
      if (!Object.hasOwn(value, key)) yield (lastLacking = lacking(at, key, node));
    for (const [key, item] of Object.entries(value)) {
      const own = childPointer(at, key);
      for (const schema of schemasUnder(node, key))
        if (schema === false && !(node.properties && Object.hasOwn(node.properties, key)))
          yield unknownKey(at, key);
        else yield* of(schema, item, own);
      for (const { choices } of first(of(node.propertyNames ?? true, key, own)))
        yield saying(
          own,
          `has a key that is not allowed.${choices ? ` A key here must be ${anyOfWords(choices)}.` : ''}`,
        );
      for (const needed of asList(member(node.dependentRequired, key)) as string[])
        if (!Object.hasOwn(value, needed))
          yield lacking(at, needed, node, `It is needed beside ${quote(key)}.`);
      yield* of((member(node.dependentSchemas, key) ?? true) as Schema, value, at);
    }
  }

  function* ofList(node: SchemaNode, value: readonly unknown[], at: string): Faults {
    for (const [index, item] of value.entries())
      for (const schema of schemasUnder(node, index)) yield* of(schema, item, `${at}/${index}`);
    if ((node.uniqueItems || node.contains) && hasWildcard(value)) return;
    const firsts = new Map<string, number>();
    for (const [index, item] of node.uniqueItems ? value.entries() : []) {
      const text = jsonText(item, { sortsKeys: true });
      if (firsts.has(text))
        yield saying(`${at}/${index}`, `repeats item ${firsts.get(text)}, but the items must all differ.`);
      else firsts.set(text, index);
    }
    const { contains, minContains = 1, maxContains = Infinity } = node;
    const count = contains === undefined ? undefined : countWhere(value, (item) => isValid(contains, item));
    if (count !== undefined && (count < minContains || count > maxContains))
      yield saying(
        at,
        `has ${plural(count, 'item')} of the sort that its schema looks for, but needs ${count < minContains ? `at least ${minContains}` : `at most ${maxContains}`}.`,
      );
  }

  /** The faults of the branch that was meant, or one fault that names what the branches allow. */
  function* ofBranches(branches: readonly Schema[], value: unknown, at: string): Faults {
    const admitting = branches.filter((branch) => admitsTypeOf(branch, value));
    if (admitting.length === 0) return yield wanting(at, 'type', branches.flatMap(choicesOf), value);
    const tried = admitting.map((branch) => ({ branch, faults: first(of(branch, value, at)) }));
    if (tried.some(({ faults }) => faults.length === 0)) return;
    const isTag = ({ keyword, instancePath }: Fault): boolean =>
      /^(const|enum)$/.test(keyword) && instancePath.lastIndexOf('/') <= at.length;
    const shared = tried[0]?.faults.find(
      ({ instancePath, choices }) =>
        choices &&
        tried.every(({ faults }) =>
          faults.some(
            (own) => own.choices && own.instancePath === instancePath && (isTag(own) || instancePath === at),
          ),
        ),
    );
    if (shared && tried.length > 1) {
      const choices = tried.flatMap(
        ({ faults }) =>
          faults.find(({ instancePath }) => instancePath === shared.instancePath)?.choices ?? [],
      );
      return yield wanting(shared.instancePath, 'enum', choices, shared.data);
    }
    const lacked = new Set(
      tried.map(({ faults: [only, ...others] }) =>
        others.length === 0 && only?.instancePath === at ? only.params['missingProperty'] : undefined,
      ),
    );
    if (lacked.size > 1 && !lacked.has(undefined))
      return yield saying(
        at,
        `needs ${listInWords(
          [...lacked].map((key) => quote(String(key))),
          'or',
        )}.`,
      );
    // A wrong tag says that another branch was meant, and a fault deep inside that this one was.
    const distance = ({ faults }: (typeof tried)[number]): number =>
      faults.reduce(
        (total, fault) =>
          total +
          (isTag(fault) && fault.keyword === 'const' ? 100 : 1) +
          1 / fault.instancePath.split('/').length,
        0,
      );
    const [nearest] = tried.toSorted((a, b) => distance(a) - distance(b));
    if (nearest)
      yield* nearest.faults.length < WEIGHED_FAULTS ? nearest.faults : of(nearest.branch, value, at);
  }

  function* ofNode(node: SchemaNode, value: unknown, at: string): Faults {
    const broken = brokenKeyword(node, value);
    if (broken) yield wanting(at, broken.keyword, broken.choices, value);
    if (broken && /^(const|enum|type)$/.test(broken.keyword)) return;
    if (isObject(value)) yield* ofObject(node, value, at);
    if (isList(value)) yield* ofList(node, value, at);
    for (const part of node.allOf ?? []) yield* of(part, value, at);
    for (const branches of [node.anyOf, node.oneOf]) {
      const matches = countWhere(branches, (branch) => isValid(branch, value));
      if (branches && matches === 0) yield* ofBranches(branches, value, at);
      else if (branches === node.oneOf && matches > 1) yield saying(at, matchesSeveral(matches));
    }
    if (node.if !== undefined && lastLacking && restsOnLacking(node.if, at)) yield lastLacking;
    else if (node.if !== undefined)
      yield* of((isValid(node.if, value) ? node.then : node.else) ?? true, value, at);
    if (node.not !== undefined && isValid(node.not, value)) {
      const keys = isNode(node.not) && isObject(value) ? node.not.required : undefined;
      yield saying(
        at,
        keys
          ? `must not have ${listInWords(keys.map(quote))}${keys.length > 1 ? ' together' : ''}.`
          : 'is of a form that its schema rules out.',
      );
    }
  }

  /** What is left over depends on which branches passed, so it is looked at only if nothing else is wrong. */
  function* ofLeftOver(node: SchemaNode, value: unknown, at: string): Faults {
    const { unevaluatedProperties } = node;
    if (unevaluatedProperties === undefined || !isObject(value)) return;
    for (const [key, item] of Object.entries(value))
      if (!declares(node, key))
        yield* unevaluatedProperties === false
          ? [unknownKey(at, key)]
          : of(unevaluatedProperties, item, childPointer(at, key));
  }

  function* of(schema: Schema, value: unknown, at: string): Faults {
    if (value === wildcard || isValid(schema, value)) return;
    if (!isNode(schema)) return yield wanting(at, 'not', [], value);
    for (const find of [ofNode, ofLeftOver]) {
      let isExplained = false;
      for (const fault of find(schema, value, at)) {
        isExplained = true;
        yield fault;
      }
      if (isExplained) return;
    }
    if (!hasWildcard(value))
      yield saying(at, `has ${isList(value) ? 'items' : 'parts'} that its schema does not allow here.`);
  }

  return {
    eachError(value, onError) {
      lastLacking = undefined;
      for (const fault of of(root, value, '')) onError(fault);
    },
  };
}
