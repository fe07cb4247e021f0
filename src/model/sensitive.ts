/** Private fields are left out of what is shared unless the user opts in. Verbatim ones stay unless they opt out. */
export type Privacy = 'private' | 'verbatim';

/** Whether private and verbatim fields go into an output. */
export type Disclosure = Record<Privacy, boolean>;

export const DEFAULT_DISCLOSURE: Disclosure = { private: false, verbatim: true };
export const FULL_DISCLOSURE: Disclosure = { private: true, verbatim: true };

/** The text that takes the place of a removed value whose key stays. */
export const REMOVED = '[removed]';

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

export interface SensitiveField {
  /** Links carry it to say what was removed, so it never changes. Several fields may share one. */
  id: string;
  label: string;
  privacy: Privacy;
  /** Its pointer in a document of its own kind, with `*` for every item or member and `**` for any depth. */
  path?: string;
  /** Its exact key at any depth of a document of its own kind, for a format that nests without end. */
  keyAtAnyDepth?: string;
  /** The one variant of its kind that has it. */
  variant?: string;
  /** Its key in any part of any document that no schema vouched for. */
  key?: string;
  /** Used in place of `key` where the field can be any member of an object that has this key. */
  anyKeyBeside?: string;
  /** Whether this member is the field, where its key alone does not say so. */
  applies?(member: MemberInContext): boolean;
  /** Removal writes `[removed]`, because the schema requires the key. It always does for verbatim fields. */
  keepsKey?: boolean;
  /** Whether a user's schema lists it. Even a zero or a truth value is then written over. */
  isFromSchema?: boolean;
  /** Whether its kind’s page shows it on purpose, or nowhere. All that leaves the page still loses it. */
  needsNoMask?: boolean;
}
