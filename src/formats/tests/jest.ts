import { asList, asNumber, asObject, asObjects, type JsonObject } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import type { Violations } from '../../model/rule.ts';
import { isFailedOrFlaky, toFailedAttempt, toLabels, toLastAttempt } from '../attempts.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasLists, hasNumbers, terminalHint } from '../matching.ts';
import { forEachItem, joinNames, joinParagraphs, toText } from '../reading.ts';
import * as s from '../schema.ts';
import {
  readStatusWord,
  type StatedFailure,
  suiteError,
  type TestResult,
  type TestRun,
  type TestStatus,
} from '../test-run.ts';
import { compareTotals } from '../totals.ts';

// Jest's JSON, and Vitest's, which follows it. Only Jest writes `numRuntimeErrorTestSuites`.

export const format: Format = {
  names: ['Jest', 'Vitest'],
  matches: (value) => hasNumbers(value, 'numTotalTests') && hasLists(value, 'testResults'),
  privateFields: [
    { holds: 'code', at: '/coverageMap /testResults/*/coverage' },
    { holds: 'output', at: 'message failureDetails retryReasons retryMessages meta console openHandles' },
    { holds: 'output', at: '/testResults/*/assertionResults/*/failureMessages/*' },
  ],
  textHints: [
    terminalHint(/^ *(RUN +v\d|Test Files )/m, 'Vitest', '--reporter=json --outputFile=report.json'),
    terminalHint(/^Test Suites: /m, 'Jest', '--json --outputFile=report.json'),
  ],
};

const testSchema = s.object({
  title: s.text,
  status: s.text,
  ancestorTitles: s.maybeList(s.text),
  fullName: s.maybeText,
  duration: s.maybeNumber,
  invocations: s.maybeNumber,
  failureMessages: s.maybeList(s.anything()),
  retryReasons: s.anything(),
  location: s.maybeObject({ line: s.maybeNumber }),
});

export const schema = s.object({
  numTotalTests: s.number,
  numPassedTests: s.maybeNumber,
  numFailedTests: s.maybeNumber,
  numPendingTests: s.maybeNumber,
  numTodoTests: s.maybeNumber,
  numFailedTestSuites: s.maybeNumber,
  numRuntimeErrorTestSuites: s.maybeNumber,
  success: s.maybeFlag,
  wasInterrupted: s.maybeFlag,
  snapshot: s.anything({ failure: s.anything() }),
  startTime: s.maybeNumber,
  testResults: s.list(
    s.object({
      name: s.text,
      status: s.maybeText,
      message: s.maybeText,
      endTime: s.maybeNumber,
      assertionResults: s.list(testSchema),
    }),
  ),
});

function* checkTotals(report: s.Infer<typeof schema>): Violations {
  const tests = report.testResults.flatMap(({ assertionResults }) => assertionResults);
  const count = (word: string): number => countWhere(tests, ({ status }) => status === word);
  const [passed, failed, todo] = [count('passed'), count('failed'), count('todo')];
  yield* compareTotals([
    ['/numTotalTests', report.numTotalTests, tests.length],
    ['/numFailedTests', report.numFailedTests, failed],
    ['/numTodoTests', report.numTodoTests, todo],
  ]);
  // Vitest counts each `describe` as a suite, and some of its versions count skipped tests as passed.
  if (report.numRuntimeErrorTestSuites === undefined) return;
  const failedFiles = countWhere(report.testResults, ({ status }) => status === 'failed');
  yield* compareTotals([
    ['/numPassedTests', report.numPassedTests, passed],
    ['/numPendingTests', report.numPendingTests, tests.length - passed - failed - todo],
    ['/numFailedTestSuites', report.numFailedTestSuites, failedFiles],
  ]);
}

/** The statuses of tests and of files. */
const STATUSES: Record<string, TestStatus> = {
  passed: 'passed',
  failed: 'failed',
  skipped: 'skipped',
  pending: 'skipped',
  todo: 'skipped',
  disabled: 'skipped',
  focused: 'skipped',
};

/** For a timeout, Vitest's JSON has only the stack of a placeholder error, which points to the test. */
const PLACEHOLDER_ERROR = /^Error: STACK_TRACE_ERROR$/gm;
const TIMEOUT =
  'The test or its hook probably timed out. Vitest’s JSON leaves out the cause: --reporter=junit has causes and diffs.';

const formatError = (error: unknown): string => toText(error).replace(PLACEHOLDER_ERROR, TIMEOUT);

function readTest(test: JsonObject, pointer: string, file: string): TestResult {
  const { status, unknownStatus } = readStatusWord(test['status'], STATUSES);
  const errors = asList(test['failureMessages']);
  const isFlaky = status === 'passed' && ((asNumber(test['invocations']) ?? 1) > 1 || errors.length > 0);
  const result: TestResult = {
    status: isFlaky ? 'flaky' : status,
    unknownStatus,
    pointer,
    file,
    title: toText(test['title']),
    suite: joinNames(...asList(test['ancestorTitles']).map(toText)),
    line: asNumber(asObject(test['location'])['line']),
    duration: asNumber(test['duration']),
    ...toLabels(asList(test['tags']).map(toText)),
  };
  if (!isFailedOrFlaky(result)) return result;
  // Vitest lists the errors of all attempts together, so only those of a flaky test are known to be earlier ones.
  const earlier = (isFlaky && errors.length > 0 ? errors : asList(test['retryReasons'])).map(formatError);
  result.message = joinParagraphs(...new Set(errors.map(formatError))) || earlier.at(-1);
  result.attempts = [...earlier.map(toFailedAttempt), toLastAttempt(result)];
  return result;
}

/** A file's own error, such as a hook's. Jest's message for a file starts by repeating the failures of its tests. */
function readFileError(message: string, isVitest: boolean): string {
  const start = isVitest ? 0 : message.search(/^.{0,20}● .{0,10}Test suite failed to run/m);
  return start === -1 ? '' : message.slice(start);
}

function explainFailedRun({ snapshot }: JsonObject): string {
  return asObject(snapshot)['failure'] === true
    ? 'No test failed, but a snapshot is obsolete or does not match.'
    : 'No test failed, but the report says that the run did. A coverage threshold may not be met.';
}

function read(value: unknown): TestRun {
  const report = asObject(value);
  const isVitest = !('numRuntimeErrorTestSuites' in report);
  const results: TestResult[] = [];
  const statedFailures: StatedFailure[] = [];
  let isInterrupted = report['wasInterrupted'] === true;
  forEachItem(report, '', 'testResults', (testFile, at) => {
    const [file, message] = [toText(testFile['name']), toText(testFile['message'])];
    forEachItem(testFile, at, 'assertionResults', (test, pointer) => {
      isInterrupted ||= isVitest && test['status'] === 'pending';
      results.push(readTest(test, pointer, file));
    });
    const ownError = readFileError(message, isVitest);
    if (ownError) results.push({ ...suiteError(at, ownError), file, title: '' });
    statedFailures.push({
      pointer: at,
      within: at,
      count: readStatusWord(testFile['status'] ?? 'passed', STATUSES).status === 'failed',
      message: message || 'The file failed outside its tests.',
      file,
    });
  });
  const files = asObjects(report['testResults']);
  statedFailures.push(
    { pointer: '/numFailedTests', count: asNumber(report['numFailedTests']), countsRows: true },
    {
      pointer: '/success',
      // Vitest also says false if it found no test.
      count: report['success'] === false && (files.length > 0 || !isVitest),
      message: isInterrupted ? 'The run was stopped before its end.' : explainFailedRun(report),
    },
    ...['numFailedTestSuites', 'numRuntimeErrorTestSuites'].map((key) => ({
      pointer: `/${key}`,
      count: asNumber(report[key]),
    })),
  );

  const start = asNumber(report['startTime']);
  const end = files.reduce((latest, { endTime }) => Math.max(latest, asNumber(endTime) ?? 0), 0);
  return {
    runner: isVitest ? 'Vitest' : 'Jest',
    results,
    statedFailures,
    startTime: start,
    duration: start && end > start ? end - start : undefined,
    isInterrupted,
    omittedFailures: isVitest ? 'unhandled errors and coverage thresholds' : undefined,
    fields: [{ label: 'Coverage', type: 'code', value: report['coverageMap'], pointer: '/coverageMap' }],
  };
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
