import { asList, isList, isObject, type JsonObject, getMember } from '../lib/json.ts';
import { countWhere } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { childPointer } from '../lib/pointer.ts';
import { formatList, plural, quote } from '../lib/words.ts';
import { isContainer, findDuplicates } from './assertions.ts';
import { findIntendedBranch } from './branches.ts';
import type { SchemaCheck } from './check.ts';
import { formatChoices, findBrokenKeyword } from './expectations.ts';
import { isNode, collectInPlaceNodes, type Schema, type SchemaNode, listChildSchemas } from './graph.ts';
import { listUnevaluatedKeys, isStackOverflow, isRecursive, isValid, type ResultCache } from './validate.ts';
import {
  explainRequired,
  missingKey,
  unknownKey,
  type Violation,
  withMessage,
  wrongValue,
} from './violations.ts';

// Explains why a value is invalid. A validator would list every branch that failed; this file descends into the value
// and finds the few mistakes that a person would name.

type Violations = Generator<Violation, void>;

/** Where in the document the explanation is. */
interface Cursor {
  at: string;
  /** How many levels of lists and objects are still looked into. It is finite only while a union's branch is tried. */
  levels: number;
  /** The keys that the value was found to lack. */
  missing: string[];
}

/** Trying a branch looks only at a value and its members. Following every branch further would multiply the work at each level. */
const TRIED_LEVELS = 2;
const TRIED_PER_MEMBER = 10;

/** A marker that is yielded in place of violations that were already reported. */
const REPEATED = withMessage('', '');

function* withoutRepeats(violations: Violations, most = Infinity): Violations {
  let count = 0;
  for (const violation of violations) {
    if (violation === REPEATED) continue;
    yield violation;
    if (++count === most) return;
  }
}

/** Finds the violations of one document, and holds the caches for that. */
class Explanation {
  readonly #results: ResultCache = new Map();
  /** For each invalid value that holds the wildcard: true if nothing but the wildcard makes it invalid. */
  readonly #excused: ResultCache = new Map();
  readonly #withWildcard = new Map<object, boolean>();
  /** The values that each recursive node has explained. Several keywords may lead a node to the same value. */
  readonly #explained = new Map<SchemaNode, Set<object>>();

  constructor(private readonly wildcard: string | undefined) {}

  *explain(schema: Schema, value: unknown, cursor: Cursor): Violations {
    if (!this.#passes(schema, value)) yield* this.#explainFailure(schema, value, cursor);
  }

  readonly #isValid = (schema: Schema, value: unknown): boolean => isValid(schema, value, this.#results);

  #hasWildcard(value: unknown): boolean {
    if (this.wildcard === undefined || !isContainer(value)) return value === this.wildcard;
    return getOrCreate(this.#withWildcard, value, () =>
      Object.values(value).some((part) => this.#hasWildcard(part)),
    );
  }

  #passes(schema: Schema, value: unknown): boolean {
    if (value === this.wildcard || this.#isValid(schema, value)) return true;
    if (!isNode(schema) || !isContainer(value) || !this.#hasWildcard(value)) return false;
    const known = getOrCreate(this.#excused, schema, () => new Map<object, boolean>());
    const cursor = { at: '', levels: 1, missing: [] };
    return getOrCreate(known, value, () => this.#explainFailure(schema, value, cursor).next().done === true);
  }

  *#explainFailure(schema: Schema, value: unknown, cursor: Cursor): Violations {
    if (!isNode(schema)) return yield wrongValue(cursor.at, { keyword: 'not', choices: [] }, value);
    if (isContainer(value) && cursor.levels === 0) return yield withMessage(cursor.at, 'breaks its schema.');
    if (isContainer(value) && cursor.levels === Infinity && isRecursive(schema)) {
      const explained = getOrCreate(this.#explained, schema, () => new Set<object>());
      if (explained.has(value)) return yield REPEATED;
      explained.add(value);
    }
    let isExplained = false;
    for (const violation of this.#explainKeywords(schema, value, cursor)) {
      isExplained = true;
      yield violation;
    }
    // Which keys are unevaluated depends on which branches passed, so they count only if nothing else is wrong.
    if (!isExplained) yield* this.#explainUnevaluated(schema, value, cursor);
  }

  #explainChild(
    schema: Schema,
    part: unknown,
    key: string | number,
    { at, levels }: Cursor,
  ): Iterable<Violation> {
    if (this.#passes(schema, part)) return [];
    const found = this.#explainFailure(schema, part, {
      at: childPointer(at, key),
      levels: levels - 1,
      missing: [],
    });
    return levels === Infinity ? found : withoutRepeats(found, TRIED_PER_MEMBER);
  }

  *#explainKeywords(node: SchemaNode, value: unknown, cursor: Cursor): Violations {
    const { at } = cursor;
    const broken = findBrokenKeyword(node, value);
    if (broken && /^(const|enum)$/.test(broken.keyword) && this.#hasWildcard(value)) return;
    if (broken) yield wrongValue(at, broken, value);
    if (broken && /^(const|enum|type)$/.test(broken.keyword)) return;
    if (isObject(value)) yield* this.#explainObject(node, value, cursor);
    if (isList(value)) yield* this.#explainList(node, value, cursor);
    for (const part of node.allOf ?? []) yield* this.explain(part, value, cursor);
    for (const branches of [node.anyOf, node.oneOf])
      if (branches?.every((branch) => !this.#passes(branch, value)))
        yield* this.#explainUnion(branches, value, cursor);
    const matches = countWhere(node.oneOf, (branch) => this.#isValid(branch, value));
    if (matches > 1)
      yield withMessage(at, `matches ${matches} of its schema’s forms, but must match exactly one.`);
    // An `if` on a key passes when that key is missing. The missing key is then the mistake, not what `then` asks for.
    const tested = isNode(node.if) ? node.if.properties : undefined;
    if (cursor.missing.some((key) => getMember(tested, key) !== undefined)) yield REPEATED;
    else if (node.if !== undefined)
      yield* this.explain((this.#isValid(node.if, value) ? node.then : node.else) ?? true, value, cursor);
    if (node.not !== undefined && this.#isValid(node.not, value)) {
      const keys = isNode(node.not) && isObject(value) ? node.not.required : undefined;
      yield withMessage(
        at,
        keys?.length
          ? `must not have ${formatList(keys.map(quote))}${keys.length > 1 ? ' together' : ''}.`
          : 'is of a form that its schema rules out.',
      );
    }
  }

  *#explainObject(node: SchemaNode, value: JsonObject, cursor: Cursor): Violations {
    const { at } = cursor;
    const { required = [], properties = {}, propertyNames = true } = node;
    for (const key of required.filter((needed) => !Object.hasOwn(value, needed))) {
      cursor.missing.push(key);
      yield missingKey(at, key, () => explainRequired(key, node, value));
    }
    for (const [key, item] of Object.entries(value)) {
      for (const schema of listChildSchemas(node, key))
        if (schema === false && !Object.hasOwn(properties, key))
          yield unknownKey(at, key, value, () => Object.keys(properties));
        else yield* this.#explainChild(schema, item, key, cursor);
      const [keyViolation] = this.#explainChild(propertyNames, key, key, cursor);
      if (keyViolation) {
        const rule = keyViolation.choices
          ? ` A key here must be ${formatChoices(keyViolation.choices)}.`
          : '';
        const hint = (): string | undefined => keyViolation.hint?.(key);
        yield { ...withMessage(keyViolation.instancePath, `has a key that is not allowed.${rule}`), hint };
      }
      for (const needed of asList(getMember(node.dependentRequired, key)) as string[])
        if (!Object.hasOwn(value, needed))
          yield missingKey(at, needed, () => `It is needed beside ${quote(key)}.`);
      const dependent = getMember(node.dependentSchemas, key) as Schema | undefined;
      if (dependent !== undefined) yield* this.explain(dependent, value, cursor);
    }
  }

  *#explainList(node: SchemaNode, value: readonly unknown[], cursor: Cursor): Violations {
    const { at } = cursor;
    const { uniqueItems, contains, minContains = 1, maxContains = Infinity } = node;
    for (const [index, item] of value.entries())
      for (const schema of listChildSchemas(node, index))
        yield* this.#explainChild(schema, item, index, cursor);
    if (this.#hasWildcard(value)) return;
    for (const [index, first] of uniqueItems ? findDuplicates(value) : [])
      yield withMessage(`${at}/${index}`, `repeats item ${first}, but the items must all differ.`);
    if (contains === undefined) return;
    const count = countWhere(value, (item) => this.#isValid(contains, item));
    if (count < minContains || count > maxContains)
      yield withMessage(
        at,
        `has ${plural(count, 'item')} of the sort that its schema looks for, but needs ${count < minContains ? `at least ${minContains}` : `at most ${maxContains}`}.`,
      );
  }

  *#explainUnion(branches: readonly Schema[], value: unknown, { at, levels }: Cursor): Violations {
    const meant = findIntendedBranch(branches, value, at, (branch) =>
      withoutRepeats(
        this.#explainFailure(branch, value, { at, levels: Math.min(levels, TRIED_LEVELS), missing: [] }),
      ),
    );
    if (!('branch' in meant)) yield meant;
    else if (levels < Infinity) yield* meant.violations;
    else yield* this.#explainFailure(meant.branch, value, { at, levels, missing: [] });
  }

  *#explainUnevaluated(node: SchemaNode, value: unknown, cursor: Cursor): Violations {
    const rest = isList(value) ? node.unevaluatedItems : node.unevaluatedProperties;
    if (rest === undefined || !isContainer(value)) return;
    const reached = [...collectInPlaceNodes(node)];
    const allowed = (): string[] => reached.flatMap(({ properties = {} }) => Object.keys(properties));
    for (const key of listUnevaluatedKeys(node, value, this.#results)) {
      const item = getMember(value, String(key));
      const declared = reached
        .flatMap((part) => listChildSchemas(part, key))
        .filter((schema) => schema !== false);
      // A wildcard may be why the branch that has this key did not pass.
      if ((declared.length > 0 || isList(value)) && this.#hasWildcard(value)) continue;
      const [first] = declared;
      if (rest !== false || (first === undefined && typeof key === 'number'))
        yield* this.#explainChild(rest, item, key, cursor);
      else if (first === undefined) yield unknownKey(cursor.at, String(key), value, allowed);
      else if (declared.some((schema) => this.#passes(schema, item)))
        yield withMessage(
          childPointer(cursor.at, key),
          'is allowed only in a form of its schema that the values beside it do not fit.',
        );
      else yield* this.#explainChild(first, item, key, cursor);
    }
  }
}

/** @param wildcard a text that stands for any value, and so is never a mistake */
export function createSchemaCheck(root: Schema, wildcard?: string): SchemaCheck {
  return {
    eachError(value, onError) {
      const cursor = { at: '', levels: Infinity, missing: [] };
      try {
        for (const violation of new Explanation(wildcard).explain(root, value, cursor))
          if (violation !== REPEATED) onError(violation);
      } catch (error) {
        if (!isStackOverflow(error)) throw error;
        onError(withMessage('', 'is nested more deeply than its schema can be followed.'));
      }
    },
  };
}
