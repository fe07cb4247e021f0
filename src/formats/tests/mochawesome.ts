import { asNumber, asObject, type JsonObject, getMember } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import type { Violations } from '../../model/rule.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasKeys, hasLists, hasNumbers } from '../matching.ts';
import { readMochaTest, readMochaTimes } from '../mocha-tests.ts';
import { forEachItem, toText } from '../reading.ts';
import * as s from '../schema.ts';
import { readStatusWord, type TestResult, type TestRun, type TestStatus } from '../test-run.ts';
import { compareTotals } from '../totals.ts';

export const format: Format = {
  names: ['mochawesome'],
  // With Mocha's variant it has Mocha's private fields.
  variant: 'mocha',
  privateFields: [],
  matches(value) {
    const stats = getMember(value, 'stats');
    return (
      hasNumbers(stats, 'passes', 'failures') &&
      hasKeys(stats, 'testsRegistered') &&
      hasLists(value, 'results')
    );
  },
};

const testSchema = s.object({
  title: s.maybeText,
  fullTitle: s.text,
  state: s.maybeText,
  pass: s.maybeFlag,
  fail: s.maybeFlag,
  skipped: s.maybeFlag,
  duration: s.maybeNumber,
  code: s.maybeText,
  err: s.anything({ message: s.anything(), estack: s.anything(), diff: s.anything() }),
});

type Test = s.Infer<typeof testSchema>;
/** A run without tests has `false` for its only suite. */
type Suite = false | { tests?: Test[] | null; suites?: Suite[] | null };

const suiteSchema: s.Schema<Suite> = { $ref: '#/definitions/suite' };

export const schema = s.object(
  {
    stats: s.object({
      failures: s.number,
      other: s.maybeNumber,
      skipped: s.maybeNumber,
      testsRegistered: s.maybeNumber,
      start: s.maybeText,
      duration: s.maybeNumber,
    }),
    results: s.list(suiteSchema),
  },
  {
    definitions: {
      suite: s.object(
        {
          file: s.maybeText,
          fullFile: s.maybeText,
          tests: s.maybeList(testSchema),
          beforeHooks: s.maybeList(testSchema),
          afterHooks: s.maybeList(testSchema),
          suites: s.maybeList(suiteSchema),
        },
        { type: ['object', 'boolean'] },
      ),
    },
  },
);

function checkTotals({ stats, results }: s.Infer<typeof schema>): Violations {
  const listTests = (suite: Suite): Test[] =>
    suite ? [...(suite.tests ?? []), ...(suite.suites ?? []).flatMap(listTests)] : [];
  const tests = results.flatMap(listTests);
  return compareTotals([
    ['/stats/testsRegistered', stats.testsRegistered, tests.length],
    ['/stats/skipped', stats.skipped, countWhere(tests, ({ skipped }) => skipped)],
  ]);
}

const STATES: Record<string, TestStatus> = {
  passed: 'passed',
  failed: 'failed',
  pending: 'skipped',
  skipped: 'skipped',
};

function read(value: unknown): TestRun {
  const report = asObject(value);
  const results: TestResult[] = [];
  const readFile = ({ file }: JsonObject): string => toText(file).replace(/^[/\\]/, '');
  const readSuite = (suite: JsonObject, at: string, file: string, outerFile: string): void => {
    for (const list of ['beforeHooks', 'tests', 'afterHooks'])
      forEachItem(suite, at, list, (test, pointer) => {
        const state =
          test['fail'] === true
            ? 'failed'
            : (test['state'] ?? (test['pass'] === true ? 'passed' : 'skipped'));
        const { status, unknownStatus } = readStatusWord(state, STATES);
        const result = { ...readMochaTest(test, pointer, status, file), unknownStatus };
        if (list === 'tests') results.push(result);
        else if (status === 'failed') results.push({ ...result, isSuiteError: true });
      });
    forEachItem(suite, at, 'suites', (inner, innerAt) =>
      readSuite(inner, innerAt, readFile(inner) || outerFile, outerFile),
    );
  };
  // The root suite has the tests of every file, and names only the first.
  forEachItem(report, '', 'results', (root, at) => readSuite(root, at, '', readFile(root)));

  const stats = asObject(report['stats']);
  // mochawesome moves the failures of hooks from `failures` to `other`.
  const count = (asNumber(stats['failures']) ?? 0) + (asNumber(stats['other']) ?? 0);
  return {
    runner: 'Mocha',
    results,
    statedFailures: [{ pointer: '/stats/failures', count }],
    ...readMochaTimes(stats),
  };
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
