import { isObject, type JsonObject, KeyCache } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { ANY_DEPTH, matchesPattern } from '../lib/path-pattern.ts';
import { type Path, toPath } from '../lib/pointer.ts';
import { keepsKey, type MemberInContext, REMOVED, type SensitiveField } from '../model/sensitive.ts';
import { membersInText } from './keys-in-text.ts';
import { withoutRepeatSuffix } from './repeated-keys.ts';
import { keyComparer } from './spelling.ts';

type Entry = readonly [key: string, value: unknown];

/** An object, or the members found in a string, with its path. */
export interface Parent {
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

/** True for a number under a near spelling of a producer's key, such as `"accounts": 42`. */
const isCount = ({ key, isFromSchema }: SensitiveField, written: string, value: unknown): boolean =>
  typeof value === 'number' && !isFromSchema && key !== undefined && key !== withoutRepeatSuffix(written);

/** Decides which sensitive field a member is, if any. The page and every export rely on this one decision. */
export class Matcher {
  readonly isSameKey = keyComparer();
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
    const same = this.#relevantKeys.filter((key) => this.isSameKey(written, key));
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
  findField(parent: Parent, key: string, value: unknown): SensitiveField | undefined {
    const { path } = parent;
    for (const field of this.#getMeaning(key).candidates) {
      if (field.anyKeyBeside && !this.#hasKey(parent, field.anyKeyBeside)) continue;
      if (isCount(field, key, value) || !this.applies(field, parent, key, value)) continue;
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
    return members.some(([key, value]) => this.findField(parent, key, value)?.privacy === 'private');
  }

  #hasKey(parent: Parent, key: string): boolean {
    return this.#siblings(parent, key).length > 0;
  }

  #siblings(parent: Parent, key: string): unknown[] {
    const { members } = parent;
    return getOrCreate((parent.siblings ??= new Map()), key, () =>
      isObject(members)
        ? Object.keys(members)
            .filter((written) => this.isSameKey(written, key))
            .map((written) => members[written])
        : members.filter(([written]) => this.isSameKey(written, key)).map(([, value]) => value),
    );
  }

  /** Whether a member that has a field's path or key is that field. */
  applies(field: SensitiveField, parent: Parent, written: string | number, value: unknown): boolean {
    // An empty value is kept. Writing `[removed]` for it could suggest an error where there was none.
    const isEmpty = field.isFromSchema ? value === null || value === '' : !value || value === true;
    if (keepsKey(field) && (isEmpty || value === REMOVED)) return false;
    return field.applies?.(this.#inContext(parent, written, value)) ?? true;
  }

  #inContext(parent: Parent, written: string | number, value: unknown): MemberInContext {
    const is = (key: string, step: string | number | undefined): boolean =>
      typeof step === 'string' && this.isSameKey(step, key);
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
