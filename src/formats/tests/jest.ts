import { asList, asNumber, asObject, asObjects, type JsonObject } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import type { Violations } from '../../model/rule.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasLists, hasNumbers, terminalHint } from '../matching.ts';
import { forEachItem, joinNames, joinParagraphs, toText } from '../reading.ts';
import * as s from '../schema.ts';
import { hasFailed, suiteError, type TestResult, type TestRun, type TestStatus } from '../test-run.ts';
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

function readStatus({ status, invocations, failureMessages }: JsonObject): TestStatus {
  if (status !== 'passed') return status === 'failed' ? status : 'skipped';
  return (asNumber(invocations) ?? 1) > 1 || asList(failureMessages).length > 0 ? 'flaky' : status;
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
  let isInterrupted = report['wasInterrupted'] === true;
  forEachItem(report, '', 'testResults', (testFile, at) => {
    const [file, first] = [toText(testFile['name']), results.length];
    forEachItem(testFile, at, 'assertionResults', (test, pointer) => {
      const status = readStatus(test);
      isInterrupted ||= isVitest && test['status'] === 'pending';
      results.push({
        status,
        pointer,
        file,
        title: toText(test['title']),
        suite: joinNames(...asList(test['ancestorTitles']).map(toText)),
        line: asNumber(asObject(test['location'])['line']),
        duration: asNumber(test['duration']),
        message:
          status === 'passed'
            ? undefined
            : joinParagraphs(...asList(test['failureMessages'])) ||
              joinParagraphs(...asList(test['retryReasons'])),
      });
    });
    if (testFile['status'] === 'failed' && !results.slice(first).some(hasFailed))
      results.push({
        ...suiteError(at, toText(testFile['message']) || 'The file failed outside its tests.'),
        file,
        title: '',
      });
  });
  const files = asObjects(report['testResults']);
  if (report['success'] === false && files.length > 0 && !results.some(hasFailed))
    results.push(
      suiteError(
        '/success',
        isInterrupted ? 'The run was stopped before its end.' : explainFailedRun(report),
      ),
    );

  const start = asNumber(report['startTime']);
  const end = files.reduce((latest, { endTime }) => Math.max(latest, asNumber(endTime) ?? 0), 0);
  return {
    runner: isVitest ? 'Vitest' : 'Jest',
    results,
    startTime: start,
    duration: start && end > start ? end - start : undefined,
    isInterrupted,
    omittedFailures: isVitest ? 'unhandled errors and coverage thresholds' : undefined,
    fields: [{ label: 'Coverage', type: 'code', value: report['coverageMap'], pointer: '/coverageMap' }],
  };
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
