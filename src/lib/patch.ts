import { asObject, isList, isObject, getMember, withKeyOrder } from './json.ts';
import { toPath } from './pointer.ts';

export type Patch = readonly [
  pointer: string,
  replacement: { value: unknown } | { get: () => never } | { keyOrder: readonly string[] },
];

function define(parent: object, key: string, descriptor: PropertyDescriptor): void {
  // Assigning is many times quicker, and is safe for an existing own member.
  if ('value' in descriptor && Object.hasOwn(parent, key) && Reflect.set(parent, key, descriptor.value))
    return;
  Object.defineProperty(parent, key, { ...descriptor, enumerable: true, configurable: true });
}

/** Returns the container at a path of `copy`, cloning each container on the way that `original` shares. */
function cloneAlongPath(copy: object, original: unknown, path: readonly string[]): object | undefined {
  let [parent, counterpart] = [copy, original];
  for (const key of path) {
    const child = getMember(parent, key);
    if (!isList(child) && !isObject(child)) return undefined;
    counterpart = getMember(counterpart, key);
    const value = child !== counterpart ? child : isList(child) ? [...child] : { ...child };
    if (value !== child) define(parent, key, { value });
    parent = value;
  }
  return parent;
}

/**
 * A copy of `root` with some members redefined. Only the containers above a patch are copied, and a
 * patch inside another is dropped.
 */
export function applyPatches<T extends object>(root: T, patches: readonly Patch[]): T {
  if (patches.length === 0) return root;
  const top = { ...root };
  // The deepest go first, so that no step reads a member that is already redefined.
  for (const [pointer, replacement] of patches.toSorted(([a], [b]) => b.length - a.length)) {
    const path = toPath(pointer);
    const key = path.pop();
    const parent = cloneAlongPath(top, root, path);
    if (!parent || key === undefined) continue;
    if (!('keyOrder' in replacement)) define(parent, key, replacement);
    else if (isObject(getMember(parent, key)))
      define(parent, key, { value: withKeyOrder(asObject(getMember(parent, key)), replacement.keyOrder) });
  }
  return top;
}
