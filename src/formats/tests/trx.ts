import { asObject, asObjects, type JsonObject } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import type { Violations } from '../../model/rule.ts';
import { toFileAttachment, toLabels, toLastAttempt } from '../attempts.ts';
import type { Format, FormatReader } from '../format.ts';
import { terminalHint } from '../matching.ts';
import { forEachItem, joinParagraphs, parseTime, toText } from '../reading.ts';
import { readStatusWord, type StatedFailure, type TestResult, type TestRun, WHOLE_RUN } from '../test-run.ts';
import { compareTotals } from '../totals.ts';
import { dropClassName, findChild, parseNumber, readChildText } from '../xml-elements.ts';

// Visual Studio's test results, which `dotnet test` writes for MSTest, NUnit and xUnit.net alike.

export const format: Format = {
  names: ['TRX'],
  xmlRoots: ['TestRun'],
  privateFields: [
    { holds: 'settings', at: 'TestSettings TestRunConfiguration Properties', keepsKey: false },
    // The run's name is made of the user's and the computer's.
    { holds: 'output', at: '#text @computerName @agentName /@runUser /@name' },
  ],
  textHints: [
    terminalHint(
      /^(Passed|Failed)! +- Failed: +\d|^Test Run (Successful|Failed|Aborted)\.|^Test summary: total: /m,
      'dotnet test',
      '--logger trx',
    ),
  ],
};

/** TRX requires nothing of an element. */
export const schema = {};

const STATUSES = {
  Passed: 'passed',
  PassedButRunAborted: 'passed',
  Completed: 'passed',
  Warning: 'passed',
  NotExecuted: 'skipped',
  Inconclusive: 'skipped',
  Pending: 'skipped',
  InProgress: 'skipped',
  Failed: 'failed',
  Error: 'failed',
  Timeout: 'failed',
  Aborted: 'failed',
  NotRunnable: 'failed',
  Disconnected: 'failed',
} as const;
const FAILURE_COUNTERS = ['@failed', '@error', '@timeout', '@aborted', '@notRunnable', '@disconnected'];
const UNFINISHED = /^(PassedButRunAborted|Aborted|Pending|InProgress)$/;
const SUMMARY = '/ResultSummary/0';

/** Visits the results in an element's `Results` or `InnerResults`. Each type of test has a tag of its own. */
function forEachResult(
  parent: JsonObject,
  at: string,
  key: string,
  visit: (result: JsonObject, pointer: string) => void,
): void {
  forEachItem(parent, at, key, (list, listAt) => {
    for (const tag of Object.keys(list)) if (/^\w+$/.test(tag)) forEachItem(list, listAt, tag, visit);
  });
}

function* checkTotals(root: JsonObject): Violations {
  const rows: JsonObject[] = [];
  forEachResult(root, '', 'Results', (row) => rows.push(row));
  // Writers differ on whether they count a test with data rows, its rows, or both.
  if (rows.some((row) => 'InnerResults' in row)) return;
  const counters = findChild(root, 'ResultSummary', 'Counters');
  const passed = countWhere(rows, (row) => row['@outcome'] === 'Passed');
  // No other counter holds: `notExecuted` is 0 beside skipped rows.
  yield* compareTotals([
    [`${SUMMARY}/Counters/0/@total`, parseNumber(counters['@total']), rows.length, 'The counter “total”'],
    [`${SUMMARY}/Counters/0/@passed`, parseNumber(counters['@passed']), passed, 'The counter “passed”'],
  ]);
}

/** Gives milliseconds for a .NET time span, such as `1.02:03:04.5`. */
function parseTimeSpan(text: unknown): number | undefined {
  const [, days = 0, hours, minutes, seconds] = /^(?:(\d+)\.)?(\d+):(\d+):([\d.]+)$/.exec(toText(text)) ?? [];
  const total = ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
  return Number.isFinite(total) ? total * 1000 : undefined;
}

/** What the definition of a test says of each of its results. */
type Definition = Pick<TestResult, 'tags' | 'owners'> & { suite: string };

const listAttributes = (parent: JsonObject, list: string, tag: string, attribute: string): string[] =>
  asObjects(findChild(parent, list)[tag]).map((item) => toText(item[attribute]));

/** The definitions by the ids of their tests. MSTest writes a class's assembly after a comma. */
const readDefinitions = (root: JsonObject): Map<unknown, Definition> =>
  new Map(
    asObjects(findChild(root, 'TestDefinitions')['UnitTest']).map((test) => [
      test['@id'],
      {
        suite: toText(findChild(test, 'TestMethod')['@className']).replace(/, [^,()]+, Version=.*/, ''),
        ...toLabels(
          listAttributes(test, 'TestCategory', 'TestCategoryItem', '@TestCategory'),
          listAttributes(test, 'Owners', 'Owner', '@name'),
        ),
      },
    ]),
  );

/** A result file's path starts from the result's own folder, which is under the run's folder `In`. */
const readResultFiles = (row: JsonObject) =>
  listAttributes(row, 'ResultFiles', 'ResultFile', '@path').map((path) => {
    const folder = /^([/\\]|\w:)/.test(path) ? '' : toText(row['@relativeResultsDirectory']);
    return toFileAttachment(folder ? `${folder}/${path}` : path);
  });

function readResult(row: JsonObject, pointer: string, definition: Definition): TestResult {
  const output = findChild(row, 'Output');
  const error = findChild(output, 'ErrorInfo');
  const shortMessage = readChildText(error, 'Message');
  const result: TestResult = {
    // The writer leaves out an attribute that has its default value, which for the outcome is Error.
    ...readStatusWord(row['@outcome'] ?? 'Error', STATUSES),
    pointer,
    ...definition,
    title: dropClassName(toText(row['@testName']), definition.suite),
    duration: parseTimeSpan(row['@duration']),
    message: joinParagraphs(shortMessage, readChildText(error, 'StackTrace')),
    shortMessage,
    output: joinParagraphs(
      ...['StdOut', 'StdErr', 'DebugTrace'].map((tag) => readChildText(output, tag)),
      readChildText(findChild(output, 'TextMessages'), 'Message'),
    ),
  };
  if (result.status === 'failed')
    result.attempts = [toLastAttempt(result, { attachments: readResultFiles(row) })];
  return result;
}

function read(value: unknown): TestRun {
  const root = asObject(value);
  const summary = findChild(root, 'ResultSummary');
  const definitions = readDefinitions(root);
  const results: TestResult[] = [];
  let isInterrupted = UNFINISHED.test(toText(summary['@outcome']));
  let hasDataRows = false;

  const readRow = (row: JsonObject, pointer: string, outer: Definition = { suite: '' }): void => {
    const definition = definitions.get(row['@testId']) ?? outer;
    const result = readResult(row, pointer, definition);
    const before = results.length;
    isInterrupted ||= UNFINISHED.test(toText(row['@outcome']));
    forEachResult(row, pointer, 'InnerResults', (inner, at) => readRow(inner, at, definition));
    const inner = results.slice(before);
    hasDataRows ||= inner.length > 0;
    // A test with data rows only sums them up, unless it failed by itself.
    const hasFailedAlone = result.status === 'failed' && inner.every(({ status }) => status !== 'failed');
    if (inner.length === 0 || hasFailedAlone) results.push(result);
  };
  forEachResult(root, '', 'Results', readRow);

  // xUnit.net repeats each failure as an error of the run, so these count only if no row failed.
  const errors = asObjects(findChild(summary, 'RunInfos')['RunInfo']).filter(
    (info) => readStatusWord(info['@outcome'] ?? 'Error', STATUSES).status === 'failed',
  );
  const errorText = joinParagraphs(...errors.map((error) => readChildText(error, 'Text')));
  const outcome = readStatusWord(summary['@outcome'] ?? 'Completed', STATUSES);
  const statedFailures: StatedFailure[] = [
    {
      pointer: SUMMARY,
      count: errors.length > 0 || outcome.status === 'failed',
      message: errorText || 'The run’s outcome is not a success, but no test failed.',
    },
  ];
  for (const counter of FAILURE_COUNTERS)
    statedFailures.push({
      pointer: `${SUMMARY}/Counters/0/${counter}`,
      count: parseNumber(findChild(summary, 'Counters')[counter]),
      countsRows: !hasDataRows,
    });

  const output = joinParagraphs(errorText, readChildText(findChild(summary, 'Output'), 'StdOut'));
  const [start, finish] = ['@start', '@finish'].map((key) => parseTime(findChild(root, 'Times')[key]));
  return {
    runner: '.NET',
    title: '.NET test run',
    results,
    statedFailures,
    startTime: start,
    duration: start && finish && finish >= start ? finish - start : undefined,
    // VSTest says only in words that its test host crashed.
    isInterrupted: isInterrupted || errorText.includes('test run was aborted'),
    suiteOutputs: output ? [{ pointer: SUMMARY, suite: WHOLE_RUN, output }] : [],
  };
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
