import { asNumber, isList, isObject, formatJson, Placeholder } from '../lib/json.ts';

/** One side of a comparison: a cell, a field or a count. */
export interface ComparedValue {
  text: string;
  /** Undefined if this side has no such value. */
  value: unknown;
  /** The document's own value, where `value` joins a list into text. */
  original?: unknown;
}

interface ChangedValue {
  before: string;
  after: string;
  /** True if both values display alike, as 5 and "5" do. `before` and `after` are then written as JSON. */
  isTypeOnly: boolean;
}

const canonicalText = (value: unknown): string => formatJson(value, { sortsKeys: true });

/** A hidden private value counts as a string, since a string replaces it when the document is shared. */
function describeType(value: unknown): string {
  if (isList(value)) return `[${value.map(describeType).join()}]`;
  if (asNumber(value) !== undefined) return 'number';
  if (value instanceof Placeholder) return 'string';
  return isObject(value) ? 'record' : typeof value;
}

/** Describes how a value changed, if it did. A different key order is no change, but a different type is. */
export function compareValues(old: ComparedValue, now: ComparedValue): ChangedValue | undefined {
  if (old.text !== now.text)
    return canonicalText(old.value) === canonicalText(now.value)
      ? undefined
      : { before: old.text, after: now.text, isTypeOnly: false };
  if (old.value === undefined || now.value === undefined) return undefined;
  const [before, after] = [old.original ?? old.value, now.original ?? now.value];
  return describeType(before) === describeType(after)
    ? undefined
    : { before: formatJson(before), after: formatJson(after), isTypeOnly: true };
}
