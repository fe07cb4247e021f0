import { asObjects, type JsonObject } from '../../../lib/json.ts';
import { joinParagraphs, toText } from '../../reading.ts';
import type { TestResult, TestStatus } from '../../test-run.ts';
import { NO_EXECUTABLE } from './ctest.ts';

// Reads one `testcase` element, without regard to the suites around it.

const FAILURE_TAGS = ['failure', 'error'];
/** Messages that leave the cause to the text, as gotestsum, pytest, Playwright and nextest write them. */
const MESSAGE_WITHOUT_CAUSE = /^failed$|^collection failure$|:$|\S:\d+:\d+( |$)/i;
const FLAKY_TAGS = ['flakyFailure', 'flakyError'];

const listChildren = (element: JsonObject, tags: readonly string[]): JsonObject[] =>
  tags.flatMap((tag) => asObjects(element[tag]));

const hasChild = (element: JsonObject, tags: readonly string[]): boolean =>
  tags.some((tag) => tag in element);

/** True if the element has a child that its suite may count under `failures` or `errors`. */
export const hasFault = (element: JsonObject): boolean =>
  hasChild(element, FAILURE_TAGS) || hasChild(element, FLAKY_TAGS);

function readStatus(test: JsonObject): TestStatus {
  const skip = 'skipped' in test ? (asObjects(test['skipped'])[0] ?? {}) : undefined;
  const stated = toText(test['@status']).toLowerCase();
  // Node runs a test that is marked as to do, and ignores its failure.
  if (skip?.['@type'] === 'todo') return 'skipped';
  if (hasChild(test, FAILURE_TAGS) || skip?.['@message'] === NO_EXECUTABLE) return 'failed';
  if (stated.startsWith('fail') || stated === 'error') return 'failed';
  if (skip || stated === 'disabled' || stated === 'notrun' || stated === 'skipped') return 'skipped';
  return hasChild(test, FLAKY_TAGS) ? 'flaky' : 'passed';
}

const readChildText = (element: JsonObject, tag: string): string =>
  tag in element
    ? joinParagraphs(...asObjects(element[tag]).map((child) => toText(child['#text']).trim()))
    : '';

/** The text of a `failure` or like element, after its message unless the text repeats that. */
export function formatFault(fault: JsonObject): string {
  const squeezed = (text: string): string => text.replace(/\s+/g, '');
  const [message, text] = [
    toText(fault['@message']),
    joinParagraphs(fault['#text'], readChildText(fault, 'stackTrace')),
  ];
  return (
    joinParagraphs(
      squeezed(text).includes(squeezed(message)) ? '' : message,
      text.replace(/^\s*\n/, '').trimEnd(),
    ) || toText(fault['@type'])
  );
}

/** Gives milliseconds. Some writers put a comma between thousands, and others before the fraction. */
export function parseSeconds(seconds: unknown): number | undefined {
  const text = toText(seconds);
  const number = parseFloat(text.includes(',') ? text.replaceAll(',', text.includes('.') ? '' : '.') : text);
  return Number.isFinite(number) ? number * 1000 : undefined;
}

export function readTestCase(
  test: JsonObject,
  pointer: string,
  names: Pick<TestResult, 'title' | 'suite' | 'file' | 'project'>,
): TestResult {
  const status = readStatus(test);
  const faults =
    status === 'passed' ? undefined : listChildren(test, [...FAILURE_TAGS, ...FLAKY_TAGS, 'skipped']);
  const stated = toText(faults?.[0]?.['@message']);
  const [printed, errors] = [readChildText(test, 'system-out'), readChildText(test, 'system-err')];
  return {
    status,
    pointer,
    title: names.title,
    suite: names.suite,
    file: names.file,
    project: names.project,
    line: Number(test['@line']) || undefined,
    duration: parseSeconds(test['@time']),
    message: faults && joinParagraphs(...new Set(faults.map(formatFault))),
    shortMessage: MESSAGE_WITHOUT_CAUSE.test(stated) ? undefined : stated,
    output: printed && errors ? joinParagraphs(printed, errors) : printed || errors,
  };
}
