/** The items whose key an earlier item has, each with its index and the first such item's. */
export function* repeats<Item>(
  items: readonly Item[] | null | undefined,
  keyOf: (item: Item) => string,
): Generator<{ item: Item; index: number; first: number }> {
  const firsts = new Map<string, number>();
  for (const [index, item] of entries(items)) {
    const key = keyOf(item);
    const first = firsts.get(key);
    if (first === undefined) firsts.set(key, index);
    else yield { item, index, first };
  }
}

/** A null or absent list counts as empty. */
export function entries<Item>(items: readonly Item[] | null | undefined): Iterable<[number, Item]> {
  return (items ?? []).entries();
}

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
  keyOf: (item: Item) => string,
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items ?? []) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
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

export function isOneOf<Word extends string>(words: readonly Word[], value: unknown): value is Word {
  return (words as readonly unknown[]).includes(value);
}
