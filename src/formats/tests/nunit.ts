import { asObject, asObjects, type JsonObject } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import { baseName } from '../../lib/paths.ts';
import type { Violations } from '../../model/rule.ts';
import { toFileAttachment, toLabels, toLastAttempt } from '../attempts.ts';
import type { Format, FormatReader } from '../format.ts';
import { terminalHint } from '../matching.ts';
import { forEachItem, joinParagraphs, parseTime, toText } from '../reading.ts';
import {
  hasFailed,
  readStatusWord,
  type StatedFailure,
  type SuiteOutput,
  type TestResult,
  type TestRun,
} from '../test-run.ts';
import { compareTotals } from '../totals.ts';
import { dropClassName, findChild, parseNumber, parseSecondsAsMs, readChildText } from '../xml-elements.ts';

// NUnit's own XML. The root is `test-run` from version 3 on, and `test-results` in version 2, which Pester writes too.

export const format: Format = {
  names: ['NUnit'],
  xmlRoots: ['test-run', 'test-results'],
  privateFields: [
    { holds: 'settings', at: 'command-line environment settings properties', keepsKey: false },
    { holds: 'output', at: '#text' },
  ],
  textHints: [
    terminalHint(
      /^NUnit[- ]Console |^ *Test Count: \d+, Passed: |^Tests run: \d+, Errors: \d+, Failures: /m,
      'NUnit',
      '--result=report.xml',
    ),
  ],
};

/** NUnit requires nothing of an element. */
export const schema = {};

const STATUSES = {
  Passed: 'passed',
  Success: 'passed',
  Warning: 'passed',
  Skipped: 'skipped',
  Ignored: 'skipped',
  Inconclusive: 'skipped',
  Failed: 'failed',
  Failure: 'failed',
  Error: 'failed',
  NotRunnable: 'failed',
  Cancelled: 'failed',
} as const;
/** The types of suites whose name is no part of a class's name. */
const GROUPING = /^(Assembly|(Test )?Project|Theory|Parameterized\w+|Generic\w+)$/;

function readStatus(element: JsonObject): Pick<TestResult, 'status' | 'unknownStatus'> {
  const { '@result': result, '@label': label, '@executed': executed, '@success': success } = element;
  if (label === 'Invalid') return { status: 'failed' };
  if (label === 'Ignored' && result === 'Warning') return { status: 'skipped' };
  if (result === 'Success' && success === 'False') return { status: 'failed' };
  // Before version 2.5 there are only these two flags.
  if (result === undefined && executed === 'False') return { status: 'skipped' };
  if (result === undefined && success) return { status: success === 'True' ? 'passed' : 'failed' };
  // Unity writes `Failed(Child)` and `Skipped:Ignored`.
  return readStatusWord(toText(result).replace(/[(:].*/, ''), STATUSES);
}

const readAttachment = (attachment: JsonObject) =>
  toFileAttachment(readChildText(attachment, 'filePath'), readChildText(attachment, 'description'));

/** Only version 2 has these. Version 3 keeps its categories among the properties, which are private. */
const readCategories = (element: JsonObject): string[] =>
  asObjects(findChild(element, 'categories')['category']).map((category) => toText(category['@name']));

function readResult(element: JsonObject, pointer: string, suite: string, title: string): TestResult {
  const details = findChild(element, 'failure' in element ? 'failure' : 'reason');
  // A test that timed out may have its reason only in its label.
  const shortMessage = readChildText(details, 'message') || toText(element['@label']);
  const result: TestResult = {
    ...readStatus(element),
    pointer,
    suite,
    title,
    duration: parseSecondsAsMs(element['@duration'] ?? element['@time']),
    message: joinParagraphs(shortMessage, readChildText(details, 'stack-trace')),
    shortMessage,
    output: readChildText(element, 'output'),
    ...toLabels(readCategories(element)),
  };
  if (!hasFailed(result)) return result;
  const attachments = asObjects(findChild(element, 'attachments')['attachment']).map(readAttachment);
  return { ...result, attempts: [toLastAttempt(result, { attachments })] };
}

/** The namespace or class that a suite stands for. Version 2 gives only the last part of its name. */
function buildClassName(suite: JsonObject, outer: string): string {
  const name = toText(suite['@name']);
  if (GROUPING.test(toText(suite['@type'])) || /^(\/|\w:\\)/.test(name)) return outer;
  return toText(suite['@fullname']) || [outer, dropClassName(name, outer)].filter(Boolean).join('.');
}

function read(value: unknown): TestRun {
  const root = asObject(value);
  const results: TestResult[] = [];
  const statedFailures: StatedFailure[] = [];
  const suiteOutputs: SuiteOutput[] = [];
  let isInterrupted = false;

  const readInside = (element: JsonObject, at: string, className: string): void => {
    isInterrupted ||= element['@label'] === 'Cancelled';
    forEachItem(element, at, 'test-case', (test, pointer) =>
      results.push(readResult(test, pointer, className, dropClassName(toText(test['@name']), className))),
    );
    forEachItem(element, at, 'results', (list, pointer) => readInside(list, pointer, className));
    forEachItem(element, at, 'test-suite', (suite, pointer) => readSuite(suite, pointer, className));
  };
  const readSuite = (element: JsonObject, pointer: string, outer: string): void => {
    const className = buildClassName(element, outer);
    readInside(element, pointer, className);
    const suite = className || baseName(toText(element['@name']));
    const result = readResult(element, pointer, suite, '');
    if (result.output) suiteOutputs.push({ pointer, suite, output: result.output });
    // Version 2 has no `site`. It says Failure where only a suite's tests failed, and Error where its setup did.
    const hasHookFailed =
      'failure' in element &&
      (/^(SetUp|TearDown)$/.test(toText(element['@site'])) || element['@result'] === 'Error');
    if (hasHookFailed) results.push({ ...result, status: 'failed', isSuiteError: true });
    statedFailures.push(
      {
        pointer,
        within: pointer,
        suite,
        count: hasFailed(result) && result.unknownStatus !== '',
        message:
          result.message || 'The suite failed, but none of its tests did. Its teardown may have failed.',
      },
      { pointer: `${pointer}/@failed`, within: pointer, suite, count: parseNumber(element['@failed']) },
    );
  };
  readInside(root, '', '');

  statedFailures.push(
    ...['@failed', '@failures', '@errors', '@invalid'].map((key) => ({
      pointer: `/${key}`,
      count: parseNumber(root[key]),
      countsRows: true,
    })),
    {
      pointer: '/@result',
      count: '@result' in root && readStatus(root).status === 'failed',
      message: 'The run’s result is not a success, but no test failed.',
    },
  );
  const top = '@duration' in root ? root : findChild(root, 'test-suite');
  return {
    runner: 'NUnit',
    results,
    statedFailures,
    suiteOutputs,
    startTime: parseTime(root['@start-time'] ?? `${toText(root['@date'])} ${toText(root['@time'])}`),
    duration: parseSecondsAsMs(top['@duration'] ?? top['@time']),
    isInterrupted,
  };
}

const listTestCases = (element: JsonObject): JsonObject[] => [
  ...asObjects(element['test-case']),
  ...asObjects(element['test-suite']).flatMap(listTestCases),
];

/** Only version 3 has these totals. Its `total` and `skipped` leave out explicit tests in some releases. */
function checkTotals(root: JsonObject): Violations {
  const tests = listTestCases(root);
  const count = (word: string): number => countWhere(tests, (test) => test['@result'] === word);
  return compareTotals([
    ['/@passed', parseNumber(root['@passed']), count('Passed'), 'The total “passed”'],
    ['/@failed', parseNumber(root['@failed']), count('Failed'), 'The total “failed”'],
  ]);
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
