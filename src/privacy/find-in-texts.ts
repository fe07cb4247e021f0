import type { JsonText } from '../intake/content.ts';
import { asText, isList, isObject, type JsonObject } from '../lib/json.ts';
import { toPointer } from '../lib/pointer.ts';
import { CREDENTIALS, type SensitiveField, type SensitiveValue } from '../model/sensitive.ts';
import { createKeyLineMask, maskCredentialsUnderKey } from './credentials.ts';
import { valueWithRepeats, withoutRepeatSuffix } from './repeated-keys.ts';
import { cacheByKey } from './spelling.ts';

/** Gives a text with its sensitive parts written over. `key` names the text, and is empty for a key. */
type Mask = (text: string, key: string) => string;

/** The keys whose text is a value of the object itself: in XML, in a setting, and in a schema. */
const OWN_VALUE_KEYS = new Set([
  '#text',
  'value',
  'Value',
  'const',
  'default',
  'enum',
  'example',
  'examples',
]);

/** What a member is called: its key, its object's key for `"token": { "default": "…" }`, or `{ "name": "TOKEN", "value": "…" }`. */
function getMemberName(object: JsonObject, key: string, objectName: string): string {
  // In a schema or a manifest, the members of such an object are named after other things, and hold no values of them.
  if (objectName === 'dependentRequired' || objectName === 'dependencies') return '';
  if (!OWN_VALUE_KEYS.has(key)) return key;
  return asText(object['name'] ?? object['Name'] ?? object['key'] ?? object['Key']) || objectName || key;
}

/** What an item is called: its list's key, or the option before it in `["--password", "…"]`. */
function getItemName(list: readonly unknown[], index: number, listName: string): string {
  return index > 0 && isOption(list[index - 1]) && !isOption(list[index])
    ? String(list[index - 1])
    : listName;
}

const isOption = (value: unknown): boolean => typeof value === 'string' && /^--[\w-]+$/.test(value);

/** Finds the texts and keys of a document that a mask changes. Numbers are passed to the mask only on request. */
export function findInTexts(root: unknown, field: SensitiveField, mask: Mask, { withNumbers = false } = {}) {
  const found: SensitiveValue[] = [];
  const path: (string | number)[] = [];
  const readKey = cacheByKey((key) => {
    const written = withoutRepeatSuffix(key);
    return { written, masked: mask(written, '') };
  });

  const addMaskedKey = (masked: string, newKeys: Map<string, number>): void => {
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
        visit(value[index], getItemName(value, index, key));
        path.pop();
      }
    else if (isObject(value)) {
      let newKeys: Map<string, number> | undefined;
      for (const inner in value) {
        path.push(inner);
        const { written, masked } = readKey(inner);
        if (masked !== written) addMaskedKey(masked, (newKeys ??= new Map()));
        visit(value[inner], getMemberName(value, written, key));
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
  const maskKeyLines = createKeyLineMask();
  return findInTexts(valueWithRepeats(json), CREDENTIALS, (text, key) => {
    const rest = maskFirst(text);
    const masked = maskCredentialsUnderKey(maskKeyLines(rest, key), key);
    return masked === rest ? text : masked;
  });
}
