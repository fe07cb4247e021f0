import { describe, expect, test } from 'vitest';
import { newApp } from './app.ts';
import { junit } from './everyday-reports.ts';
import {
  answerOn,
  CALM,
  doubted,
  failing,
  opened,
  other,
  passing,
  recipientsOf,
  REGRESSION,
  summaryOn,
} from './histories.ts';
import { validateRun, zipOf } from './sets.ts';

const each = (names, pathOf, runOf) =>
  Object.fromEntries(names.map((name, index) => [pathOf(name), runOf(index)]));
const startedOn = (day, mark) =>
  junit('Cart', { adds: mark }).replace('<testsuite ', `$&timestamp="${day}T03:00:00Z" `);
const relapse = (index) => (index === 1 ? passing : failing);

test.each([
  [
    'folders named after months',
    each(
      ['october/2026-10-30', 'october/2026-10-31', 'november/2026-11-01'],
      (name) => `r/${name}.json`,
      relapse,
    ),
    REGRESSION,
  ],
  [
    'months in words',
    each(['29-Nov-2026', '30-Nov-2026', '01-Dec-2026'], (name) => `r/${name}.json`, relapse),
    REGRESSION,
  ],
  [
    'a counter after the day',
    each(['20261001.1', '20261001.2', '20261002.1'], (name) => `r/${name}.json`, relapse),
    REGRESSION,
  ],
  [
    'dates that read both ways',
    each(['10-02-2026', '10-09-2026', '11-01-2026'], (name) => `r/${name}.json`, relapse),
    doubted('order'),
  ],
  [
    'two commits of one day',
    each(['01-abc1234', '02-fe12345', '02-0ab1234'], (name) => `r/2026-10-${name}.json`, relapse),
    doubted('layout'),
  ],
  [
    'a night that was run again',
    each(
      ['1', '2', '2-attempt-2', '3'],
      (name) => `r/${name}.json`,
      () => passing,
    ),
    CALM,
  ],
  [
    'more versions than builds',
    each(
      ['7/node-18', '7/node-20', '7/node-22', '8/node-18', '8/node-20', '8/node-22'],
      (name) => `r/${name}.json`,
      (index) => (index === 3 ? failing : passing),
    ),
    REGRESSION,
  ],
  [
    'a system that is lost within a day',
    each(
      ['03-00/linux', '03-00/macos', '15-00/linux'],
      (name) => `r/2026-10-01T${name}.json`,
      () => passing,
    ),
    doubted('missing-run'),
  ],
  [
    'months without a year',
    { 'r/10/30.json': failing, 'r/10/31.json': passing, 'r/11/01.json': failing },
    { exit: 2, doubts: expect.arrayContaining(['layout']) },
  ],
  [
    'dates with the month first',
    { 'r/12-30-2026.json': failing, 'r/12-31-2026.json': passing, 'r/01-01-2027.json': failing },
    REGRESSION,
  ],
  [
    'two runs on one day',
    {
      'r/2026-10-01T0300.json': failing,
      'r/2026-10-01T1500.json': passing,
      'r/2026-10-02T0300.json': failing,
    },
    REGRESSION,
  ],
  [
    'builds under their day',
    {
      'r/2026-10-01/build-8.json': failing,
      'r/2026-10-01/build-9.json': passing,
      'r/2026-10-02/build-10.json': failing,
    },
    REGRESSION,
  ],
  [
    'versions',
    { 'r/v1.9.2.json': failing, 'r/v1.10.0.json': passing, 'r/v1.10.2.json': failing },
    REGRESSION,
  ],
  [
    'files that a browser saved again',
    { 'r/run.json': failing, 'r/run (1).json': passing, 'r/run (2).json': failing },
    REGRESSION,
  ],
  [
    'jobs that count their runs apart',
    { 'r/e2e/7.json': passing, 'r/e2e/8.json': failing, 'r/unit/340.json': other, 'r/unit/341.json': other },
    REGRESSION,
  ],
  [
    'shards under random names',
    {
      'r/1/a1b2c3d.json': passing,
      'r/1/ffe0a91.json': other,
      'r/2/0c0ffee.json': other,
      'r/2/b00b1e5.json': failing,
    },
    REGRESSION,
  ],
  [
    'shards that were joined into one file',
    { 'r/1.json': [passing, other], 'r/2.json': [failing, other] },
    REGRESSION,
  ],
  [
    'a job that is new tonight',
    { 'r/1/linux.json': failing, 'r/2/linux.json': failing, 'r/2/macos.json': failing },
    REGRESSION,
  ],
  [
    'a job that ended long ago',
    {
      'r/1/linux.json': passing,
      'r/1/macos.json': passing,
      'r/2/linux.json': passing,
      'r/3/linux.json': passing,
    },
    CALM,
  ],
  [
    'a job that broke and then ended',
    {
      'r/1/linux.json': passing,
      'r/2/linux.json': failing,
      ...each(
        [1, 2, 3, 4],
        (night) => `r/${night}/macos.json`,
        () => passing,
      ),
    },
    doubted('missing-run'),
  ],
  [
    'packages under random names, with a subject of one name',
    {
      'r/1/a1b2c3d.json': validateRun({ a: 'F', b: 'P', c: 'P' }),
      'r/1/ffe0a91.json': validateRun({ a: 'P', x: 'P', y: 'P' }),
      'r/2/0c0ffee.json': validateRun({ a: 'F', x: 'P', y: 'P' }),
      'r/2/b00b1e5.json': validateRun({ a: 'P', b: 'P', c: 'P' }),
    },
    { exit: 1, doubts: [] },
  ],
  [
    'a renamed package, whose failing subject has a namesake in another package',
    {
      'r/main/api.json': validateRun({ a: 'F', b: 'P', c: 'P' }),
      'r/main/ui.json': validateRun({ a: 'P', x: 'P', y: 'P' }),
      'r/pr/server.json': validateRun({ a: 'F', b: 'P', c: 'P' }),
      'r/pr/ui.json': validateRun({ a: 'P', x: 'P', y: 'P' }),
    },
    { exit: 1, doubts: ['missing-part'] },
  ],
  [
    'stated times that reverse the dates',
    {
      'r/2026-10-01/j.xml': startedOn('2026-10-01', 'P'),
      'r/2026-10-02/j.xml': startedOn('2026-09-30', 'F'),
    },
    doubted('order'),
  ],
  [
    'fewer shards with all the subjects',
    {
      'r/1/s-1.json': validateRun({ a: 'P' }),
      'r/1/s-2.json': validateRun({ b: 'P' }),
      'r/2/s-1.json': passing,
    },
    CALM,
  ],
  [
    'a night with only a log',
    { 'r/1/run.json': passing, 'r/2/run.json': passing, 'r/3/build.log': 'Killed' },
    doubted('missing-run'),
  ],
  [
    'two such nights',
    { 'r/1/run.json': passing, 'r/2/run.json': passing, 'r/3/a.log': 'Killed', 'r/4/a.log': 'Killed' },
    doubted('missing-run'),
  ],
  [
    'a job that lacks its newest night',
    { 'r/e2e/1.json': passing, 'r/unit/1.json': other, 'r/unit/2.json': other },
    doubted('missing-part'),
  ],
  [
    'an error as the last line',
    { 'runs.jsonl': [passing, passing, { error: 'lost' }] },
    doubted('missing-run'),
  ],
  [
    'an interrupted run',
    { 'r/1.json': passing, 'r/2.json': { ...passing, complete: false, interrupted: true } },
    doubted('missing-part'),
  ],
  [
    'a latest.json that is no copy',
    { 'r/1.json': passing, 'r/2.json': passing, 'r/latest.json': failing },
    doubted('layout'),
  ],
  ['names of days', { 'r/mon.json': passing, 'r/tue.json': failing }, doubted('order')],
])('%s, for the sender and the recipients', async (_, files, expected) => {
  const app = await opened(files);
  const answer = await answerOn(app);
  expect(answer).toMatchObject(expected);
  for (const recipient of await recipientsOf(app)) expect(await answerOn(recipient)).toEqual(answer);
});

describe('on open runs,', () => {
  const runs = { 'r/night-1.json': failing, 'r/night-2.json': passing, 'r/night-3.json': failing };

  test.each([
    ['tonight’s file again', { 'night-3.json': failing }, 3],
    ['the folder again', runs, 3],
    ['a changed copy of tonight’s', { 'night-3.json': validateRun({ a: 'F', b: 'P' }, '2.0') }, 4],
    ['a repaired copy of an older night', { 'night-1 (1).json': validateRun({ a: 'P', b: 'P' }, '2.0') }, 4],
    ['tonight’s under another name', { 'latest.json': failing }, 4],
  ])('%s keeps the regression', async (_, files, count) => {
    const app = await opened(runs, files);
    expect([app.getState().listing.count, await answerOn(app)]).toMatchObject([count, REGRESSION]);
  });

  test('an updated zip adds only its new run', async () => {
    const { 'r/night-3.json': _, ...earlier } = runs;
    const app = await opened({ 'ci.zip': zipOf(earlier) }, { 'ci (1).zip': zipOf(runs) });
    expect([summaryOn(app).title, await answerOn(app)]).toMatchObject(['History of 3 runs', REGRESSION]);
  });

  test('a file without a stamp is the newest, even if it looks like an older night', async () => {
    const app = await opened({ 'r/1.json': failing, 'r/2.json': passing }, { 'tonight.json': failing });
    expect(await answerOn(app)).toMatchObject(REGRESSION);
  });

  test('a shared history stays apart, and a file that is added to it alone goes on from it', async () => {
    const app = await opened(runs);
    const link = await app.link();
    await app.openText(link);
    expect(summaryOn(app)).toMatchObject({ title: 'History of 3 runs', summary: '1 newly failing' });
    expect((await answerOn(app))['newly failing']).toEqual(['app/a', 'app/a']);

    const recipient = newApp();
    await recipient.openText(link);
    await recipient.openFile(passing, 'night-4.json');
    expect(await answerOn(recipient)).toMatchObject({ fixed: ['app/a'] });
  });
});
