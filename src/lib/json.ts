export type JsonObject = Record<string, unknown>;

/** An object of type T as it may really arrive: any key may be missing or hold anything. */
export type Loose<T> = { readonly [Key in keyof T]?: unknown };

/** Replaces a value for display: a number that keeps its original digits, or a private value that is not shown. */
export class Placeholder {
  constructor(
    readonly role: 'number' | 'masked' | 'removed',
    readonly text: string,
  ) {}
}

export function isObject(value: unknown): value is JsonObject {
  return (
    typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Placeholder)
  );
}

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

/** Reads an own member or a list item, so that `constructor` and `__proto__` are ordinary keys. */
export function getMember(parent: unknown, key: string): unknown {
  if (isList(parent)) return parent[Number(key)];
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

export function presentKeys(value: JsonObject, keys: readonly string[]): string[] {
  return keys.filter((key) => Object.hasOwn(value, key));
}

const EMPTY_OBJECT = Object.freeze({});

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY_OBJECT;
}

export function asList(value: unknown): readonly unknown[] {
  return isList(value) ? value : [];
}

export function asObjects(value: unknown): JsonObject[] {
  return asList(value).map(asObject);
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function asNumber(value: unknown): number | undefined {
  if (value instanceof Placeholder && value.role === 'number') return Number(value.text);
  return typeof value === 'number' ? value : undefined;
}

/** Returns undefined for a text that is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Formats JSON on one line, with placeholders as their text. With `sortsKeys`, equal values give equal text. */
export function formatJson(value: unknown, { sortsKeys = false } = {}): string {
  if (value instanceof Placeholder) return value.text;
  if (isList(value)) return `[${value.map((item) => formatJson(item, { sortsKeys })).join(', ')}]`;
  if (!isObject(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  const keys = sortsKeys ? Object.keys(value).toSorted() : Object.keys(value);
  const members = keys.map((key) => `${JSON.stringify(key)}: ${formatJson(value[key], { sortsKeys })}`);
  return `{${members.join(', ')}}`;
}

/** JSON with a line for each member and item. */
export function formatIndentedJson(value: unknown, indent = ''): string {
  const inner = `${indent}  `;
  const lines = isList(value)
    ? value.map((item) => formatIndentedJson(item, inner))
    : Object.entries(asObject(value)).map(
        ([key, item]) => `${JSON.stringify(key)}: ${formatIndentedJson(item, inner)}`,
      );
  const [open, close] = isList(value) ? '[]' : '{}';
  return lines.length === 0
    ? formatJson(value)
    : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** Returns a string unchanged, undefined as "", and anything else as JSON. */
export function toPlainText(value: unknown): string {
  if (value === undefined) return '';
  return typeof value === 'string' ? value : formatJson(value);
}

/** Deep equality for plain data. The order of keys must be equal too. */
export function areEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || isList(a) !== isList(b)) return false;
  const [ofA, ofB] = [Object.entries(a), Object.entries(b)];
  return (
    ofA.length === ofB.length &&
    ofA.every(([key, item], at) => key === ofB[at]?.[0] && areEqual(item, ofB[at][1]))
  );
}

/** Gives an object this key order. JavaScript lists whole-number keys first, so that can take a Proxy. */
export function withKeyOrder(object: JsonObject, keys: readonly string[]): JsonObject {
  return areEqual(Object.keys(object), keys) ? object : new Proxy(object, { ownKeys: () => keys });
}

const REMEMBERED_KEYS = 64;

/**
 * Caches a look-up by key across the rows of a list. Rows mostly have the same keys in the same order, and comparing
 * a key with the previous row's key at that position is cheaper than a `Map`.
 */
export class KeyCache<Value> {
  readonly #keys: string[] = [];
  readonly #values: Value[] = [];

  constructor(readonly lookUp: (key: string) => Value) {}

  /** @param position the key's index in its object. Call with 0, 1, 2… and skip none. */
  get(key: string, position: number): Value {
    if (position < this.#keys.length && this.#keys[position] === key) return this.#values[position] as Value;
    const value = this.lookUp(key);
    if (position < REMEMBERED_KEYS) {
      this.#keys[position] = key;
      this.#values[position] = value;
    }
    return value;
  }
}
