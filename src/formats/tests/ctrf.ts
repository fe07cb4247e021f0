import { asNumber, asObject, isList, isObject, type JsonObject, getMember } from '../../lib/json.ts';
import { countWhere, sum } from '../../lib/lists.ts';
import { baseName } from '../../lib/paths.ts';
import type { Violations } from '../../model/rule.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasNumbers } from '../matching.ts';
import { forEachItem, joinNames, joinParagraphs, toText } from '../reading.ts';
import * as s from '../schema.ts';
import type { TestResult, TestRun, TestStatus } from '../test-run.ts';
import { compareTotals } from '../totals.ts';

// The Common Test Report Format, for which many runners have a reporter.

export const format: Format = {
  names: ['CTRF'],
  matches(value) {
    const { tool, summary, tests } = asObject(getMember(value, 'results'));
    return isObject(tool) && hasNumbers(summary, 'tests') && isList(tests);
  },
  privateFields: [
    { holds: 'attachments', at: 'screenshot' },
    { holds: 'attachments', at: 'body', applies: (field) => field.isDirectlyUnder('attachments') },
    {
      holds: 'output',
      at: 'environment extra stdout stderr message trace snippet attachments retryAttempts',
    },
  ],
};

const testSchema = s.object({
  name: s.text,
  status: s.text,
  testId: s.anything(),
  suite: s.anything(),
  filePath: s.maybeText,
  line: s.maybeNumber,
  duration: s.maybeNumber,
  flaky: s.maybeFlag,
  message: s.maybeText,
  trace: s.maybeText,
  snippet: s.maybeText,
  stdout: s.anything(),
  stderr: s.anything(),
});

export const schema = s.object({
  results: s.object({
    tool: s.object({ name: s.maybeText }),
    summary: s.object({
      tests: s.number,
      passed: s.maybeNumber,
      failed: s.maybeNumber,
      skipped: s.maybeNumber,
      pending: s.maybeNumber,
      other: s.maybeNumber,
      start: s.maybeNumber,
      stop: s.maybeNumber,
    }),
    tests: s.list(testSchema),
  }),
});

function checkTotals({ results: { summary, tests } }: s.Infer<typeof schema>): Violations {
  const at = '/results/summary';
  const count = (word: string): number => countWhere(tests, ({ status }) => status === word);
  const { passed, failed, skipped, pending, other } = summary;
  // Playwright counts an expected failure as failed, though its row says passed. So only the sum of those two holds.
  const allStatuses = sum([passed, failed, skipped, pending, other].map((stated) => stated ?? 0));
  return compareTotals([
    [`${at}/tests`, summary.tests, tests.length],
    [at, allStatuses, tests.length, 'The sum of the five statuses in results.summary'],
    [`${at}/skipped`, skipped, count('skipped')],
    [`${at}/pending`, pending, count('pending')],
    [`${at}/other`, other, count('other')],
  ]);
}

const OMITTED_FAILURES = new Map([
  ['jest', 'files that fail to load, after-all hooks, coverage thresholds and obsolete snapshots'],
  ['playwright', 'errors outside tests, such as a file that fails to load'],
]);

const joinLines = (output: unknown): string =>
  isList(output) ? output.map(toText).join('\n') : toText(output);

/** Reporters list the file among a test's suites. What comes before the file is the project. */
function splitSuites(suite: unknown, file: string): Pick<TestResult, 'project' | 'suite'> {
  const names = isList(suite) ? suite.map(toText) : toText(suite).split(' > ');
  const at = file ? names.findIndex((name) => baseName(name) === baseName(file)) : -1;
  return { project: joinNames(...names.slice(0, Math.max(0, at))), suite: joinNames(...names.slice(at + 1)) };
}

function readStatus({ status, flaky }: JsonObject): TestStatus {
  if (status === 'passed') return flaky === true ? 'flaky' : 'passed';
  return status === 'failed' ? 'failed' : 'skipped';
}

function read(value: unknown): TestRun {
  const report = asObject(getMember(value, 'results'));
  const results: TestResult[] = [];
  forEachItem(report, '/results', 'tests', (test, pointer) => {
    const { message, trace } = test;
    const file = toText(test['filePath']);
    results.push({
      status: readStatus(test),
      pointer,
      file,
      ...splitSuites(test['suite'], file),
      title: toText(test['name']),
      id: toText(test['testId']),
      line: asNumber(test['line']),
      duration: asNumber(test['duration']),
      message: joinParagraphs(
        !toText(trace).includes(toText(message).trim()) ? message : '',
        trace,
        test['snippet'],
      ),
      shortMessage: toText(message),
      output: joinParagraphs(joinLines(test['stdout']), joinLines(test['stderr'])),
    });
  });
  const [start, stop] = ['start', 'stop'].map(
    (key) => asNumber(asObject(report['summary'])[key]) || undefined,
  );
  const runner = toText(asObject(report['tool'])['name']);
  return {
    runner: runner || undefined,
    results,
    startTime: start,
    duration: start && stop && stop >= start ? stop - start : undefined,
    shard: toText(asObject(report['environment'])['shardId']) || undefined,
    omittedFailures: OMITTED_FAILURES.get(runner.toLowerCase()),
  };
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
