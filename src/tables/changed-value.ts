import { asNumber, isList, isObject, jsonText, Placeholder } from '../lib/json.ts';

/** One side of a comparison: a cell, a field or a count. */
export interface ComparedValue {
  text: string;
  /** Undefined where that side has none. */
  value: unknown;
  /** The document's own value, where `value` joins a list into text. */
  original?: unknown;
}

export interface ChangedValue {
  before: string;
  after: string;
  /** Whether both read alike on their pages, as 5 and "5" do. They are then written as JSON. */
  isTypeOnly: boolean;
}

const canonicalText = (value: unknown): string => jsonText(value, { sortsKeys: true });

/** A withheld value counts as text, since text stands in its place once the document is shared. */
function typeOf(value: unknown): string {
  if (isList(value)) return `[${value.map(typeOf).join()}]`;
  if (asNumber(value) !== undefined) return 'number';
  if (value instanceof Placeholder) return 'string';
  return isObject(value) ? 'record' : typeof value;
}

/** How a value changed, if it did. The order of keys is no change, and another type is one. */
export function changedValue(old: ComparedValue, now: ComparedValue): ChangedValue | undefined {
  if (old.text !== now.text)
    return canonicalText(old.value) === canonicalText(now.value)
      ? undefined
      : { before: old.text, after: now.text, isTypeOnly: false };
  if (old.value === undefined || now.value === undefined) return undefined;
  const [before, after] = [old.original ?? old.value, now.original ?? now.value];
  return typeOf(before) === typeOf(after)
    ? undefined
    : { before: jsonText(before), after: jsonText(after), isTypeOnly: true };
}
