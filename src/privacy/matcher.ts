import type { JsonText } from '../intake/content.ts';
import { asObject, isList, isObject, type JsonObject, member } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrMake } from '../lib/memo.ts';
import { ancestorsOf, parentPointer, toPath, toPointer, valueAt, type Path } from '../lib/pointer.ts';
import { REMOVED, type MemberInContext, type SensitiveField } from '../model/sensitive.ts';
import { membersInText } from './keys-in-text.ts';
import { valueWithRepeats } from './repeated-keys.ts';
import { keyComparer } from './spelling.ts';

/** Which fields to look for in a document, and where. */
export interface Scope {
  /** The fields that are looked for on their paths. */
  pathFields: readonly SensitiveField[];
  /** The fields that are looked for by key, in the parts that no schema vouched for. */
  keyFields: readonly SensitiveField[];
  /** The pointers of those parts. */
  unvouched: readonly string[];
  /** Paths on which the keys of a user's schema are not looked for, since that would hide what failed. */
  subjectPaths?: readonly string[];
  /** Root members that are not searched at all. */
  publicKeys?: readonly string[];
}

export interface SensitiveValue {
  pointer: string;
  field: SensitiveField;
  value: unknown;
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
  entries: readonly Entry[];
  /** The members of a string have no known nesting, so they have no path. */
  path: Path | undefined;
  /** What `siblings` has found so far, since an object can have very many members that each ask. */
  siblings?: Map<string, unknown[]>;
}

/** Decides which sensitive field a member is, if any. The page and every export rely on this one decision. */
class Matcher {
  readonly #isSameKey = keyComparer();
  readonly #fields: readonly SensitiveField[];
  readonly #subjectPaths: readonly string[][];
  readonly #fieldsByKey = new Map<string, SensitiveField[]>();

  /** @param fields private ones first, since a member that is both is private */
  constructor(fields: readonly SensitiveField[], subjectPaths: readonly string[] = []) {
    this.#fields = fields;
    this.#subjectPaths = subjectPaths.map(toPath);
  }

  /** The field that a member is by its key, in a part that no schema vouched for. */
  fieldOf(parent: Parent, entry: Entry): SensitiveField | undefined {
    const candidates = getOrMake(this.#fieldsByKey, entry[0], () =>
      this.#fields.filter(({ key, anyKeyBeside }) => (key ? this.#isSameKey(entry[0], key) : anyKeyBeside)),
    );
    return candidates.find(
      (field) =>
        (!field.anyKeyBeside || this.#siblings(parent, field.anyKeyBeside).length > 0) &&
        !(field.isFromSchema && parent.path && this.#leadsToSubject([...parent.path, entry[0]])) &&
        this.#applies(field, parent, entry),
    );
  }

  #leadsToSubject(path: Path): boolean {
    return this.#subjectPaths.some((steps) =>
      path.every((key, depth) => steps[depth] === '*' || steps[depth] === String(key)),
    );
  }

  containsPrivateField(text: string): boolean {
    const parent: Parent = { entries: membersInText(text), path: undefined };
    return parent.entries.some((entry) => this.fieldOf(parent, entry)?.privacy === 'private');
  }

  /** Visits the members on a field's own path that are that field. */
  eachOnPath(root: unknown, field: SensitiveField, visit: (path: Path, value: unknown) => void): void {
    const steps = toPath(field.path ?? '');
    const descend = (value: unknown, path: Path): void => {
      const step = steps[path.length] ?? '';
      const entries: Entry[] = isList(value)
        ? value.map((item, index) => [String(index), item])
        : Object.entries(asObject(value));
      const parent = { entries, path };
      for (const entry of entries) {
        if (step !== '*' && step !== entry[0] && (isList(value) || !this.#isSameKey(entry[0], step)))
          continue;
        if (path.length + 1 < steps.length) descend(entry[1], [...path, entry[0]]);
        else if (this.#applies(field, parent, entry)) visit([...path, entry[0]], entry[1]);
      }
    };
    if (steps.length > 0) descend(root, []);
  }

  #siblings(parent: Parent, key: string): unknown[] {
    return getOrMake((parent.siblings ??= new Map()), key, () =>
      parent.entries.filter(([written]) => this.#isSameKey(written, key)).map(([, value]) => value),
    );
  }

  #applies(field: SensitiveField, parent: Parent, [written, value]: Entry): boolean {
    // An empty value is kept: `[removed]` in its stead would suggest, for example, an error where there was none.
    const saysNothing = field.isFromSchema ? value === null || value === '' : !value || value === true;
    if (keepsKey(field) && (saysNothing || value === REMOVED)) return false;
    const is = (key: string, step: string | number | undefined): boolean =>
      typeof step === 'string' && this.#isSameKey(step, key);
    const inContext: MemberInContext = {
      value,
      isNamed: (...keys) => keys.some((key) => is(key, written)),
      siblings: (...keys) => keys.flatMap((key) => this.#siblings(parent, key)),
      isUnder: (key) => parent.path?.some((step) => is(key, step)) ?? this.#siblings(parent, key).length > 0,
      isDirectlyUnder: (key) =>
        is(
          key,
          parent.path?.findLast((step) => !/^\d+$/.test(String(step))),
        ),
    };
    return field.applies?.(inContext) ?? true;
  }
}

/** Searches the parts at these pointers, and everything in them, by key and by what their strings hold. */
function searchByKey(
  root: unknown,
  pointers: readonly string[],
  matcher: Matcher,
  record: (field: SensitiveField, path: Path, value: unknown) => void,
): void {
  const searchValue = (value: unknown, path: (string | number)[]): void => {
    if (typeof value === 'string' && matcher.containsPrivateField(value))
      record(EMBEDDED_FIELDS, path, value);
    else if (isList(value)) value.forEach((item, index) => searchUnder(item, path, index));
    else if (isObject(value)) searchMembers(value, path);
  };
  const searchUnder = (value: unknown, path: (string | number)[], key: string | number): void => {
    path.push(key);
    searchValue(value, path);
    path.pop();
  };
  const searchMembers = (object: JsonObject, path: (string | number)[], only?: ReadonlySet<string>): void => {
    const parent = { entries: Object.entries(object), path };
    for (const entry of parent.entries) {
      if (only?.has(entry[0]) === false) continue;
      const field = matcher.fieldOf(parent, entry);
      if (field) record(field, [...path, entry[0]], entry[1]);
      if (field?.privacy !== 'private') searchUnder(entry[1], path, entry[0]);
    }
  };

  if (pointers.includes('')) return searchValue(root, []);
  for (const [parentAt, children] of groupBy(pointers, parentPointer)) {
    const parent = valueAt(root, parentAt);
    const keys = new Set(children.map((child) => toPath(child).at(-1) ?? ''));
    if (isObject(parent)) searchMembers(parent, toPath(parentAt), keys);
    else for (const key of keys) searchUnder(member(parent, key), toPath(parentAt), key);
  }
}

/**
 * A document's private values, and its verbatim ones too if they are asked for. Those under a repeated key
 * are included, and no value inside a private one is listed again.
 */
export function findSensitive(json: JsonText, scope: Scope, { withVerbatim = false } = {}): SensitiveValue[] {
  const wanted = (fields: readonly SensitiveField[]): SensitiveField[] =>
    (withVerbatim ? ['private', 'verbatim'] : ['private']).flatMap((privacy) =>
      fields.filter((field) => field.privacy === privacy),
    );
  const root = valueWithRepeats(json);
  const matcher = new Matcher(wanted(scope.keyFields), scope.subjectPaths);
  const found = new Map<string, SensitiveValue>();
  const isPrivate = (pointer: string): boolean => found.get(pointer)?.field.privacy === 'private';
  const record = (field: SensitiveField, path: Path, value: unknown): void => {
    if (scope.publicKeys?.includes(String(path[0]))) return;
    const pointer = toPointer(path);
    if (!found.has(pointer) || (field.privacy === 'private' && !isPrivate(pointer)))
      found.set(pointer, { pointer, field, value });
  };
  for (const field of wanted(scope.pathFields))
    matcher.eachOnPath(root, field, (path, value) => record(field, path, value));
  searchByKey(root, scope.unvouched, matcher, record);
  return [...found.values()].filter(({ pointer }) => !ancestorsOf(pointer).some(isPrivate));
}
