import type { JsonText } from '../intake/content.ts';
import { isList, isObject, type JsonObject, getMember } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import { forEachAt, EVERY_ITEM, parentPointer, toPath, toPointer } from '../lib/pointer.ts';
import type { SensitiveField } from '../model/sensitive.ts';
import { mayHoldMembers } from './keys-in-text.ts';
import { EMBEDDED_FIELDS, Matcher, type OnFound, type PrivacyScope, type SensitiveValue } from './matcher.ts';
import { valueWithRepeats } from './repeated-keys.ts';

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
      const field = parent && matcher.fieldOf(parent, key, value);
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
  const matcher = new Matcher(wanted(scope.keyFields), scope.subjectPaths);
  const found = new Map<string, SensitiveValue>();
  const isPrivate = (pointer: string): boolean => found.get(pointer)?.field.privacy === 'private';
  const containerLengths = new Set<number>();
  const record: OnFound = (field, path, value) => {
    if (scope.publicKeys?.includes(String(path[0]))) return;
    const pointer = toPointer(path);
    if (typeof value === 'object') containerLengths.add(pointer.length);
    if (!found.has(pointer) || (field.privacy === 'private' && !isPrivate(pointer)))
      found.set(pointer, field.privacy === 'verbatim' ? { pointer, field, value } : { pointer, field });
  };
  // A document's own schema is also one of the open ones, so its paths come twice.
  const walked = new Set<string | undefined>();
  for (const field of wanted(scope.pathFields)) {
    if (field.isFromSchema && walked.has(field.path)) continue;
    if (field.isFromSchema) walked.add(field.path);
    matcher.eachOnPath(root, field, record);
  }
  matcher.eachAtAnyDepth(
    root,
    wanted(scope.pathFields).filter(({ keyAtAnyDepth }) => keyAtAnyDepth),
    record,
  );
  searchByKey(root, scope.unvouched, matcher, record);
  const values = [...found.values()];
  const lengths = [...containerLengths];
  // There are few distinct pointer lengths, so this is much quicker than listing each pointer's ancestors.
  const isInPrivate = (pointer: string): boolean =>
    lengths.some((length) => pointer[length] === '/' && isPrivate(pointer.slice(0, length)));
  return values.filter(({ pointer }) => !isInPrivate(pointer));
}
