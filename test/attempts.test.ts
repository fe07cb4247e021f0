import { readFileSync } from 'node:fs';
import stripAnsi from 'strip-ansi';
import { describe, expect, test } from 'vitest';
import { readReport } from '../src/inspection/present.ts';
import { valueAt } from '../src/lib/pointer.ts';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { toShareable } from '../src/sharing/shareable.ts';
import { newApp } from './app.ts';
import { ctrf, mocha, mochawesome, playwright, vitest } from './everyday-reports.ts';
import { edited, example, fromRoot, inspectAll, inspectOne } from './support.ts';

const BODY = 'Qk9EWUJPRFk=';
const TEST = '/suites/0/specs/0/tests/0';
const JEST_TEST = '/testResults/0/assertionResults/0';

const FLAKY = edited(playwright(), {
  '/suites/0/specs/0/tags': ['cart', 'slow'],
  [`${TEST}/status`]: 'flaky',
  [`${TEST}/annotations`]: [
    { type: 'owner', description: 'web' },
    { type: 'issue', description: '7' },
  ],
  [`${TEST}/results`]: [
    {
      status: 'timedOut',
      duration: 300,
      errors: [{ message: '\x1b[31mToo slow\x1b[39m\n    at /ci/shop/cart.spec.js:5:1' }],
      stdout: [{ text: 'got 503 with API_KEY=ZZ12345678\n' }],
      steps: [{ title: 'pay', error: {}, steps: [{ title: 'open', duration: 2 }] }],
      attachments: [
        { name: 'page', path: '/ci/page.png' },
        { name: 'state', body: BODY },
      ],
    },
    { status: 'passed', stdout: [{ text: 'got 200\n' }] },
  ],
});

const junit = (inside) => `<testsuite name="Cart"><testcase name="pays">${inside}</testcase></testsuite>`;
const failedMocha = (err) => ({ ...mocha(), passes: [], failures: [{ fullTitle: 'pays', err }] });
const TRX = `<TestRun><Results><UnitTestResult testId="1" testName="Pays" outcome="Failed" relativeResultsDirectory="ab">
  <ResultFiles><ResultFile path="CI\\page.png"/></ResultFiles></UnitTestResult></Results>
  <TestDefinitions><UnitTest id="1"><Owners><Owner name="web"/></Owners>
  <TestCategory><TestCategoryItem TestCategory="slow"/></TestCategory></UnitTest></TestDefinitions></TestRun>`;
const CUCUMBER = [
  {
    uri: 'cart.feature',
    tags: [{ name: '@cart' }],
    elements: [
      {
        name: 'Pays',
        tags: [{ name: '@cart' }, { name: '@slow' }],
        steps: [
          { keyword: 'When ', name: 'I pay', result: { status: 'failed', error_message: 'No.' } },
          { keyword: 'Then ', name: 'it is paid', result: { status: 'skipped' } },
        ],
        after: [{ result: { status: 'passed' }, embeddings: [{ mime_type: 'image/png', data: BODY }] }],
      },
    ],
  },
];

const CASES = {
  Playwright: [
    FLAKY,
    {
      status: 'timed out',
      output: expect.stringContaining('got 503'),
      steps: [
        { title: 'pay', depth: 0, status: 'failed' },
        { title: 'open', depth: 1, status: 'passed' },
      ],
      attachments: [{ path: '/ci/page.png' }, { name: 'state', isBase64: true }],
    },
    { status: 'passed', message: '', output: 'got 200' },
  ],
  'Surefire’s flaky test': [
    junit(
      '<flakyFailure message="No."><system-out>one</system-out></flakyFailure><system-out>two</system-out>',
    ),
    { status: 'failed', message: 'No.', output: 'one' },
    { status: 'passed', output: 'two' },
  ],
  'Surefire’s reruns': [
    junit(`<failure>First</failure><rerunError><stackTrace>Second</stackTrace><system-out>two</system-out></rerunError>
      <system-out>one\n[[ATTACHMENT|shots/a.png]]</system-out>`),
    { message: 'First', output: 'one', attachments: [{ name: 'a.png', path: 'shots/a.png' }] },
    { message: 'Second', output: 'two', attachments: [] },
  ],
  'Playwright’s retries in JUnit': [
    junit(`<failure>First\n\n    Retry #1 ───\n\nSecond</failure>
      <system-out>[[ATTACHMENT|pays/a.png]]\n[[ATTACHMENT|pays-retry1/a.png]]</system-out>`),
    { message: 'First', attachments: [{ path: 'pays/a.png' }] },
    { message: 'Second', attachments: [{ path: 'pays-retry1/a.png' }] },
  ],
  CTRF: [
    ctrf({
      stdout: ['two'],
      steps: [{ name: 'pay', status: 'passed' }],
      retryAttempts: [{ status: 'failed', message: 'No.', stdout: ['one'], screenshot: BODY }],
    }),
    { status: 'failed', message: 'No.', output: 'one', attachments: [{ contentType: 'image/png' }] },
    { status: 'passed', output: 'two', steps: [{ title: 'pay' }] },
  ],
  Jest: [
    edited(vitest({ 'a.test.js pays': 'F' }), { [`${JEST_TEST}/retryReasons`]: ['First'] }),
    { status: 'failed', message: 'First' },
    { status: 'failed', message: expect.stringContaining('wrong total') },
  ],
  Vitest: [
    edited(vitest({ 'a.test.js pays': 'P' }), { [`${JEST_TEST}/failureMessages`]: ['First'] }),
    { status: 'failed', message: 'First' },
    { status: 'passed' },
  ],
  Mocha: [
    failedMocha({ stack: 'No.\n    at a.js:1:1', expected: { a: 1, b: 2 }, actual: { a: 1, b: 3 } }),
    {
      message:
        'No.\n\n- Expected\n+ Actual\n\n  {\n    "a": 1,\n-   "b": 2\n+   "b": 3\n  }\n\n    at a.js:1:1',
    },
  ],
  'Mocha with a diff in its message': [
    failedMocha({ stack: '+ actual - expected\n+ 1\n- 2', expected: '2', actual: '1' }),
    { message: '+ actual - expected\n+ 1\n- 2' },
  ],
  mochawesome: [
    mochawesome({
      fail: true,
      err: { estack: 'No.', diff: '- 1\n+ 2\n' },
      context: JSON.stringify(['A note', { title: 'page', value: 'shots/a.png' }, { title: 'n', value: 2 }]),
    }),
    {
      message: 'No.\n\n+ Expected\n- Actual\n\n- 1\n+ 2',
      output: 'A note\nn: 2',
      attachments: [{ name: 'page', path: 'shots/a.png' }],
    },
  ],
  'mochawesome with an image in its context': [
    mochawesome({ fail: true, context: JSON.stringify(`data:image/png;base64,${BODY}`) }),
    { attachments: [{ name: 'context' }] },
  ],
  Cucumber: [
    CUCUMBER,
    {
      message: 'No.',
      steps: [
        { title: 'When I pay', status: 'failed' },
        { title: 'Then it is paid', status: 'skipped' },
      ],
      attachments: [{ contentType: 'image/png' }],
    },
  ],
  TRX: [TRX, { attachments: [{ name: 'page.png', path: 'ab/CI\\page.png' }] }],
  NUnit: [
    `<test-run><test-case name="Pays" result="Failed"><output>one</output><attachments><attachment>
      <filePath>/ci/a.png</filePath><description>page</description></attachment></attachments></test-case></test-run>`,
    { output: 'one', attachments: [{ name: 'page', path: '/ci/a.png' }] },
  ],
  'xUnit.net': [
    `<assemblies><assembly><collection><test name="Pays" result="Fail"><attachments>
      <attachment name="page" media-type="image/png">${BODY}</attachment></attachments></test></collection></assembly></assemblies>`,
    { attachments: [{ name: 'page', contentType: 'image/png', isBase64: true }] },
  ],
};

const readAttempts = (document, audience) => readReport(document, audience).subjects[0].attempts;

describe.each(Object.entries(CASES))('%s', (_, [content, ...expected]) => {
  test('each attempt has its own parts', async () => {
    const document = await inspectOne(content);
    const attempts = readAttempts(document, 'page');
    expect(attempts).toMatchObject(expected);
    for (const { bodyPointer } of attempts.flatMap(({ attachments }) => attachments))
      if (bodyPointer) expect(valueAt(document.content.value, bodyPointer)).toContain(BODY);
  });

  test('a link has the same attempts, and no body', async () => {
    const sent = await inspectOne(content);
    const { bytes, provenance } = toShareable(sent, DEFAULT_DISCLOSURE).document;
    const [received] = await inspectAll(bytes, { provenance });
    expect(new TextDecoder().decode(bytes)).not.toContain(BODY);
    expect(readAttempts(received, 'page')).toEqual(readAttempts(sent, DEFAULT_DISCLOSURE));
  });
});

test('only a failed or flaky test has attempts, in the report of each tool', async () => {
  const folder = fromRoot('src/formats/fixtures');
  for (const path of [
    'junit/pytest.xml',
    'go/cart.jsonl',
    'rspec/rspec.json',
    'playwright/playwright.json',
  ]) {
    const { subjects } = readReport(await inspectOne(readFileSync(`${folder}/${path}`)), 'page');
    expect(subjects.map(({ attempts }) => attempts?.length > 0)).toEqual(
      subjects.map(({ status }) => status === 'failed' || status === 'flaky'),
    );
  }
});

async function open(content) {
  const app = newApp();
  await app.openFile(content);
  return app;
}

test.each([
  [FLAKY, { Tags: 'cart\nslow', Owners: 'web' }],
  [TRX, { Tags: 'slow', Owners: 'web' }],
  [CUCUMBER, { Tags: 'cart\nslow' }],
  [ctrf({ tags: ['slow'] }), { Tags: 'slow' }],
])('tags and owners are columns (%#)', async (content, cells) => {
  const [row] = await (await open(content)).rows('tests');
  expect([row.Tags, row.Owners]).toEqual([cells.Tags, cells.Owners]);
});

test('a search and an export get the text of every attempt', async () => {
  const app = await open(FLAKY);
  expect(await app.rows('tests', { search: '503 200 slow' })).toMatchObject([
    {
      Message: expect.stringMatching(/^Attempt 1:\nToo slow/),
      Output: 'Attempt 1:\ngot 503 with API_KEY=[removed]\n\nAttempt 2:\ngot 200',
    },
  ]);
});

describe('Copy as text', () => {
  test('gives every attempt, without colours and credentials', async () => {
    expect(await (await open(FLAKY)).copyOfFailure(TEST)).toBe(
      [
        'cart.spec.js › pays\nat cart.spec.js:5',
        'Attempt 1 of 2: timed out (300 ms)',
        'Too slow\n    at /ci/shop/cart.spec.js:5:1',
        'Steps:\n✗ pay\n  ✓ open (2 ms)',
        'Output:\ngot 503 with API_KEY=[removed]',
        'Attachments:\npage: /ci/page.png\nstate: inside the report',
        'Attempt 2 of 2: passed',
        'Output:\ngot 200',
      ].join('\n\n'),
    );
  });

  test('has the recent runs where a history is open', async () => {
    const app = newApp();
    await app.openAll({
      'run-1.json': vitest({ 'a.test.js pays': 'P' }),
      'run-2.json': vitest({ 'a.test.js pays': 'F' }),
    });
    const { id } = app.tabs().find(({ name }) => name === 'run-2.json');
    expect(await app.ask('copyFailure', { type: 'document', id }, JEST_TEST)).toContain(
      'at a.test.js:7\nRecent runs, oldest first: ✓✗ newly failing\n\nError: wrong total',
    );
  });

  test('gives a command’s error and its output', async () => {
    const { package: name, error, output } = example('manifest').payload.targets[3];
    const app = await open(example('manifest'));
    expect(await app.copyOfFailure('/payload/targets/3')).toBe(
      `${name}\n\n${error}\n\nOutput:\n${stripAnsi(output).trimEnd()}`,
    );
  });

  test('gives both values of a mismatch whole', async () => {
    const claim = { claim: 'plan', status: 'mismatch', expected: 'a'.repeat(200), actual: null };
    const app = await open(edited(example('verification'), { '/claims/0': claim }));
    expect(await app.copyOfFailure('/claims/0')).toContain(`Expected: "${claim.expected}"\nActual:   null`);
  });
});

test('thousands of pytest’s failures of one name are one test, with every message', async () => {
  const messages = Array.from({ length: 10_000 }, (_, index) => `assert ${index} == -1`);
  const cases = messages.map((message) => `<testcase name="pays"><failure message="${message}"/></testcase>`);
  const document = await inspectOne(`<testsuite name="pytest">${cases.join('')}</testsuite>`);
  const [subject, ...others] = readReport(document, 'page').subjects;
  expect([subject.outcome, others]).toEqual(['failure', []]);
  expect(subject.attempts[0].message.split('\n\n')).toEqual(messages);
});
