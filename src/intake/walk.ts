import type { Span } from '../lib/span.ts';
import { findClosingQuote, scan, skipSpace } from './scan.ts';

/** A member of an object or an item of a list. For an item, `keyStart` is `start`. */
export interface Child extends Span {
  key: string | number;
  keyStart: number;
}

/** Reads the value at `start` and returns its end. If it returns undefined, the value is skipped. */
type Descend = (key: string | number, start: number) => number | undefined;

function isContainerAt(text: string, offset: number): boolean {
  return text[offset] === '{' || text[offset] === '[';
}

/**
 * Lists the children of the value at `start` as they are written, with every repeat of a key. The text must be valid
 * JSON. A caller that needs deeper levels recurses in `descend`, so the text is read only once.
 */
export function readChildren(
  text: string,
  start: number,
  descend?: Descend,
): { children: Child[]; end: number } {
  const children: Child[] = [];
  if (!isContainerAt(text, start)) return { children, end: scan(text, start).end };
  const hasKeys = text[start] === '{';
  let at = skipSpace(text, start + 1);
  while (text[at] !== '}' && text[at] !== ']') {
    const keyStart = at;
    let key: string | number = children.length;
    if (hasKeys) {
      const keyEnd = findClosingQuote(text, at);
      key = text.slice(at + 1, keyEnd);
      if (key.includes('\\')) key = String(JSON.parse(`"${key}"`));
      at = skipSpace(text, skipSpace(text, keyEnd + 1) + 1);
    }
    const end = descend?.(key, at) ?? scan(text, at).end;
    children.push({ key, keyStart, start: at, end });
    at = skipSpace(text, end);
    if (text[at] === ',') at = skipSpace(text, at + 1);
  }
  return { children, end: at + 1 };
}

type VisitContainer = (children: Child[], path: readonly (string | number)[], span: Span) => void;

/** Visits every object and list under `start`, inner ones first. `path` is reused between calls. */
export function forEachContainer(text: string, start: number, visit: VisitContainer): void {
  const path: (string | number)[] = [];
  const walk = (from: number): number => {
    const { children, end } = readChildren(text, from, (key, at) => {
      if (!isContainerAt(text, at)) return undefined;
      path.push(key);
      const childEnd = walk(at);
      path.pop();
      return childEnd;
    });
    visit(children, path, { start: from, end });
    return end;
  };
  if (isContainerAt(text, start)) walk(start);
}
