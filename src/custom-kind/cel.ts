import { Environment, evaluate, EvaluationError } from '@marcbachmann/cel-js';
import { isList } from '../lib/json.ts';
import { sum } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { limitCost, Work } from './cel-cost.ts';
import { type Compile, type NoResult, TOO_COSTLY } from './expressions.ts';

// CEL, with numbers as JSON has them. This file and its library load only for a schema that has an expression.

const OPERATIONS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

/** Rounded to what a double holds, so that 0.1 and 0.2 add up to 0.3. */
function sumList(items: unknown[]): number {
  if (items.some((item) => typeof item !== 'number' && typeof item !== 'bigint'))
    throw new EvaluationError({
      code: 'no_such_overload',
      message: 'sum() needs a list of numbers',
    } as never);
  const total = sum(items.map(Number));
  return Number.isInteger(total) ? total : Number(total.toPrecision(14));
}

/** CEL's patterns are RE2's, which know Unicode classes and may start with flags such as `(?i)`. */
function matches(text: string, pattern: string): boolean {
  const [flagGroup = '', flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const source = pattern.slice(flagGroup.length);
  // The `u` flag forbids needless escapes, such as `\-`, so only a pattern that needs the flag gets it.
  return new RegExp(source, /\\p\{/i.test(source) ? `${flags}u` : flags).test(text);
}

/** The library refuses a time of more than 30 characters, as one with microseconds and an offset is. */
const parseTimestamp = (time: unknown): unknown =>
  evaluate('timestamp(time)', { time: typeof time === 'string' ? time.replace(/(\.\d{3})\d+/, '$1') : time });

const environment = new Environment({
  homogeneousAggregateLiterals: false,
  enableOptionalTypes: true,
  limits: { maxAstNodes: 5000, maxDepth: 100 },
})
  .registerVariable('self', 'dyn')
  .registerVariable('root', 'dyn')
  .registerFunction('sum(list): double', sumList)
  .registerFunction('list.sum(): double', sumList)
  .registerFunction('string.matches_(string): bool', matches)
  .registerFunction('timestamp_(dyn): google.protobuf.Timestamp', parseTimestamp)
  .registerOperator('double == int', (a: number, b: bigint) => a === Number(b))
  .registerOperator('double == uint', (a: number, b: object) => a === Number(b))
  .registerOperator('double % double: double', (a: number, b: number) => a % b);

// JSON's numbers are CEL's doubles, and a literal such as 1 is an int.
for (const [sign, operate] of Object.entries(OPERATIONS))
  for (const operands of ['int', 'uint'].flatMap((whole) => [
    `double ${sign} ${whole}`,
    `${whole} ${sign} double`,
  ]))
    environment.registerOperator(`${operands}: double`, (a: number | bigint, b: number | bigint) =>
      operate(Number(a), Number(b)),
    );

/**
 * Classifies an error of the library. Its messages may quote private values, so only messages about types are passed
 * on.
 */
function classifyError(error: unknown, text: string): NoResult {
  if (error instanceof SyntaxError) return { why: 'fault', fault: 'invalid regular expression' };
  const { code = '', summary = '' } = error instanceof EvaluationError ? error : {};
  if (code === 'unsupported_type') return { why: 'withheld' };
  if (code === 'no_such_key' || code === 'index_out_of_bounds') {
    const key = summary.replace('No such key: ', '');
    return { why: 'missing', key: text.includes(key) ? key : undefined };
  }
  const types =
    code === 'no_such_overload' &&
    summary
      .replace('_(', '(')
      .replace(/dyn<(\w+)>/g, '$1')
      .replace('no such overload:', 'it cannot take');
  return { why: 'fault', fault: types || code.replaceAll('_', ' ') || 'a value has the wrong type' };
}

/** A text in any of CEL's quotes, a comment, or one of the things that `adapt` changes. */
const TOKEN = /('''|"""|['"])(?:\\[^]|[^\\])*?\1|\/\/.*|\/|\b(?:timestamp|matches)(?=\s*\()/g;

/**
 * Makes every division decimal, since CEL would round `size(a) / size(b)` down. It also calls our `timestamp_` and
 * `matches_`, since the library's own functions cannot be replaced.
 */
const adapt = (text: string): string =>
  text.replace(TOKEN, (found) => (found === '/' ? '* 1.0 /' : /^\w+$/.test(found) ? `${found}_` : found));

const asMaps = new WeakMap<object, unknown>();

/**
 * Turns objects into Maps. The library finds an object's type by its `constructor`, which a document may have as a
 * key.
 */
function withMaps(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  return getOrCreate(asMaps, value, () => {
    if (isList(value)) return value.map(withMaps);
    const isPlain = Object.getPrototypeOf(value) === Object.prototype;
    return isPlain ? new Map(Object.entries(value).map(([key, item]) => [key, withMaps(item)])) : value;
  });
}

export const compile: Compile = (text) => {
  const { valid, type, error } = environment.check(adapt(text));
  if (!valid) {
    const hint = error?.code === 'unknown_variable' ? ' The value is self, and the document is root.' : '';
    return { mistake: `${error?.summary.replace('_(', '(')}.${hint}` };
  }
  if (type !== 'bool' && type !== 'dyn') return { mistake: 'It must be true or false, as a comparison is.' };
  const parsed = environment.parse(adapt(text));
  let current = new Work();
  limitCost(parsed.ast, () => current);
  const attempt = (self: unknown, root: unknown, work: Work): boolean | NoResult => {
    const outer = current;
    current = work;
    try {
      const result: unknown = parsed({ self, root });
      return typeof result === 'boolean' ? result : { why: 'fault', fault: 'it is neither true nor false' };
    } catch (thrown) {
      return classifyError(thrown, text);
    } finally {
      // The expression outlives the document, so it must not hold the results.
      current = outer;
    }
  };
  return {
    forDocument(root) {
      const [work, workWithMaps] = [new Work(), new Work()];
      const isRefused = (): boolean => work.isOverLimit || workWithMaps.isOverLimit;
      return (self) => {
        if (isRefused()) return TOO_COSTLY;
        let result = attempt(self, root, work);
        const metUnknownType = typeof result === 'object' && result.why === 'withheld';
        if (metUnknownType) result = attempt(withMaps(self), withMaps(root), workWithMaps);
        return isRefused() ? TOO_COSTLY : result;
      };
    },
  };
};
