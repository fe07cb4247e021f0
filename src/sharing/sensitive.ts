import { eachMember, select, toPath, toPointer, type Path } from '../json/pointer.ts';
import { asObject, type JsonObject } from '../json/value.ts';

export const REMOVED = '[removed]';

/** Private fields are left out of what is shared unless the user opts in. Verbatim ones stay unless they opt out. */
export type Privacy = 'private' | 'verbatim';

/** Which of the two go into an output. */
export type Disclosure = Record<Privacy, boolean>;

export const SAFE: Disclosure = { private: false, verbatim: true };
export const REVEALED: Disclosure = { private: true, verbatim: true };

export interface SensitiveField {
  /** Links carry it to say what was removed, so it never changes. */
  id: string;
  label: string;
  privacy: Privacy;
  /** Its pointer in a well-formed document, with `*` for a list's items. */
  path: string;
  /** Elsewhere, its key is private at any depth, or only under this key if the key is a common word. */
  strayUnder?: string;
  /** Removal writes `[removed]`, because the schema requires the key. Verbatim fields always do. */
  keepsKey?: boolean;
  /** For a field that keeps its key: whether this occurrence is sensitive. */
  applies?(value: unknown, holder: JsonObject): boolean;
  shownOnPage?: boolean;
}

export interface Scope {
  fields: readonly SensitiveField[];
  /** Look for private fields off their paths too. */
  anywhere: boolean;
}

export interface Sensitive {
  pointer: string;
  field: SensitiveField;
}

export function keepsKey(field: SensitiveField): boolean {
  return field.keepsKey === true || field.privacy === 'verbatim';
}

function applies(field: SensitiveField, read: Member): boolean {
  if (!keepsKey(field)) return true;
  const value = read.value();
  if (value === '' || value === REMOVED) return false;
  return !field.applies || read.holders().some((holder) => field.applies?.(value, asObject(holder)));
}

/** Reads a member on demand, since few keys could be sensitive. Repeated keys give several holders. */
interface Member {
  value(): unknown;
  holders(): unknown[];
}

/** Makes the test for which sensitive field, if any, an object's member is. */
export function matcher({ fields, anywhere }: Scope) {
  const byKey = new Map<unknown, { field: SensitiveField; pattern: string[] }[]>();
  for (const field of fields) {
    const pattern = toPath(field.path);
    byKey.set(pattern.at(-1), [...(byKey.get(pattern.at(-1)) ?? []), { field, pattern }]);
  }
  return (holderPath: Path, key: string | number, read: Member): SensitiveField | undefined =>
    byKey.get(key)?.find(({ field, pattern }) => {
      const isOnPath =
        anywhere && field.privacy === 'private'
          ? field.strayUnder === undefined || holderPath.includes(field.strayUnder)
          : pattern.length === holderPath.length + 1 &&
            holderPath.every((step, depth) => pattern[depth] === '*' || pattern[depth] === step);
      return isOnPath && applies(field, read);
    })?.field;
}

/** The sensitive fields of a parsed document. Removal works on the text, where repeated keys survive. */
export function findSensitive(root: unknown, scope: Scope, privacy: Privacy): Sensitive[] {
  const fields = scope.fields.filter((field) => field.privacy === privacy);
  const found: Sensitive[] = [];
  if (scope.anywhere && privacy === 'private') {
    const match = matcher({ fields, anywhere: true });
    eachMember(root, (value, path, holder) => {
      // The path's own last step does no harm here: no field is named like the key that it strays under.
      const field = match(path, path.at(-1) ?? '', { value: () => value, holders: () => [holder] });
      if (field) found.push({ pointer: toPointer(path), field });
    });
    return found;
  }
  for (const field of fields) {
    select(root, field.path, (value, path, holder) => {
      if (applies(field, { value: () => value, holders: () => [holder] }))
        found.push({ pointer: toPointer(path), field });
    });
  }
  return found;
}
