import { isList, isObject, withKeyOrder } from '../lib/json.ts';
import { getOrCreate } from '../lib/memo.ts';
import { toPath } from '../lib/pointer.ts';
import { keepsKey, type SensitiveValue } from '../model/sensitive.ts';

/** A node in the tree of the pointers of sensitive values. */
export interface TreeNode {
  /** Set if the node's own value is withheld or masked. What lies below it then does not matter. */
  value?: Pick<SensitiveValue, 'field' | 'maskedText'>;
  maskedKey?: string;
  below?: Map<string, TreeNode>;
}

/** True for a private value of which nothing leaves, so that what lies in it needs no mention of its own. */
export const isWithheldWhole = ({ field, maskedText, maskedKey }: Omit<SensitiveValue, 'pointer'>): boolean =>
  field.privacy === 'private' && maskedText === undefined && maskedKey === undefined;

/**
 * Makes the tree of these values, or adds them to a tree. Of two values with one pointer the later one wins, but a masked
 * text never brings back a withheld value.
 */
export function buildTree(values: readonly SensitiveValue[], root: TreeNode = {}): TreeNode {
  for (const value of values) {
    let node = root;
    for (const key of toPath(value.pointer)) node = getOrCreate((node.below ??= new Map()), key, () => ({}));
    const isWithheld = node.value !== undefined && node.value.maskedText === undefined;
    if (value.maskedKey !== undefined) node.maskedKey = value.maskedKey;
    else if (!isWithheld || value.maskedText === undefined) node.value = value;
  }
  return root;
}

/** True if a shared text loses this member, key and all. */
export const isDeleted = (node: TreeNode | undefined): boolean =>
  node?.value !== undefined && node.value.maskedText === undefined && !keepsKey(node.value.field);

/**
 * Copies a document's value with the tree's texts and keys masked, and with `placeholder` for each value that is withheld
 * whole. With `deletes`, the members that a shared text loses are left out.
 */
export function copyWithTree(
  root: unknown,
  tree: TreeNode,
  placeholder: unknown,
  { deletes = false } = {},
): unknown {
  const copy = (value: unknown, node: TreeNode | undefined): unknown => {
    if (node?.value) return node.value.maskedText ?? placeholder;
    const below = node?.below;
    if (below && isList(value)) return value.map((item, index) => copy(item, below.get(String(index))));
    if (!below || !isObject(value)) return value;
    const members = Object.keys(value)
      .filter((key) => !deletes || !isDeleted(below.get(key)))
      .map((key) => [below.get(key)?.maskedKey ?? key, copy(value[key], below.get(key))] as const);
    return withKeyOrder(Object.fromEntries(members), [...new Set(members.map(([key]) => key))]);
  };
  return copy(root, tree);
}

export const replaceValues = (
  root: unknown,
  values: readonly SensitiveValue[],
  placeholder: unknown,
): unknown => copyWithTree(root, buildTree(values), placeholder);
