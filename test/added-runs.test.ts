import { expect, test } from 'vitest';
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
} from './histories.ts';
import { zipOf } from './sets.ts';

const twoNights = (files) =>
  Object.fromEntries(
    [1, 2].flatMap((night) => Object.entries(files).map(([path, run]) => [path.replace('#', night), run])),
  );
const systems = twoNights({ 'r/#/linux.json': passing, 'r/#/macos.json': failing });
const shards = twoNights({ 'r/#/s-1.json': passing, 'r/#/s-2.json': other });
const folders = twoNights({ 'r/linux/#.json': failing, 'r/macos/#.json': passing });
const artifact = (first) => zipOf({ 's-1.json': first, 's-2.json': other });

test.each([
  [
    'one system now looks like the other',
    [systems, { 'new/linux.json': failing, 'new/macos.json': failing }],
    REGRESSION,
  ],
  ['one system is lost', [systems, { 'new/linux.json': passing }], doubted('missing-run')],
  ['no shard has changed', [shards, { 'new/s-1.json': passing, 'new/s-2.json': other }], CALM],
  ['one shard is lost', [shards, { 'new/s-1.json': passing }], doubted('missing-part')],
  [
    'every shard is an error',
    [shards, { 'new/s-1.json': { error: 1 }, 'new/s-2.json': { error: 2 } }],
    doubted('missing-run'),
  ],
  [
    'its files are named after their jobs',
    [folders, { 'macos.json': failing, 'linux.json': { ...failing, title: 'Tonight' } }],
    REGRESSION,
  ],
  [
    'it is downloaded under one name',
    [
      { 'ci.zip': artifact(failing) },
      { 'ci (1).zip': artifact(passing) },
      { 'ci (2).zip': artifact(failing) },
    ],
    REGRESSION,
  ],
  [
    'it has folders of its own',
    [
      { 'old/unit/a.json': passing, 'old/e2e/a.json': other },
      { 'new/unit/a.json': failing, 'new/e2e/a.json': other },
    ],
    REGRESSION,
  ],
])('tonight is added without a stamp, and %s', async (_, drops, expected) => {
  expect(await answerOn(await opened(...drops))).toMatchObject(expected);
});

test('no link names the folders above a set, though unrelated ones are open', async () => {
  const app = await opened({
    'a.zip': zipOf({
      ...twoNights({ 'home/SECRET/nights/#/a.json': passing, 'home/SECRET/nights/#/b.json': other }),
      'home/SECRET/nights/3.log': 'Killed',
    }),
    'b.zip': zipOf(twoNights({ 'srv/SECRET/other/day-#.json': passing })),
  });
  const [recipient] = await recipientsOf(app);
  expect((await answerOn(recipient)).doubts).toEqual(['missing-run']);
  expect(await app.link()).not.toContain('SECRET');
});

test('other JSON beside a single report raises no doubt', async () => {
  const app = await opened({ 'report.json': passing }, { 'package.json': { name: 'a' } });
  expect(app.getState().listing.series).toEqual([]);
});
