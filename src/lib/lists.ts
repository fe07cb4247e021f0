export function countWhere<Item>(
  items: readonly Item[] | null | undefined,
  test: (item: Item) => unknown,
): number {
  let count = 0;
  for (const item of items ?? []) if (test(item)) count++;
  return count;
}

export function countBy<Item>(
  items: Iterable<Item> | null | undefined,
  getKey: (item: Item) => string,
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items ?? []) {
    const key = getKey(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  getKey: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = getKey(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

/** The middle value, or 0 if there is none. */
export function median(numbers: readonly number[]): number {
  const sorted = new Float64Array(numbers).toSorted();
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
}

export function isOneOf<Word extends string>(words: readonly Word[], value: unknown): value is Word {
  return (words as readonly unknown[]).includes(value);
}

/** Binary search in ascending values: the index of the last value that is at most `limit`, or 0 if there is none. */
export function findLastIndexAtMost(
  length: number,
  valueAt: (index: number) => number,
  limit: number,
): number {
  let low = 0;
  for (let high = length - 1; low < high;) {
    const middle = Math.ceil((low + high) / 2);
    if (valueAt(middle) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Groups the items that share a key, directly or through other items. */
export function groupConnected<Item>(
  items: readonly Item[],
  listKeys: (item: Item) => readonly unknown[],
): Item[][] {
  // Union-find, in which both items and keys are nodes.
  const parents = new Map<unknown, unknown>();
  const findRoot = (key: unknown): unknown => {
    let root = key;
    // Each step skips a parent for good. Otherwise a chain grows with every item, and the cost with its square.
    for (let parent = parents.get(root); parents.has(root); parent = parents.get(root)) {
      const next = parents.has(parent) ? parents.get(parent) : parent;
      parents.set(root, next);
      root = next;
    }
    return root;
  };
  for (const item of items)
    for (const key of listKeys(item))
      if (findRoot(key) !== findRoot(item)) parents.set(findRoot(item), findRoot(key));
  return [...groupBy(items, findRoot).values()];
}
