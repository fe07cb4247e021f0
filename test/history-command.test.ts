import { rmSync, symlinkSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { tallyglassHere } from './command-here.ts';
import { nights, validateRun, writeFolder, zipOf } from './sets.ts';

const lines = (...runs) => runs.map((run) => JSON.stringify(run)).join('\n');
const cwd = writeFolder({
  ...nights(),
  'nights/.cache/old.json': '{',
  'nights/notes.txt': 'Nothing here.',
  'ci.zip': zipOf(nights()),
  'damaged.zip': zipOf(nights()).subarray(0, 200),
  'log.jsonl': lines(validateRun({ a: 'P' }), validateRun({ a: 'F' })),
  'invalid.json': { ...validateRun({ a: 'P' }), not_evaluated: 'none' },
  'cut.json': lines(validateRun({ a: 'P' })).slice(0, 90),
  'hostile.jsonl': lines(validateRun({ '<b>|\x1b[2J': 'P' }), validateRun({ '<b>|\x1b[2J': 'F' })),
  'linked/1/run.json': validateRun({ a: 'P' }),
  'elsewhere/run.json': validateRun({ a: 'F' }),
  'lost.json': { error: 'runner lost' },
  'empty/notes.txt': 'Nothing here.',
});
symlinkSync('..', `${cwd}/nights/loop`);
symlinkSync('../elsewhere', `${cwd}/linked/2`);
symlinkSync('2', `${cwd}/linked/latest`);
afterAll(() => rmSync(cwd, { recursive: true }));

const run = (...args) => tallyglassHere(args, { cwd });
const seriesOf = async (...paths) =>
  JSON.parse((await run('history', ...paths, '--format', 'json')).stdout).series[0];

test('prints the documented JSON, with every subject', async () => {
  expect(JSON.parse((await run('history', 'log.jsonl', '--format', 'json')).stdout)).toEqual({
    format: 1,
    summary: '1 newly failing',
    mark: 'bad',
    series: [
      {
        kind: 'run',
        variant: 'overlay.validate',
        name: 'overlay.validate',
        title: 'overlay.validate',
        subjectNoun: 'subject',
        summary: '1 newly failing',
        caveats: expect.arrayContaining([expect.stringContaining('the newest')]),
        mark: 'bad',
        grouping: expect.stringContaining('Each document is a run'),
        doubts: [],
        sharedCauses: [],
        runs: ['log.jsonl #1', 'log.jsonl #2'],
        runLabels: ['log.jsonl #1', 'log.jsonl #2'],
        parts: [['log.jsonl #1'], ['log.jsonl #2']],
        commits: [null, null],
        added: 0,
        removed: 0,
        newlySkipped: 0,
        flakiest: [],
        trends: [],
        subjects: [
          {
            name: 'app/a',
            change: 'newly failing',
            since: 'log.jsonl #2',
            unstable: false,
            known: false,
            flaky: 0,
            reason: '1.0 failed the gate patches: a.patch does not apply',
            cause: '… failed the gate patches: a.patch does not apply',
            outcomes: ['success', 'failure'],
          },
        ],
      },
    ],
  });
  expect((await seriesOf('nights')).subjects.at(-1)).toMatchObject({
    name: 'app/steady',
    change: 'none',
    since: null,
    reason: null,
  });
});

test('a folder or zip is in natural order, files keep theirs, and a path given twice is one run', async () => {
  const [first, second] = Object.keys(nights());
  expect((await seriesOf('nights/')).runs).toEqual(Object.keys(nights()));
  expect((await seriesOf('ci.zip')).runs).toEqual(Object.keys(nights()).map((path) => `ci.zip/${path}`));
  expect((await seriesOf(second, first, first)).runs).toEqual([second, first]);
});

test.each([[['linked', 'linked']], [['linked', './linked/2/run.json']], [['linked/1/run.json', 'linked']]])(
  'a report that is given twice is one report: %j',
  async (paths) => {
    expect(await seriesOf(...paths)).toMatchObject({
      runs: ['linked/1/run.json', 'linked/2/run.json'],
      doubts: [],
    });
  },
);

test('text and Markdown lead with the changes, and a name stays text', async () => {
  expect((await run('history', 'nights')).stdout).toMatch(
    /^overlay.validate, 12 runs: 1 newly failing.*\n\nnewly failing +app\/broke\n.*does not apply\n.*since night-12/,
  );
  const markdown = (await run('history', 'hostile.jsonl', '--format', 'markdown')).stdout;
  expect(markdown).toMatch(/^## .*1 newly failing\n\n### New failures\n\n.*\n.*\n\| app\/&lt;b&gt;\\\|/);
  expect(markdown + (await run('history', 'hostile.jsonl')).stdout).not.toContain('\x1b');
});

test.each([
  [['history', 'log.jsonl', 'cut.json'], 2, /cut.json is unreadable/],
  [['history', 'log.jsonl', 'damaged.zip'], 2, /damaged/],
  [['history', 'log.jsonl', 'invalid.json', '--fail-on-regression'], 0, /invalid.json is invalid/],
  [['history', 'invalid.json'], 2, /no series/],
  [['check', 'nights'], 0, /Passed over 1 hidden folder or file and 1 text file without a report/],
  [['check', 'empty'], 2, /no report was found/],
  [['check', 'damaged.zip'], 1, /^$/],
])('%j exits %i', async (args, status, remark) => {
  expect(await run(...args)).toMatchObject({ status, stderr: expect.stringMatching(remark) });
});

test('a link to a folder is followed, once', async () => {
  expect((await seriesOf('linked')).runs).toEqual(['linked/1/run.json', 'linked/2/run.json']);
  expect((await run('history', 'linked')).stderr).toContain('Passed over linked/latest');
});

test('a document that is no run is named', async () => {
  expect((await run('history', 'log.jsonl', 'lost.json')).stderr).toContain(
    'Not recognised, so in no history: lost.json',
  );
});
