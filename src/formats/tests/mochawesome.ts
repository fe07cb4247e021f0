import { asNumber, asObject, isObject, type JsonObject, getMember } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import type { Attempt } from '../../model/failure.ts';
import type { Violations } from '../../model/rule.ts';
import { isWithheld } from '../../privacy/withhold.ts';
import { toFileAttachment, toLastAttempt } from '../attempts.ts';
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

/** A path or an address that ends like a screenshot's or a video's. mochawesome shows any other text as it is. */
const MEDIA_FILE = /^[^\n]+\.(png|jpe?g|gif|webp|mp4|webm)$/i;

function parseContext(context: unknown): unknown {
  try {
    return JSON.parse(toText(context));
  } catch {
    return context;
  }
}

/** What a test added with `addContext`: JSON in a string, with texts, or titles and values, alone or in a list. */
function readContext({ context }: JsonObject, pointer: string): Pick<Attempt, 'output' | 'attachments'> {
  // A context that has a file's body in it is private, so the reader gets only its placeholder.
  if (isWithheld(context))
    return {
      attachments: [{ name: 'context', contentType: 'application/json', bodyPointer: `${pointer}/context` }],
    };
  const entries = [parseContext(context) ?? []].flat().map((entry: unknown) => ({
    title: toText(getMember(entry, 'title')),
    text: toText(isObject(entry) ? entry['value'] : entry),
  }));
  const notes = entries.filter(({ text }) => !MEDIA_FILE.test(text));
  return {
    output: notes.map(({ title, text }) => (title ? `${title}: ${text}` : text)).join('\n'),
    attachments: entries.flatMap(({ title, text }) =>
      MEDIA_FILE.test(text) ? toFileAttachment(text, title) : [],
    ),
  };
}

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
        if (status === 'failed') result.attempts = [toLastAttempt(result, readContext(test, pointer))];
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
