/** Returns a function that takes `compute`, calls `compute(owner())` once, and caches the result. */
export function createOnce<Owner>(owner: () => Owner): <Result>(compute: (owner: Owner) => Result) => Result {
  const run = memoise((compute: (owner: Owner) => unknown) => compute(owner()));
  return <Result>(compute: (owner: Owner) => Result) => run(compute) as Result;
}

/** Returns a map's value for a key. If there is none, it calls `make` and stores the result. */
export function getOrCreate<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

/** Caches a function's result for each object that it is called with, for as long as that object lives. */
export function memoise<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => getOrCreate(results, key, () => compute(key));
}

/** For each parsed value, the results of the functions that `oncePerValue` made. */
const resultsByValue = new WeakMap<object, Map<unknown, unknown>>();

/** Makes a function read each parsed value only once, however many parts of a page ask for the result. */
export const oncePerValue =
  <Result>(read: (value: unknown) => Result) =>
  (value: unknown): Result => {
    if (typeof value !== 'object' || value === null) return read(value);
    const results = getOrCreate(resultsByValue, value, () => new Map());
    return getOrCreate(results, read, () => read(value)) as Result;
  };

/**
 * Drops what `oncePerValue` keeps for a value that is no longer needed. V8 would otherwise keep those results, and through
 * them the value, until its next full collection.
 */
export const forgetValue = (value: unknown): void => void resultsByValue.delete(value as object);

/** Returns a function that calls `make` the first time, and caches the result. */
export function lazily<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}
