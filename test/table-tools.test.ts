import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { findLinkFragment } from '../src/sharing/find-link.ts';
import { toHtmlTable, toWorkbook } from '../src/tables/spreadsheet.ts';
import { opened } from './histories.ts';
import { example, exampleText } from './support.ts';

const pageOf = (app) => app.getState().page;
const sheetOf = (text) => ({ columns: [{ id: 'a', title: 'A', type: 'text' }], rows: [[text]], total: 1 });

describe('a selection', () => {
  const rows = ['a', 'b', 'a', 'b', 'c'].map((team, index) => ({ name: `job-${index}`, team, ms: index }));
  const setUp = async () => {
    const app = await opened({ 'r.json': { rows } });
    const { id, table } = pageOf(app).sections.find((section) => section.table);
    const [name, team] = ['name', 'team'].map(
      (key) => table.columns.find((column) => column.id.includes(key)).id,
    );
    const between = async (view, range) => [
      ...(await app.ask('rowsInRange', pageOf(app), id, view, range)).keys(),
    ];
    return { app, id, name, team, between };
  };

  test('of a range takes the rows between its ends as they stand now, and a closed group whole', async () => {
    const { name, team, between } = await setUp();
    expect(await between({ sort: { column: name, descending: true } }, ['1', '3'])).toEqual(['3', '2', '1']);
    expect(await between({ group: team, open: ['g0', 'g1'] }, ['2', '1'])).toEqual(['2', '1']);
    expect(await between({ group: team, open: ['g0', 'g4'] }, ['2', '4'])).toEqual(['2', '1', '3', '4']);
    expect(await between({ search: 'job-3' }, ['0', '3'])).toEqual(['3']);
  });

  test('is copied whatever the view hides, and a list has no lines of groups', async () => {
    const { app, id, name, team } = await setUp();
    app.changeTable(id, { group: team });
    expect((await app.copyOfTable(id, { column: name })).rows).toBe(5);
    expect((await app.copyOfTable(id, 'markdown')).text).not.toContain('different');
    app.changeTable(id, { search: 'job-4' });
    expect((await app.copyOfTable(id, { column: name }, ['3', '0'])).text).toBe('job-0\njob-3');
  });

  test('follows its rows through an edit, and loses those that are gone', async () => {
    const app = await opened({ 'r.json': example('compare') });
    const old = await app.ask('rowsInRange', pageOf(app), 'redundant', {}, ['0', '1']);
    const run = example('compare');
    run.payload.redundant = run.payload.redundant.slice(1).toReversed();
    await app.type(app.shown().inputId, () => JSON.stringify(run));
    expect([...(await app.ask('updatedSelection', pageOf(app), 'redundant', old))]).toEqual([
      ['5', old.get('1')],
    ]);
  });

  test.each([
    ['an earlier namesake', ['mac', 'win'], ['0']],
    ['all its namesakes', ['mac'], ['0']],
    ['the row itself', ['linux', 'win'], []],
    ['the row and a namesake', ['win'], []],
  ])('stays on its row of several with one name when %s is deleted', async (_, left, expected) => {
    const jobs = (systems) => ({
      rows: [
        ...systems.map((os) => ({ name: 'build', os })),
        ...'abcd'.split('').map((name) => ({ name, os: 'mac' })),
      ],
    });
    const app = await opened({ 'r.json': jobs(['linux', 'mac', 'win']) });
    const { id } = pageOf(app).sections.find((section) => section.table);
    const old = await app.ask('rowsInRange', pageOf(app), id, {}, ['1', '1']);
    await app.type(app.shown().inputId, () => JSON.stringify(jobs(left)));
    expect([...(await app.ask('updatedSelection', pageOf(app), id, old)).keys()]).toEqual(expected);
  });
});

test('a group counts no blank, and has a mean only of like measures, saying how many', async () => {
  const review = {
    ...example('review'),
    findings: [500, 404, undefined].map((status, index) => ({
      kind: 'error',
      status,
      code: index ? undefined : 'E1',
    })),
    observed: [
      { metric: 'latency', value: 84, unit: 'ms' },
      { metric: 'latency', value: 2, unit: 's' },
      { metric: 'size', value: 1, unit: 'kB', n: 4 },
      { metric: 'size', value: 2, unit: 'kB' },
    ],
  };
  const app = await opened({ 'r.json': review });
  const textsOf = async (section, group, ...columns) =>
    (await app.ask('rows', pageOf(app), section, { group })).rows.map(({ cells }) =>
      columns.map((id) => cells[id].text),
    );
  expect(await textsOf('findings', 'kind', 'status', 'code')).toEqual([['2 different', '1 × E1']]);
  expect(await textsOf('observed', 'metric', 'value', 'n')).toEqual([
    ['', ''],
    ['1.5', '4 (1 of 2)'],
  ]);
});

test('a group that holds a failure is red', async () => {
  const app = await opened({ 'r.json': exampleText('test-run') });
  const { rows } = await app.ask('rows', pageOf(app), 'tests', { group: 'suite' });
  expect(rows.filter(({ emphasis }) => emphasis === 'bad').map(({ label }) => label)).toEqual([
    'tax',
    'the label',
  ]);
});

test('the CSV of an open KeepGroup has each member once', async () => {
  const app = await opened({ 'r.json': example('compare') });
  for (const open of [[], ['0']])
    expect(JSON.stringify(await app.rows('keep_groups', { open })).match(/qtsvg/g)).toHaveLength(1);
});

test.each([
  ['+6/-1', '+6/-1'],
  ['=1+1', "'=1+1"],
  ['+SUM(A1)', "'+SUM(A1)"],
  ['-cmd|x!A0', "'-cmd|x!A0"],
])('the clipboard’s HTML has %s as %s', (text, expected) => {
  expect(toHtmlTable(sheetOf(text))).toContain(`>${expected}</td>`);
});

test('a cell of a workbook fits Excel once its control characters are spelt out', async () => {
  const workbook = await toWorkbook(sheetOf('downloading 10%\r'.repeat(1900)));
  const xml = new TextDecoder().decode(
    unzipSync(new Uint8Array(await workbook.arrayBuffer()))['xl/sheet.xml'],
  );
  const cell = />(downloading[^<]*)/.exec(xml)[1].replaceAll(/&#\d+;/g, '?');
  expect(cell.length).toBeLessThanOrEqual(32_767);
});

test('a link whose # was encoded is still a link', () => {
  expect(findLinkFragment('https://a.example/%23doc=abc&name=a%20b&v=1')).toBe('doc=abc&name=a%20b&v=1');
});

test('a failed eval leads to the eval’s row, and is accepted there', async () => {
  const app = await opened({ 'v.json': exampleText('verification'), 'receipt.json': exampleText('receipt') });
  await app.navigate({ type: 'document', id: app.tabs().find(({ name }) => name === 'v.json').id });
  const [{ pointer }] = pageOf(app).summary.failures;
  expect(await app.ask('rowOfValue', pageOf(app), pointer)).toEqual({ section: 'evals', row: '1' });
  expect((await app.ask('rowOfValue', pageOf(app), pointer, true)).section).toBe('claims');
  await app.acceptRows('evals', ['1'], { reason: 'Retired.' });
  expect((await app.rows('evals'))[1].Known).toBe('Retired.');
  expect(JSON.stringify(await app.rows('claims'))).not.toContain('Retired.');
});

describe('a headline', () => {
  const summaryOf = async (content) => pageOf(await opened({ 'r.json': content })).summary;

  test('gives no workaround as the cause of a failure', async () => {
    const findings = [
      { kind: 'workaround', note: 'Small batches.' },
      { kind: 'error', note: 'It crashed.' },
    ];
    expect((await summaryOf({ ...example('review'), outcome: 'failure', findings })).failures[0].reason).toBe(
      'It crashed.',
    );
  });

  test('names all the lowest dimensions, beside no bar of the total', async () => {
    const breakdown = Object.entries({ reach: 0, saddle: 80, weight: 0 }).map(([dimension, score]) => ({
      dimension,
      score,
    }));
    const { summary, meter } = await summaryOf({ ...example('compatibility'), breakdown });
    expect([summary, meter]).toEqual([
      expect.stringContaining('lowest are reach and weight, at 0'),
      undefined,
    ]);
  });

  test('counts the rows where there are more than the report states', async () => {
    const run = example('compare');
    run.payload.verdicts.redundant = 1;
    expect((await summaryOf(run)).summary).toMatch(/^7 of 36 /);
  });
});

test('an export can be cancelled, and the documents stay open', async () => {
  const app = await opened({ 'r.json': example('compare') });
  app.pause();
  const exporting = app.downloadTable('keep', 'xlsx');
  await app.idle();
  expect(app.getState().progress).toMatchObject({ stage: 'preparing' });
  const rows = app.ask('rows', pageOf(app), 'redundant', {});
  app.cancel();
  await app.resume();
  await exporting;
  expect((await rows).length).toBe(7);
  expect([app.user.downloads, app.getState().alert, app.getState().progress]).toEqual([
    [],
    undefined,
    undefined,
  ]);
  expect(await app.rows('redundant')).toHaveLength(7);
});

test('an HTML export can be cancelled while its viewer is fetched', async () => {
  const app = await opened({ 'r.json': example('compare') });
  app.user.network = new Promise(() => {});
  const exporting = app.downloadHtml({});
  await app.idle();
  app.cancel();
  await exporting;
  expect([app.user.downloads, app.getState().progress]).toEqual([[], undefined]);
});
