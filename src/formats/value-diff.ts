import { diffLines } from 'diff';
import { formatIndentedJson } from '../lib/json.ts';

/** Values that differ in more lines than this are listed whole, since finding their diff takes quadratic time. */
const MAX_CHANGED_LINES = 200;

const toLines = (value: unknown): string =>
  `${typeof value === 'string' ? value : formatIndentedJson(value)}\n`;

/** The diff of an assertion's two values, as test runners print it. */
export function formatValueDiff(expected: unknown, actual: unknown): string {
  const [before, after] = [toLines(expected), toLines(actual)];
  const changes = diffLines(before, after, { maxEditLength: MAX_CHANGED_LINES }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  const lines = changes.flatMap(({ value, added, removed }) =>
    value
      .slice(0, -1)
      .split('\n')
      .map((line) => `${removed ? '-' : added ? '+' : ' '} ${line}`),
  );
  return ['- Expected', '+ Actual', '', ...lines].join('\n');
}
