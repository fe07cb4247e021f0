import { describe, expect, test } from 'vitest';
import { check } from '../src/library/index.ts';
import { buildSummary, readReport } from '../src/inspection/present.ts';
import { toShareable } from '../src/sharing/shareable.ts';
import { newApp } from './app.ts';
import { tallyglassHere } from './command-here.ts';
import { ctrf, eslint, mocha, mochawesome, npmAudit, playwright, vitest } from './everyday-reports.ts';
import { writeFolder } from './sets.ts';
import { edited, inspectOne } from './support.ts';

const summarise = async (content) => buildSummary(await inspectOne(content), 'page');
const PASSING = vitest({ 'a.test.js adds': 'P' });
const JEST = { ...PASSING, numRuntimeErrorTestSuites: 0 };
const SPEC = '/suites/0/specs/0';
const suiteWith = (testCase, attributes = '') =>
  `<testsuite name="Cart" ${attributes}><testcase name="adds"/>${testCase}</testsuite>`;

async function findChanges(before, after) {
  const cwd = writeFolder({ 'run-1.txt': before, 'run-2.txt': after });
  const { stdout } = await tallyglassHere(['history', 'run-1.txt', 'run-2.txt', '--format=json'], { cwd });
  const changed = JSON.parse(stdout).series[0].subjects.filter(({ change }) => change !== 'none');
  return changed.map(({ name, change }) => `${name}: ${change}`);
}

describe('a report that states a failure is never a success', () => {
  const ESLINT = eslint({ 'a.js': [] });
  const AUDIT = {
    ...npmAudit(),
    vulnerabilities: { a: { severity: 'low', via: [] } },
    metadata: { vulnerabilities: {} },
  };
  test.each([
    ['/numFailedTests', 1, PASSING],
    ['/numFailedTestSuites', 1, PASSING],
    ['/numRuntimeErrorTestSuites', 1, JEST],
    ['/success', false, PASSING],
    ['/testResults/0/status', 'failed', JEST],
    ['/testResults/0/status', 'crashed', JEST],
    ['/testResults/0/assertionResults/0/status', 'timedOut', PASSING],
    ['/stats/unexpected', 1, playwright()],
    [`${SPEC}/ok`, false, playwright()],
    [`${SPEC}/tests/0/status`, 'broken', playwright()],
    ['/stats/failures', 1, mocha()],
    ['/tests/0/err', { message: 'No.' }, JSON.parse(JSON.stringify(mocha()))],
    ['/stats/other', 1, mochawesome()],
    ['/results/0/suites/0/tests/0/state', 'failed', mochawesome()],
    ['/results/summary/failed', 1, ctrf()],
    ['/results/tests/0/status', 'FAILED', ctrf()],
    ['/results/tests/0/status', 'constructor', ctrf()],
    ['/0/errorCount', 1, ESLINT],
    ['/metadata/vulnerabilities/critical', 1, AUDIT],
    ['/vulnerabilities/a/severity', 'severe', AUDIT],
  ])('%s is %j', async (pointer, value, report) => {
    expect((await summarise(report)).outcome).toBe('success');
    expect((await summarise(edited(report, { [pointer]: value }))).outcome).toBe('failure');
  });

  test('a total above the failed rows is a further failure', async () => {
    const { failures } = await summarise(
      edited(ctrf({ status: 'failed' }), { '/results/summary/failed': 3 }),
    );
    expect(failures[1]).toMatchObject({
      name: 'The run',
      reason: 'The report counts 3 failures, but lists 1.',
    });
  });

  test('a suite’s total needs a failure in that suite, and is counted once', async () => {
    const { failures } =
      await summarise(`<testsuites failures="2">${suiteWith('<testcase name="pays"><failure/></testcase>')}
      <testsuite name="Stock" failures="1"/></testsuites>`);
    expect(failures.map(({ name }) => name)).toEqual(['Cart › pays', 'Stock']);
  });

  test('only Playwright’s CTRF may count a failure that its rows lack', async () => {
    const changes = { '/results/tool/name': 'playwright', '/results/summary/failed': 1 };
    expect((await summarise(edited(ctrf(), changes))).outcome).toBe('success');
  });

  test('an unknown status is named', async () => {
    const { failures } = await summarise(suiteWith('<testcase name="pays" status="panicked"/>'));
    expect(failures).toMatchObject([{ reason: expect.stringMatching(/panicked.* is not known/) }]);
  });
});

describe('a file’s own error', () => {
  const withError = (report, message) =>
    edited(report, { '/testResults/0/status': 'failed', '/testResults/0/message': message });
  const FAILING = vitest({ 'a.test.js adds': 'F' });

  test('is not fixed when one of its tests fails too', async () => {
    const [before, after] = [PASSING, FAILING].map((report) => withError(report, 'The database is locked.'));
    expect(await findChanges(before, after)).toEqual([
      'a.test.js › adds: newly failing',
      'a.test.js: still failing',
    ]);
  });

  test('is told from the failures of tests that Jest repeats', async () => {
    const jest = { ...FAILING, numRuntimeErrorTestSuites: 0 };
    const repeated = '  ● adds\n\n    wrong total\n\n';
    expect((await summarise(withError(jest, repeated))).failures).toHaveLength(1);
    const { failures } = await summarise(
      withError(jest, `${repeated}  ● Test suite failed to run\n\n    Locked.`),
    );
    expect(failures[1]).toMatchObject({ name: 'a.test.js', reason: 'Locked.' });
  });

  test('counts once, though jest-junit writes it twice', async () => {
    const row = (body) =>
      `<testcase classname="Test suite failed to run" name="src/a.test.js">${body}</testcase>`;
    const text = `<testsuite name="src/a.test.js" errors="1">${row('<error>No module.</error>')}${row('<failure>{}</failure>')}</testsuite>`;
    expect((await summarise(text)).failures).toMatchObject([{ reason: 'No module.' }]);
  });
});

test('a mended hook of Cypress is fixed', async () => {
  const hook = '&quot;before each&quot; hook for &quot;pays&quot;';
  const failed = `<testcase name="Cart ${hook}" classname="${hook}"><failure/></testcase>`;
  const passed = '<testcase name="Cart pays" classname="pays"/>';
  expect(await findChanges(suiteWith(failed), suiteWith(passed))).toEqual([
    expect.stringMatching(/hook for "pays": fixed$/),
  ]);
});

test.each([
  [[{ status: 'skipped' }], ['no-subjects']],
  [[], ['missing-part', 'no-subjects']],
  [[{ status: 'interrupted' }], ['missing-part', 'no-subjects']],
])('Playwright’s skipped test with the attempts %j', async (results, doubts) => {
  const report = edited(playwright(), {
    [`${SPEC}/tests/0/status`]: 'skipped',
    [`${SPEC}/tests/0/results`]: results,
  });
  const { documents } = await check([{ name: 'report.json', content: JSON.stringify(report) }]);
  expect(documents[0].doubts.map(({ id }) => id)).toEqual(doubts);
});

test('Vitest’s placeholder for a timeout is explained', async () => {
  const report = edited(vitest({ 'a.test.js adds': 'F' }), {
    '/testResults/0/assertionResults/0/failureMessages/0':
      'Error: STACK_TRACE_ERROR\n    at /ci/shop/a.test.js:9:1',
  });
  expect(await summarise(report)).toMatchObject({
    tool: 'Vitest',
    failures: [
      { reason: expect.stringMatching(/^The test.*timed out.*--reporter=junit/), location: { line: 9 } },
    ],
  });
});

describe('CTRF', () => {
  test('names a test by its browser and title, and keeps the former names', async () => {
    const row = { name: 'pays', status: 'failed' };
    const tests = [
      { ...row, browser: 'chromium' },
      { ...row, browser: 'webkit' },
      { ...row, name: 'adds', testId: '9f2c' },
    ];
    const { subjects } = readReport(await inspectOne(edited(ctrf(), { '/results/tests': tests })), 'page');
    expect(subjects).toMatchObject([
      { name: 'chromium › pays', formerNames: ['pays'] },
      { name: 'webkit › pays', formerNames: ['pays (2)'] },
      { name: 'adds', formerNames: ['9f2c'] },
    ]);
  });

  test('calls a pass after a failed attempt flaky, also without its messages', async () => {
    const document = await inspectOne(ctrf({ retryAttempts: [{ status: 'failed', message: 'S3CRET' }] }));
    const { bytes } = toShareable(document, { private: false, verbatim: false }).document;
    expect(Buffer.from(bytes).toString()).not.toContain('S3CRET');
    expect([buildSummary(document, 'page').counts.flaky, (await summarise(bytes)).counts.flaky]).toEqual([
      1, 1,
    ]);
  });
});

describe('JUnit', () => {
  test.each([
    '<testcase name="a" status="run" result="skipped"/>',
    '<testcase name="a" status="ignored"><failure/></testcase>',
    '<testcase name="a"><skipped message="TEST_CASE tagged with !mayfail"/><failure/></testcase>',
    '<testcase name="a" status="later"><skipped/></testcase>',
  ])('%s is skipped, also without its messages', async (testCase) => {
    const document = await inspectOne(suiteWith(testCase));
    const { bytes } = toShareable(document, { private: false, verbatim: false }).document;
    for (const summary of [buildSummary(document, 'page'), await summarise(bytes)])
      expect(summary).toMatchObject({ outcome: 'success', counts: { passed: 1, skipped: 1 } });
  });

  test.each([
    ['<testsuites><testsuite tests="900"/></testsuites>', 'The report counts 900 tests, but lists none'],
    [suiteWith('', 'tests="900"'), '1 test passed. The report counts 900 tests, but lists only 1'],
    [suiteWith('', 'tests="3"'), '1 test passed'],
  ])('%s says how many tests it lists', async (text, summary) => {
    expect(await summarise(text)).toMatchObject({ summary });
  });

  test.each([
    ['java.lang.ClassNotFoundException', 'ClassNotFoundException: org.h2.Driver'],
    ['FAILURE', 'org.h2.Driver'],
  ])('the cause of an error of the type %s', async (type, reason) => {
    const text = suiteWith(`<testcase name="a"><error type="${type}" message="org.h2.Driver"/></testcase>`);
    expect((await summarise(text)).failures).toMatchObject([{ reason }]);
  });

  test('shows the output of a failed attempt and of a suite', async () => {
    const app = newApp();
    await app.openFile(
      suiteWith(`<testcase name="pays"><flakyFailure message="late"><system-out>first try</system-out></flakyFailure></testcase>
      <system-err>no pool</system-err>`),
    );
    expect(await app.rows('flaky')).toMatchObject([{ Output: 'Attempt 1:\nfirst try' }]);
    expect(await app.rows('suite-output')).toMatchObject([{ Suite: 'Cart', Output: 'no pool' }]);
  });
});
