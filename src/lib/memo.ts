/** Gives `once`, which runs a function on `owner` the first time and afterwards repeats its result. */
export function onceFor<Owner>(owner: () => Owner): <Result>(compute: (owner: Owner) => Result) => Result {
  let results: Map<unknown, unknown> | undefined;
  return <Result>(compute: (owner: Owner) => Result): Result => {
    results ??= new Map();
    if (!results.has(compute)) results.set(compute, compute(owner()));
    return results.get(compute) as Result;
  };
}

/** The value that a map has for a key, which `make` supplies the first time. */
export function getOrMake<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

/** Gives a function that runs `make` the first time, and afterwards repeats its result. */
export function lazily<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}
