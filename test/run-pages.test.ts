import { rmSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { newApp } from './app.ts';
import { tallyglassHere } from './command-here.ts';
import { DRAFT } from './custom.ts';
import { answerOf, answerOn, failing, opened, other, passing, recipientsOf, summaryOn } from './histories.ts';
import { checkWithOffered, jobsSchema, textOfLink } from './jobs.ts';
import { nights, repositories, writeFolder } from './sets.ts';
import { example } from './support.ts';

describe('a matrix with more versions than nights', async () => {
  const files = Object.fromEntries(
    [passing, failing].flatMap((run, night) =>
      [18, 20, 22].map((version) => [`r/try-${night + 1}/node-${version}.json`, run]),
    ),
  );
  const cwd = writeFolder(files);
  afterAll(() => rmSync(cwd, { recursive: true }));
  const seriesOf = async (...args) =>
    JSON.parse((await tallyglassHere(['history', 'r', '--format=json', ...args], { cwd })).stdout).series;

  test('is told by --runs', async () => {
    expect((await seriesOf('--runs=folders')).map(({ name, parts }) => [name, parts.length])).toEqual(
      [18, 20, 22].map((version) => [`overlay.validate · node-${version}`, 2]),
    );
    expect((await seriesOf('--runs=files')).flatMap(({ runs }) => runs)).toEqual(Object.keys(files));
  });

  test('and by the switch on the page, which a link keeps', async () => {
    const app = await opened(files);
    await app.stateLayout('folders');
    const answer = await answerOn(app);
    expect(answer['newly failing']).toHaveLength(3);
    await app.navigate(app.getState().listing.series[1].route);
    const link = await app.link();
    expect(link).toMatch(/&job=node-20&runs=folders&/);
    const recipient = newApp();
    await recipient.openText(link);
    expect([recipient.getState().page.label, recipient.getState().listing.layout.stated]).toEqual([
      expect.stringContaining('node-20'),
      'folders',
    ]);
  });
});

describe('the command', () => {
  const cwd = writeFolder({
    'r/night-8/s-1.json': passing,
    'r/night-8/s-2.json': other,
    'r/night-9/s-1.json': passing,
    'r/night-9/s-2.json': other,
    'r/night-10/s-1.json': failing,
    'r/night-10/s-2.json': other,
    'lost/night-1/s-1.json': passing,
    'lost/night-1/s-2.json': other,
    'lost/night-2/s-1.json': failing,
    'error.json': { error: 'lost' },
  });
  afterAll(() => rmSync(cwd, { recursive: true }));
  const gate = (...args) => tallyglassHere(['history', ...args, '--fail-on-regression'], { cwd });

  test('groups the files of a glob, names a run by its folder, and undoes the shell’s order', async () => {
    const paths = [10, 9].flatMap((night) => [1, 2].map((shard) => `r/night-${night}/s-${shard}.json`));
    const { series } = JSON.parse((await gate(...paths, '--format=json')).stdout);
    expect(series).toMatchObject([
      {
        runs: ['r/night-9', 'r/night-10'],
        parts: [paths.slice(2), paths.slice(0, 2)],
        grouping: expect.stringContaining('night-{run}/s-{job}.json'),
      },
    ]);
    expect(answerOf(series)['newly failing']).toEqual(['app/a']);
  });

  test('exits 1 for a regression beside a doubt, and has both in Markdown', async () => {
    const { status, stdout } = await gate('lost', '--format=markdown');
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/newly failing.*Doubt: .*s-2\.json.*app\/a/s),
    ]);
  });

  test('doubts a last argument that is no report', async () => {
    expect(await gate('r/night-8', 'r/night-9', 'error.json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('[missing-run]'),
    });
  });
});

test('a cell of a sharded run opens its row in its shard, and the runs’ tallies are sums', async () => {
  const app = await opened({
    'r/1/s-1.json': passing,
    'r/1/s-2.json': other,
    'r/2/s-1.json': other,
    'r/2/s-2.json': failing,
  });
  const { route } = app.getState().page;
  expect(await app.ask('gridDestination', { route }, 'grid', 0, 1)).toEqual({
    route: { type: 'document', id: '4:0' },
    pointer: '/payload/results/0',
  });
  expect((await app.rows('runs')).map((row) => [row.Name, row.PASS])).toEqual([
    ['2', '3'],
    ['1', '4'],
  ]);
});

test('a downloaded set of jobs and shards tells the same history', async () => {
  const app = await opened(
    Object.fromEntries(
      [passing, failing].flatMap((run, night) => [
        [`home/r/e2e/${night}/a.json`, run],
        [`home/r/e2e/${night}/b.json`, other],
        [`home/r/unit/${night}.json`, failing],
      ]),
    ),
  );
  const [{ name, content }] = await app.ask(
    'sharedFiles',
    { route: { type: 'overview' } },
    DEFAULT_DISCLOSURE,
  );
  const recipient = newApp();
  await recipient.openFiles([{ path: name, content }]);
  expect(await answerOn(recipient)).toEqual(await answerOn(app));
});

test('a private part of a name gives the recipient the sender’s changes', async () => {
  const night = (...rows) => ({ jobs: rows.map(([owner, result]) => ({ name: 'lint', owner, result })) });
  const schema = jobsSchema({ private: ['/jobs/*/owner'] });
  schema['x-tallyglass'].subjects = { ...schema['x-tallyglass'].subjects, name: ['name', 'owner'] };
  const app = await opened({
    'r/1.json': night(['ALICE', 'fail'], ['BOB', 'pass']),
    'r/2.json': night(['BOB', 'pass'], ['ALICE', 'fail']),
    'r/schema.json': schema,
  });
  await checkWithOffered(app);
  for (const reader of [app, ...(await recipientsOf(app))])
    expect((await answerOn(reader)).headlines[0][1]).toBe('1 still failing');
  expect(await textOfLink(await app.link())).not.toMatch(/ALICE|BOB/);
});

test('a file of many lines is one run', async () => {
  const subjects = { at: '', name: ['name'], status: 'result', success: ['pass'], failure: ['fail'] };
  const lines = (failed) =>
    Array.from({ length: 200 }, (_, row) =>
      JSON.stringify({ name: `t${row}`, result: row === failed ? 'fail' : 'pass' }),
    ).join('\n');
  const app = await opened({
    'r/1.jsonl': lines(),
    'r/2.jsonl': lines(7),
    'r/s.json': { $schema: DRAFT, 'x-tallyglass': { subjects } },
  });
  await checkWithOffered(app);
  expect((await answerOn(app)).headlines).toEqual([['History of 2 runs', '1 newly failing', 'bad', []]]);
});

describe('the overview', () => {
  test('leads with the newest run, and lists runs and comparisons from there', async () => {
    const app = await opened({
      ...nights({ mended: 'FFP', broke: 'PPF' }),
      'nights/review.json': example('review'),
    });
    const { summary, failures } = summaryOn(app);
    expect([summary, failures.map(({ name }) => name)]).toEqual([
      '1 newly failing, 1 fixed. Other documents: 1 incomplete; 1 consistent',
      [],
    ]);
    expect((await app.rows('new-failures')).map((row) => row.Subject)).toEqual(['app/broke']);
    await app.navigate({ type: 'document', id: '1:0' });
    expect(app.shown().comparable.map(({ name }) => name)).toEqual([
      'night-3/validate.json',
      'night-2/validate.json',
    ]);
  });

  test('has a row for a repository whose verification is unreadable', async () => {
    const app = await opened({
      ...repositories(),
      'repositories/zeta/verification.json': '{"schema": "model-eol/veri',
    });
    expect((await app.rows('verifications')).at(-1)).toMatchObject({
      Name: 'zeta/verification.json',
      'Flagged by': 'json/syntax',
    });
  });
});

test('a large set lets go of its parsed documents, and gives the same pages', async () => {
  const padded = (run) => JSON.stringify(run) + ' '.repeat(2 ** 21);
  const files = nights({ a: 'PPPPFPPPPF', b: 'FFFFFFFFFP' });
  const [small, large] = [
    await opened(files),
    await opened(Object.fromEntries(Object.entries(files).map(([path, run]) => [path, padded(run)]))),
  ];
  const withoutHashes = async (app) => (await app.markdown()).replace(/[\da-f]{64}/g, '');
  expect(await withoutHashes(large)).toBe(await withoutHashes(small));
  for (const id of ['1:0', '5:0', '10:0', '2:0', '3:0', '1:0']) {
    for (const app of [small, large]) await app.navigate({ type: 'document', id });
    expect(await withoutHashes(large)).toBe(await withoutHashes(small));
  }
});
