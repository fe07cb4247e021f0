import { asNumber, asObject, asObjects, isList, isObject, type JsonObject } from '../lib/json.ts';
import { joinParagraphs, parseTime, toText } from './reading.ts';
import { MOCHA_HOOK, type TestResult, type TestStatus } from './test-run.ts';
import { formatValueDiff } from './value-diff.ts';

// Mocha describes a test alike in its own JSON and in mochawesome's.

/** The legend of the diff that Node's own assertions put in their message. */
const OWN_DIFF = /\+ actual\b.*- expected|- Expected/;

/** The diff that Mocha would print. mochawesome has written it already, as text or as a list of changes. */
function formatDiff(error: JsonObject, message: string): string {
  if (OWN_DIFF.test(message) || error['showDiff'] === false) return '';
  const { diff } = error;
  const joinChanges = (leftOut: string): string =>
    asObjects(diff)
      .map((change) => (change[leftOut] ? '' : toText(change['value'])))
      .join('');
  if (isList(diff)) return formatValueDiff(joinChanges('removed'), joinChanges('added'));
  if (diff) return `+ Expected\n- Actual\n\n${toText(diff).trimEnd()}`;
  return 'expected' in error && 'actual' in error ? formatValueDiff(error['expected'], error['actual']) : '';
}

/** The error's stack trace, with the diff between its message and its frames. */
function formatError(error: JsonObject): string {
  const stack = toText(error['stack'] ?? error['estack'] ?? error['message']);
  const diff = formatDiff(error, stack);
  if (!diff) return stack;
  const end = stack.search(/\n +at |$/);
  return joinParagraphs(stack.slice(0, end).trimEnd(), diff, stack.slice(end + 1));
}

export function readMochaTest(
  test: JsonObject,
  pointer: string,
  status: TestStatus,
  file: string,
): TestResult {
  const { err } = test;
  const title = toText(test['fullTitle']);
  return {
    status,
    pointer,
    file,
    title,
    duration: asNumber(test['duration']),
    message: isObject(err) ? formatError(err) : toText(err),
    shortMessage: toText(asObject(err)['message']),
    isSuiteError: status === 'failed' && MOCHA_HOOK.test(title),
  };
}

export const readMochaTimes = ({ start, duration }: JsonObject) => ({
  startTime: parseTime(start),
  duration: asNumber(duration),
});
