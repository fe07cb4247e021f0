import { expect, test } from 'vitest';
import { formatHistory } from '../src/cli/output/markdown.ts';
import { upgradeView } from '../src/intake/old-links.ts';
import { escapeMarkdown } from '../src/lib/markdown.ts';
import { newApp } from './app.ts';
import { tallyglassHere } from './command-here.ts';
import { textOfLink } from './jobs.ts';
import { repositories, writeFolder } from './sets.ts';
import { exampleText } from './support.ts';
import { example } from './support.ts';
import { ctrf } from './test-runs.ts';

const scan = (...rules) => ({
  version: '2.1.0',
  runs: [
    {
      tool: { driver: { name: 'lint' } },
      results: rules.map((ruleId) => ({
        ruleId,
        level: 'error',
        message: { text: `Message of ${ruleId}` },
        locations: [
          { physicalLocation: { artifactLocation: { uri: 'src/a.js' }, region: { startLine: 9 } } },
        ],
      })),
    },
  ],
});

const MAIN = {
  broke: 'passed',
  mended: 'failed',
  old: 'failed',
  gone: 'passed',
  paused: 'passed',
  fine: 'passed',
};
const PR = {
  broke: 'failed',
  mended: 'passed',
  old: 'failed',
  paused: 'skipped',
  fine: 'passed',
  one: 'passed',
  two: 'passed',
};
const FILES = {
  'ci/main/unit.json': ctrf(MAIN),
  'ci/main/lint.sarif': scan('no-old'),
  'ci/pr/unit.json': ctrf(PR),
  'ci/pr/lint.sarif': scan('no-old', 'no-new'),
};
const HEADLINE = '2 newly failing, 1 fixed, 2 still failing; 2 tests added, 1 removed, 1 newly skipped';

async function open(files) {
  const app = newApp();
  await app.openAll(files);
  return app;
}

const history = async (files, ...flags) =>
  (await tallyglassHere(['history', 'ci', ...flags], { cwd: writeFolder(files) })).stdout;

test('the overview has one table of new failures, with job, place and cause, and lists each report once', async () => {
  const app = await open(FILES);
  const { summary, sections } = app.getState().page;
  expect(summary.summary).toBe(HEADLINE);
  expect(sections.filter(({ table }) => table).map(({ id, table }) => [id, table.first.rows.length])).toEqual(
    [
      ['new-failures', 2],
      ['fixes', 1],
      ['old-failures', 0],
      ['history', 2],
      ['documents', 4],
    ],
  );
  expect(await app.rows('new-failures')).toMatchObject([
    { What: 'no-new', Job: 'lint', Where: 'src/a.js:9', Cause: 'Error: Message of no-new' },
    { What: 'a.test.js › broke', Job: 'Vitest', Where: 'a.test.js:3', Cause: 'broke went wrong' },
  ]);
});

test('the text, the Markdown and the page’s Markdown share one order, and have no hashes', async () => {
  const exported = await (await open(FILES)).markdown();
  const [text, markdown] = [await history(FILES), await history(FILES, '--format=markdown')];
  for (const output of [text, markdown, exported]) {
    expect(output).toMatch(new RegExp(`${HEADLINE}.*no-new.*broke.*mended.*no-old`, 's'));
    expect(output).not.toMatch(/[\da-f]{64}|in the order/);
  }
  for (const output of [markdown, exported])
    expect(output).toMatch(/mended.*<details><summary>Failing already.*no-old.*<\/details>/s);
});

test('the JSON counts the tests that came, went and are newly skipped, and keeps the format as the name', async () => {
  const { series } = JSON.parse(await history(FILES, '--format=json'));
  expect(series[1]).toMatchObject({ name: 'ctrf', title: 'Vitest', added: 2, removed: 1, newlySkipped: 1 });
});

test('a test that broke in two jobs is one new failure, with both jobs', async () => {
  const files = Object.fromEntries(
    ['linux', 'windows'].flatMap((job) => [
      [`ci/main/${job}.json`, ctrf({ broke: 'passed' }, { tool: job })],
      [`ci/pr/${job}.json`, ctrf({ broke: 'failed' }, { tool: job })],
    ]),
  );
  const markdown = await history(files, '--format=markdown');
  expect(markdown).toMatch(/^## .*: 1 newly failing\n/);
  expect(markdown.match(/^\|.*broke.*/gm)).toEqual([expect.stringMatching(/linux.*windows/)]);
});

test('a test counts once in the headline and among the causes, however many jobs run it', async () => {
  const files = ['linux', 'macos', 'windows'].flatMap((job) => [
    [`ci/main/${job}.json`, ctrf({ broke: 'passed', fine: 'passed' })],
    [`ci/pr/${job}.json`, ctrf({ broke: 'failed', fine: 'passed', added: 'passed' })],
  ]);
  expect((await open(Object.fromEntries(files))).getState().page.summary).toMatchObject({
    summary: '1 newly failing; 1 test added',
    causes: [{ count: 1 }],
  });
});

test('a run that lost most of its tests says so, and is not green', async () => {
  const app = await open({
    'ci/1.json': ctrf({ a: 'passed', b: 'passed', c: 'passed' }),
    'ci/2.json': ctrf({ a: 'passed' }),
  });
  expect(app.getState().page.summary).toMatchObject({
    summary: expect.stringContaining('2 tests removed'),
    mark: 'neutral',
  });
});

test('a run that newly skips most of its tests is not green', async () => {
  const files = {
    'ci/1.json': ctrf({ a: 'passed', b: 'passed', c: 'passed' }),
    'ci/2.json': ctrf({ a: 'passed', b: 'skipped', c: 'skipped' }),
  };
  expect(JSON.parse(await history(files, '--format=json')).mark).toBe('neutral');
});

const PASSING = { 'ci/main/unit.json': ctrf({ a: 'passed' }), 'ci/pr/unit.json': ctrf({ a: 'passed' }) };

test('a failing report that is in no history is a doubt even without the gate', async () => {
  const files = {
    ...PASSING,
    'ci/pr/verification.json': exampleText('verification'),
    'ci/pr/receipt.json': exampleText('receipt'),
  };
  expect(await history(files, '--format=markdown')).toMatch(/^## .*1 doubt\n.*in no history/s);
});

test.each(['check', 'history'])(
  'the Markdown of %s tells of a path that could not be opened',
  async (command) => {
    const { stdout } = await tallyglassHere([command, 'ci', 'e2e.json', '--format=markdown'], {
      cwd: writeFolder(PASSING),
    });
    expect(stdout).toContain('> Doubt: Cannot open e2e.json');
  },
);

test('many doubts leave room for the new failures in a comment', () => {
  const doubts = Array.from({ length: 1000 }, (_, job) => ({
    id: 'missing-run',
    message: `Job ${job} is gone. `.repeat(9),
  }));
  const subjects = [{ name: 'broke', change: 'newly failing', reason: 'No.' }];
  const series = {
    title: 'unit',
    runs: [],
    caveats: [],
    doubts,
    subjects,
    trends: [],
    flakiest: [],
    subjectNoun: 'test',
  };
  const [markdown] = formatHistory({ summary: '1 newly failing', series: [series] });
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toMatch(/more doubts are left out.*\| broke \|/s);
});

test('a job whose reports come from several tools is named after them all', async () => {
  const e2e = ctrf({ b: 'passed' }, { tool: 'Cypress', file: 'b.cy.js' });
  expect(await history({ ...PASSING, 'ci/main/e2e.json': e2e, 'ci/pr/e2e.json': e2e })).toMatch(
    /^Cypress, Vitest, 2 runs/,
  );
});

test('a comparison lists a test that broke as new and as changed, and names the folders of namesakes', async () => {
  const app = await open({
    'ci/mon/unit.json': ctrf({ broke: 'passed' }),
    'ci/tue/unit.json': ctrf({ broke: 'failed' }),
  });
  await app.navigate({ type: 'comparison', before: '1:0', after: '2:0' });
  const getFirstRows = (id) =>
    app.getState().page.sections.find((section) => section.id === id).table.first.rows;
  expect(app.getState().page.sections[0].id).toBe('new-failures');
  expect(getFirstRows('rows').map(({ cells }) => cells.change.text)).toEqual(['changed']);
  expect(await app.markdown()).toContain('## mon/unit.json → tue/unit.json');
  const recipient = newApp();
  await recipient.openText(await app.link());
  expect(recipient.getState().page.summary.title).toBe('mon/unit.json → tue/unit.json');
});

test('a verification without its receipt is not counted as succeeded', async () => {
  const files = repositories();
  const report = files['repositories/shop/verification.json'];
  Object.assign(report, {
    result: 'verified',
    claims: report.claims.filter(({ status }) => status === 'verified'),
  });
  expect((await open(files)).getState().page.summary.summary).toMatch(
    /^1 failed, 1 incomplete, 1 without its receipt;/,
  );
});

test.each([
  ['subjects', ['fixes', 'rows'], 'fixes'],
  ['tests/jest', ['new-failures', 'history', 'documents'], 'history'],
  ['documents', ['new-failures', 'history', 'documents'], 'documents'],
])('an older link to the table %s opens on the table that took its place', (section, ids, expected) => {
  expect(
    upgradeView(
      { section },
      ids.map((id) => ({ id })),
    ).section,
  ).toBe(expected);
});

test('an issue’s number in Markdown is a code span, which GitHub does not link', () => {
  expect(escapeMarkdown('see #123, gh-26 and a/b#7@c, not # 1')).toBe(
    'see `#123`, `gh-26` and a/b`#7@c`, not \\# 1',
  );
});

test('of Playwright’s metadata, only the commit’s hash leaves', async () => {
  const hash = 'c0ffee'.padEnd(40, '1');
  const metadata = {
    token: 'HIDDEN',
    gitCommit: { hash, author: { email: 'HIDDEN' } },
    ci: { commitHash: 'HIDDEN' },
  };
  const app = await open({
    'e2e.json': { config: { rootDir: '/a', projects: [], metadata }, suites: [], errors: [] },
  });
  const shared = await textOfLink(await app.link());
  expect([shared.includes(hash), shared.includes('HIDDEN')]).toEqual([true, false]);
});

test('a history points out a newest report that contradicts itself', async () => {
  const files = { 'ci/1.json': example('check'), 'ci/2.json': example('faults') };
  expect(await history(files)).toContain('Inconsistent, so its totals may be wrong: 2.json.');
});

test('a row that fails by a private value has no mark of success in a history', async () => {
  const schema = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    'x-tallyglass': {
      detect: ['/rows'],
      subjects: { at: '/rows/*', name: ['name'], fails: 'self.cost > 100000' },
      private: ['/rows/*/cost'],
    },
  };
  const run = (cost) => ({ rows: [{ name: 'a', cost }] });
  const app = await open({ 'ci/1.json': run(1), 'ci/2.json': run(900_000), 'schema.json': schema });
  const { grid } = app.getState().page.sections.find(({ id }) => id === 'grid').table;
  expect(grid.legend).toEqual([
    { word: 'success', tone: 'good' },
    { word: 'failure', tone: 'bad' },
  ]);
});
