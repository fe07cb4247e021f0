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

/** Returns a function that calls `make` the first time, and caches the result. */
export function lazily<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}
