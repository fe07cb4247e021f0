import type { JsonText } from '../intake/content.ts';
import { asText, isList, isObject, type JsonObject } from '../lib/json.ts';
import { toPointer } from '../lib/pointer.ts';
import { CREDENTIALS, type SensitiveField, type SensitiveValue } from '../model/sensitive.ts';
import { maskCredentialsUnderKey } from './credentials.ts';
import { valueWithRepeats, withoutRepeatSuffix } from './repeated-keys.ts';

/** Gives a text with its sensitive parts written over. `key` names the text, and is empty for a key. */
type Mask = (text: string, key: string) => string;

/** Rows repeat their keys. An object that maps ids to values does not, and its keys are not worth keeping. */
const MAX_CACHED_KEYS = 10_000;

/** What a member is called: its key, the tag of an XML element's text, or the name in `{ "name": "TOKEN", "value": "…" }`. */
function getName(object: JsonObject, key: string, objectName: string): string {
  if (key === '#text') return objectName;
  if (key !== 'value' && key !== 'Value') return key;
  return asText(object['name'] ?? object['Name'] ?? object['key'] ?? object['Key']) || objectName || key;
}

/** Finds the texts and keys of a document that a mask changes. Numbers are passed to the mask only on request. */
export function findInTexts(root: unknown, field: SensitiveField, mask: Mask, { withNumbers = false } = {}) {
  const found: SensitiveValue[] = [];
  const path: (string | number)[] = [];
  const harmlessKeys = new Set<string>();

  const visitKey = (key: string, newKeys: Map<string, number>): void => {
    const written = withoutRepeatSuffix(key);
    const masked = mask(written, '');
    if (masked === written) {
      if (harmlessKeys.size < MAX_CACHED_KEYS) harmlessKeys.add(key);
      return;
    }
    // Two keys of an object must not become one.
    const use = (newKeys.get(masked) ?? 0) + 1;
    newKeys.set(masked, use);
    found.push({ pointer: toPointer(path), field, maskedKey: use > 1 ? `${masked} (${use})` : masked });
  };
  const visit = (value: unknown, key: string): void => {
    if (typeof value === 'string' || (withNumbers && typeof value === 'number')) {
      const maskedText = mask(String(value), key);
      if (maskedText !== String(value)) found.push({ pointer: toPointer(path), field, maskedText });
    } else if (isList(value))
      for (let index = 0; index < value.length; index++) {
        path.push(index);
        visit(value[index], key);
        path.pop();
      }
    else if (isObject(value)) {
      let newKeys: Map<string, number> | undefined;
      for (const inner in value) {
        path.push(inner);
        if (!harmlessKeys.has(inner)) visitKey(inner, (newKeys ??= new Map()));
        visit(value[inner], getName(value, withoutRepeatSuffix(inner), key));
        path.pop();
      }
    }
  };
  visit(root, '');
  return found;
}

/** @param maskFirst hides what else is private in a text, since only one masked text can take its place */
export function findCredentials(
  json: JsonText,
  maskFirst = (text: string): string => text,
): SensitiveValue[] {
  return findInTexts(valueWithRepeats(json), CREDENTIALS, (text, key) => {
    const rest = maskFirst(text);
    const masked = maskCredentialsUnderKey(rest, key);
    return masked === rest ? text : masked;
  });
}
