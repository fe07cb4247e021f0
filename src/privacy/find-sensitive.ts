import type { JsonText } from '../intake/content.ts';
import { isList, isObject, type JsonObject, getMember } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import { forEachAt, EVERY_ITEM, parentPointer, toPath, toPointer } from '../lib/pointer.ts';
import {
  EMBEDDED_FIELDS,
  REPEATED_PRIVATE_VALUES,
  type SensitiveField,
  type SensitiveValue,
} from '../model/sensitive.ts';
import { findInTexts } from './find-in-texts.ts';
import { findOnPaths } from './find-on-paths.ts';
import { mayHoldMembers } from './keys-in-text.ts';
import { Matcher, type OnFound } from './matcher.ts';
import { valueWithRepeats } from './repeated-keys.ts';
import { isWithheldWhole } from './value-tree.ts';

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
  /** For a schema, its keywords. They name private keys, so no field is looked for under them. */
  publicKeys?: readonly string[];
  /** Writes over the values that the open schemas keep private, in any text. */
  maskPrivateTexts?: (text: string) => string;
}

/** Searches the parts at these pointers for sensitive keys, at any depth and inside strings too. */
function searchByKey(root: unknown, pointers: readonly string[], matcher: Matcher, onFound: OnFound): void {
  const searchValue = (value: unknown, path: (string | number)[]): void => {
    if (typeof value === 'string') {
      if (matcher.containsPrivateField(value)) onFound(EMBEDDED_FIELDS, path, value);
    } else if (isList(value))
      for (let index = 0; index < value.length; index++) searchUnder(value[index], path, index);
    else if (isObject(value)) searchMembers(value, path);
  };
  const searchUnder = (value: unknown, path: (string | number)[], key: string | number): void => {
    if (typeof value === 'string' ? !mayHoldMembers(value) : typeof value !== 'object') return;
    path.push(key);
    searchValue(value, path);
    path.pop();
  };
  const searchMembers = (object: JsonObject, path: (string | number)[], only?: ReadonlySet<string>): void => {
    const parent = matcher.mayHaveField(object) ? { members: object, path } : undefined;
    for (const key in object) {
      if (only?.has(key) === false) continue;
      const value = object[key];
      const field = parent && matcher.findField(parent, key, value);
      if (field) onFound(field, [...path, key], value);
      if (field?.privacy !== 'private') searchUnder(value, path, key);
    }
  };

  if (pointers.includes('')) return searchValue(root, []);
  for (const [parentAt, children] of groupBy(pointers, parentPointer)) {
    const hasEveryItem = children.includes(parentAt + EVERY_ITEM);
    const keys = new Set(
      children.filter((child) => !child.endsWith(EVERY_ITEM)).map((child) => toPath(child).at(-1) ?? ''),
    );
    forEachAt(root, parentAt, (parent, path) => {
      if (isObject(parent)) searchMembers(parent, path, keys);
      else if (hasEveryItem && isList(parent)) searchValue(parent, path);
      else for (const key of keys) searchUnder(getMember(parent, key), path, key);
    });
  }
}

/** Drops what lies in a private value that is withheld whole, and so needs no mention of its own. */
export function dropCovered(values: readonly SensitiveValue[], covers = values): SensitiveValue[] {
  const covered = new Set(covers.filter(isWithheldWhole).map(({ pointer }) => pointer));
  // There are few distinct pointer lengths, so this is much quicker than listing each pointer's ancestors.
  const lengths = [...new Set([...covered].map(({ length }) => length))];
  const isInside = (pointer: string): boolean =>
    lengths.some((length) => pointer[length] === '/' && covered.has(pointer.slice(0, length)));
  return values.filter(
    (value) =>
      !isInside(value.pointer) &&
      (isWithheldWhole(value) || value.maskedKey !== undefined || !covered.has(value.pointer)),
  );
}

function findRepeatedPrivateValues(root: unknown, { maskPrivateTexts, publicKeys }: PrivacyScope) {
  if (!maskPrivateTexts) return [];
  // A schema keeps the numbers of its masks, since the items of its `enum` and `required` must stay distinct.
  return findInTexts(root, REPEATED_PRIVATE_VALUES, maskPrivateTexts, { withNumbers: true }).map((found) =>
    !publicKeys && /^\[removed \d+\]$/.test(found.maskedText ?? '')
      ? { pointer: found.pointer, field: found.field }
      : found,
  );
}

/**
 * Finds a document's private values, and its verbatim values on request. The earlier values of a repeated key are
 * searched too. A value inside a private value is not listed separately.
 */
export function findSensitive(
  json: JsonText,
  scope: PrivacyScope,
  { withVerbatim = false } = {},
): SensitiveValue[] {
  const wanted = (fields: readonly SensitiveField[]): SensitiveField[] =>
    (withVerbatim ? ['private', 'verbatim'] : ['private']).flatMap((privacy) =>
      fields.filter((field) => field.privacy === privacy),
    );
  const root = valueWithRepeats(json);
  const found = new Map<string, SensitiveValue>();
  const isPrivate = (pointer: string): boolean => found.get(pointer)?.field.privacy === 'private';
  const record: OnFound = (field, path, value) => {
    if (scope.publicKeys?.includes(String(path[0]))) return;
    const pointer = toPointer(path);
    if (!found.has(pointer) || (field.privacy === 'private' && !isPrivate(pointer)))
      found.set(pointer, field.privacy === 'verbatim' ? { pointer, field, value } : { pointer, field });
  };
  findOnPaths(root, wanted(scope.pathFields), record);
  searchByKey(root, scope.unvouched, new Matcher(wanted(scope.keyFields), scope.subjectPaths), record);
  const repeated = findRepeatedPrivateValues(root, scope).filter(
    ({ pointer, maskedKey }) => maskedKey !== undefined || !isPrivate(pointer),
  );
  return dropCovered([...found.values(), ...repeated]);
}
