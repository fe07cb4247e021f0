import { asObject, isList, isObject, member, withKeyOrder } from './json.ts';
import { toPath } from './pointer.ts';

export type Patch = readonly [
  pointer: string,
  replacement: { value: unknown } | { get: () => never } | { keyOrder: readonly string[] },
];

/**
 * A copy of `root` with some members redefined. Only the containers above a patch are copied, and a
 * patch inside another is dropped.
 */
export function patched<T extends object>(root: T, patches: readonly Patch[]): T {
  if (patches.length === 0) return root;
  const top = { ...root };
  const copies = new Set<unknown>([top]);
  const define = (holder: object, key: string, descriptor: PropertyDescriptor): void => {
    Object.defineProperty(holder, key, { ...descriptor, enumerable: true, configurable: true });
  };
  const ownCopy = (holder: object | undefined, key: string): object | undefined => {
    const child = member(holder, key);
    if (!holder || !(isList(child) || isObject(child))) return undefined;
    if (copies.has(child)) return child;
    const copy = isList(child) ? [...child] : { ...child };
    copies.add(copy);
    define(holder, key, { value: copy });
    return copy;
  };
  // The deepest go first, so that no step reads a member that is already redefined.
  for (const [pointer, replacement] of patches.toSorted(([a], [b]) => b.length - a.length)) {
    const path = toPath(pointer);
    const key = path.pop();
    const holder = path.reduce<object | undefined>(ownCopy, top);
    if (!holder || key === undefined) continue;
    if (!('keyOrder' in replacement)) define(holder, key, replacement);
    else if (isObject(member(holder, key)))
      define(holder, key, { value: withKeyOrder(asObject(member(holder, key)), replacement.keyOrder) });
  }
  return top;
}
