import { expect, test } from 'vitest';
import { validateRun } from '../../test/sets.ts';
import { edited, example, inspectOne } from '../../test/support.ts';
import { getRowWindow } from '../tables/window.ts';
import { comparisonPage } from './comparison.ts';

async function compare(before, after) {
  const { summary, sections } = comparisonPage(await inspectOne(before), await inspectOne(after), 'page');
  const section = (id) => sections.find((candidate) => candidate.id === id);
  const lines = (id, view = {}) => getRowWindow(section(id).table, view, 0, 99).rows;
  return { summary, tally: section('changes').tally, lines };
}

const outline = (lines) =>
  lines
    .filter(({ key }) => !key.includes('.'))
    .map(({ isChild, cells }) => `${isChild ? '  ' : ''}${cells.identity.text}: ${cells.change.text}`);

const fourChanges = () =>
  compare(
    validateRun({ bumped: 'P', broke: 'P', gone: 'F', same: 'P' }),
    edited(validateRun({ bumped: 'P', broke: 'F', fresh: 'F', same: 'P' }), {
      '/payload/results/0/version': '2.0',
    }),
  );

test('a package counts once, and its rows of every table stand together', async () => {
  const { summary, tally, lines } = await fourChanges();
  expect(summary.summary).toContain('Subjects: 1 added, 1 removed, 2 changed;');
  expect(tally.map(({ label, value }) => value && `${value} ${label}`).filter(Boolean)).toEqual([
    '1 added',
    '1 removed',
    '2 changed',
    '1 unchanged',
  ]);
  const added = [
    'app/fresh-1.0: added',
    '  app/fresh-1.0 patches: fresh.patch does not apply: added',
    '  app/fresh-1.0 patches: added',
  ];
  expect(outline(lines('rows'))).toEqual([
    ...added,
    'app/gone-1.0: removed',
    '  app/gone-1.0 patches: gone.patch does not apply: removed',
    '  app/gone-1.0 patches: removed',
    'app/bumped: changed',
    'app/broke-1.0: changed',
    '  app/broke-1.0 patches: broke.patch does not apply: added',
    '  app/broke-1.0 patches: changed',
  ]);
  const { column, word } = tally.find(({ label }) => label === 'added').rows;
  expect(outline(lines('rows', { filters: { [column]: [word] } }))).toEqual(added);
});

test('the row numbers and filters of links name the same rows however those are listed', async () => {
  const { lines } = await fourChanges();
  expect(
    lines('rows', { filters: { change: ['added'] } }).map(({ key, cells }) => [key, cells.section.text]),
  ).toEqual([
    ['0', 'Ebuilds'],
    ['2', 'Findings'],
    ['3', 'Gates'],
    ['1', 'Findings'],
  ]);
});

test('a bump in a check run is one change, though the scan, the plan and the results list it', async () => {
  const after = example('check');
  const { scanned, plan, results } = after.payload;
  for (const row of [...scanned, ...plan, ...results])
    if (row.package === 'gui-wm/niri') row.candidate_version = '99';
  const { summary, lines } = await compare(example('check'), after);
  expect(summary.summary).toMatch(/Subjects: 1 changed$/);
  expect(lines('rows').map(({ isChild }) => isChild)).toEqual([false, true, true]);
});

test('a row that is about no subject is counted apart', async () => {
  const after = edited(example('snapshot'), {
    '/payload/steps/0/success': false,
    '/payload/steps/0/error': 'full',
  });
  expect((await compare(example('snapshot'), after)).summary.summary).toContain(
    'Subjects: 1 changed; other rows: 1 changed',
  );
});

test.each([
  [5, '5', '5', '"5"'],
  [true, 'true', 'true', '"true"'],
  [null, 'null', 'null', '"null"'],
  [[1, 2], ['1', '2'], '[1, 2]', '["1", "2"]'],
  [['x'], 'x', '["x"]', '"x"'],
])('%j and %j differ, as a field and in a row', async (old, now, before, after) => {
  const many = Object.fromEntries(Array.from({ length: 70 }, (_, index) => [`k${index}`, index]));
  for (const more of [{}, many]) {
    const withValue = (limit) => ({
      limit,
      ...more,
      hosts: [
        { name: 'a', limit },
        { name: 'b', limit: 1 },
      ],
    });
    const { lines } = await compare(withValue(old), withValue(now));
    for (const id of ['fields', 'rows'])
      expect(lines(id).map(({ cells }) => [cells.before.text, cells.after.text])).toEqual([[before, after]]);
  }
});

test('runs of different targets get a warning', async () => {
  const run = validateRun({ a: 'P' });
  expect((await compare(run, run)).summary).toMatchObject({ mark: 'neutral', caveats: [] });
  expect((await compare(run, edited(run, { '/payload/overlay': '/other' }))).summary).toMatchObject({
    mark: 'warn',
    caveats: [expect.stringContaining('“/repo” and “/other”')],
  });
  const other = edited(example('compare'), { '/payload/repository': 'guru' });
  expect((await compare(example('compare'), other)).summary.caveats[0]).toContain('“guru”');
});
