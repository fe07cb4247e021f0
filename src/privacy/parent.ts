import { isObject, type JsonObject } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import type { Path } from '../lib/pointer.ts';
import { keepsKey, REMOVED, type SensitiveField } from '../model/sensitive.ts';

/** Called for each occurrence of a sensitive field. */
export type OnFound = (field: SensitiveField, path: Path, value: unknown) => void;

/** An object, or the members found in a string. It says whether a member that has a field's path or key is that field. */
export class Parent {
  /** Cached, since each member of a very large object may ask for the same. */
  #valuesByKey?: Map<string, unknown[]>;

  /** @param path undefined for the members of a string, whose nesting is not known */
  constructor(
    readonly members: JsonObject | readonly (readonly [key: string, value: unknown])[],
    readonly path: Path | undefined,
    readonly isSameKey: (written: string, key: string) => boolean,
  ) {}

  /** The values under every spelling of a key. */
  listValues(key: string): unknown[] {
    const { members } = this;
    return getOrCreate((this.#valuesByKey ??= new Map()), key, () =>
      (isObject(members) ? Object.entries(members) : members)
        .filter(([written]) => this.isSameKey(written, key))
        .map(([, value]) => value),
    );
  }

  isField(field: SensitiveField, written: string | number, value: unknown): boolean {
    // An empty value is kept. Writing `[removed]` for it could suggest an error where there was none.
    const isEmpty = field.isFromSchema ? value === null || value === '' : !value || value === true;
    if (keepsKey(field) && (isEmpty || value === REMOVED)) return false;
    if (!field.applies) return true;
    const is = (key: string, step: unknown): boolean => typeof step === 'string' && this.isSameKey(step, key);
    const isKey = (step: string | number): boolean => !/^\d+$/.test(String(step));
    return field.applies({
      value,
      isNamed: (...keys) => keys.some((key) => is(key, written)),
      siblings: (...keys) => keys.flatMap((key) => this.listValues(key)),
      isUnder: (key) => this.path?.some((step) => is(key, step)) ?? this.listValues(key).length > 0,
      isDirectlyUnder: (key) => is(key, this.path?.findLast(isKey)),
    });
  }
}
