import { isList, isObject, type JsonObject, KeyMemo } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { ANY_DEPTH, fitsPattern, isWildcard } from '../lib/path-pattern.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import { REMOVED, type MemberInContext, type SensitiveField } from '../model/sensitive.ts';
import { membersInText } from './keys-in-text.ts';
import { withoutRepeatSuffix } from './repeated-keys.ts';
import { keyComparer } from './spelling.ts';

/** Which fields to look for in a document, and where. */
export interface Scope {
  /** The fields that are looked for on their paths. */
  pathFields: readonly SensitiveField[];
  /** The fields that are looked for by key, in the parts that no schema vouched for. */
  keyFields: readonly SensitiveField[];
  /** The pointers of those parts. One with `EVERY_ITEM` stands for that part of all the rows of a list. */
  unvouched: readonly string[];
  /** Paths on which the keys of a user's schema are not looked for, since that would hide what failed. */
  subjectPaths?: readonly string[];
  /** Root members that are not searched at all. */
  publicKeys?: readonly string[];
}

export interface SensitiveValue {
  pointer: string;
  field: SensitiveField;
  /** Only a verbatim one has it. A list of private ones outlives its document, and must keep no part of it. */
  value?: unknown;
}

/** A string that holds another document, such as a logged request, is withheld whole. */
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

/** An object, or the members seen in a string, with the keys that lead to it. */
interface Parent {
  members: JsonObject | readonly Entry[];
  /** The members of a string have no known nesting, so they have no path. */
  path: Path | undefined;
  /** What `siblings` has found so far, since an object can have very many members that each ask. */
  siblings?: Map<string, unknown[]>;
}

/** What a key may mean, wherever it stands. */
interface KeyMeaning {
  /** The fields that a member with this key may be. */
  candidates: readonly SensitiveField[];
  /** Whether it names a field, or makes one of the members beside it. */
  isTelling: boolean;
}

const MOST_MEANINGS = 10_000;

export type OnFound = (field: SensitiveField, path: Path, value: unknown) => void;

/** Decides which sensitive field a member is, if any. The page and every export rely on this one decision. */
export class Matcher {
  readonly #isSameKey = keyComparer();
  readonly #fields: readonly SensitiveField[];
  readonly #subjectPaths: readonly string[][];
  readonly #tellingWords: readonly string[];
  readonly #noMeaning: KeyMeaning;
  readonly #meanings = new Map<string, KeyMeaning>();
  readonly #tellingKeys = new KeyMemo((key) => this.#meaningOf(key).isTelling);

  /** @param fields private ones first, since a member that is both is private */
  constructor(fields: readonly SensitiveField[], subjectPaths: readonly string[] = []) {
    this.#fields = fields;
    this.#subjectPaths = subjectPaths.map(toPath);
    this.#tellingWords = [
      ...new Set(fields.flatMap(({ key, anyKeyBeside }) => [key ?? [], anyKeyBeside ?? []].flat())),
    ];
    this.#noMeaning = { candidates: this.#candidatesFor([]), isTelling: false };
  }

  #meaningOf(written: string): KeyMeaning {
    return this.#meanings.get(written) ?? this.#learn(written);
  }

  #learn(written: string): KeyMeaning {
    const same = this.#tellingWords.filter((key) => this.#isSameKey(written, key));
    const meaning =
      same.length === 0 ? this.#noMeaning : { candidates: this.#candidatesFor(same), isTelling: true };
    // Rows repeat their keys. An object that maps ids to values does not, and its keys are not worth keeping.
    if (this.#meanings.size < MOST_MEANINGS) this.#meanings.set(written, meaning);
    return meaning;
  }

  #candidatesFor(keys: readonly string[]): SensitiveField[] {
    return this.#fields.filter(({ key, anyKeyBeside }) => (key ? keys.includes(key) : anyKeyBeside));
  }

  /** Whether any member of an object can be a field. In most rows none can. */
  mayHaveField(object: JsonObject): boolean {
    let position = 0;
    for (const key in object) if (this.#tellingKeys.get(key, position++)) return true;
    return false;
  }

  /** The field that a member is by its key, in a part that no schema vouched for. */
  fieldOf(parent: Parent, key: string, value: unknown): SensitiveField | undefined {
    const { path } = parent;
    for (const field of this.#meaningOf(key).candidates) {
      if (field.anyKeyBeside && !this.#hasKey(parent, field.anyKeyBeside)) continue;
      if (!this.#applies(field, parent, key, value)) continue;
      if (!path || !this.#leadsToSubject(path, key)) return field;
      // A row that lost this key altogether would look like a mistake of the schema.
      if (!field.isFromSchema) return keepsKey(field) ? field : { ...field, keepsKey: true };
    }
    return undefined;
  }

  #leadsToSubject(parentPath: Path, key: string): boolean {
    // Past `**` any key might lead to a subject, so there only the subjects' own keys count.
    const leadsTo = (steps: readonly string[]): boolean =>
      fitsPattern(path, steps) ||
      (!steps.slice(0, path.length).includes(ANY_DEPTH) && fitsPattern(path, steps.slice(0, path.length)));
    const path = [...parentPath, key];
    return this.#subjectPaths.some(leadsTo);
  }

  containsPrivateField(text: string): boolean {
    const members = membersInText(text);
    const parent: Parent = { members, path: undefined };
    return members.some(([key, value]) => this.fieldOf(parent, key, value)?.privacy === 'private');
  }

  /** Visits the members on a field's own path that are that field. */
  eachOnPath(root: unknown, field: SensitiveField, onFound: OnFound): void {
    // A last `**` finds the value itself, and with it all that it holds.
    const steps = toPath((field.path ?? '').replace(/(.)(\/\*\*)+$/, '$1'));
    const path: (string | number)[] = [];
    const fitting = steps.map((step) => new KeyMemo((key) => isWildcard(step) || this.#isSameKey(key, step)));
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
          if (fitting[at]?.get(key, position++))
            enter((parent ??= { members: value, path }), key, value[key], next);
      }
    };
    if (steps.length > 0) descend(root, 0);
  }

  /** Visits the members, at any depth, that have the key of one of these fields and are that field. */
  eachAtAnyDepth(root: unknown, fields: readonly SensitiveField[], onFound: OnFound): void {
    const byKey = groupBy(fields, ({ keyAtAnyDepth }) => keyAtAnyDepth);
    const candidatesOf = new Map<string, readonly SensitiveField[]>();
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
          let candidates = candidatesOf.get(key);
          if (!candidates) candidatesOf.set(key, (candidates = byKey.get(withoutRepeatSuffix(key)) ?? []));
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
    return getOrMake((parent.siblings ??= new Map()), key, () =>
      isObject(members)
        ? Object.keys(members)
            .filter((written) => this.#isSameKey(written, key))
            .map((written) => members[written])
        : members.filter(([written]) => this.#isSameKey(written, key)).map(([, value]) => value),
    );
  }

  #applies(field: SensitiveField, parent: Parent, written: string | number, value: unknown): boolean {
    // An empty value is kept: `[removed]` in its stead would suggest, for example, an error where there was none.
    const saysNothing = field.isFromSchema ? value === null || value === '' : !value || value === true;
    if (keepsKey(field) && (saysNothing || value === REMOVED)) return false;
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
