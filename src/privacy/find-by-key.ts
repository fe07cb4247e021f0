import { getMember, isList, isObject, type JsonObject, KeyCache } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import { ANY_DEPTH, matchesPattern } from '../lib/path-pattern.ts';
import { EVERY_ITEM, forEachAt, parentPointer, type Path, toPath } from '../lib/pointer.ts';
import { EMBEDDED_FIELDS, type SensitiveField } from '../model/sensitive.ts';
import { mayHoldMembers, membersInText } from './keys-in-text.ts';
import { type OnFound, Parent } from './parent.ts';
import { withoutRepeatSuffix } from './repeated-keys.ts';
import { cacheByKey, keyComparer } from './spelling.ts';

/** True for a number under a near spelling of a producer's key, such as `"accounts": 42`. */
const isCount = ({ key, isFromSchema }: SensitiveField, written: string, value: unknown): boolean =>
  typeof value === 'number' && !isFromSchema && key !== undefined && key !== withoutRepeatSuffix(written);

/** Past `**` any key might lead to a subject, so there only the subjects' own keys count. */
const leadsTo = (path: Path, steps: readonly string[]): boolean =>
  matchesPattern(path, steps) ||
  (!steps.slice(0, path.length).includes(ANY_DEPTH) && matchesPattern(path, steps.slice(0, path.length)));

/**
 * Visits each occurrence of these fields in the `unvouched` parts, by their keys, at any depth and inside strings too. Of
 * two fields, the earlier one wins.
 */
export function findByKey(
  root: unknown,
  fields: readonly SensitiveField[],
  { unvouched, subjectPaths = [] }: { unvouched: readonly string[]; subjectPaths?: readonly string[] },
  onFound: OnFound,
): void {
  const isSameKey = keyComparer();
  const subjectSteps = subjectPaths.map(toPath);
  const listNamedFields = cacheByKey((written) =>
    fields.filter(({ anyKeyBeside, key = anyKeyBeside }) => key !== undefined && isSameKey(written, key)),
  );
  const namesField = new KeyCache((key) => listNamedFields(key).length > 0);
  const listCandidates = cacheByKey((key) =>
    fields.filter((field) => field.anyKeyBeside ?? listNamedFields(key).includes(field)),
  );

  const findField = (parent: Parent, key: string, value: unknown): SensitiveField | undefined => {
    for (const field of listCandidates(key)) {
      if (field.anyKeyBeside && parent.listValues(field.anyKeyBeside).length === 0) continue;
      if (isCount(field, key, value) || !parent.isField(field, key, value)) continue;
      const path = parent.path && [...parent.path, key];
      if (!path || !subjectSteps.some((steps) => leadsTo(path, steps))) return field;
      // Keep the key, since a row without it would be reported as invalid.
      if (!field.isFromSchema) return { ...field, keepsKey: true };
    }
    return undefined;
  };
  const searchValue = (value: unknown, path: (string | number)[]): void => {
    if (typeof value === 'string') {
      const members = membersInText(value);
      const parent = new Parent(members, undefined, isSameKey);
      if (members.some(([key, inner]) => findField(parent, key, inner)?.privacy === 'private'))
        onFound(EMBEDDED_FIELDS, path, value);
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
    const keys = Object.keys(object);
    // Most rows have no such key.
    const parent = keys.some((key, at) => namesField.get(key, at)) && new Parent(object, path, isSameKey);
    for (const key of keys) {
      if (only?.has(key) === false) continue;
      const field = parent ? findField(parent, key, object[key]) : undefined;
      if (field) onFound(field, [...path, key], object[key]);
      if (field?.privacy !== 'private') searchUnder(object[key], path, key);
    }
  };

  if (unvouched.includes('')) return searchValue(root, []);
  for (const [parentAt, children] of groupBy(unvouched, parentPointer)) {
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
