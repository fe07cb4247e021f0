import type { JsonText } from '../intake/content.ts';
import { toPointer } from '../lib/pointer.ts';
import { REPEATED_PRIVATE_VALUES, type SensitiveField, type SensitiveValue } from '../model/sensitive.ts';
import { findByKey } from './find-by-key.ts';
import { findInTexts } from './find-in-texts.ts';
import { findOnPaths } from './find-on-paths.ts';
import type { OnFound } from './parent.ts';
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
  findByKey(root, wanted(scope.keyFields), scope, record);
  const repeated = findRepeatedPrivateValues(root, scope).filter(
    ({ pointer, maskedKey }) => maskedKey !== undefined || !isPrivate(pointer),
  );
  return dropCovered([...found.values(), ...repeated]);
}
