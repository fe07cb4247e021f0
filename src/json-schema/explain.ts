import { asList, isList, isObject, type JsonObject, member } from '../lib/json.ts';
import { countWhere } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { childPointer } from '../lib/pointer.ts';
import { listInWords, plural, quote } from '../lib/words.ts';
import { isContainer, repeatsIn } from './assertions.ts';
import { meantBranch } from './branches.ts';
import type { SchemaCheck } from './check.ts';
import { anyOfWords, brokenKeyword } from './expectations.ts';
import { isFullStack } from './full-stack.ts';
import { isNode, reachedInPlace, type Schema, type SchemaNode, schemasUnder } from './graph.ts';
import { isRecursive, isValid, type Verdicts } from './judge.ts';
import { matchesSeveral } from './messages.ts';
import { unevaluatedKeys } from './unevaluated.ts';
import {
  missingBeside,
  missingKey,
  unknownKey,
  type Violation,
  withMessage,
  wrongValue,
} from './violations.ts';

// judge.ts decides whether a value is valid. This goes down into one that is not, and finds the few mistakes that
// a person would name, where a validator lists every branch that failed.

type Violations = Generator<Violation, void>;

interface Place {
  at: string;
  /** How many levels of lists and objects are still looked into. It is finite while a branch is only tried out. */
  levels: number;
  /** The keys that the value was found to lack. */
  missing: string[];
}

/** A trial sees a value and its members. To follow every branch further would multiply the work at each level. */
const TRIED_LEVELS = 2;
const TRIED_PER_MEMBER = 10;

/** Stands for violations that were given already. */
const REPEATED = withMessage('', '');

function* withoutRepeats(violations: Violations, most = Infinity): Violations {
  let count = 0;
  for (const violation of violations) {
    if (violation === REPEATED) continue;
    yield violation;
    if (++count === most) return;
  }
}

/** One document's violations. */
class Explanation {
  readonly #verdicts: Verdicts = new Map();
  /** Whether a value that fails does so only for its wildcards. */
  readonly #excused: Verdicts = new Map();
  readonly #withWildcard = new Map<object, boolean>();
  /** What each recursive node has explained. Several keywords may lead it to one value, at every level. */
  readonly #explained = new Map<SchemaNode, Set<object>>();
  readonly #wildcard: string | undefined;

  constructor(wildcard: string | undefined) {
    this.#wildcard = wildcard;
  }

  *of(schema: Schema, value: unknown, place: Place): Violations {
    if (!this.#passes(schema, value)) yield* this.#ofFailed(schema, value, place);
  }

  readonly #isValid = (schema: Schema, value: unknown): boolean => isValid(schema, value, this.#verdicts);

  #hasWildcard(value: unknown): boolean {
    if (this.#wildcard === undefined || !isContainer(value)) return value === this.#wildcard;
    return getOrMake(this.#withWildcard, value, () =>
      Object.values(value).some((part) => this.#hasWildcard(part)),
    );
  }

  #passes(schema: Schema, value: unknown): boolean {
    if (value === this.#wildcard || this.#isValid(schema, value)) return true;
    if (!isNode(schema) || !isContainer(value) || !this.#hasWildcard(value)) return false;
    const known = getOrMake(this.#excused, schema, () => new Map<object, boolean>());
    const place = { at: '', levels: 1, missing: [] };
    return getOrMake(known, value, () => this.#ofFailed(schema, value, place).next().done === true);
  }

  *#ofFailed(schema: Schema, value: unknown, place: Place): Violations {
    if (!isNode(schema)) return yield wrongValue(place.at, { keyword: 'not', choices: [] }, value);
    if (isContainer(value) && place.levels === 0) return yield withMessage(place.at, 'breaks its schema.');
    if (isContainer(value) && place.levels === Infinity && isRecursive(schema)) {
      const explained = getOrMake(this.#explained, schema, () => new Set<object>());
      if (explained.has(value)) return yield REPEATED;
      explained.add(value);
    }
    let isExplained = false;
    for (const violation of this.#ofKeywords(schema, value, place)) {
      isExplained = true;
      yield violation;
    }
    // Which keys are unevaluated depends on which branches passed, so they count only if nothing else is wrong.
    if (!isExplained) yield* this.#ofUnevaluated(schema, value, place);
  }

  #ofPart(schema: Schema, part: unknown, key: string | number, { at, levels }: Place): Iterable<Violation> {
    if (this.#passes(schema, part)) return [];
    const found = this.#ofFailed(schema, part, {
      at: childPointer(at, key),
      levels: levels - 1,
      missing: [],
    });
    return levels === Infinity ? found : withoutRepeats(found, TRIED_PER_MEMBER);
  }

  *#ofKeywords(node: SchemaNode, value: unknown, place: Place): Violations {
    const { at } = place;
    const broken = brokenKeyword(node, value);
    if (broken && /^(const|enum)$/.test(broken.keyword) && this.#hasWildcard(value)) return;
    if (broken) yield wrongValue(at, broken, value);
    if (broken && /^(const|enum|type)$/.test(broken.keyword)) return;
    if (isObject(value)) yield* this.#ofObject(node, value, place);
    if (isList(value)) yield* this.#ofList(node, value, place);
    for (const part of node.allOf ?? []) yield* this.of(part, value, place);
    for (const branches of [node.anyOf, node.oneOf])
      if (branches?.every((branch) => !this.#passes(branch, value)))
        yield* this.#ofBranches(branches, value, place);
    const matches = countWhere(node.oneOf, (branch) => this.#isValid(branch, value));
    if (matches > 1) yield withMessage(at, matchesSeveral(matches));
    // An `if` on a key passes when that key is missing. The missing key is then the mistake, not what `then` asks for.
    const tested = isNode(node.if) ? node.if.properties : undefined;
    if (place.missing.some((key) => member(tested, key) !== undefined)) yield REPEATED;
    else if (node.if !== undefined)
      yield* this.of((this.#isValid(node.if, value) ? node.then : node.else) ?? true, value, place);
    if (node.not !== undefined && this.#isValid(node.not, value)) {
      const keys = isNode(node.not) && isObject(value) ? node.not.required : undefined;
      yield withMessage(
        at,
        keys?.length
          ? `must not have ${listInWords(keys.map(quote))}${keys.length > 1 ? ' together' : ''}.`
          : 'is of a form that its schema rules out.',
      );
    }
  }

  *#ofObject(node: SchemaNode, value: JsonObject, place: Place): Violations {
    const { at } = place;
    const { required = [], properties = {}, propertyNames = true } = node;
    for (const key of required.filter((needed) => !Object.hasOwn(value, needed))) {
      place.missing.push(key);
      yield missingKey(at, key, node, value);
    }
    for (const [key, item] of Object.entries(value)) {
      for (const schema of schemasUnder(node, key))
        if (schema === false && !Object.hasOwn(properties, key))
          yield unknownKey(at, key, value, () => Object.keys(properties));
        else yield* this.#ofPart(schema, item, key, place);
      const [ofKey] = this.#ofPart(propertyNames, key, key, place);
      if (ofKey) {
        const rule = ofKey.choices ? ` A key here must be ${anyOfWords(ofKey.choices)}.` : '';
        const hint = (): string | undefined => ofKey.hint?.(key);
        yield { ...withMessage(ofKey.instancePath, `has a key that is not allowed.${rule}`), hint };
      }
      for (const needed of asList(member(node.dependentRequired, key)) as string[])
        if (!Object.hasOwn(value, needed)) yield missingBeside(at, needed, key);
      const dependent = member(node.dependentSchemas, key) as Schema | undefined;
      if (dependent !== undefined) yield* this.of(dependent, value, place);
    }
  }

  *#ofList(node: SchemaNode, value: readonly unknown[], place: Place): Violations {
    const { at } = place;
    const { uniqueItems, contains, minContains = 1, maxContains = Infinity } = node;
    for (const [index, item] of value.entries())
      for (const schema of schemasUnder(node, index)) yield* this.#ofPart(schema, item, index, place);
    if (this.#hasWildcard(value)) return;
    for (const [index, first] of uniqueItems ? repeatsIn(value) : [])
      yield withMessage(`${at}/${index}`, `repeats item ${first}, but the items must all differ.`);
    if (contains === undefined) return;
    const count = countWhere(value, (item) => this.#isValid(contains, item));
    if (count < minContains || count > maxContains)
      yield withMessage(
        at,
        `has ${plural(count, 'item')} of the sort that its schema looks for, but needs ${count < minContains ? `at least ${minContains}` : `at most ${maxContains}`}.`,
      );
  }

  *#ofBranches(branches: readonly Schema[], value: unknown, { at, levels }: Place): Violations {
    const meant = meantBranch(branches, value, at, (branch) =>
      withoutRepeats(
        this.#ofFailed(branch, value, { at, levels: Math.min(levels, TRIED_LEVELS), missing: [] }),
      ),
    );
    if (!('branch' in meant)) yield meant;
    else if (levels < Infinity) yield* meant.violations;
    else yield* this.#ofFailed(meant.branch, value, { at, levels, missing: [] });
  }

  *#ofUnevaluated(node: SchemaNode, value: unknown, place: Place): Violations {
    const rest = isList(value) ? node.unevaluatedItems : node.unevaluatedProperties;
    if (rest === undefined || !isContainer(value)) return;
    const reached = [...reachedInPlace(node)];
    const allowed = (): string[] => reached.flatMap(({ properties = {} }) => Object.keys(properties));
    for (const key of unevaluatedKeys(node, value, this.#isValid)) {
      const item = member(value, String(key));
      const declared = reached
        .flatMap((part) => schemasUnder(part, key))
        .filter((schema) => schema !== false);
      // A wildcard may be why the branch that has this key did not pass.
      if ((declared.length > 0 || isList(value)) && this.#hasWildcard(value)) continue;
      const [first] = declared;
      if (rest !== false || (first === undefined && typeof key === 'number'))
        yield* this.#ofPart(rest, item, key, place);
      else if (first === undefined) yield unknownKey(place.at, String(key), value, allowed);
      else if (declared.some((schema) => this.#passes(schema, item)))
        yield withMessage(
          childPointer(place.at, key),
          'is allowed only in a form of its schema that the values beside it do not fit.',
        );
      else yield* this.#ofPart(first, item, key, place);
    }
  }
}

/** @param wildcard a text that stands for any value, and so is never a mistake */
export function toCheck(root: Schema, wildcard?: string): SchemaCheck {
  return {
    eachError(value, onError) {
      const place = { at: '', levels: Infinity, missing: [] };
      try {
        for (const violation of new Explanation(wildcard).of(root, value, place))
          if (violation !== REPEATED) onError(violation);
      } catch (error) {
        if (!isFullStack(error)) throw error;
        onError(withMessage('', 'is nested more deeply than its schema can be followed.'));
      }
    },
  };
}
