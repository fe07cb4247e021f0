import { isList, isObject, type JsonObject, KeyCache } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { ANY_DEPTH, matchesPattern, isWildcard } from '../lib/path-pattern.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import { REMOVED, type MemberInContext, type SensitiveField } from '../model/sensitive.ts';
import { membersInText } from './keys-in-text.ts';
import { withoutRepeatSuffix } from './repeated-keys.ts';
import { keyComparer } from './spelling.ts';

/** Which fields to look for in a document, and where. */
export interface PrivacyScope {
  /** The fields that are looked for on their paths. */
  pathFields: readonly SensitiveField[];
  /** The fields that are looked for by key, in the parts of the document that no schema validated. */
  keyFields: readonly SensitiveField[];
  /** The pointers of those parts. A pointer may have `EVERY_ITEM` steps. */
  unvouched: readonly string[];
  /** Paths on which the keys of a user's schema are not looked for, since that would hide what failed. */
  subjectPaths?: readonly string[];
  /** Root members that are not searched at all. */
  publicKeys?: readonly string[];
}

export interface SensitiveValue {
  pointer: string;
  field: SensitiveField;
  /** Set only for a verbatim field. A list of private values must not keep its parsed document in memory. */
  value?: unknown;
}

/** The field of a string that holds private fields, such as a logged request. The whole string is withheld. */
export const EMBEDDED_FIELDS: SensitiveField = {
  id: 'body',
  label: 'text that holds private fields',
  privacy: 'private',
  keepsKey: true,
};

export function keepsKey(field: SensitiveField): boolean {
  return field.keepsKey === true || field.privacy === 'verbatim';
}

type Entry = readonly [key: string, value: unknown];

/** An object, or the members found in a string, with its path. */
interface Parent {
  members: JsonObject | readonly Entry[];
  /** The members of a string have no known nesting, so they have no path. */
  path: Path | undefined;
  /** Caches `#siblings`, which each member of a very large object may call. */
  siblings?: Map<string, unknown[]>;
}

/** What a key could mean, before its context is considered. */
interface KeyMeaning {
  /** The fields that a member with this key may be. */
  candidates: readonly SensitiveField[];
  /** True if the key names a field, or makes the members beside it sensitive. */
  isRelevant: boolean;
}

const MAX_CACHED_KEYS = 10_000;

export type OnFound = (field: SensitiveField, path: Path, value: unknown) => void;

/** Decides which sensitive field a member is, if any. The page and every export rely on this one decision. */
export class Matcher {
  readonly #isSameKey = keyComparer();
  readonly #fields: readonly SensitiveField[];
  readonly #subjectPaths: readonly string[][];
  readonly #relevantKeys: readonly string[];
  readonly #noMeaning: KeyMeaning;
  readonly #meanings = new Map<string, KeyMeaning>();
  readonly #isRelevantKey = new KeyCache((key) => this.#getMeaning(key).isRelevant);

  /** @param fields private ones first, since a member that is both is private */
  constructor(fields: readonly SensitiveField[], subjectPaths: readonly string[] = []) {
    this.#fields = fields;
    this.#subjectPaths = subjectPaths.map(toPath);
    this.#relevantKeys = [
      ...new Set(fields.flatMap(({ key, anyKeyBeside }) => [key ?? [], anyKeyBeside ?? []].flat())),
    ];
    this.#noMeaning = { candidates: this.#candidatesFor([]), isRelevant: false };
  }

  #getMeaning(written: string): KeyMeaning {
    return this.#meanings.get(written) ?? this.#computeMeaning(written);
  }

  #computeMeaning(written: string): KeyMeaning {
    const same = this.#relevantKeys.filter((key) => this.#isSameKey(written, key));
    const meaning =
      same.length === 0 ? this.#noMeaning : { candidates: this.#candidatesFor(same), isRelevant: true };
    // Rows repeat their keys. An object that maps ids to values does not, and its keys are not worth keeping.
    if (this.#meanings.size < MAX_CACHED_KEYS) this.#meanings.set(written, meaning);
    return meaning;
  }

  #candidatesFor(keys: readonly string[]): SensitiveField[] {
    return this.#fields.filter(({ key, anyKeyBeside }) => (key ? keys.includes(key) : anyKeyBeside));
  }

  /** False if no member of the object can be a sensitive field, as in most rows. */
  mayHaveField(object: JsonObject): boolean {
    let position = 0;
    for (const key in object) if (this.#isRelevantKey.get(key, position++)) return true;
    return false;
  }

  /** Finds the sensitive field that a member is, judged by its key. For parts that no schema validated. */
  fieldOf(parent: Parent, key: string, value: unknown): SensitiveField | undefined {
    const { path } = parent;
    for (const field of this.#getMeaning(key).candidates) {
      if (field.anyKeyBeside && !this.#hasKey(parent, field.anyKeyBeside)) continue;
      if (!this.#applies(field, parent, key, value)) continue;
      if (!path || !this.#leadsToSubject(path, key)) return field;
      // Keep the key, since a row without it would be reported as invalid.
      if (!field.isFromSchema) return keepsKey(field) ? field : { ...field, keepsKey: true };
    }
    return undefined;
  }

  #leadsToSubject(parentPath: Path, key: string): boolean {
    // Past `**` any key might lead to a subject, so there only the subjects' own keys count.
    const leadsTo = (steps: readonly string[]): boolean =>
      matchesPattern(path, steps) ||
      (!steps.slice(0, path.length).includes(ANY_DEPTH) && matchesPattern(path, steps.slice(0, path.length)));
    const path = [...parentPath, key];
    return this.#subjectPaths.some(leadsTo);
  }

  containsPrivateField(text: string): boolean {
    const members = membersInText(text);
    const parent: Parent = { members, path: undefined };
    return members.some(([key, value]) => this.fieldOf(parent, key, value)?.privacy === 'private');
  }

  /** Visits each occurrence of a field on the field's own path. */
  eachOnPath(root: unknown, field: SensitiveField, onFound: OnFound): void {
    // A trailing `**` is dropped: matching the value itself covers all that it holds.
    const steps = toPath((field.path ?? '').replace(/(.)(\/\*\*)+$/, '$1'));
    const path: (string | number)[] = [];
    const stepMatchers = steps.map(
      (step) => new KeyCache((key) => isWildcard(step) || this.#isSameKey(key, step)),
    );
    const enter = (parent: Parent, key: string | number, value: unknown, next: number): void => {
      const isLast = next === steps.length;
      if (isLast && !this.#applies(field, parent, key, value)) return;
      path.push(key);
      if (isLast) onFound(field, path, value);
      else descend(value, next);
      path.pop();
    };
    const descend = (value: unknown, at: number): void => {
      const step = steps[at] ?? '';
      if (step === ANY_DEPTH && at < steps.length - 1) descend(value, at + 1);
      const next = step === ANY_DEPTH && at < steps.length - 1 ? at : at + 1;
      if (isList(value)) {
        const parent = { members: [], path };
        for (let index = 0; index < value.length; index++)
          if (isWildcard(step) || step === String(index)) enter(parent, index, value[index], next);
      } else if (isObject(value)) {
        let parent: Parent | undefined;
        let position = 0;
        for (const key in value)
          if (stepMatchers[at]?.get(key, position++))
            enter((parent ??= { members: value, path }), key, value[key], next);
      }
    };
    if (steps.length > 0) descend(root, 0);
  }

  /** Visits each occurrence of these fields, found by key at any depth. */
  eachAtAnyDepth(root: unknown, fields: readonly SensitiveField[], onFound: OnFound): void {
    const byKey = groupBy(fields, ({ keyAtAnyDepth }) => keyAtAnyDepth);
    const candidatesByKey = new Map<string, readonly SensitiveField[]>();
    const path: (string | number)[] = [];
    const enter = (key: string | number, value: unknown, field?: SensitiveField): void => {
      path.push(key);
      if (field) onFound(field, path, value);
      if (field?.privacy !== 'private') descend(value);
      path.pop();
    };
    const descend = (value: unknown): void => {
      if (isList(value)) for (let index = 0; index < value.length; index++) enter(index, value[index]);
      else if (isObject(value))
        for (const key in value) {
          let candidates = candidatesByKey.get(key);
          if (!candidates) candidatesByKey.set(key, (candidates = byKey.get(withoutRepeatSuffix(key)) ?? []));
          const child = value[key];
          const field =
            candidates.length > 0
              ? candidates.find((one) => this.#applies(one, { members: value, path }, key, child))
              : undefined;
          if (field || typeof child === 'object') enter(key, child, field);
        }
    };
    if (fields.length > 0) descend(root);
  }

  #hasKey(parent: Parent, key: string): boolean {
    return this.#siblings(parent, key).length > 0;
  }

  #siblings(parent: Parent, key: string): unknown[] {
    const { members } = parent;
    return getOrCreate((parent.siblings ??= new Map()), key, () =>
      isObject(members)
        ? Object.keys(members)
            .filter((written) => this.#isSameKey(written, key))
            .map((written) => members[written])
        : members.filter(([written]) => this.#isSameKey(written, key)).map(([, value]) => value),
    );
  }

  #applies(field: SensitiveField, parent: Parent, written: string | number, value: unknown): boolean {
    // An empty value is kept. Writing `[removed]` for it could suggest an error where there was none.
    const isEmpty = field.isFromSchema ? value === null || value === '' : !value || value === true;
    if (keepsKey(field) && (isEmpty || value === REMOVED)) return false;
    return field.applies?.(this.#inContext(parent, written, value)) ?? true;
  }

  #inContext(parent: Parent, written: string | number, value: unknown): MemberInContext {
    const is = (key: string, step: string | number | undefined): boolean =>
      typeof step === 'string' && this.#isSameKey(step, key);
    return {
      value,
      isNamed: (...keys) => keys.some((key) => is(key, written)),
      siblings: (...keys) => keys.flatMap((key) => this.#siblings(parent, key)),
      isUnder: (key) => parent.path?.some((step) => is(key, step)) ?? this.#hasKey(parent, key),
      isDirectlyUnder: (key) =>
        is(
          key,
          parent.path?.findLast((step) => !/^\d+$/.test(String(step))),
        ),
    };
  }
}
