import { eachValue, select, toPath, toPointer, type Path } from '../lib/pointer.ts';
import { asObject, type JsonObject } from '../lib/json.ts';

export const REMOVED = '[removed]';

/** Private fields are left out of what is shared unless the user opts in. Verbatim ones stay unless they opt out. */
export type Privacy = 'private' | 'verbatim';

/** Which of the two go into an output. */
export type Disclosure = Record<Privacy, boolean>;

export const DEFAULT_DISCLOSURE: Disclosure = { private: false, verbatim: true };
export const FULL_DISCLOSURE: Disclosure = { private: true, verbatim: true };

export interface SensitiveField {
  /** Links carry it to say what was removed, so it never changes. */
  id: string;
  label: string;
  privacy: Privacy;
  /** Its pointer in a well-formed document, with `*` for a list's items. */
  path: string;
  /** In other documents its key is private at any depth. A common word can be held to places under this key. */
  strayUnder?: string;
  /** In other documents it can be any string, whatever its key. */
  straysAsText?: boolean;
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

/** Reads a member on demand, since few keys could be sensitive. Repeated keys give several holders. */
interface Member {
  isText: boolean;
  value(): unknown;
  holders(): unknown[];
}

const parsedMember = (value: unknown, holder: unknown): Member => ({
  isText: typeof value === 'string',
  value: () => value,
  holders: () => [holder],
});

export function keepsKey(field: SensitiveField): boolean {
  return field.keepsKey === true || field.privacy === 'verbatim';
}

function applies(field: SensitiveField, read: Member): boolean {
  if (!keepsKey(field)) return true;
  // Writing over a value that says nothing would make a step look as if it had an error.
  const value = read.value();
  if (!value || value === true || value === REMOVED) return false;
  return !field.applies || read.holders().some((holder) => field.applies?.(value, asObject(holder)));
}

/** `signed_responses` and `Account` are as private as the keys that they should have been. */
const loosely = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');

/** Makes the test for which sensitive field, if any, a member is. */
export function matcher({ fields, anywhere }: Scope) {
  const patterns = fields.map((field) => ({
    field,
    pattern: toPath(field.path),
    strays: anywhere && field.privacy === 'private',
  }));
  const textFields = patterns
    .filter(({ field, strays }) => strays && field.straysAsText)
    .map(({ field }) => field);
  const byKey = new Map<string, typeof patterns>();
  const candidatesFor = (key: string): typeof patterns => {
    let candidates = byKey.get(key);
    if (!candidates) {
      candidates = patterns.filter(({ pattern, strays }) =>
        strays ? loosely(pattern.at(-1) ?? '') === loosely(key) : pattern.at(-1) === key,
      );
      byKey.set(key, candidates);
    }
    return candidates;
  };

  return (holderPath: Path, key: string | number, read: Member): SensitiveField | undefined => {
    for (const { field, pattern, strays } of typeof key === 'string' ? candidatesFor(key) : []) {
      const isOnPath = strays
        ? field.strayUnder === undefined || holderPath.includes(field.strayUnder)
        : pattern.length === holderPath.length + 1 &&
          holderPath.every((step, depth) => pattern[depth] === '*' || pattern[depth] === step);
      if (isOnPath && applies(field, read)) return field;
    }
    return read.isText ? textFields.find((field) => field.applies?.(read.value(), {})) : undefined;
  };
}

/** The sensitive fields of a parsed document. Removal works on the text, where repeated keys survive. */
export function findSensitive(root: unknown, scope: Scope, privacy: Privacy): Sensitive[] {
  const fields = scope.fields.filter((field) => field.privacy === privacy);
  const found: Sensitive[] = [];
  if (scope.anywhere && privacy === 'private') {
    const match = matcher({ fields, anywhere: true });
    eachValue(root, (value, path, holder) => {
      // The path's own last step does no harm here: no field is named like the key that it strays under.
      const field = match(path, path.at(-1) ?? 0, parsedMember(value, holder));
      if (field) found.push({ pointer: toPointer(path), field });
    });
    return found;
  }
  for (const field of fields) {
    select(root, field.path, (value, path, holder) => {
      if (applies(field, parsedMember(value, holder))) found.push({ pointer: toPointer(path), field });
    });
  }
  return found;
}
