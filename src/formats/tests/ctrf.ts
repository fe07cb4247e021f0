import {
  asList,
  asNumber,
  asObject,
  asObjects,
  isList,
  isObject,
  type JsonObject,
  getMember,
} from '../../lib/json.ts';
import { countWhere, sum } from '../../lib/lists.ts';
import { baseName } from '../../lib/paths.ts';
import type { Attachment, Attempt, Step } from '../../model/failure.ts';
import type { Violations } from '../../model/rule.ts';
import { isFailedOrFlaky, readOwners, toLabels } from '../attempts.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasNumbers } from '../matching.ts';
import {
  forEachItem,
  joinLines,
  joinNames,
  joinParagraphs,
  mapItems,
  parseCommit,
  toText,
} from '../reading.ts';
import * as s from '../schema.ts';
import { readStatusWord, type TestResult, type TestRun, type TestStatus } from '../test-run.ts';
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
      at: 'environment extra stdout stderr message trace snippet attachments',
    },
  ],
};

const STATUSES: Record<string, TestStatus> = {
  passed: 'passed',
  failed: 'failed',
  skipped: 'skipped',
  pending: 'skipped',
  other: 'skipped',
};

const testSchema = s.object({
  name: s.text,
  status: { enum: ['passed', 'failed', 'skipped', 'pending', 'other'] },
  browser: s.anything(),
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
  retryAttempts: s.anything(),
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

/** Playwright counts an expected failure as failed, though its row says passed. */
const isPlaywright = (tool: unknown): boolean => toText(tool).toLowerCase() === 'playwright';

function checkTotals({ results: { tool, summary, tests } }: s.Infer<typeof schema>): Violations {
  const at = '/results/summary';
  const count = (word: string): number => countWhere(tests, ({ status }) => status === word);
  const { passed, failed, skipped, pending, other } = summary;
  const allStatuses = sum([passed, failed, skipped, pending, other].map((stated) => stated ?? 0));
  return compareTotals([
    [`${at}/tests`, summary.tests, tests.length],
    [at, allStatuses, tests.length, 'The sum of the five statuses in results.summary'],
    [`${at}/failed`, isPlaywright(tool.name) ? undefined : failed, count('failed')],
    [`${at}/skipped`, skipped, count('skipped')],
    [`${at}/pending`, pending, count('pending')],
    [`${at}/other`, other, count('other')],
  ]);
}

const OMITTED_FAILURES = new Map([
  ['jest', 'files that fail to load, after-all hooks, coverage thresholds and obsolete snapshots'],
  ['playwright', 'errors outside tests, such as a file that fails to load'],
]);

/** Reporters list the file among a test's suites. What comes before the file is the project. */
function splitSuites(suite: unknown, file: string): Pick<TestResult, 'project' | 'suite'> {
  const names = isList(suite) ? suite.map(toText) : toText(suite).split(' > ');
  const at = file ? names.findIndex((name) => baseName(name) === baseName(file)) : -1;
  return { project: joinNames(...names.slice(0, Math.max(0, at))), suite: joinNames(...names.slice(at + 1)) };
}

const formatError = ({ message, trace, snippet }: JsonObject): string =>
  joinParagraphs(!toText(trace).includes(toText(message).trim()) ? message : '', trace, snippet);

const readOutput = ({ stdout, stderr }: JsonObject): string =>
  joinParagraphs(joinLines(stdout), joinLines(stderr));

const readStep = ({ name, status }: JsonObject): Step => ({
  title: toText(name),
  depth: 0,
  status: status === 'passed' || status === 'failed' ? status : 'skipped',
});

function readAttachments(attempt: JsonObject, at: string): Attachment[] {
  const files = mapItems(attempt, at, 'attachments', (attachment, pointer): Attachment => ({
    name: toText(attachment['name']),
    contentType: toText(attachment['contentType']) || undefined,
    path: toText(attachment['path']) || undefined,
    ...('body' in attachment && { bodyPointer: `${pointer}/body`, isBase64: true }),
  }));
  const screenshot = {
    name: 'screenshot',
    contentType: 'image/png',
    bodyPointer: `${at}/screenshot`,
    isBase64: true,
  };
  return 'screenshot' in attempt ? [screenshot, ...files] : files;
}

/** Reads an item of `retryAttempts`, or the test itself, which stands for its last attempt. */
const readAttempt = (attempt: JsonObject, at: string): Attempt => ({
  status: toText(attempt['status']),
  duration: asNumber(attempt['duration']),
  message: formatError(attempt),
  output: readOutput(attempt),
  steps: asObjects(attempt['steps']).map(readStep),
  attachments: readAttachments(attempt, at),
});

function readAttempts(test: JsonObject, pointer: string): Attempt[] {
  // A list that is longer than `retries` ends with the last attempt, which the test itself describes.
  const earlier = mapItems(test, pointer, 'retryAttempts', readAttempt).slice(
    0,
    asNumber(test['retries']) || undefined,
  );
  return [...earlier, readAttempt(test, pointer)];
}

function readTest(test: JsonObject, pointer: string): TestResult {
  const { status, unknownStatus } = readStatusWord(test['status'], STATUSES);
  const failedAttempt = asObjects(test['retryAttempts']).findLast(
    (attempt) => attempt['status'] === 'failed',
  );
  const isFlaky = status === 'passed' && (test['flaky'] === true || failedAttempt !== undefined);
  const error = (!test['message'] && !test['trace'] && failedAttempt) || test;
  const [file, browser] = [toText(test['filePath']), toText(test['browser']).trim()];
  const { project = '', suite } = splitSuites(test['suite'], file);
  const result: TestResult = {
    status: isFlaky ? 'flaky' : status,
    unknownStatus,
    pointer,
    file,
    project: joinNames(browser === project ? '' : browser, project),
    suite,
    title: toText(test['name']),
    former: { project, id: toText(test['testId']) },
    line: asNumber(test['line']),
    duration: asNumber(test['duration']),
    message: formatError(error),
    shortMessage: toText(error['message']),
    output: readOutput(test),
    ...toLabels(asList(test['tags']).map(toText), readOwners(getMember(test['extra'], 'annotations'))),
  };
  if (isFailedOrFlaky(result)) result.attempts = readAttempts(test, pointer);
  return result;
}

function read(value: unknown): TestRun {
  const report = asObject(getMember(value, 'results'));
  const summary = asObject(report['summary']);
  const results: TestResult[] = [];
  forEachItem(report, '/results', 'tests', (test, pointer) => results.push(readTest(test, pointer)));
  const [start, stop] = ['start', 'stop'].map((key) => asNumber(summary[key]) || undefined);
  const runner = toText(asObject(report['tool'])['name']);
  return {
    runner: runner || undefined,
    results,
    statedFailures: isPlaywright(runner)
      ? []
      : [{ pointer: '/results/summary/failed', count: asNumber(summary['failed']), countsRows: true }],
    commit: parseCommit(getMember(report['environment'], 'commit')),
    startTime: start,
    duration: start && stop && stop >= start ? stop - start : undefined,
    shard: toText(asObject(report['environment'])['shardId']) || undefined,
    omittedFailures: OMITTED_FAILURES.get(runner.toLowerCase()),
  };
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
