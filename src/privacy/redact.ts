import type { OtherSyntax } from '../intake/other-syntax.ts';
import { scan, skipSpace } from '../intake/scan.ts';
import { readChildren, type Child } from '../intake/walk.ts';
import { getOrCreate } from '../lib/memo.ts';
import { toPath } from '../lib/pointer.ts';
import { type Span, type TextEdit, applyEdits } from '../lib/span.ts';
import { REMOVED } from '../model/sensitive.ts';
import { keepsKey, type SensitiveValue } from './matcher.ts';
import { distinctKeys } from './repeated-keys.ts';

/** A sensitive value and its position in the text. */
interface SensitiveSpan extends SensitiveValue, Span {}

/** A node in the tree of the pointers of sensitive values. */
interface TreeNode {
  value?: SensitiveValue;
  below?: Map<string, TreeNode>;
}

function buildTree(values: readonly SensitiveValue[]): TreeNode {
  const root: TreeNode = {};
  for (const value of values) {
    let branch = root;
    for (const key of toPath(value.pointer))
      branch = getOrCreate((branch.below ??= new Map()), key, () => ({}));
    branch.value = value;
  }
  return root;
}

/** Visits each container of one of `values`. `sensitive[i]` is set if `children[i]` is such a value. */
function forEachAncestor(
  text: string,
  start: number,
  values: readonly SensitiveValue[],
  visit: (children: readonly Child[], sensitive: readonly (SensitiveValue | undefined)[]) => void,
): void {
  const root = buildTree(values);
  const walk = (branches: Map<string, TreeNode>, from: number): void => {
    const { children } = readChildren(text, from);
    const found = distinctKeys(children).map((key) => branches.get(String(key)));
    visit(
      children,
      found.map((branch) => branch?.value),
    );
    for (const [index, branch] of found.entries())
      if (branch?.below) walk(branch.below, children[index]?.start ?? from);
  };
  if (root.below) walk(root.below, start);
  // If the whole document is a sensitive string, visit it as if it were the only item of a list.
  if (root.value) visit([{ key: 0, keyStart: start, start, end: scan(text, start).end }], [root.value]);
}

/** Finds where sensitive values are in the JSON text at `start`, in the order of the text. */
export function findSensitiveSpans(
  text: string,
  start: number,
  values: readonly SensitiveValue[],
): SensitiveSpan[] {
  const spans: SensitiveSpan[] = [];
  forEachAncestor(text, start, values, (children, sensitive) => {
    for (const [index, child] of children.entries()) {
      const value = sensitive[index];
      if (value) spans.push({ ...value, start: child.start, end: child.end });
    }
  });
  return spans.toSorted((a, b) => a.start - b.start);
}

/** Lists the edits that remove sensitive values from one object or list, and keep its commas valid. */
function listRemovals(
  children: readonly Child[],
  sensitive: readonly (SensitiveValue | undefined)[],
): TextEdit[] {
  const lastKept = sensitive.findLastIndex((value) => !value || keepsKey(value.field));
  return children.flatMap(({ keyStart, start, end }, index): TextEdit[] => {
    const field = sensitive[index]?.field;
    if (!field) return [];
    if (keepsKey(field)) return [{ start, end, text: JSON.stringify(REMOVED) }];
    return index < lastKept
      ? [{ start: keyStart, end: children[index + 1]?.keyStart ?? end, text: '' }]
      : [{ start: children[index - 1]?.end ?? keyStart, end, text: '' }];
  });
}

/** Removes values from the text of one document, and leaves the rest of the text unchanged. */
export function redact(text: string, values: readonly SensitiveValue[], syntax?: OtherSyntax): string {
  if (syntax)
    return syntax.cut(
      text,
      values.map(({ pointer, field }) => ({ pointer, keepsKey: keepsKey(field) })),
    );
  const edits: TextEdit[] = [];
  forEachAncestor(text, skipSpace(text, 0), values, (children, sensitive) => {
    for (const edit of listRemovals(children, sensitive)) edits.push(edit);
  });
  return applyEdits(text, edits);
}
