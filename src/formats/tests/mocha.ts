import { asNumber, asObject, asObjects, isObject, type JsonObject, getMember } from '../../lib/json.ts';
import { getOrCreate } from '../../lib/memo.ts';
import type { Violations } from '../../model/rule.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasLists, hasNumbers, terminalHint } from '../matching.ts';
import { readMochaTest, readMochaTimes } from '../mocha-tests.ts';
import { forEachItem, toText } from '../reading.ts';
import * as s from '../schema.ts';
import { hasFailed, type TestResult, type TestRun, type TestStatus } from '../test-run.ts';
import { compareTotals } from '../totals.ts';

export const format: Format = {
  names: ['Mocha'],
  matches: (value) =>
    hasNumbers(getMember(value, 'stats'), 'passes', 'failures') &&
    hasLists(value, 'tests', 'passes', 'failures', 'pending'),
  // These hold for mochawesome too, which has the same variant.
  privateFields: [
    { holds: 'code', at: 'code', applies: (field) => !field.isUnder('err') },
    {
      holds: 'attachments',
      at: 'context',
      applies: ({ value }) => /data:[\w/+.-]+;base64,/.test(toText(value)),
    },
    { holds: 'output', at: 'err context meta' },
  ],
  textHints: [terminalHint(/^ +\d+ passing \(/m, 'Mocha', '--reporter json')],
};

const testsSchema = s.list(
  s.object({
    title: s.maybeText,
    fullTitle: s.text,
    file: s.maybeText,
    duration: s.maybeNumber,
    currentRetry: s.maybeNumber,
    err: s.anything({ message: s.anything(), stack: s.anything() }),
  }),
);

export const schema = s.object({
  stats: s.object({
    tests: s.maybeNumber,
    passes: s.number,
    pending: s.maybeNumber,
    failures: s.number,
    start: s.maybeText,
    duration: s.maybeNumber,
  }),
  tests: testsSchema,
  passes: testsSchema,
  pending: testsSchema,
  failures: testsSchema,
});

const checkTotals = (report: s.Infer<typeof schema>): Violations =>
  compareTotals(
    (['tests', 'passes', 'pending', 'failures'] as const).map((key) => [
      `/stats/${key}`,
      report.stats[key],
      report[key].length,
    ]),
  );

const hasError = ({ err = {} }: JsonObject): boolean => !isObject(err) || Object.keys(err).length > 0;

function read(value: unknown): TestRun {
  const report = asObject(value);
  const results: TestResult[] = [];
  const readList = (list: string, readStatus: (test: JsonObject) => TestStatus | undefined): void =>
    forEachItem(report, '', list, (test, pointer) => {
      const status = readStatus(test);
      if (status) results.push(readMochaTest(test, pointer, status, toText(test['file'])));
    });
  readList('failures', () => 'failed');
  // A test that fails after it has passed is in both lists.
  readList('passes', (test) => {
    if (hasError(test)) return undefined;
    return asNumber(test['currentRetry']) ? 'flaky' : 'passed';
  });
  readList('pending', () => 'skipped');
  return {
    runner: 'Mocha',
    results: sortByRunOrder(results, report),
    statedFailures: [
      {
        pointer: '/stats/failures',
        count: asNumber(getMember(report['stats'], 'failures')),
        countsRows: true,
      },
      ...['tests', 'passes'].map((list) => ({
        pointer: `/${list}`,
        count: asObjects(report[list]).some(hasError),
        message: 'A test has an error, but is not among the failures.',
      })),
    ],
    ...readMochaTimes(asObject(report['stats'])),
  };
}

/** Tests with the same name are numbered in this order, so it must not depend on which of them failed. */
function sortByRunOrder(results: readonly TestResult[], { tests }: JsonObject): TestResult[] {
  const positions = new Map<string, number[]>();
  asObjects(tests).forEach((test, index) => {
    const key = JSON.stringify([toText(test['file']), toText(test['fullTitle']), hasError(test)]);
    getOrCreate(positions, key, () => []).push(index);
  });
  return results
    .map((result) => ({
      result,
      position:
        positions.get(JSON.stringify([result.file, result.title, hasFailed(result)]))?.shift() ??
        Number.MAX_VALUE,
    }))
    .toSorted((a, b) => a.position - b.position)
    .map(({ result }) => result);
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
