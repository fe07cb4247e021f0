import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { history } from '../src/library/index.ts';
import { newApp } from './app.ts';
import { tallyglassHere } from './command-here.ts';
import { writeFolder } from './sets.ts';
import { fromRoot } from './support.ts';
import { ctrf } from './test-runs.ts';

const NIGHTS = 30;
const getCommit = (night) => `${night}`.padStart(7, 'a').padEnd(40, '0');

/** The planted changes: the night from which a test is slower, and by what factor. */
const SLOWER = { 'test 3': [10, 3], 'test 17': [21, 2], 'test 40': [27, 4] };

function createRandom(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** Each time scatters by 20%, and now and then spikes. Four nights are slow as a whole, and three of them are the last. */
function noisyMonth(seed, slower = SLOWER) {
  const random = createRandom(seed);
  const usual = Array.from({ length: 120 }, (_, index) =>
    `test ${index}` in SLOWER ? 300 : 2 ** (random() * 12),
  );
  const runTest = (night, time, index) => {
    const name = `test ${index}`;
    const [from, factor] = slower[name] ?? [Infinity];
    const pace = night === 14 || night > NIGHTS - 3 ? 2.5 : 1;
    const spike = (night * 7 + index) % 53 === 0 && !slower[name] ? 5 : 1;
    const duration = Math.round(time * pace * spike * (night >= from ? factor : 1) * (0.8 + 0.4 * random()));
    const flaky = (index === 5 && night % 3 > 0) || (index === 6 && night === 12);
    const fails = (index === 7 && night % 10 === 4) || (index === 8 && night > 9 && night < 20);
    return [
      name,
      { duration: fails || flaky ? 30_000 : duration, flaky, status: fails ? 'failed' : 'passed' },
    ];
  };
  return Object.fromEntries(
    Array.from({ length: NIGHTS }, (_, index) => {
      const tests = Object.fromEntries(usual.map((time, at) => runTest(index + 1, time, at)));
      return [`nights/${index + 1}.json`, ctrf(tests, { commit: getCommit(index + 1) })];
    }),
  );
}

const toInputs = (files) =>
  Object.entries(files).map(([name, value]) => ({ name, content: JSON.stringify(value) }));
const getTitle = ({ name }) => name.split(' › ').at(-1);

test.each([1, 2, 3, 4, 5, 6])(
  'a noisy month names exactly the slower and the flaky tests, with seed %i',
  async (seed) => {
    const {
      series: [series],
      exitStatus,
    } = await history(toInputs(noisyMonth(seed)), { failOnRegression: true });
    expect(exitStatus).toBe(0);
    expect(Object.fromEntries(series.trends.map((trend) => [getTitle(trend), trend.since]))).toEqual(
      Object.fromEntries(Object.entries(SLOWER).map(([name, [from]]) => [name, `nights/${from}.json`])),
    );
    const { measure, before, now } = series.trends.find((trend) => getTitle(trend) === 'test 3');
    expect([measure, before / 300, now / 900]).toEqual([
      'duration',
      expect.closeTo(1, 0),
      expect.closeTo(1, 0),
    ]);
    expect(series.flakiest.map((flaky) => [getTitle(flaky), flaky.flaky, flaky.flips])).toEqual([
      ['test 5', 20, 0],
      ['test 7', 0, 6],
      ['test 6', 1, 0],
    ]);
    expect((await history(toInputs(noisyMonth(seed, {})))).series[0].trends).toEqual([]);
  },
);

/** @param getTime a test's time on a night, of which the first is 0 */
async function listSlower({ tests, shards = 1, nights = 12 }, getTime) {
  const files = {};
  for (let night = 0; night < nights; night++)
    for (let shard = 0; shard < shards; shard++) {
      const rows = Array.from({ length: tests }, (_, index) => [
        `test ${shard}.${index}`,
        { duration: Math.round(getTime({ night, shard, index })) },
      ]);
      files[`night-${night}/shard-${shard}.json`] = ctrf(Object.fromEntries(rows));
    }
  return (await history(toInputs(files))).series.flatMap(({ trends }) => trends.map(getTitle));
}

test.each([1, 50])('the only slow test of %i is named when it gets slower', async (tests) => {
  const getTime = ({ night, index }) => (index > 0 ? 1 : night < 8 ? 300 : 900);
  expect(await listSlower({ tests }, getTime)).toEqual(['test 0.0']);
});

test('a shard on a slow machine blames none of its tests', async () => {
  const getTime = ({ night, shard, index }) =>
    night >= 8 && (shard === 2 || shard + index === 0) ? 900 : 300;
  expect(await listSlower({ tests: 25, shards: 4 }, getTime)).toEqual(['test 0.0']);
});

test('the tests of a small report are named when they all get slower', async () => {
  const getTime = ({ night, shard }) => (night >= 8 && shard === 2 ? 900 : 300);
  expect(await listSlower({ tests: 2, shards: 4 }, getTime)).toEqual(['test 2.0', 'test 2.1']);
});

test('normal noise of 20% names none of 3,000 tests', async () => {
  const random = createRandom(2);
  const getTime = () =>
    500 * (1 + 0.2 * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()));
  expect(await listSlower({ tests: 3000, nights: NIGHTS }, getTime)).toEqual([]);
});

test('a private measure is in no trend', async () => {
  const subjects = {
    at: '/people/*',
    name: ['id'],
    fails: 'self.age < 0',
    measures: { pay: 'pay', age: 'age' },
  };
  const schema = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    'x-tallyglass': { detect: ['/people'], private: ['/people/*/pay'], subjects },
  };
  const cwd = writeFolder({
    'ci/people.schema.json': schema,
    'ci/main/people.json': { people: [{ id: 'a', age: 30, pay: 71_234 }] },
    'ci/pr/people.json': { people: [{ id: 'a', age: 31, pay: 78_765 }] },
  });
  const { stdout } = await tallyglassHere(['history', 'ci', '--format=json'], { cwd });
  expect(JSON.parse(stdout).series[0].trends.map(({ measure }) => measure)).toEqual(['age']);
  expect(stdout).not.toMatch(/71234|78765/);
});

test.each(['text', 'markdown', 'github'])(
  'as %s, the trends have their numbers, chart and commit',
  async (format) => {
    const { stdout } = await tallyglassHere(['history', 'nights', '--format', format], {
      cwd: writeFolder(noisyMonth(1)),
    });
    expect(stdout).toMatch(/test 5 .*passed only on a retry in 20 of 30 runs/);
    const [line] = /test 3 .*/.exec(stdout);
    expect(line).toMatch(/\d+ ms.*\d+ ms.*10\.json \(aaaaa10\)/);
    expect(line).toMatch(/[▁-█]{30}/);
  },
);

test('the page has the trends, and a link leads to a test’s history in its open row', async () => {
  const app = newApp();
  await app.openAll(noisyMonth(1));
  expect(await app.rows('slower')).toHaveLength(3);
  const recipient = newApp();
  await recipient.openText(
    await app.link(undefined, { section: 'flakiest', row: '1', tables: { flakiest: { open: ['1'] } } }),
  );
  const { cells } = recipient.getState().page.sections.find(({ id }) => id === 'flakiest').table.first
    .rows[1];
  expect(cells.history.items.slice(0, 2)).toEqual([
    'passed in 6 runs, from 25.json (aaaaa25) to 30.json (aaaaa30)',
    'failed in 24.json (aaaaa24)',
  ]);
});

test('the manual’s recipe shows coverage falling, and fails no gate by that', async () => {
  const [, schema] = /## Following a number.*?```json\n(.*?)```/s.exec(
    readFileSync(fromRoot('docs/schemas.md'), 'utf8'),
  );
  const summary = (cart) => ({ total: { lines: { pct: 90 } }, 'src/cart.js': { lines: { pct: cart } } });
  const cwd = writeFolder({
    'coverage.schema.json': schema,
    'main/coverage-summary.json': summary(94.5),
    'pr/coverage-summary.json': summary(82),
  });
  const run = (...flags) =>
    tallyglassHere(['history', 'main', 'pr', '--schema', 'coverage.schema.json', ...flags], { cwd });
  expect(await run('--fail-on-regression')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/changed +src\/cart.js +lines 94.5 → 82/),
  });
  expect(JSON.parse((await run('--format=json')).stdout).series[0].trends).toEqual([
    { name: 'src/cart.js', measure: 'lines', before: 94.5, now: 82, since: 'pr/coverage-summary.json' },
  ]);
});
