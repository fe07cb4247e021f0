/** Private fields are left out of what is shared unless the user opts in. Verbatim ones stay unless they opt out. */
export type Privacy = 'private' | 'verbatim';

/** Whether private and verbatim fields go into an output. */
export type Disclosure = Record<Privacy, boolean>;

export const DEFAULT_DISCLOSURE: Disclosure = { private: false, verbatim: true };
export const FULL_DISCLOSURE: Disclosure = { private: true, verbatim: true };

/** The text that takes the place of a removed value whose key stays, or of a credential inside a text. */
export const REMOVED = '[removed]';

/** True for a text that is `[removed]`, or that has this or a numbered `[removed 3]` in place of some part. */
export const hasRemovedPart = (text: string): boolean => /\[removed( \d+)?\]/.test(text);

/** The id, in `Provenance.removed`, of a field that a schema other than the document's keeps private. */
export const OTHER_SCHEMA_FIELD = 'custom';

/** The id of the rule whose findings are also warnings before anything leaves. */
export const MISSED_PRIVATE_PATH = 'schema/private-path';

/** In `Provenance.removed`, says that the document no longer shows all that failed. */
export const OUTCOME_FIELDS = { id: 'outcome', label: 'values that decide its outcome' };

/** A member of an object, with its surroundings. Keys are compared whatever their spelling. */
export interface MemberInContext {
  value: unknown;
  isNamed(...keys: string[]): boolean;
  /** The values that the same object has under these keys. A key that repeats gives several. */
  siblings(...keys: string[]): unknown[];
  /** Whether the object is anywhere under this key. */
  isUnder(key: string): boolean;
  /** Whether the object is this key's value, or an item of it. */
  isDirectlyUnder(key: string): boolean;
}

/** A field is found on its `path` in a document of its own kind, and by its `key` in whatever no schema vouched for. */
export interface SensitiveField {
  /** Links carry it to say what was removed, so it never changes. Several fields may share one. */
  id: string;
  label: string;
  privacy: Privacy;
  /** A pointer with `*` for every item or member, and `**` for any depth. */
  path?: string;
  key?: string;
  /** Used in place of `key` where the field can be any member of an object that has this key. */
  anyKeyBeside?: string;
  /** Whether this member is the field, where its path or key alone does not say so. */
  applies?(member: MemberInContext): boolean;
  /** The one variant of its kind that has the field. */
  variant?: string;
  /** Removal writes `[removed]`, because the schema requires the key. It always does for verbatim fields. */
  keepsKey?: boolean;
  /** True if a user's schema lists the field. Even a zero or a truth value is then written over. */
  isFromSchema?: boolean;
  /** True if its kind's page shows the field on purpose, or nowhere. All that leaves the page still loses it. */
  needsNoMask?: boolean;
}

/** One occurrence of a sensitive field. All of it is withheld, unless it has a `maskedText` or a `maskedKey`. */
export interface SensitiveValue {
  pointer: string;
  field: SensitiveField;
  /** Set only for a verbatim field. A list of private values must not keep its parsed document in memory. */
  value?: unknown;
  /** The text without its sensitive parts. */
  maskedText?: string;
  /** The member's key without its sensitive parts. The member's value is not affected. */
  maskedKey?: string;
}

export const keepsKey = (field: SensitiveField): boolean =>
  field.keepsKey === true || field.privacy === 'verbatim';

const privateField = (id: string, label: string): SensitiveField => ({ id, label, privacy: 'private' });

/** A string that holds private fields, such as a logged request. The whole string is withheld. */
export const EMBEDDED_FIELDS = { ...privateField('body', 'text that holds private fields'), keepsKey: true };

export const CREDENTIALS = privateField('credentials', 'passwords, tokens and other credentials');

/** The members of a test run or a scan that its reader does not read. */
export const UNREAD_FIELDS = privateField('unread', 'fields that the page does not show');

/** A value that a schema keeps private, where it stands again outside that schema's path. */
export const REPEATED_PRIVATE_VALUES = {
  ...privateField(OTHER_SCHEMA_FIELD, 'other mentions of a schema’s private values'),
  keepsKey: true,
  isFromSchema: true,
};
