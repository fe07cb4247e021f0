/** Returns a function that takes `compute`, calls `compute(owner())` once, and caches the result. */
export function createOnce<Owner>(owner: () => Owner): <Result>(compute: (owner: Owner) => Result) => Result {
  let results: Map<unknown, unknown> | undefined;
  return <Result>(compute: (owner: Owner) => Result): Result => {
    results ??= new Map();
    if (!results.has(compute)) results.set(compute, compute(owner()));
    return results.get(compute) as Result;
  };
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

/** Returns a function that calls `make` the first time, and caches the result. */
export function lazily<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}
