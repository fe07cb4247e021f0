import { describe, expect, test } from 'vitest';
import { documentRoute, routeKey } from '../src/model/route.ts';
import { newApp } from './app.ts';
import { fits, nights, repositories, reviews, zipOf } from './sets.ts';
import { example } from './support.ts';

const pick = (rows, ...titles) => rows.map((row) => titles.map((title) => row[title]));
const summaryOn = (app) => app.getState().page.summary;

async function pageWith(files) {
  const app = newApp();
  await app.openAll(files);
  return app;
}

describe('a zip of nights', () => {
  const open = () => pageWith({ 'ci.zip': zipOf(nights()) });

  test('opens to what broke last night, what has failed longest and what is unstable', async () => {
    const app = await open();
    expect(summaryOn(app)).toMatchObject({
      summary: '1 newly failing, 1 fixed, 2 still failing, 1 not run; 1 subject removed; 1 unstable',
      mark: 'bad',
    });
    expect(summaryOn(app).caveats).toEqual([
      'Failing longest: app/oldest, since night-3/validate.json.',
      'The oldest run is night-1/validate.json, and the newest is night-12/validate.json.',
    ]);
    expect(pick(await app.rows('changes'), 'Subject', 'Change', 'Since', 'Stability')).toEqual([
      ['app/broke', 'newly failing', 'night-12/validate.json', ''],
      ['app/oldest', 'still failing', 'night-3/validate.json', ''],
      ['app/gap', 'still failing', 'night-6/validate.json', ''],
      ['app/gone', 'not run', 'night-10/validate.json', ''],
      ['app/mended', 'fixed', '', ''],
      ['app/flaky', 'none', '', 'unstable'],
    ]);
  });

  test('has the grid, and the chart with its numbers as a table', async () => {
    const app = await open();
    const [gap] = await app.rows('grid', { search: 'gap' });
    expect(Object.values(gap).slice(6)).toEqual([
      'FAILED',
      'FAILED',
      '',
      'FAILED',
      'SKIPPED',
      'FAILED',
      'FAILED',
    ]);
    const { chart } = app.getState().page.sections.find(({ id }) => id === 'runs');
    expect(chart.parts[0]).toMatchObject({ label: 'failed', values: [0, 0, 1, 2, 1, 2, 3, 1, 2, 4, 4, 3] });
    expect((await app.rows('runs')).map((row) => Number(row.FAILED))).toEqual(
      chart.parts[0].values.toReversed(),
    );
  });

  test('can be reversed, also in its link and after the worker is lost', async () => {
    const app = await open();
    await app.reverseSeries(app.getState().page.route);
    expect(summaryOn(app).caveats.join(' ')).toMatch(/oldest run is night-12.* That order is reversed/);
    app.cancel();
    const changes = await app.rows('changes');
    expect(changes.map((row) => row.Change)).not.toContain('newly failing');
    const recipient = newApp();
    await recipient.openText(await app.link());
    expect(await recipient.rows('changes')).toEqual(changes);
  });

  test('gives a run’s failing rows their history up to that run', async () => {
    const app = await open();
    await app.navigate({ type: 'document', id: '4:0' });
    expect(pick(await app.rows('ebuilds'), 'Package', 'Recent runs').filter(([, text]) => text)).toEqual([
      ['app/oldest', '✓✓✗✗ failed 2 runs in a row'],
      ['app/flaky', '✓✓✓✗ newly failing'],
    ]);
  });

  test('is searched inside, and a hit opens its row', async () => {
    const app = await open();
    const { documents, hitCount } = await app.ask('searchAll', 'MENDED.patch', 1);
    expect([hitCount, documents.map(({ name }) => name)]).toEqual([2, ['night-11/validate.json']]);
    await app.goTo(documents[0].hits[0].destination);
    expect(app.getState().views[routeKey(documentRoute('11:0'))]).toMatchObject({
      section: 'findings',
      row: '2',
    });
  });
});

test('a cut-off run keeps a history from looking good, also in its link', async () => {
  const app = await pageWith({
    ...nights({ a: 'FP' }),
    'nights/night-3/validate.json': '{"schema": 2, "kind": "overlay.val',
  });
  await app.navigate({ type: 'history', series: 'run/overlay.validate' });
  const recipient = newApp();
  await recipient.openText(await app.link());
  for (const reader of [app, recipient])
    expect(summaryOn(reader)).toMatchObject({
      mark: 'warn',
      doubts: [{ id: 'unreadable', message: expect.stringContaining('night-3') }],
    });
});

test('overlay comparisons show when a package changed lists', async () => {
  const before = example('compare');
  const after = structuredClone(before);
  after.payload.redundant.push(...after.payload.keep.splice(14, 1));
  const app = await pageWith({ 'a/1.json': before, 'a/2.json': after, 'a/3.json': after });
  expect(pick(await app.rows('moves'), 'Subject', 'From', 'To', 'In')).toEqual([
    ['dev-lang/zig', 'keep', 'redundant', '2.json'],
  ]);
  const { route } = app.getState().page;
  const { rows } = await app.ask('gridCells', { route }, 'grid', {}, { rows: [0, 1], columns: [0, 3] });
  expect(rows[0].cells.map(({ word, hasChanged }) => [word, hasChanged])).toEqual([
    ['keep', false],
    ['redundant', true],
    ['redundant', false],
  ]);
});

test('a folder of repositories says which cannot be signed off, and which model failed where', async () => {
  const app = await pageWith(repositories());
  const recipient = newApp();
  await recipient.openText(await app.link());
  for (const reader of [app, recipient]) {
    expect(pick(await reader.rows('verifications'), 'Name', 'Outcome', 'Receipt', 'Evals failed')).toEqual([
      ['billing/verification.json', 'failure', 'paired', '1'],
      ['search/verification.json', 'incomplete', 'paired', '0'],
      ['shop/verification.json', 'incomplete', 'not open', ''],
    ]);
    expect(Object.values((await reader.rows('models'))[0])).toEqual([
      'atlas-large-2024-11',
      'fail',
      'pass',
      'unknown',
    ]);
    expect(await reader.rows('documents')).toHaveLength(3);
  }
});

test('bikes are ranked for one rider and engine at a time, and no mean or sort mixes engines', async () => {
  const app = await pageWith(fits());
  expect(pick(await app.rows('scores-best'), 'Rider', 'Engine', 'Bike')).toEqual([
    ['r1', 'fit 1.0.0', 'trail'],
    ['r1', 'fit 2.0.0', 'road'],
    ['r2', 'fit 1.0.0', 'road'],
  ]);
  const sorted = await app.rows('scores', { sort: { column: 'value', descending: true } });
  expect(pick(sorted, 'Score', 'Rank').join(' ')).toBe('80,1 70,1 60,2 50,2 95,1 90,2');
  expect(pick(await app.rows('scores', { group: 'rider' }, 'groups.csv'), 'Group', 'Score (mean)')).toEqual([
    ['r1', ''],
    ['r2', '60'],
  ]);
});

test('reviews give each tool’s mean rating, the causes of flags, and who makes each mistake', async () => {
  const app = await pageWith(reviews());
  expect(summaryOn(app).failures[0]).toMatchObject({
    name: 'reviews.jsonl #2',
    reason: expect.stringMatching(/^Invalid: summary/),
  });
  const byTool = { group: 'tool', sort: { column: 'rating', descending: false } };
  expect(pick(await app.rows('reviews', byTool, 'groups.csv'), 'Group', 'Rows', 'Rating (mean)')).toEqual([
    ['mail', '2', '2.5'],
    ['maps', '3', '4.33'],
  ]);
  expect(
    pick(
      await app.rows('reviews', { ...byTool, filters: { outcome: ['success'] } }, 'groups.csv'),
      'Rating (mean)',
    ).flat(),
  ).toEqual(['4', '4.33']);
  expect(pick(await app.rows('problems', { open: ['0'] }), 'Rule', 'Documents')).toEqual([
    ['schema', '2'],
    ['reviews.jsonl #2', ''],
    ['reviews.jsonl #3', ''],
  ]);
  expect(pick(await app.rows('reviews', { group: 'rules' }, 'groups.csv'), 'Group', 'Agent')).toEqual([
    ['(empty)', 'terse'],
    ['schema', 'wordy'],
  ]);
});

test('a damaged zip or a folder without reports says so, and closes nothing', async () => {
  const app = await pageWith(reviews());
  for (const [files, words] of [
    [{ 'a.zip': zipOf(nights()).subarray(0, 99) }, 'damaged'],
    [{ 'a/notes.txt': 'hello' }, '1 text file without a report'],
  ]) {
    await app.openAll(files);
    expect(app.getState()).toMatchObject({ alert: expect.stringContaining(words), listing: { count: 5 } });
  }
});

test('Close all asks about unsaved edits', async () => {
  const app = await pageWith(fits());
  await app.type('2', (text) => text.replace('80', '81'));
  app.user.agrees = false;
  await app.closeAll();
  expect([app.user.questions, await app.rows('scores')]).toMatchObject([
    [expect.stringContaining('1.json')],
    { length: 6 },
  ]);
  app.user.agrees = true;
  await app.closeAll();
  expect(app.getState()).toMatchObject({ page: undefined, listing: { count: 0 }, checked: [] });
});
