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
  const define = (parent: object, key: string, descriptor: PropertyDescriptor): void => {
    Object.defineProperty(parent, key, { ...descriptor, enumerable: true, configurable: true });
  };
  const copyChild = (parent: object | undefined, key: string): object | undefined => {
    const child = member(parent, key);
    if (!parent || !(isList(child) || isObject(child))) return undefined;
    if (copies.has(child)) return child;
    const copy = isList(child) ? [...child] : { ...child };
    copies.add(copy);
    define(parent, key, { value: copy });
    return copy;
  };
  // The deepest go first, so that no step reads a member that is already redefined.
  for (const [pointer, replacement] of patches.toSorted(([a], [b]) => b.length - a.length)) {
    const path = toPath(pointer);
    const key = path.pop();
    const parent = path.reduce<object | undefined>(copyChild, top);
    if (!parent || key === undefined) continue;
    if (!('keyOrder' in replacement)) define(parent, key, replacement);
    else if (isObject(member(parent, key)))
      define(parent, key, { value: withKeyOrder(asObject(member(parent, key)), replacement.keyOrder) });
  }
  return top;
}
