import { eachContainer, isContainerAt, type Child, type Span } from '../intake/walk.ts';
import type { Path } from '../lib/pointer.ts';
import { keepsKey, matcher, REMOVED, type Disclosure, type Scope, type SensitiveField } from './matcher.ts';

export interface Occurrence extends Span {
  field: SensitiveField;
}

interface Edit extends Span {
  text: string;
}

/** Every way to read an object: as parsed, and with each value that a repeated key hides. */
function readings(text: string, children: readonly Child[], span: Span): unknown[] {
  if (text[span.start] !== '{') return [{}];
  const parsed = JSON.parse(text.slice(span.start, span.end)) as object;
  if (Object.keys(parsed).length === children.length) return [parsed];
  return children.map(({ key, start, end }): unknown =>
    Object.create(parsed, { [key]: { value: JSON.parse(text.slice(start, end)) as unknown } }),
  );
}

/** The cuts that take members out of an object and leave its commas right. */
function deletions(children: readonly Child[], isDeleted: (child: Child) => boolean): Edit[] {
  const lastKept = children.findLastIndex((child) => !isDeleted(child));
  return children.flatMap((child, index): Edit[] => {
    if (!isDeleted(child)) return [];
    if (index < lastKept)
      return [{ start: child.keyStart, end: children[index + 1]?.keyStart ?? child.end, text: '' }];
    return [{ start: children[index - 1]?.end ?? child.keyStart, end: child.end, text: '' }];
  });
}

/** Drops spans that lie inside another. */
function outermost<T extends Span>(spans: readonly T[]): T[] {
  let reached = 0;
  return spans
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => {
      if (start < reached) return false;
      reached = end;
      return true;
    });
}

/**
 * Takes undisclosed fields out of the JSON at `start`, and leaves all other text as it was.
 * `found` has every sensitive field, removed or not.
 */
export function redact(
  text: string,
  start: number,
  scope: Scope,
  disclosure: Disclosure,
): { text: string; found: Occurrence[] } {
  const match = matcher(scope);
  const found: Occurrence[] = [];
  const edits: Edit[] = [];
  if (scope.fields.length === 0) return { text, found };

  const visit = (children: readonly Child[], path: Path, span: Span): void => {
    let holders: unknown[] | undefined;
    const deleted = new Set<Child>();
    for (const child of children) {
      const field = match(path, child.key, {
        isText: text[child.start] === '"',
        value: () => JSON.parse(text.slice(child.start, child.end)) as unknown,
        holders: () => (holders ??= readings(text, children, span)),
      });
      if (!field) continue;
      found.push({ field, start: child.start, end: child.end });
      if (disclosure[field.privacy]) continue;
      if (keepsKey(field)) edits.push({ start: child.start, end: child.end, text: JSON.stringify(REMOVED) });
      else deleted.add(child);
    }
    if (deleted.size > 0)
      for (const edit of deletions(children, (child) => deleted.has(child))) edits.push(edit);
  };
  const root = { start, end: text.trimEnd().length };
  if (isContainerAt(text, start)) eachContainer(text, start, visit);
  else visit([{ ...root, key: 0, keyStart: start }], [], root);

  let redacted = '';
  let kept = 0;
  for (const edit of outermost(edits)) {
    redacted += text.slice(kept, edit.start) + edit.text;
    kept = edit.end;
  }
  return { text: redacted + text.slice(kept), found: outermost(found) };
}
