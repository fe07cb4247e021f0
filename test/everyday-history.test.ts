import { describe, expect, test } from 'vitest';
import { eslint, junit, npmAudit, sarif, vitest } from './everyday-reports.ts';
import {
  answerOf,
  answerOn,
  CALM,
  doubted,
  historyIn,
  opened,
  recipientsOf,
  regression,
} from './histories.ts';

const nights = (name, ...reports) =>
  Object.fromEntries(
    reports.flatMap((report, index) => (report ? [[`ci/night-${index + 1}/${name}`, report]] : [])),
  );
const NO_VAR = 'src/a.js › no-var › Do not.';
const notification = (uri) => ({
  level: 'error',
  message: { text: 'Cannot parse.' },
  locations: [{ physicalLocation: { artifactLocation: { uri } } }],
});

const onLines = (...lines) => {
  const report = sarif(lines.map(() => 'src/a.js no-var'));
  for (const [at, { locations }] of report.runs[0].results.entries())
    locations[0].physicalLocation.region = { startLine: lines[at] };
  return report;
};

const LONG = 'A long message. '.repeat(20);
const auditWith = (...ids) => {
  const report = npmAudit();
  const [advisory] = report.vulnerabilities['tiny-zip'].via;
  report.vulnerabilities['tiny-zip'].via = ids.map((id) => ({
    ...advisory,
    url: `https://advisories.example/${id}`,
  }));
  return report;
};

const CASES = {
  'one of two advisories that is fixed': [
    nights('r.json', auditWith('ZIP-7', 'ZIP-8'), auditWith('ZIP-8')),
    { ...CALM, fixed: ['tiny-zip › ZIP-7'], 'still failing': ['tiny-zip › ZIP-8'] },
  ],
  'long messages that differ in their ends': [
    nights(
      'r.sarif',
      ...['a', 'b'].map((end) => sarif(['a.js no-var'], { result: { message: { text: LONG + end } } })),
    ),
    regression(expect.stringContaining('A long message.')),
  ],
  'a class whose setup fails, and is mended': [
    nights('TEST-Cart.xml', junit('Cart', { Cart: 'F' }), junit('Cart', { adds: 'P' })),
    { ...CALM, fixed: ['Cart › Cart'] },
  ],
  'a new checkout folder': [
    nights(
      'r.json',
      vitest({ 'a/x.js adds': 'F', 'b/x.js adds': 'P' }, '/ci/1'),
      vitest({ 'a/x.js adds': 'F', 'b/x.js adds': 'F' }, 'D:\\ci\\2'),
    ),
    { ...regression('b/x.js › adds'), 'still failing': ['a/x.js › adds'] },
  ],
  'a test in a new folder': [
    nights('r.json', vitest({ 'a/x.js adds': 'F' }), vitest({ 'a/x.js adds': 'F', 'b/y.js pays': 'P' })),
    { ...CALM, 'still failing': ['a/x.js › adds'], 'not run': [] },
  ],
  'shards whose files have one name': [
    {
      ...nights(
        'shard-1.json',
        vitest({ 'a/x.js adds': 'F', 'a/y.js sums': 'P' }),
        vitest({ 'a/x.js adds': 'F', 'a/y.js sums': 'P' }),
      ),
      ...nights(
        'shard-2.json',
        vitest({ 'b/x.js adds': 'P', 'b/z.js pays': 'P' }),
        vitest({ 'b/x.js adds': 'F', 'b/z.js pays': 'P' }),
      ),
    },
    regression('b/x.js › adds'),
  ],
  'a file that crashes, mends and crashes again': [
    nights('r.json', vitest({ 'x.js': 'F' }), vitest({ 'x.js adds': 'P' }), vitest({ 'x.js': 'F' })),
    { ...regression('x.js'), doubts: ['no-subjects'] },
  ],
  'a crashed file that loads': [
    nights('r.json', vitest({ 'x.js': 'F' }), vitest({ 'x.js adds': 'P' })),
    { ...CALM, fixed: ['x.js'] },
  ],
  'a crashed file that is gone': [
    nights('r.json', vitest({ 'x.js': 'F', 'y.js pays': 'P' }), vitest({ 'y.js pays': 'P' })),
    { ...CALM, fixed: [], 'not run': ['x.js'] },
  ],
  'a night without tests': [
    nights('r.json', vitest({ 'x.js adds': 'P' }), vitest({})),
    doubted('no-subjects'),
  ],
  'a shard without tests': [
    {
      ...nights('shard-1.json', vitest({ 'x.js adds': 'P' }), vitest({ 'x.js adds': 'P' })),
      ...nights('shard-2.json', vitest({ 'y.js pays': 'P' }), vitest({})),
    },
    doubted('missing-part'),
  ],
  'a file for each class, some numbered and one empty': [
    {
      ...nights('TEST-v1.Cart.xml', junit('v1.Cart', { adds: 'P' }), junit('v1.Cart', { adds: 'F' })),
      ...nights('TEST-v2.Stock.xml', junit('v2.Stock', { counts: 'P' }), junit('v2.Stock', { counts: 'P' })),
      ...nights('TEST-v3.Base.xml', junit('v3.Base', {}), junit('v3.Base', {})),
      ...nights('v1.Cart.txt', 'Tests run: 1', 'Tests run: 1'),
    },
    regression('v1.Cart › adds'),
  ],
  'a class whose file is empty': [
    {
      ...nights('TEST-Cart.xml', junit('Cart', { adds: 'P' }), junit('Cart', { adds: 'P' })),
      'ci/night-2/TEST-Stock.xml': '',
    },
    doubted('unreadable'),
  ],
  'scans with nothing in common': [
    { 'ci/scan-1.sarif': sarif(['src/a.js no-var']), 'ci/scan-2.sarif': sarif(['src/b.js eqeqeq']) },
    { ...regression('src/b.js › eqeqeq › Do not.'), fixed: [NO_VAR] },
  ],
  'a second finding like the first': [
    nights('r.sarif', sarif(['src/a.js no-var']), sarif(['src/a.js no-var', 'src/a.js no-var'])),
    regression(`${NO_VAR} (2)`),
  ],
  'a second finding above the first': [
    nights('r.sarif', onLines(20), onLines(10, 20)),
    { ...regression(NO_VAR), 'still failing': [`${NO_VAR} (2)`] },
  ],
  'the first of two equal findings that is fixed': [
    nights('r.sarif', onLines(10, 20), onLines(20)),
    { ...CALM, fixed: [`${NO_VAR} (2)`], 'still failing': [NO_VAR] },
  ],
  'a number in a finding’s message': [
    nights(
      'r.sarif',
      ...[21, 20].map((n) => sarif(['a.js deep'], { result: { message: { text: `Depth ${n}` } } })),
    ),
    { ...CALM, 'still failing': ['a.js › deep › Depth 20'], fixed: [] },
  ],
  'a number in a finding’s rule': [
    nights('r.sarif', sarif(['a.js E501']), sarif(['a.js E502'])),
    regression('a.js › E502 › Do not.'),
  ],
  'a time in the name of a suite with numbered tests': [
    nights(
      'r.xml',
      junit('Cart-20261001', { 'tax[7]': 'F', 'tax[19]': 'P' }),
      junit('Cart-20261002', { 'tax[7]': 'F', 'tax[19]': 'F' }),
    ),
    { ...regression('Cart-20261002 › tax[19]'), 'still failing': ['Cart-20261002 › tax[7]'] },
  ],
  'two tests that could each be the one that failed': [
    nights(
      'r.xml',
      junit('Cart', { adds: 'P', 'tax[7]': 'F' }),
      junit('Cart', { adds: 'P', 'tax[8]': 'F', 'tax[9]': 'F' }),
    ),
    regression('Cart › tax[8]', 'Cart › tax[9]'),
  ],
  'two packages’ tests of one name': [
    {
      ...nights('api/r.xml', ...['F', 'P'].map((loads) => junit('all', { loads, gets: 'P', puts: 'P' }))),
      ...nights('cart/r.xml', ...['P', 'F'].map((loads) => junit('all', { loads, adds: 'P', pays: 'P' }))),
    },
    { ...regression('all › loads (in cart)'), fixed: ['all › loads (in api)'] },
  ],
  'a failing report of another format that only the newest run has': [
    {
      ...nights('r.xml', ...['P', 'P'].map((adds) => junit('Cart', { adds }))),
      ...nights('r.json', undefined, vitest({ 'x.js pays': 'F' })),
    },
    regression('x.js › pays'),
  ],
  'a failing job that the newest run lacks': [
    {
      ...nights('r.xml', ...['P', 'P'].map((adds) => junit('Cart', { adds }))),
      ...nights('r.json', vitest({ 'x.js pays': 'F' })),
    },
    { ...doubted('missing-run'), 'not run': ['x.js › pays'] },
  ],
  'a finding that comes back': [
    nights('r.sarif', sarif(['src/a.js no-var']), sarif([]), sarif(['src/a.js no-var'])),
    regression(NO_VAR),
  ],
  'a finding that is suppressed': [
    nights(
      'r.sarif',
      sarif(['src/a.js no-var']),
      sarif(['src/a.js no-var'], { result: { suppressions: [{ kind: 'inSource' }] } }),
    ),
    { ...CALM, fixed: [], 'not run': [NO_VAR] },
  ],
  'a scan that fails': [
    nights(
      'r.sarif',
      sarif(['src/a.js no-var']),
      sarif([], {
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: [notification('src/a.js')] }],
      }),
    ),
    { ...regression('src/a.js › Shopcheck failed'), fixed: [], 'not run': [NO_VAR] },
  ],
  'a scan without results': [
    nights('r.sarif', sarif(['src/a.js no-var']), sarif(undefined)),
    { ...doubted('no-subjects'), fixed: [] },
  ],
  'a scan without runs': [
    nights('r.sarif', sarif(['src/a.js no-var']), { version: '2.1.0', runs: [] }),
    doubted('no-subjects'),
  ],
  'one of two tools that is gone': [
    nights(
      'r.sarif',
      { version: '2.1.0', runs: [...sarif([], { tool: 'Other' }).runs, ...sarif(['src/a.js no-var']).runs] },
      sarif([], { tool: 'Other' }),
    ),
    { fixed: [], 'not run': [NO_VAR] },
  ],
  'two scans by one tool': [
    {
      ...nights('web.sarif', sarif(['src/a.js no-var']), sarif(['src/a.js no-var'])),
      ...nights('api.sarif', sarif([]), sarif(['src/a.js no-var'])),
    },
    { ...regression(NO_VAR), 'still failing': [NO_VAR] },
  ],
  'a file that ESLint no longer lists': [
    nights('r.json', eslint({ 'src/a.js': ['no-var'], 'src/b.js': [] }), eslint({ 'src/b.js': [] })),
    { ...CALM, fixed: [], 'not run': [NO_VAR] },
  ],
  'ESLint’s empty list': [
    nights('r.json', eslint({ 'src/a.js': ['no-var'] }), eslint({ 'src/a.js': ['no-var'] }), []),
    doubted('missing-run'),
  ],
};

describe.each(Object.entries(CASES))('%s', (_, [files, expected]) => {
  test('gets one answer from the command, the page and its recipients', async () => {
    expect(answerOf(await historyIn(files, 'ci'))).toMatchObject(expected);
    const app = await opened(files);
    for (const reader of [app, ...(await recipientsOf(app))])
      expect(await answerOn(reader)).toMatchObject(expected);
  });
});

test('ESLint’s empty list gets advice', async () => {
  const [{ doubts }] = await historyIn(CASES['ESLint’s empty list'][0], 'ci');
  expect(doubts[0].message).toContain('json-with-metadata');
});

describe('the failing level', () => {
  const files = nights('r.sarif', sarif(['src/a.js eqeqeq warning']), sarif(['src/a.js no-var warning']));

  test('leaves what is below it out of the gate, but lists it', async () => {
    const [{ subjects }] = await historyIn(files, 'ci');
    expect(subjects.map(({ change, belowLevel }) => [change, belowLevel])).toEqual([
      ['none', 'gone'],
      ['none', 'new'],
    ]);
    expect((await (await opened(files)).rows('minor')).map(({ Change }) => Change)).toEqual(['new', 'gone']);
    expect(answerOf(await historyIn(files, 'ci', '--level=warning'))).toMatchObject(regression(NO_VAR));
  });

  test('holds for later files, and for the recipients of a link and an HTML file', async () => {
    const [first, second] = Object.entries(files).map((entry) => Object.fromEntries([entry]));
    const app = await opened(first);
    await app.chooseLevel('warning');
    await app.openAll(second);
    expect(await app.link()).toContain('&level=warning');
    for (const reader of [app, ...(await recipientsOf(app))])
      expect(await answerOn(reader)).toMatchObject(regression(NO_VAR));
  });
});
