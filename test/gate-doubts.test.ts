import { mkdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check } from '../src/library/index.ts';
import { tallyglassHere } from './command-here.ts';
import { DRAFT } from './custom.ts';
import { junit, sarif, vitest } from './everyday-reports.ts';
import { opened } from './histories.ts';
import { writeFolder, zipOf } from './sets.ts';
import { example, exampleText } from './support.ts';

const CHECK = ['check', '--fail-on-outcome=failure'];
const HISTORY = ['history', '--fail-on-regression'];
const [GREEN, RED, EMPTY] = [junit('Cart', { adds: 'P' }), junit('Cart', { adds: 'F' }), junit('Cart', {})];
const STOPPED = { ...vitest({ 'a.js adds': 'P' }), wasInterrupted: true };
const KARMA = { browsers: {}, result: {}, summary: { success: 1, failed: 1, exitCode: 1 } };
const NO_PYTEST = '<testsuites><testsuite name="pytest" tests="0"/></testsuites>';
const UNDEFINED_STEPS = readFileSync('src/formats/fixtures/cucumber/undefined.json', 'utf8');
const ALL_KNOWN = { tallyglass: 'known-failures@1', failures: [{ name: '*' }] };

const run = (files, ...args) => tallyglassHere(args, { cwd: writeFolder(files) });
const getStatus = async (files, ...args) => (await run(files, ...args)).status;
const getLastLine = (text) => text.trimEnd().split('\n').at(-1);

describe('the doubts of check', () => {
  const subjects = { at: '/jobs/*', name: ['name'], status: 'result', success: ['pass'], failure: ['fail'] };
  const withStatus = (result, more) => ({
    's.json': { $schema: DRAFT, 'x-tallyglass': { detect: ['/jobs'], subjects, ...more } },
    'r.json': { jobs: ['pass', result].map((word, at) => ({ name: `job ${at}`, result: word })) },
  });

  test.each([
    ['no test ran', { 'r.xml': EMPTY }, 'no-subjects'],
    ['only one format ran', { 'r.xml': EMPTY, 'r.json': vitest({ 'a.js adds': 'P' }) }, 'no-subjects'],
    ['one runner ran nothing', { 'cart.xml': GREEN, 'python.xml': NO_PYTEST }, 'no-subjects'],
    ['one job ran nothing', { 'linux/r.xml': GREEN, 'windows/r.xml': EMPTY }, 'no-subjects'],
    ['an accepted import error', { 'r.json': vitest({ 'a.js': 'F' }), 'k.json': ALL_KNOWN }, 'no-subjects'],
    ['a scan without results', { 'r.sarif': sarif(undefined) }, 'no-subjects'],
    ['a status in no list', withStatus('timeout'), 'no-subjects'],
    ['a run that stopped', { 'r.json': STOPPED }, 'missing-part'],
    ['steps that are undefined', { 'r.json': UNDEFINED_STEPS }, 'missing-part'],
    ['JSON in a format that is not read', { 'r.xml': GREEN, 'karma.json': KARMA }, 'unreadable'],
    ['the same in a hidden file', { 'r.xml': GREEN, '.karma.json': KARMA }, 'unreadable'],
    ['a report that is cut off', { 'r.xml': GREEN, 'cut.xml': RED.slice(0, 90) }, 'unreadable'],
  ])('%s exits 2, and the page has the same doubt', async (_, given, id) => {
    const files = Object.fromEntries(Object.entries(given).map(([path, file]) => [`ci/${path}`, file]));
    const { status, stdout, stderr } = await run(files, ...CHECK, 'ci', '--format=json');
    const doubts = JSON.parse(stdout).documents.flatMap((document) => document.doubts);
    expect([status, doubts.map((doubt) => doubt.id)]).toEqual([2, [id]]);
    expect(getLastLine(stderr)).toMatch(
      new RegExp(`Doubt \\(exit 2\\).*--(ignore|allow-missing).*\\[${id}]`),
    );
    expect(await getStatus(files, ...CHECK, 'ci', '--allow-missing')).toBe(id === 'missing-part' ? 0 : 2);
    const { summary } = (await opened(files)).getState().page;
    expect(summary.doubts.map((doubt) => doubt.id)).toContain(id);
    expect(['warn', 'bad']).toContain(summary.mark);
  });

  test.each([
    ['a disabled class', { 'TEST-Cart.xml': GREEN, 'TEST-Pay.xml': junit('Pay', { pays: 'S' }) }],
    ['an empty shard', { 'shard-1/r.xml': GREEN, 'shard-2/r.xml': EMPTY }],
    ['the last of two shards', { 'e2e-1-of-2/r.xml': GREEN, 'e2e-2-of-2/r.xml': EMPTY }],
    ['a usual word for skipping', withStatus('Skipped')],
  ])('%s is no doubt', async (_, files) => {
    expect(await getStatus(files, ...CHECK, '.')).toBe(0);
  });

  test('a failure outranks a doubt, and an incomplete report fails its own gate', async () => {
    expect(await getStatus({ 'a.xml': RED, 'b.json': STOPPED }, ...CHECK, '.')).toBe(1);
    expect(await getStatus({ 'a.xml': EMPTY }, 'check', '.', '--fail-on-outcome=incomplete')).toBe(1);
    expect(await getStatus({ 'a.xml': EMPTY }, 'check', '.')).toBe(0);
  });

  test('a run with undefined steps is not called interrupted', async () => {
    const { stdout } = await run({ 'r.json': UNDEFINED_STEPS }, ...CHECK, '.');
    expect(getLastLine(stdout)).toContain(
      'Not everything in r.json ran to its end, so a failure may be missing.',
    );
    expect(stdout).not.toMatch(/interrupted|stopped/);
  });

  test('a folder with only a schema does not pass', async () => {
    const files = { 'ci/s.json': withStatus('pass')['s.json'] };
    expect([await getStatus(files, ...CHECK, 'ci'), await getStatus(files, 'check', 'ci')]).toEqual([2, 0]);
  });

  test('the line of a failure and `accept` both say that a doubt remains', async () => {
    const files = { 'a.xml': RED, 'b.json': STOPPED };
    expect(getLastLine((await run(files, ...CHECK, '.')).stdout)).toMatch(/There is also 1 doubt\.$/);
    expect((await run(files, 'accept', '.')).stderr).toMatch(/b\.json.*lifts this doubt\. \[missing-part]/);
  });

  test('JSON in a format that is not read is a doubt of a history too, unless a schema judges it', async () => {
    const files = { 'ci/run-1/r.xml': GREEN, 'ci/run-2/r.xml': GREEN, 'ci/run-2/karma.json': KARMA };
    const { status, stdout, stderr } = await run(files, ...HISTORY, 'ci');
    expect([status, getLastLine(stdout)]).toEqual([2, expect.stringContaining('[unreadable]')]);
    expect(stderr).toContain('karma-junit-reporter');
    expect((await run(files, 'accept', 'ci')).stderr).toContain('[unreadable]');
    expect((await opened(files)).getState().page.summary).toMatchObject({
      mark: 'warn',
      doubts: [{ id: 'unreadable' }],
    });
    expect(await getStatus(files, ...HISTORY, 'ci', '--ignore', 'karma.json')).toBe(0);
    const schema = { $schema: DRAFT, 'x-tallyglass': { detect: ['/browsers'] } };
    expect(await getStatus({ ...files, 'ci/s.json': schema }, ...CHECK, 'ci')).toBe(0);
  });

  test('the text ends by saying what fails and what to do', async () => {
    const { stdout } = await run({ 'linux.xml': RED, 'windows.xml': RED }, ...CHECK, '.');
    expect(getLastLine(stdout)).toMatch(
      /^Failure \(exit 1\): 2 failures are not known: Cart › adds\. .*tallyglass accept/,
    );
  });
});

describe('what is left out', () => {
  const files = { 'ci/r.xml': GREEN, 'ci/coverage/total.json': { lines: 3 } };

  test('other JSON fails until it is ignored', async () => {
    const { status, stdout } = await run(files, ...CHECK, 'ci');
    expect([status, getLastLine(stdout)]).toEqual([1, expect.stringContaining('--ignore')]);
    expect((await run(files, 'check', 'ci')).stderr).toContain('--ignore');
    expect((await check([writeFolder(files)], { ignore: ['cov*'] })).exitStatus).toBe(0);
  });

  test.each([
    ['coverage', 0],
    ['coverage/', 0],
    ['*.json', 0],
    ['ci/coverage/**', 0],
    ['{a,total}.json', 0],
    ['cover', 1],
    ['*', 2],
  ])('--ignore %s exits %i, in a folder and in a zip', async (glob, status) => {
    const flags = ['--ignore', 'other', '--ignore', glob];
    expect(await getStatus(files, ...CHECK, 'ci', ...flags)).toBe(status);
    expect(await getStatus({ 'a.zip': zipOf(files) }, ...CHECK, 'a.zip', ...flags)).toBe(status);
  });

  test('a hidden file counts only if it is a report', async () => {
    const hidden = { 'r.xml': GREEN, '.last-run.json': { status: 'passed' } };
    expect(await getStatus(hidden, ...CHECK, '.')).toBe(0);
    expect(await getStatus({ ...hidden, '.more.xml': RED }, ...CHECK, '.')).toBe(1);
    expect(await getStatus(hidden, ...CHECK, '.last-run.json')).toBe(1);
  });
});

describe('the gate of history', () => {
  const nights = { 'n/2026-10-01/r.xml': GREEN, 'n/2026-10-02/r.xml': GREEN };

  test('doubts a newest folder that is empty, or holds only what is left out', async () => {
    const cwd = writeFolder({ ...nights, 'n.zip': zipOf({ ...nights, 'n/2026-10-03/': '' }) });
    mkdirSync(`${cwd}/n/2026-10-03`);
    for (const path of ['n', 'n.zip']) {
      const { status, stdout } = await tallyglassHere([...HISTORY, path], { cwd });
      expect([status, getLastLine(stdout)]).toEqual([2, expect.stringMatching(/2026-10-03.*missing-run/)]);
      expect((await tallyglassHere([...HISTORY, path, '--allow-missing'], { cwd })).status).toBe(0);
    }
    const withStray = { ...nights, 'n/2026-10-03/.last-run.json': {} };
    expect(await getStatus(withStray, ...HISTORY, 'n')).toBe(2);
    expect(await getStatus(withStray, ...HISTORY, 'n', '--ignore=*.json')).toBe(2);
    expect(await getStatus(withStray, ...HISTORY, 'n', '--ignore=2026-10-03')).toBe(0);
  });

  test('doubts a failing report without a history, unless it is of an earlier run or known', async () => {
    const withReport = (folder) => ({
      ...nights,
      [`${folder}/verification.json`]: example('verification'),
      [`${folder}/receipt.json`]: exampleText('receipt'),
    });
    const { status, stdout } = await run(withReport('n/2026-10-02'), ...HISTORY, 'n');
    expect([status, getLastLine(stdout)]).toEqual([
      2,
      expect.stringMatching(/verification.json.*no-history/),
    ]);
    expect(await getStatus(withReport('n'), ...HISTORY, 'n')).toBe(2);
    expect(await getStatus(withReport('n/2026-10-01'), ...HISTORY, 'n')).toBe(0);
    expect(await getStatus({ ...withReport('n'), 'n/k.json': ALL_KNOWN }, ...HISTORY, 'n')).toBe(0);
  });

  test('exits 2 where the order is in doubt, whatever fails and is allowed', async () => {
    const files = { 'n/ant.xml': GREEN, 'n/bee.xml': RED };
    const { status, stderr } = await run(files, ...HISTORY, 'n', '--allow-missing', '--format=markdown');
    expect([status, getLastLine(stderr)]).toEqual([2, expect.stringContaining('[order]')]);
  });
});
