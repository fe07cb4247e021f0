import { describeValue } from '../json-schema/messages.ts';
import { asNumber, isList, isObject, getMember, Placeholder } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { getOrCreate } from '../lib/memo.ts';
import { type Path, toPointer, valueAt } from '../lib/pointer.ts';
import { formatCount, formatList } from '../lib/words.ts';
import { isWithheld } from '../privacy/withhold.ts';
import { unlessBroken } from '../validators/rows.ts';
import { perDocument } from './per-document.ts';

/** Why an expression is neither true nor false for a value. */
export type NoResult =
  | { why: 'missing'; key?: string }
  | { why: 'withheld' }
  | { why: 'fault'; fault: string };

/** The result for every value from the one at which an expression has used up its limit. */
export const TOO_COSTLY: NoResult = {
  why: 'fault',
  fault: `its loops would visit more than ${formatCount(LIMITS.expressionVisits)} items, so it stops here. Look a value up with \`in\`, which needs no loop`,
};

type Evaluate = (self: unknown) => boolean | NoResult;
type Compiled = { forDocument(root: unknown): Evaluate } | { mistake: string };
export type Compile = (text: string) => Compiled;

let compile: Compile | undefined;
const compiled = new Map<string, Compiled>();
const MOST_KEPT = 1000;

/** Must have finished before any expression is used. */
export async function loadExpressions(): Promise<void> {
  ({ compile } = await import('./cel.ts'));
}

function compileOnce(text: string): Compiled {
  // Each keystroke in an expression makes a new one.
  if (compiled.size > MOST_KEPT) compiled.clear();
  return getOrCreate(compiled, text, () => compile?.(text) ?? { mistake: 'It could not be loaded.' });
}

export function findExpressionMistake(text: string): string | undefined {
  const expression = compileOnce(text);
  return 'mistake' in expression ? expression.mistake : undefined;
}

/** Stands for a value that an expression may not read. CEL has no such type, so reading it gives no result. */
class Unreadable {}

/**
 * Converts a value for CEL: numbers become plain, and withheld or invalid values become `Unreadable`. Only the parts
 * that change are copied.
 */
function toCelValue(value: unknown): unknown {
  if (value === undefined || isWithheld(value)) return new Unreadable();
  if (value instanceof Placeholder) return asNumber(value);
  if (!isList(value) && !isObject(value)) return value;
  const source = value as Record<string, unknown>;
  const keys = Object.keys(source);
  const items = keys.map((key) => unlessBroken(() => source[key]));
  const readable = items.map(toCelValue);
  if (readable.every((item, index) => item === items[index])) return value;
  return isList(value) ? readable : Object.fromEntries(keys.map((key, index) => [key, readable[index]]));
}

const toCelValueOnce = perDocument(toCelValue);

/** A document as expressions read it. */
export const toCelDocument = (root: unknown): unknown => toCelValueOnce(root, compiled);

/**
 * Returns a function that evaluates an expression for one value.
 * @param root comes from `toCelDocument`, and so must the values
 */
export function evaluator(text: string, root: unknown): Evaluate {
  const expression = compileOnce(text);
  const evaluate: Evaluate =
    'mistake' in expression
      ? () => ({ why: 'fault', fault: expression.mistake })
      : expression.forDocument(root);
  return (self) => (self instanceof Unreadable ? { why: 'withheld' } : evaluate(self));
}

const READS = /(?<![\w.'"])(self|root)((?:\.\w+\b(?!\())*)/g;

/** Maps each `self.a.b` or `root.a.b` in an expression to its path from the document's root. */
export function findReadPaths(text: string, self: Path): Map<string, string[]> {
  return new Map(
    Array.from(text.matchAll(READS), ([written, start, keys = '']) => [
      written,
      [...(start === 'self' ? self.map(String) : []), ...keys.split('.').slice(1)],
    ]),
  );
}

const COMPARISON = /\bself\.(\w+) *(==|!=|in) *(\[[^\]]*\]|'[^']*'|"[^"]*"|\d+(?![\d.]))/g;

/** Finds the places where an expression compares a key of `self` with texts or whole numbers. */
export function findComparisons(
  text: string,
): { key: string; isEqual: boolean; values: (string | number)[] }[] {
  return Array.from(text.matchAll(COMPARISON), ([, key = '', sign, written = '']) => ({
    key,
    isEqual: sign !== '!=',
    values: Array.from(written.matchAll(/(["'])(.*?)\1|\d+/g), ([whole, , word]) => word ?? Number(whole)),
  }));
}

/**
 * Words the values that an expression reads, such as "self.total is 5 and self.failed is 2".
 * @param shownRoot the document with its private values masked
 */
export function describeReads(text: string, self: Path, shownRoot: unknown): string {
  const parts = [...findReadPaths(text, self)].map(([written, steps]) => {
    const isPrivate = steps.some((_, depth) =>
      isWithheld(steps.slice(0, depth + 1).reduce(getMember, shownRoot)),
    );
    const value = valueAt(shownRoot, toPointer(steps));
    return `${written} is ${isPrivate ? 'private' : value === undefined ? 'absent' : describeValue(value)}`;
  });
  return formatList(parts);
}
