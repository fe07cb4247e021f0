import { describe, expect, test } from 'vitest';
import { inFolder, layoutOf } from '../../../test/run-layouts.ts';

describe('the runs are named by', () => {
  test.each([
    [
      'sides, before any number',
      'after/20.x, after/22.x, before/20.x, before/22.x',
      'before/20.x + before/22.x < after/20.x + after/22.x',
      '{run}/{job}.x',
    ],
    ['a date that spans folders', '2026-10/31.x, 2026-11/01.x', '2026-10/31.x < 2026-11/01.x', '{run}.x'],
    [
      'a date with its month in words',
      '01-Dec-2026.x, 30-Nov-2026.x',
      '30-Nov-2026.x < 01-Dec-2026.x',
      '{run}.x',
    ],
    [
      'a date, beside a commit',
      '2026-10-02-0ab1234.x, 2026-10-01-fe12345.x',
      '2026-10-01-fe12345.x < 2026-10-02-0ab1234.x',
      '{run}-*.x',
    ],
    [
      'a date, whose shards end at different times',
      '20261001T0301.x a, 20261001T0307.x b, 20261002T0302.x a',
      '20261001T0301.x + 20261001T0307.x < 20261002T0302.x',
      '{run}.x',
    ],
    [
      'a date and its time of day',
      '20261001T1500.x, 20261001T0300.x',
      '20261001T0300.x < 20261001T1500.x',
      '{run}.x',
    ],
    [
      'a number after a run’s word',
      'build-10/2.x, build-10/4.x, build-9/2.x',
      'build-9/2.x < build-10/2.x + build-10/4.x',
      'build-{run}/{job}.x',
    ],
    [
      'a number that is no job’s',
      'node-20/7.x, node-20/8.x, node-22/8.x',
      'node-20/7.x < node-20/8.x + node-22/8.x',
      '{job}/{run}.x',
    ],
    [
      'a number that parts alike reports',
      '7/p-1.x a, 7/p-2.x b, 8/p-1.x a, 8/p-2.x b',
      '7/p-1.x + 7/p-2.x < 8/p-1.x + 8/p-2.x',
      '{run}/p-{job}.x',
    ],
    [
      'a number after each job’s name',
      'linux-7.x, linux-8.x, macos-7.x, macos-8.x',
      'linux-7.x + macos-7.x < linux-8.x + macos-8.x',
      '{job}-{run}.x',
    ],
    [
      'a number at two depths',
      'a/7/j.x, a/8/j.x, b/7.x z, b/8.x z',
      'a/7/j.x + b/7.x < a/8/j.x + b/8.x',
      '{job}/{run}/',
    ],
    ['a number, where the last run crashed', '7.x, 8.x -', '7.x < 8.x', '{run}.x'],
    [
      'each job’s own counter',
      'e2e/7.x, e2e/8.x, unit/90.x z, unit/91.x z',
      'e2e/7.x < e2e/8.x | unit/90.x < unit/91.x',
      '{job}/{run}.x',
    ],
    [
      'each job’s own counter, before its name',
      '411-unit.x, 412-unit.x, 976-e2e.x z',
      '411-unit.x < 412-unit.x | 976-e2e.x',
      '{run}-{job}.x',
    ],
    [
      'a number, beside GitHub’s name for a job',
      '7/t(latest,_20).x, 7/t(latest,_22).x, 8/t(latest,_20).x',
      '7/t(latest,_20).x + 7/t(latest,_22).x < 8/t(latest,_20).x',
      '{run}/t(latest,_{job}).x',
    ],
    [
      'a date, beside a job’s year',
      '2026-10-01-2019.x, 2026-10-01-2022.x, 2026-10-02-2019.x',
      '2026-10-01-2019.x + 2026-10-01-2022.x < 2026-10-02-2019.x',
      '{run}-{job}.x',
    ],
    ['a release’s version', 'v1.10.0.x, v1.9.2.x', 'v1.9.2.x < v1.10.0.x', 'files'],
  ])('%s', (_, paths, runs, pattern) => {
    expect(inFolder(paths)).toEqual({ runs, doubts: [], patterns: [pattern] });
  });
});

test('the last attempt of each place counts', () => {
  const paths = '7/attempt-1/p.x a, 8/attempt-1/p.x a, 8/attempt-1/q.x b, 8/attempt-2/q.x b';
  expect(inFolder(paths)).toEqual({
    runs: '7/attempt-1/p.x < 8/attempt-1/p.x + 8/attempt-2/q.x',
    doubts: [],
    patterns: ['{run}/attempt-{attempt}/{job}.x'],
  });
});

test('times order plain names, unless those were started together', () => {
  expect(inFolder('a.x, b.x', { minutes: { 'r/a.x': 900, 'r/b.x': 1 } })).toMatchObject({
    runs: 'b.x < a.x',
    doubts: [],
  });
  expect(inFolder('a.x, b.x', { minutes: { 'r/a.x': 3, 'r/b.x': 1 } }).doubts).toEqual(['order']);
});

describe('stated times', () => {
  const DAY = 24 * 60;
  /** Each report is followed by the day on which it says that it started. */
  const timed = (reports, options) => {
    const pairs = reports.split(', ').map((report) => report.split(' '));
    const minutes = Object.fromEntries(pairs.map(([path, day]) => [`r/${path}`, day * DAY]));
    return inFolder(pairs.map(([path]) => path).join(', '), { ...options, minutes });
  };

  test.each([
    ['numbers that are reused', 'run-1.x 3, run-2.x 2', 'run-2.x < run-1.x'],
    ['dates of another time zone', '2026-10-01.x 1.9, 2026-10-02.x 2.1', '2026-10-01.x < 2026-10-02.x'],
    ['dates, with a report that was kept', '2026-10-01.x 1, 2026-10-02.x 1', '2026-10-01.x < 2026-10-02.x'],
    ['two runs of one day', '20261001T0300.x 1.2, 20261001T0400.x 1.1', '20261001T0400.x < 20261001T0300.x'],
    [
      'an old night that was run again before the newest',
      '2026-10-01.x 2.5, 2026-10-02.x 2, 2026-10-03.x 3',
      '2026-10-02.x < 2026-10-01.x < 2026-10-03.x',
    ],
    [
      'a late attempt of an old night',
      '2026-10-01-attempt-2.x 3, 2026-10-02.x 2',
      '2026-10-01-attempt-2.x < 2026-10-02.x',
    ],
    [
      'a late attempt of an old commit',
      'abc1234/attempt-1.x 2, fed9876/attempt-1.x 1, fed9876/attempt-2.x 3',
      'fed9876/attempt-2.x < abc1234/attempt-1.x',
    ],
  ])('raise no doubt for %s', (_, reports, runs) => {
    expect(timed(reports)).toMatchObject({ runs, doubts: [] });
  });

  test.each([undefined, 'folders', '{run}/j.x'])(
    'must agree with the dates on the newest run, with --runs %s',
    (stated) => {
      expect(timed('ci-2026-10-01/j.x 2, ci-2026-10-02/j.x 1', { stated }).doubts).toEqual(['order']);
    },
  );

  test('give way to dated runs that are given one by one', () => {
    const minutes = { '2026-10-01.x': 2 * DAY, '2026-10-02.x': DAY };
    expect(layoutOf(Object.keys(minutes), { minutes })).toMatchObject({
      runs: '2026-10-01.x < 2026-10-02.x',
      doubts: [],
    });
  });
});

test.each([
  'node-20.x, node-22.x',
  'tests(18)/j.x, tests(20)/j.x',
  'junit-1.x a, junit-2.x b, junit-3.x -',
  '1/j.x a, 2/j.x b, 3/j.x -',
  'results-1-of-2/j.x a, results-2-of-2/j.x -',
])('a matrix or shards without runs are one run: %s', (paths) => {
  expect(inFolder(paths)).toMatchObject({
    runs: paths.replace(/ [ab-]/g, '').replaceAll(', ', ' + '),
    doubts: [],
  });
});

test('an empty shard is no second reading of numbered runs', () => {
  expect(inFolder('7/1.x a, 7/2.x b, 7/3.x -, 8/1.x a, 8/2.x b, 8/3.x -')).toEqual({
    runs: '7/1.x + 7/2.x + 7/3.x < 8/1.x + 8/2.x + 8/3.x',
    doubts: [],
    patterns: ['{run}/{job}.x'],
  });
});

test('dates between which nothing is alike may be the jobs of the arguments', () => {
  const args = ['winter', 'spring'].map((run) => [`${run}/2024-01-01.x a`, `${run}/2025-01-01.x b`]);
  expect(layoutOf(args)).toMatchObject({
    doubts: ['layout'],
    patterns: ['{job}/{run}.x', '{run}/{job}-01-01.x'],
  });
});

test('a file without a mark that has another’s bytes is no run', () => {
  expect(inFolder('1.x abc one, 2.x abc two, latest.x abc two')).toMatchObject({
    runs: '1.x < 2.x',
    doubts: [],
  });
  expect(layoutOf(['check.x abc one', 'check(1).x abc one'], { isPage: true }).runs).toBe('check.x');
});

describe('the doubt layout offers a pattern that ends it, for', () => {
  test.each([
    ['two numbers', '7/20.x, 7/22.x, 8/20.x, 8/22.x', '{run}/{job}.x', '7/20.x + 7/22.x < 8/20.x + 8/22.x'],
    ['a word that changes', 'failed-100.x, passed-101.x', '*-{run}.x', 'failed-100.x < passed-101.x'],
    [
      'two alike reports in one place',
      'run-1/job-51.x, run-1/job-52.x, run-2/job-63.x',
      'run-{run}/job-*.x',
      'run-1/job-51.x + run-1/job-52.x < run-2/job-63.x',
    ],
  ])('%s', (_, paths, stated, runs) => {
    expect(inFolder(paths)).toMatchObject({ doubts: ['layout'], patterns: expect.arrayContaining([stated]) });
    expect(inFolder(paths, { stated })).toMatchObject({ runs, doubts: [] });
  });
});

test.each([
  ['folders that vary at two depths', 'mon/linux/j.x, mon/macos/j.x, tue/linux/j.x, tue/macos/j.x', 'layout'],
  ['months without a year', '10/30.x, 10/31.x, 11/01.x', 'layout'],
  ['a report that does not fit', 'night-1.x, night-2.x, extra.x', 'layout'],
  ['names that give no order', 'mon.x, tue.x', 'order'],
  [
    'two words that could each name the runs',
    'topic-linux.x, topic-macos.x, trunk-linux.x, trunk-macos.x',
    'layout',
  ],
  [
    'sides that could be jobs of dated runs',
    '2026-10-01/new.x, 2026-10-01/old.x, 2026-10-02/new.x, 2026-10-02/old.x',
    'layout',
  ],
  ['a rerun of only some of the failures', '1/j.x, 2/attempt-1/j.x ABc, 2/attempt-2/j.x b', 'layout'],
  ['a file that repeats an older run', '1.x abc one, 2.x abc two, tonight.x abc one', 'layout'],
  ['dates that read both ways', '10-02-2026.x, 11-01-2026.x', 'order'],
  ['a later night with only a log', '1/j.x, 2/j.x, 3/build.log', 'missing-run'],
  ['a pull request with only a log', 'main/j.x, pr/build.log', 'missing-run'],
])('%s raise a doubt', (_, paths, doubt) => {
  expect(inFolder(paths).doubts).toEqual([doubt]);
});

describe('arguments', () => {
  test.each([
    ['are runs in their order', [['winter/j.x'], ['spring/j.x']], 'winter/j.x < spring/j.x'],
    ['overrule the dates', ['2026-10-02.x', '2026-10-01.x'], '2026-10-02.x < 2026-10-01.x'],
    [
      'in a shell’s order follow their numbers',
      ['run-10.x', 'run-8.x', 'run-9.x'],
      'run-8.x < run-9.x < run-10.x',
    ],
    ['in a shell’s order follow their sides', ['after.x', 'before.x'], 'before.x < after.x'],
    [
      'from a glob follow their numbers',
      ['run-10/a.x', 'run-10/b.x z', 'run-9/a.x', 'run-9/b.x z'],
      'run-9/a.x + run-9/b.x < run-10/a.x + run-10/b.x',
    ],
    [
      'from a glob follow their numbers, beside ids',
      ['10-abc1234/j.x', '9-fed9876/j.x'],
      '9-fed9876/j.x < 10-abc1234/j.x',
    ],
    ['that are named by hashes keep their order', ['abc1234.x', 'fed9876.x'], 'abc1234.x < fed9876.x'],
    [
      'whose names recur are runs by their folders',
      ['trunk/a.x', 'trunk/b.x', 'topic/a.x', 'topic/b.x'],
      'trunk/a.x + trunk/b.x < topic/a.x + topic/b.x',
    ],
    [
      'that repeat the newest run are no run',
      [['run-1/j.x'], ['run-2/j.x abc two'], ['latest/j.x abc two']],
      'run-1/j.x < run-2/j.x',
    ],
    [
      'that each hold a part of every run give no order',
      [
        ['u/day-2.x', 'u/day-3.x'],
        ['e/day-1.x z', 'e/day-2.x z', 'e/day-3.x z'],
      ],
      'e/day-1.x < u/day-2.x + e/day-2.x < u/day-3.x + e/day-3.x',
    ],
    [
      'without the run’s mark are further runs',
      [['r/1.x', 'r/2.x'], 'tonight.x'],
      'r/1.x < r/2.x < tonight.x',
    ],
    [
      'that are named like a folder’s runs go on from them',
      [['r/night-1.x', 'r/night-2.x'], 'night-3.x'],
      'r/night-1.x < r/night-2.x < night-3.x',
    ],
    [
      'with a number of another part are further runs',
      [['r/1/j-1.x', 'r/2/j-1.x'], 'k-1.x'],
      'r/1/j-1.x < r/2/j-1.x < k-1.x',
    ],
    ['in which nothing ran are still runs', ['mon.x', 'tue.x', 'wed.x -'], 'mon.x < tue.x < wed.x'],
  ])('%s', (_, args, runs) => {
    expect(layoutOf(args)).toMatchObject({ runs, doubts: [] });
  });
});
