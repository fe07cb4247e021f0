import { describe, expect, test } from 'vitest';
import { inspectAll, inspectOne } from '../../test/support.ts';
import { buildSummary } from '../inspection/present.ts';
import { createLocator } from '../intake/content.ts';
import { renderer } from '../renderers/tests/index.ts';
import { readTestRun } from '../renderers/tests/read.ts';
import { toShareable } from '../sharing/shareable.ts';

// What the writers of the .NET, Go and Cucumber formats do, but no fixture shows.

const readRun = async (content) => readTestRun((await inspectOne(content)).content.value);
const listStatuses = async (content) =>
  (await readRun(content)).results.map(({ name, status }) => `${name}: ${status}`);
const readOutcome = (document) => buildSummary(document, 'page').outcome;
const share = (document, verbatim) =>
  Buffer.from(toShareable(document, { private: false, verbatim }).document.bytes).toString();

describe('go test -json', () => {
  const event = (Action, Test, more) => JSON.stringify({ Action, Package: 'shop/cart', Test, ...more });
  const passing = [event('run', 'TestPays'), event('pass', 'TestPays'), event('pass')];

  test('a build failure in plain text fails the run, with the compiler’s message, also once shared', async () => {
    const lines = ['# shop/stock [shop/stock.test]', 'stock/a_test.go:5:3: undefined: list', ...passing];
    const text = [...lines, 'FAIL\tshop/stock [build failed]'].join('\r\n');
    const document = await inspectOne(text);
    expect(buildSummary(document, 'page').failures).toMatchObject([
      { name: 'shop/stock', reason: 'stock/a_test.go:5:3: undefined: list' },
    ]);
    expect(share(document, false)).not.toContain('undefined: list');
    expect(await listStatuses(share(document, false))).toEqual(await listStatuses(text));
  });

  test('a CI log’s prefixes, lines and other reports are no part of the run', async () => {
    const other = '{"examples":[],"summary":{"example_count":0,"errors_outside_of_examples_count":1}}';
    const lines = ['logging in', passing[0], other, '{"level":"info","msg":"hello"}', ...passing.slice(1)];
    const documents = await inspectAll(lines.map((line) => `2026-10-30T02:00:00.1Z ${line}`).join('\n'));
    expect(documents.map((document) => [document.variant, readOutcome(document)])).toEqual([
      ['go', 'success'],
      ['rspec', 'failure'],
    ]);
    expect(share(documents[0], true).split(/\n+/)).toEqual(passing);
  });

  test('events beside XML are read, and events inside XML are its text', async () => {
    const junit = (output) =>
      `<testsuite><testcase name="a"/><system-out>\n${output}\n</system-out></testsuite>`;
    const listVariants = async (text) => (await inspectAll(text)).map(({ variant }) => variant);
    expect(await listVariants([junit('hello'), ...passing].join('\n'))).toEqual(['go', 'junit']);
    expect(await listVariants(junit(passing.join('\n')))).toEqual(['junit']);
  });

  test.each([
    ['events, with a time before each line', passing, '02:00:00 '],
    ['a report in JSON', ['{"examples":[],"summary":{"example_count":0}}'], ''],
  ])('XML that is not read beside %s is not set aside', async (_, report, prefix) => {
    const lines = [...report, '<test-run failed="1">', '</test-run>'];
    const documents = await inspectAll(lines.map((line) => prefix + line).join('\n'));
    expect(documents.map(({ problems }) => problems.some(({ rule }) => rule === 'json/syntax'))).toEqual([
      false,
      true,
    ]);
  });

  test('a file that is cut short anywhere in its last package is no success', async () => {
    const text = passing.join('\n');
    for (let end = passing[0].length + 2; end < text.length; end++)
      expect((await inspectAll(text.slice(0, end))).map(readOutcome)).not.toContain('success');
  });

  test.each([
    ['cut short after a prefix', `[ci] ${event('fail').slice(0, -4)}`],
    ['mixed with other output', `downloading ${event('fail')} done`],
    ['joined to another', event('fail') + event('start')],
    ['without its package', '{"Action":"fail","Test":"TestLeaves"}'],
  ])('a failing event that is %s is not set aside', async (_, line) => {
    const documents = await inspectAll([...passing, line, 'bye'].join('\n'));
    expect(documents.slice(1).map(({ problems }) => problems[0].rule)).toEqual(['json/syntax']);
  });

  test('a failure’s cause is what the test logged last', async () => {
    const logs = ['starting', ...[1, 2, 3, 4, 5, 6].map((line) => `    a_test.go:${line}: step ${line}`)];
    const output = logs.map((line) => event('output', 'TestPays', { Output: `${line}\n` }));
    const document = await inspectOne([...output, event('fail', 'TestPays'), event('fail')].join('\n'));
    expect(buildSummary(document, 'page').failures).toMatchObject([
      { reason: 'a_test.go:4: step 4 · a_test.go:5: step 5 · a_test.go:6: step 6' },
    ]);
  });

  test('a success says that a cut between two packages leaves no trace', async () => {
    const { caveats } = renderer.headline((await inspectOne(passing.join('\n'))).content.value);
    expect(caveats).toEqual([expect.stringContaining('between two packages')]);
  });

  test('of the tests that never end, only one that was running has failed', async () => {
    const events = [event('run', 'TestWaits'), event('pause', 'TestWaits'), event('run', 'TestExits')];
    expect(await listStatuses([...events, event('fail')].join('\n'))).toEqual([
      'shop/cart › TestWaits: skipped',
      'shop/cart › TestExits: failed',
    ]);
  });

  test('a run may have more events than an input may have documents', async () => {
    const output = Array(60_000).fill(event('output', 'TestPays', { Output: 'a\n' }));
    expect((await inspectAll([...output, ...passing].join('\n'))).map(readOutcome)).toEqual(['success']);
  });

  test('a pointer leads to its place in its line', async () => {
    const text = ['# shop/cart', 'hello', '', ...passing].join('\n');
    const locate = createLocator((await inspectOne(text)).content, ['/2/Action', '/0/#text']);
    const quote = (pointer) => text.slice(locate(pointer).span.start, locate(pointer).span.end);
    expect(['/2/Action', '/0/#text'].map(quote)).toEqual(['"pass"', '# shop/cart']);
  });
});

describe('.NET', () => {
  const result = (name, outcome, inner = '') =>
    `<UnitTestResult testId="1" testName="${name}" outcome="${outcome}" duration="1.00:01:02.5">${inner}</UnitTestResult>`;
  const trx = (results) =>
    `<TestRun><Results>${results}</Results><TestDefinitions><UnitTest id="1"><TestMethod className="Shop.Cart, Shop, Version=1.0"/></UnitTest></TestDefinitions></TestRun>`;

  test('a TRX test with data rows is those rows, unless it failed by itself', async () => {
    const withRow = (outcome) =>
      trx(result('Pays', 'Failed', `<InnerResults>${result('Pays (1)', outcome)}</InnerResults>`));
    expect(await listStatuses(withRow('Failed'))).toEqual(['Shop.Cart › Pays (1): failed']);
    expect(await listStatuses(withRow('Passed'))).toEqual([
      'Shop.Cart › Pays (1): passed',
      'Shop.Cart › Pays: failed',
    ]);
    expect((await readRun(withRow('Failed'))).results[0].duration).toBe(86_462_500);
  });

  test('an assembly that NUnit could not load is a failure with its reason', async () => {
    const { results } = await readRun(
      '<test-run result="Failed" failed="0"><test-suite type="Assembly" name="Shop.dll" result="Failed" label="Invalid"><reason><message>File not found</message></reason></test-suite></test-run>',
    );
    expect(results).toMatchObject([{ name: 'Shop.dll', status: 'failed', message: 'File not found' }]);
  });

  test('NUnit before 2.5 has only flags', async () => {
    const tests =
      '<test-case name="Cart.a" executed="True" success="False"/><test-case name="Cart.b" executed="False"/>';
    expect(
      await listStatuses(
        `<test-results><test-suite name="Cart" success="False"><results>${tests}</results></test-suite></test-results>`,
      ),
    ).toEqual(['Cart › a: failed', 'Cart › b: skipped']);
  });

  test.each([
    ['<TestRun><ResultSummary><Counters total="2"/></ResultSummary></TestRun>'],
    ['<test-run passed="2"/>'],
    ['<assemblies><assembly><collection passed="2"/></assembly></assemblies>'],
    [{ examples: [], summary: { example_count: 2 } }],
  ])('a total that its rows do not give is a warning: %j', async (content) => {
    expect((await inspectOne(content)).problems).toMatchObject([{ rule: 'tests/totals' }]);
  });
});

describe('Cucumber', () => {
  const steps = (status, duration) => [{ line: 3, result: { status, duration } }];

  test('a background belongs to the scenario after it, and an outline’s template is no test', async () => {
    const elements = [
      { type: 'scenario_outline', name: 'template', steps: [{ name: 'I pay <sum>' }] },
      { type: 'background', steps: steps('failed') },
      { type: 'scenario', name: 'pays', steps: steps('skipped') },
      { type: 'background', steps: steps('passed') },
      { type: 'scenario', name: 'leaves', steps: steps('passed') },
    ];
    expect(await listStatuses([{ uri: 'classpath:my%20cart.feature', name: 'Cart', elements }])).toEqual([
      'my cart.feature › Cart › pays: failed',
      'my cart.feature › Cart › leaves: passed',
    ]);
  });

  test('behave has locations, seconds, and a status for a scenario whose hook failed', async () => {
    const scenario = {
      name: 'pays',
      location: 'cart.feature:2',
      status: 'failed',
      steps: steps('passed', 0.5),
    };
    const { results } = await readRun([
      { keyword: 'Feature', location: 'cart.feature:1', elements: [scenario] },
    ]);
    expect(results).toMatchObject([
      { status: 'failed', duration: 500, location: { file: 'cart.feature', line: 2 } },
    ]);
  });
});

test('the cause of RSpec’s aggregated failures leaves out their backtraces', async () => {
  const exception = { message: "expected: 2\n  ./spec/my cart_spec.rb:8:in `block'" };
  const examples = [{ full_description: 'pays', status: 'failed', exception }];
  const document = await inspectOne({ examples, summary: { example_count: 1 } });
  expect(buildSummary(document, 'page').failures).toMatchObject([{ reason: 'expected: 2' }]);
});

test('an example in which RSpec exited has no status, and has failed', async () => {
  const examples = [{ full_description: 'pays', status: '' }];
  expect((await readRun({ examples, summary: { example_count: 1 } })).results).toMatchObject([
    { status: 'failed', message: expect.stringContaining('has no status') },
  ]);
});

test.each([
  ['02:00:00 <TestRun id="1">\n02:00:01 </TestRun>', 'parts of an XML report'],
  ['Failed!  - Failed:     1, Passed:     1, Skipped:     1, Total:     3', '--logger trx'],
  ['Tests run: 5, Errors: 0, Failures: 2, Inconclusive: 0', '--result=report.xml'],
  ['=== TEST EXECUTION SUMMARY ===', '-xml report.xml'],
  ['ok  \texample.com/shop/cart\t0.039s', 'go test -json'],
  ['4 examples, 1 failure, 1 pending', '--format json --out'],
  ['4 scenarios (2 failed, 1 skipped, 1 passed)', '--format json:'],
])('the plain output %j gets the hint %s', async (text, hint) => {
  expect((await inspectOne(text)).problems[0].message).toContain(hint);
});
