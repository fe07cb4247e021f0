import { asObject, asText, isObject } from '../lib/json.ts';
import { formatPattern, toPath } from '../lib/pointer.ts';
import type { SensitiveField } from '../model/sensitive.ts';

/** Matches `x-tallyglass` and its likely misspellings. */
export const EXTENSION_KEY = /^(x.?)?tall?y.?gl/i;

const findMembersByKey = (value: unknown, key: RegExp): unknown[] =>
  Object.keys(asObject(value))
    .filter((written) => key.test(written))
    .map((written) => asObject(value)[written]);

export const hasExtension = (value: unknown): boolean =>
  findMembersByKey(value, EXTENSION_KEY).some(isObject);

/** Reads `x-tallyglass.private` leniently, so that fields stay private even while the schema has mistakes. */
export function readPrivatePaths(schema: unknown): string[] {
  return findMembersByKey(schema, EXTENSION_KEY)
    .flatMap((extension) => findMembersByKey(extension, /^priv/i).flat())
    .map(asText)
    .filter(Boolean)
    .map((path) => (path.startsWith('/') ? path : `/${path}`));
}

/** Matches `x-tallyglass`, or a misspelling of it, anywhere in a text. */
export const EXTENSION_IN_TEXT = /x.?tall?y.?gl/i;

/** Finds the private paths in the text of a schema that is not valid JSON. */
export function findPrivatePathsInText(text: string): string[] {
  const list = EXTENSION_IN_TEXT.test(text) ? /"priv\w*"\s*:\s*\[([^\]]*)/i.exec(text)?.[1] : undefined;
  return list?.match(/(?<=")\/[^"\\]+(?=")/g) ?? [];
}

/** True if a subschema lists private paths. They have no effect there, since only the root's are read. */
export function hasInnerPrivatePaths(schema: unknown): boolean {
  return (
    typeof schema === 'object' &&
    schema !== null &&
    Object.values(schema).some((part) => readPrivatePaths(part).length > 0 || hasInnerPrivatePaths(part))
  );
}

export function toPrivateField(path: string, id: string, owner: string): SensitiveField {
  return {
    id,
    label: `${owner} private ${formatPattern(path)}`,
    privacy: 'private',
    path,
    key: toPath(path).findLast((step) => !/^(\*\*?|\d+)$/.test(step)),
    // A schema may require the key.
    keepsKey: true,
    isFromSchema: true,
  };
}
