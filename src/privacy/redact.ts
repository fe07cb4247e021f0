import type { OtherSyntax } from '../intake/other-syntax.ts';
import { scan, skipSpace } from '../intake/scan.ts';
import { readChildren, type Child } from '../intake/walk.ts';
import { getOrMake } from '../lib/memo.ts';
import { toPath } from '../lib/pointer.ts';
import { type Span, type TextEdit, withEdits } from '../lib/span.ts';
import { REMOVED } from '../model/sensitive.ts';
import { keepsKey, type SensitiveValue } from './matcher.ts';
import { distinctKeys } from './repeated-keys.ts';

/** A sensitive value and where it stands in the text. */
interface SensitiveSpan extends SensitiveValue, Span {}

/** A place on the way to sensitive values. */
interface Branch {
  value?: SensitiveValue;
  below?: Map<string, Branch>;
}

function treeOf(values: readonly SensitiveValue[]): Branch {
  const root: Branch = {};
  for (const value of values) {
    let branch = root;
    for (const key of toPath(value.pointer))
      branch = getOrMake((branch.below ??= new Map()), key, () => ({}));
    branch.value = value;
  }
  return root;
}

/** Visits the objects and lists above these values. `sensitive[i]` is the value that `children[i]` is, if any. */
function eachAncestor(
  text: string,
  start: number,
  values: readonly SensitiveValue[],
  visit: (children: readonly Child[], sensitive: readonly (SensitiveValue | undefined)[]) => void,
): void {
  const root = treeOf(values);
  const walk = (branches: Map<string, Branch>, from: number): void => {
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
  // A document that is one string is the only child of no container.
  if (root.value) visit([{ key: 0, keyStart: start, start, end: scan(text, start).end }], [root.value]);
}

/** Finds values in the text of the JSON at `start`, in the order in which they stand. */
export function sensitiveSpans(
  text: string,
  start: number,
  values: readonly SensitiveValue[],
): SensitiveSpan[] {
  const spans: SensitiveSpan[] = [];
  eachAncestor(text, start, values, (children, sensitive) => {
    for (const [index, child] of children.entries()) {
      const value = sensitive[index];
      if (value) spans.push({ ...value, start: child.start, end: child.end });
    }
  });
  return spans.toSorted((a, b) => a.start - b.start);
}

/** The cuts that take values out of one object or list, and leave its commas right. */
function cuts(children: readonly Child[], sensitive: readonly (SensitiveValue | undefined)[]): TextEdit[] {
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

/** Takes values out of a text that is one document, and leaves the rest of the text as it was. */
export function redact(text: string, values: readonly SensitiveValue[], syntax?: OtherSyntax): string {
  if (syntax)
    return syntax.cut(
      text,
      values.map(({ pointer, field }) => ({ pointer, keepsKey: keepsKey(field) })),
    );
  const edits: TextEdit[] = [];
  eachAncestor(text, skipSpace(text, 0), values, (children, sensitive) => {
    for (const edit of cuts(children, sensitive)) edits.push(edit);
  });
  return withEdits(text, edits);
}
