import { asNumber, asObject, isObject, type JsonObject } from '../lib/json.ts';
import { joinParagraphs, parseTime, toText } from './reading.ts';
import type { TestResult, TestStatus } from './test-run.ts';

// Mocha describes a test alike in its own JSON, in mochawesome's and in JUnit.

/** The title that Mocha gives to a hook that failed. */
export const MOCHA_HOOK = /"(before|after) (all|each)" hook|^Uncaught error outside test suite/;

export function readMochaTest(
  test: JsonObject,
  pointer: string,
  status: TestStatus,
  file: string,
): TestResult {
  const { err } = test;
  const { message, stack, estack, diff } = asObject(err);
  const title = toText(test['fullTitle']);
  return {
    status,
    pointer,
    file,
    title,
    duration: asNumber(test['duration']),
    message: isObject(err) ? joinParagraphs(stack ?? estack ?? message, diff) : toText(err),
    shortMessage: toText(message),
    isSuiteError: status === 'failed' && MOCHA_HOOK.test(title),
  };
}

export const readMochaTimes = ({ start, duration }: JsonObject) => ({
  startTime: parseTime(start),
  duration: asNumber(duration),
});
