import { findClosingQuote, scan, skipSpace } from '../intake/scan.ts';
import { readChildren, type Child } from '../intake/walk.ts';
import { type Span, type TextEdit, applyEdits } from '../lib/span.ts';
import { REMOVED, type SensitiveValue } from '../model/sensitive.ts';
import { distinctKeys } from './repeated-keys.ts';
import { buildTree, isDeleted, type TreeNode } from './value-tree.ts';

// Finds sensitive values in a JSON text, and cuts them out of it.

/** A sensitive value's pointer, and its position in the text. */
interface SensitiveSpan extends Span {
  pointer: string;
}

/** Visits each container of one of the tree's values. `nodes[i]` is set if `children[i]` is or holds such a value. */
function forEachAncestor(
  text: string,
  start: number,
  root: TreeNode,
  visit: (children: readonly Child[], nodes: readonly (TreeNode | undefined)[]) => void,
): void {
  const walk = (node: TreeNode | undefined, from: number): number | undefined => {
    const below = node?.value ? undefined : node?.below;
    if (!below) return undefined;
    // An item is walked as it is read. A member must wait, since only the later members tell whether its key repeats.
    const isList = text[from] === '[';
    const walkItem = (index: string | number, at: number) => walk(below.get(String(index)), at);
    const { children, end } = readChildren(text, from, isList ? walkItem : undefined);
    const nodes = distinctKeys(children).map((key) => below.get(String(key)));
    visit(children, nodes);
    if (!isList) nodes.forEach((inner, index) => walk(inner, children[index]?.start ?? from));
    return end;
  };
  // If the whole document is a sensitive string, visit it as if it were the only item of a list.
  if (root.value) visit([{ key: 0, keyStart: start, start, end: scan(text, start).end }], [root]);
  else walk(root, start);
}

/** Finds where sensitive values are in the JSON text at `start`, in the order of the text. */
export function findSensitiveSpans(
  text: string,
  start: number,
  values: readonly SensitiveValue[],
): SensitiveSpan[] {
  const spans: SensitiveSpan[] = [];
  const pointers = new Map<TreeNode['value'], string>(values.map((value) => [value, value.pointer]));
  forEachAncestor(text, start, buildTree(values), (children, nodes) => {
    for (const [index, child] of children.entries()) {
      const pointer = pointers.get(nodes[index]?.value);
      if (pointer !== undefined) spans.push({ pointer, start: child.start, end: child.end });
    }
  });
  return spans.toSorted((a, b) => a.start - b.start);
}

/**
 * Removes and masks values in the JSON text of one document, and leaves the rest of the text unchanged.
 * @param others a tree of more such values, to which `values` are added
 */
export function redact(text: string, values: readonly SensitiveValue[], others?: TreeNode): string {
  const edits: TextEdit[] = [];
  const replace = (start: number, end: number, by?: string): void =>
    void edits.push({ start, end, text: by === undefined ? '' : JSON.stringify(by) });
  forEachAncestor(text, skipSpace(text, 0), buildTree(values, others), (children, nodes) => {
    const lastKept = nodes.findLastIndex((node) => !isDeleted(node));
    children.forEach(({ keyStart, start, end }, index) => {
      const node = nodes[index];
      if (!isDeleted(node)) {
        if (node?.maskedKey !== undefined)
          replace(keyStart, findClosingQuote(text, keyStart) + 1, node.maskedKey);
        if (node?.value) replace(start, end, node.value.maskedText ?? REMOVED);
      }
      // A deleted member takes the comma after it along, or else the comma before it.
      else if (index < lastKept) replace(keyStart, children[index + 1]?.keyStart ?? end);
      else replace(children[index - 1]?.end ?? keyStart, end);
    });
  });
  return applyEdits(text, edits);
}
