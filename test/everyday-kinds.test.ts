import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildSummary } from '../src/inspection/present.ts';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { buildPermalink } from '../src/sharing/permalink.ts';
import { newApp } from './app.ts';
import { tallyglassHere } from './command-here.ts';
import { DRAFT } from './custom.ts';
import {
  ctrf,
  eslint,
  junit,
  mocha,
  mochawesome,
  npmAudit,
  playwright,
  sarif,
  vitest,
} from './everyday-reports.ts';
import { textOfLink } from './jobs.ts';
import { mutations } from './mutations.ts';
import { writeFolder } from './sets.ts';
import { inspectOne, queriesOver, SEED, toInput } from './support.ts';

const FAILING = vitest({ 'cart.test.js adds': 'P', 'cart.test.js pays': 'F' });
const summaryFor = async (content) => buildSummary(await inspectOne(content), 'page');

async function appWith(content) {
  const app = newApp();
  await app.openFile(content);
  return app;
}

describe('the command', () => {
  const cwd = writeFolder({
    'tests.json': FAILING,
    'scan.sarif': sarif(['a.js no-var warning']),
    'e2e.json': playwright({ webServer: { env: { TOKEN: 'S3CRET' } } }),
    'own.schema.json': { $schema: DRAFT, title: 'Own' },
  });
  const run = (...args) => tallyglassHere(args, { cwd });

  test('gives the counts, and fails at the level that it is given', async () => {
    const { documents } = JSON.parse(
      (await run('check', '--format=json', 'tests.json', 'scan.sarif')).stdout,
    );
    expect(documents.map(({ counts }) => counts)).toEqual([
      { passed: 1, flaky: 0, failed: 1, skipped: 0 },
      { errors: 0, warnings: 1, notes: 0, suppressed: 0 },
    ]);
    const statusAt = async (level) =>
      (await run('check', 'scan.sarif', '--fail-on-outcome=failure', '--level', level)).status;
    expect([await statusAt('error'), await statusAt('warning'), await statusAt('high')]).toEqual([0, 1, 2]);
  });

  test('lets a --schema win, and keeps the format’s private fields', async () => {
    const args = ['e2e.json', '--schema', 'own.schema.json'];
    expect(JSON.parse((await run('check', '--format=json', ...args)).stdout).documents[0].kind).toBe(
      'custom',
    );
    expect(await textOfLink((await run('link', ...args)).stdout.trim())).toMatch(
      /"webServer": ?"\[removed\]"/,
    );
  });
});

test('their private keys mean nothing in other JSON', async () => {
  expect(
    (await inspectOne({ source: 'a', properties: { output: 'b' }, config: { metadata: { a: 1 } } }))
      .privateValues,
  ).toEqual([]);
});

describe('a link', () => {
  const reopened = async (link) => {
    const app = newApp();
    await app.openText(link);
    return app.getState().page;
  };

  test('from before these kinds opens on the plain table that it names', async () => {
    const app = await appWith(FAILING);
    await app.inspectAs(app.shown().id, { kind: 'plain' });
    const { id } = app.getState().page.sections.find(({ table }) => table);
    const documents = [{ bytes: Buffer.from(JSON.stringify(FAILING)) }];
    const linkWith = (view) =>
      buildPermalink('https://a.example/', { documents, route: { type: 'document', id: 0 }, view });
    expect(
      (await reopened(await linkWith({ section: id, row: '0' }))).sections.map((section) => section.id),
    ).toContain(id);
    expect((await reopened(await linkWith(undefined))).document.kind).toBe('tests');
  });

  test('to a failed test of JUnit holds the XML, and opens on that row', async () => {
    const text = junit('Cart', { pays: 'F' });
    const app = await appWith(text);
    const request = {
      base: 'https://a.example/',
      view: { section: 'failed', row: '0' },
      disclosure: DEFAULT_DISCLOSURE,
    };
    const { link } = await app.ask('share', app.getState().page, request);
    expect(await textOfLink(link)).toContain(text);
    expect((await reopened(link)).sections.map(({ id }) => id)).toContain('failed');
  });
});

test('a stack trace is in the open row and the CSV, but not in Markdown', async () => {
  const app = await appWith(FAILING);
  expect(await app.rows('failed')).toMatchObject([
    {
      Test: 'pays',
      Where: 'cart.test.js:7',
      Cause: 'Error: wrong total',
      Message: expect.stringContaining('at /ci/shop'),
    },
  ]);
  expect(await app.markdown()).toContain('wrong total');
  expect(await app.markdown()).not.toContain(':7:3');
});

test('a comparison matches tests across checkouts, whatever their durations', async () => {
  const inputs = [
    toInput(vitest({ 'cart.test.js adds': 'P', 'cart.test.js pays': 'P' }, '/other')),
    toInput(FAILING, { id: 'b' }),
  ];
  const { summary } = (await queriesOver(inputs)).page({
    routes: [{ type: 'comparison', before: 'a:0', after: 'b:0' }],
    views: {},
  });
  expect(summary.summary).toBe('1 newly failing');
});

describe('JUnit from other writers', () => {
  test.each([
    [
      'Surefire',
      `<testsuite name="shop.CartTest" failures="1"><testcase name="pays" classname="shop.CartTest" time="1,204.5">
        <failure message="expected: &lt;8&gt; but was: &lt;9&gt;">AssertionFailedError: expected: &lt;8&gt; but was: &lt;9&gt;
	at org.junit.Assert.fail(Assert.java:89)
	at shop.CartTest.pays(CartTest.java:31)</failure></testcase></testsuite>`,
      {
        Test: 'pays',
        Suite: 'shop.CartTest',
        Where: 'CartTest.java:31',
        Duration: '20 min 5 s',
        Cause: 'expected: <8> but was: <9>',
      },
    ],
    [
      'PHPUnit on Windows',
      `<testsuites><testsuite name="C:\\shop\\phpunit.xml"><testsuite name="Shop\\CartTest" file="C:\\shop\\tests\\CartTest.php">
        <testcase name="testPays" classname="Shop.CartTest" file="C:\\shop\\tests\\CartTest.php" line="9"><failure>Shop\\CartTest::testPays
Failed asserting that 9 is identical to 8.

C:\\shop\\tests\\CartTest.php:12</failure></testcase></testsuite></testsuite></testsuites>`,
      { Test: 'testPays', Where: 'CartTest.php:12', Cause: 'Failed asserting that 9 is identical to 8.' },
    ],
    [
      'Python’s unittest',
      `<testsuite name="Cart"><testcase name="test_pays" classname="Cart"><error>Traceback (most recent call last):
  File "/ci/shop/test_cart.py", line 6, in test_pays
    pay()
KeyError: 'card'</error></testcase></testsuite>`,
      { Where: 'test_cart.py:6', Cause: "KeyError: 'card'" },
    ],
    [
      'nextest',
      `<testsuite name="shop"><testcase name="pays"><failure message="thread 'pays' panicked at src/lib.rs:9:5">thread 'pays' panicked at src/lib.rs:9:5:
wrong total
note: run with RUST_BACKTRACE=1</failure></testcase></testsuite>`,
      { Cause: 'wrong total' },
    ],
    [
      'pytest, of a file that it cannot import',
      `<testsuite name="pytest"><testcase name="test_cart" classname=""><error message="collection failure">ImportError while importing test module 'test_cart.py'.
Hint: make sure your test modules/packages have valid Python names.
E   ModuleNotFoundError: No module named 'till'</error></testcase></testsuite>`,
      { Cause: "E ModuleNotFoundError: No module named 'till'" },
    ],
    [
      'a long diff',
      `<testsuite><testcase name="pays"><failure>Error: not equal\n- Expected - 1\n+ Received + 1\n Object {\n a: 1,\n b: 2,\n c: 3,\n- d: 4,\n+ d: 5,\n }</failure></testcase></testsuite>`,
      { Cause: 'Error: not equal · - d: 4, · + d: 5,' },
    ],
    [
      'an error with only a type',
      '<testsuite><testcase name="a"><error type="Timeout"/></testcase></testsuite>',
      { Cause: 'Timeout' },
    ],
  ])('%s', async (_, text, row) => {
    expect(await (await appWith(text)).rows('failed')).toMatchObject([row]);
  });

  test.each([
    ['<testsuite errors="1"><testcase name="a"/></testsuite>', 'failure'],
    ['<testsuite><error message="No database"/><testcase name="a"/></testsuite>', 'failure'],
    ['<testsuite><testcase name="a" status="failed"/></testsuite>', 'failure'],
    ['<testsuite failures="1"><testcase name="a"><flakyFailure/></testcase></testsuite>', 'success'],
    [
      '<testsuite><testcase name="a"><testcase name="b"><failure/></testcase></testcase></testsuite>',
      'failure',
    ],
    [
      '<testsuite><testcase name="a"/><cases><testcase name="b"><error/></testcase></cases></testsuite>',
      'failure',
    ],
    ['<testsuite tests="9"/>', 'incomplete'],
  ])('%s is a %s', async (text, outcome) => {
    expect((await summaryFor(text)).outcome).toBe(outcome);
  });
});

test('an invocation sets the level of a rule that its tool does not declare', async () => {
  const ruleConfigurationOverrides = [{ descriptor: { id: 'no-var' }, configuration: { level: 'error' } }];
  const report = sarif(['a.js no-var', 'a.js eqeqeq'], {
    result: { level: undefined },
    invocations: [{ ruleConfigurationOverrides }],
  });
  expect((await summaryFor(report)).counts).toMatchObject({ errors: 1, warnings: 1 });
});

test('the trace of a scan that failed stays out of Markdown', async () => {
  const message = { text: 'Out of memory\n  at scan.js:7:3' };
  const app = await appWith(
    sarif([], { invocations: [{ toolExecutionNotifications: [{ level: 'error', message }] }] }),
  );
  expect(await app.markdown()).toContain('Out of memory');
  expect(await app.markdown()).not.toContain(':7:3');
});

test('a scan that states no level says why its findings are errors', async () => {
  const readCaveats = async (level) => {
    const results = [{ level, message: { text: 'A key' } }];
    return buildSummary(await inspectOne(sarif([], { results })), 'page').caveats;
  };
  expect(await readCaveats(undefined)).toEqual([expect.stringContaining('states no levels')]);
  expect(await readCaveats('error')).toEqual([]);
});

test('SARIF as Windows saves it reads as any other', async () => {
  const text = JSON.stringify(sarif(['C:\\shop\\src\\a.cs CS1', 'file:///c:/shop/src/b/c.cs CS2']), null, 2);
  const { failures } = await summaryFor(Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect(failures.map(({ name }) => name)).toEqual([
    'src/a.cs › CS1 › Do not.',
    'src/b/c.cs › CS2 › Do not.',
  ]);
});

test.each([
  [[{ code: 'F401', filename: 'a.py', noqa_row: 1 }], '--output-format sarif'],
  [{ version: '1.0.0', runs: [] }, 'before 2.1.0'],
  [{ error: { code: 'ENOLOCK', summary: 'a', detail: 'b' } }, 'nothing was checked'],
  ['===== test session starts =====', '--junitxml'],
  [' \x1b[1mTest Files\x1b[22m  1 failed (1)', '--reporter=json'],
  ['✖ 3 problems (2 errors, 1 warning)', 'json-with-metadata'],
  ['Dear all,', 'JSON, JUnit XML or SARIF'],
])('%j gets advice that fits it', async (content, advice) => {
  const { nearestKind, problems } = await inspectOne(content);
  expect(nearestKind ?? problems[0].message).toContain(advice);
  expect(nearestKind ?? problems[0].message).not.toContain('bentoo');
});

test('no mutation of any format makes a check, a page or an export throw', async () => {
  const reports = [
    playwright(),
    mocha(),
    mochawesome(),
    ctrf(),
    sarif(['a.js no-var']),
    eslint({ 'a.js': ['no-var'] }),
    npmAudit(),
  ];
  const route = { type: 'document', id: 'a:0' };
  await fc.assert(
    fc.asyncProperty(mutations(reports), async (value) => {
      const workspace = await queriesOver([toInput(value), toInput(value, { id: 'b' })]);
      const { document } = workspace.page({ routes: [route], views: {} });
      expect(document.checks.filter(({ status }) => status === 'crashed')).toEqual([]);
      for (const page of [route, { type: 'overview' }])
        expect(await workspace.markdown(page, {}, DEFAULT_DISCLOSURE)).not.toMatch(
          /\[object Object\]|undefined|NaN/,
        );
    }),
    { seed: SEED, numRuns: 400 },
  );
});
