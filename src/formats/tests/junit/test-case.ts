import { asObjects, type JsonObject } from '../../../lib/json.ts';
import { groupBy } from '../../../lib/lists.ts';
import type { Attempt } from '../../../model/failure.ts';
import { isFailedOrFlaky, toFailedAttempt, toFileAttachment, toLastAttempt } from '../../attempts.ts';
import { joinParagraphs, toText } from '../../reading.ts';
import { readStatusWord, type TestResult, type TestStatus } from '../../test-run.ts';
import { isAllowedToFail, isMissingExecutable } from './skip-messages.ts';

// Reads one `testcase` element, without regard to the suites around it.

const FAILURE_TAGS = ['failure', 'error'];
/** Messages that leave the cause to the text, as gotestsum, pytest, Playwright and nextest write them. */
const MESSAGE_WITHOUT_CAUSE = /^failed$|^collection failure$|:$|\S:\d+:\d+( |$)/i;
const FLAKY_TAGS = ['flakyFailure', 'flakyError'];
/** Surefire's further attempts of a test that failed every time. */
const RERUN_TAGS = ['rerunFailure', 'rerunError'];

const listChildren = (element: JsonObject, tags: readonly string[]): JsonObject[] =>
  tags.flatMap((tag) => asObjects(element[tag]));

function hasChild(element: JsonObject, tags: readonly string[]): boolean {
  for (const tag of tags) if (tag in element) return true;
  return false;
}

/** True if the element has a child that its suite may count under `failures` or `errors`. */
export const hasFault = (element: JsonObject): boolean =>
  hasChild(element, FAILURE_TAGS) || hasChild(element, FLAKY_TAGS);

const giveStatus = (status: TestStatus, words: string) => words.split(' ').map((word) => [word, status]);

/** What writers put in the attributes `status` and `result`. */
const STATUSES: Record<string, TestStatus> = Object.fromEntries([
  ...giveStatus('passed', 'run completed pass passed success successful succeeded ok'),
  ...giveStatus('failed', 'fail failed failure error errored'),
  ...giveStatus('skipped', 'skip skipped ignored disabled notrun suppressed pending untested'),
]);

function readStatus(test: JsonObject): Pick<TestResult, 'status' | 'unknownStatus'> {
  // Most tests state nothing, which means that they passed.
  if (!(hasFault(test) || 'skipped' in test || '@status' in test || '@result' in test))
    return { status: 'passed' };
  const skip = 'skipped' in test ? (asObjects(test['skipped'])[0] ?? {}) : undefined;
  // Node's tests to do, Catch2's that may fail and ignored tests all run, and their failures do not count.
  const isExcused =
    skip?.['@type'] === 'todo' || isAllowedToFail(skip?.['@message']) || test['@status'] === 'ignored';
  if (isExcused) return { status: 'skipped' };
  if (hasChild(test, FAILURE_TAGS) || isMissingExecutable(skip?.['@message'])) return { status: 'failed' };
  const stated = [test['@status'], test['@result']]
    .filter(Boolean)
    .map((word) => readStatusWord(toText(word).toLowerCase(), STATUSES));
  // A `skipped` element says what an unknown word means.
  const failure = stated.find(({ status, unknownStatus }) => status === 'failed' && !(skip && unknownStatus));
  if (failure) return failure;
  if (skip || stated.some(({ status }) => status === 'skipped')) return { status: 'skipped' };
  return { status: hasChild(test, FLAKY_TAGS) ? 'flaky' : 'passed' };
}

const readChildText = (element: JsonObject, tag: string): string =>
  tag in element
    ? joinParagraphs(...asObjects(element[tag]).map((child) => toText(child['#text']).trim()))
    : '';

/** What was printed during a test, an attempt or a suite. */
export function readOutput(element: JsonObject): string {
  const [printed, errors] = [readChildText(element, 'system-out'), readChildText(element, 'system-err')];
  return printed && errors ? joinParagraphs(printed, errors) : printed || errors;
}

/** The class of the exception, without its package. Other writers put a mere category in `type`, such as `FAILURE`. */
const EXCEPTION_CLASS = /(?<=[.\\:]|^)\w+(?:Error|Exception)$|(?<=[.\\:])[A-Z][\w$]*$/;

/** Puts the exception's class before a message such as "com.mysql.Driver", which means little alone. */
function withExceptionClass(message: string, fault: JsonObject): string {
  const [name] = EXCEPTION_CLASS.exec(toText(fault['@type']).slice(-200)) ?? [];
  return message && name && !message.includes(name) ? `${name}: ${message}` : message;
}

/** The text of a `failure` or like element, after its message unless the text repeats that. */
export function formatFault(fault: JsonObject): string {
  const squeezed = (text: string): string => text.replace(/\s+/g, '');
  const [message, text] = [
    toText(fault['@message']),
    joinParagraphs(fault['#text'], readChildText(fault, 'stackTrace')),
  ];
  const whole = joinParagraphs(
    squeezed(text).includes(squeezed(message)) ? '' : message,
    text.replace(/^\s*\n/, '').trimEnd(),
  );
  return withExceptionClass(whole, fault) || toText(fault['@type']);
}

const formatFaults = (faults: readonly JsonObject[]): string =>
  joinParagraphs(...new Set(faults.map(formatFault)));

/** Gives milliseconds. Some writers put a comma between thousands, and others before the fraction. */
export function parseSeconds(seconds: unknown): number | undefined {
  const text = toText(seconds);
  const number = parseFloat(text.includes(',') ? text.replaceAll(',', text.includes('.') ? '' : '.') : text);
  return Number.isFinite(number) ? number * 1000 : undefined;
}

/** How a test's output names a file that belongs to the test. GitLab and Jenkins read it too. */
const ATTACHMENT = /\[\[ATTACHMENT\|([^\]\n]{1,1000})\]\]\n*/g;
/** Playwright puts the errors of its retries in the text of the first failure, each under such a heading. */
const RETRY_HEADING = /\n *Retry #\d+ ─+\n+/;

function readPrinted(element: JsonObject): Pick<Attempt, 'output' | 'attachments'> {
  const output = readOutput(element);
  return {
    output: output.replace(ATTACHMENT, '').trim(),
    attachments: Array.from(output.matchAll(ATTACHMENT), ([, path = '']) => toFileAttachment(path)),
  };
}

const readOtherAttempt = (fault: JsonObject): Attempt => ({
  ...toFailedAttempt(formatFault(fault)),
  duration: parseSeconds(fault['@time']),
  ...readPrinted(fault),
});

/** Splits what Playwright wrote of all attempts together. A retry's files are in a folder that ends in its number. */
function splitRetries({ message = '', output, attachments }: Attempt): Attempt[] {
  const byRetry = groupBy(attachments, ({ path = '' }) => Number(/-retry(\d+)[/\\]/.exec(path)?.[1] ?? 0));
  return message.split(RETRY_HEADING).map((error, retry, all) => ({
    ...toFailedAttempt(error.trimEnd()),
    output: output && retry === all.length - 1 ? `Of all attempts:\n${output}` : '',
    attachments: byRetry.get(retry) ?? [],
  }));
}

/** The `testcase` itself describes the last attempt of a flaky test, and the first of a test that always failed. */
function readAttempts(test: JsonObject, result: TestResult): Attempt[] {
  const own = toLastAttempt(result, readPrinted(test));
  const flaky = listChildren(test, FLAKY_TAGS).map(readOtherAttempt);
  if (result.status === 'flaky') return [...flaky, own];
  const reruns = listChildren(test, RERUN_TAGS).map(readOtherAttempt);
  const message = formatFaults(listChildren(test, [...FAILURE_TAGS, 'skipped']));
  if (reruns.length === 0 && RETRY_HEADING.test(message)) return splitRetries({ ...own, message });
  return [...flaky, { ...own, message: message.split(RETRY_HEADING, 1)[0]?.trimEnd() }, ...reruns];
}

export function readTestCase(
  test: JsonObject,
  pointer: string,
  names: Pick<TestResult, 'title' | 'suite' | 'file' | 'project'>,
): TestResult {
  const { status, unknownStatus } = readStatus(test);
  const faults =
    status === 'passed'
      ? undefined
      : listChildren(test, [...FAILURE_TAGS, ...FLAKY_TAGS, ...RERUN_TAGS, 'skipped']);
  const stated = toText(faults?.[0]?.['@message']);
  const result: TestResult = {
    status,
    unknownStatus,
    pointer,
    title: names.title,
    suite: names.suite,
    file: names.file,
    project: names.project,
    line: Number(test['@line']) || undefined,
    duration: parseSeconds(test['@time']),
    message: faults && formatFaults(faults),
    shortMessage:
      stated &&
      (MESSAGE_WITHOUT_CAUSE.test(stated) ? undefined : withExceptionClass(stated, faults?.[0] ?? {})),
    output: readOutput(test),
  };
  if (isFailedOrFlaky(result)) result.attempts = readAttempts(test, result);
  return result;
}
