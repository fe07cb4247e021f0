import { asObjects, type JsonObject } from '../../../lib/json.ts';
import { NO_EXECUTABLE } from '../../../validators/tests/sensitive.ts';
import { paragraphs, textOf } from '../../reading.ts';
import type { Status, TestRow } from '../test-run.ts';

// What one `testcase` element says by itself.

const FAILURES = ['failure', 'error'];
/** Messages that leave the cause to the text, as gotestsum, pytest, Playwright and nextest write them. */
const NO_CAUSE = /^failed$|^collection failure$|:$|\S:\d+:\d+( |$)/i;
const FLAKES = ['flakyFailure', 'flakyError'];

const childrenOf = (element: JsonObject, tags: readonly string[]): JsonObject[] =>
  tags.flatMap((tag) => asObjects(element[tag]));

const hasChild = (element: JsonObject, tags: readonly string[]): boolean =>
  tags.some((tag) => tag in element);

/** Whether it has something that a suite's `failures` or `errors` may count. */
export const hasFault = (element: JsonObject): boolean =>
  hasChild(element, FAILURES) || hasChild(element, FLAKES);

function statusOf(test: JsonObject): Status {
  const skip = 'skipped' in test ? (asObjects(test['skipped'])[0] ?? {}) : undefined;
  const stated = textOf(test['@status']).toLowerCase();
  // Node runs a test that is marked as to do, and ignores its failure.
  if (skip?.['@type'] === 'todo') return 'skipped';
  if (hasChild(test, FAILURES) || skip?.['@message'] === NO_EXECUTABLE) return 'failed';
  if (stated.startsWith('fail') || stated === 'error') return 'failed';
  if (skip || stated === 'disabled' || stated === 'notrun' || stated === 'skipped') return 'skipped';
  return hasChild(test, FLAKES) ? 'flaky' : 'passed';
}

export const textUnder = (element: JsonObject, tag: string): string =>
  tag in element ? paragraphs(...asObjects(element[tag]).map((child) => textOf(child['#text']).trim())) : '';

/** Its message comes first, unless its text has that too. */
export function faultText(fault: JsonObject): string {
  const squeezed = (text: string): string => text.replace(/\s+/g, '');
  const [message, text] = [
    textOf(fault['@message']),
    paragraphs(fault['#text'], textUnder(fault, 'stackTrace')),
  ];
  return (
    paragraphs(
      squeezed(text).includes(squeezed(message)) ? '' : message,
      text.replace(/^\s*\n/, '').trimEnd(),
    ) || textOf(fault['@type'])
  );
}

/** Some writers put a comma between thousands, and others before the fraction. */
export function millisecondsOf(seconds: unknown): number | undefined {
  const text = textOf(seconds);
  const number = parseFloat(text.includes(',') ? text.replaceAll(',', text.includes('.') ? '' : '.') : text);
  return Number.isFinite(number) ? number * 1000 : undefined;
}

export function toRow(
  test: JsonObject,
  pointer: string,
  names: Pick<TestRow, 'title' | 'suite' | 'file' | 'project'>,
): TestRow {
  const status = statusOf(test);
  const faults = status === 'passed' ? undefined : childrenOf(test, [...FAILURES, ...FLAKES, 'skipped']);
  const stated = textOf(faults?.[0]?.['@message']);
  const [printed, errors] = [textUnder(test, 'system-out'), textUnder(test, 'system-err')];
  return {
    status,
    pointer,
    title: names.title,
    suite: names.suite,
    file: names.file,
    project: names.project,
    line: Number(test['@line']) || undefined,
    duration: millisecondsOf(test['@time']),
    message: faults && paragraphs(...new Set(faults.map(faultText))),
    shortMessage: NO_CAUSE.test(stated) ? undefined : stated,
    output: printed && errors ? paragraphs(printed, errors) : printed || errors,
  };
}
