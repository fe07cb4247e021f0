import { describe, expect, test } from 'vitest';
import { newApp } from '../../../test/app.ts';
import { isLeftOut } from '../../model/view.ts';
import { findWidestTexts } from '../../tables/widest.ts';
import { getRowWindow } from '../../tables/window.ts';
import { shapeSections } from './sections.ts';

async function opened(value) {
  const app = newApp();
  await app.openFile(value);
  return app;
}
const sectionsOn = (app) => app.getState().page.sections;
const tablesOn = (app) => sectionsOn(app).filter(({ table }) => table);
const headers = ({ table }) =>
  table.columns.filter(({ isSpare, placement }) => !isSpare && !placement).map(({ title }) => title);
const headersOf = async (value) => headers(tablesOn(await opened(value))[0]);
const tableOf = (value) => shapeSections(value).find(({ table }) => table).table;
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

describe('rows that are lists', () => {
  const titles = ['step', 'ms', 'state'];
  const rows = [
    ['fetch', 4, 'ok'],
    ['link', 9, 'failed'],
  ];

  test.each([
    ['a list beside them', { header: titles, rows }, ['step', 'state', 'ms']],
    [
      'named columns beside them',
      { fields: titles.map((name) => ({ name })), rows },
      ['step', 'state', 'ms'],
    ],
    [
      'a first row above numbers',
      [
        ['step', 'ms'],
        ['a', '1'],
        ['b', '2'],
      ],
      ['step', 'ms'],
    ],
    [
      'a first row that names a status',
      [
        ['step', 'result'],
        ['a', 'ok'],
      ],
      ['step', 'result'],
    ],
    ['a first row, where later ones are short', [titles, ['fetch', 4], rows[1]], ['step', 'state', 'ms']],
    ['their positions', rows, ['[0]', '[2]', '[1]']],
    [
      'their positions, where the first row is data',
      [
        ['a', 'ok'],
        ['b', 'ok'],
        ['c', 'odd'],
      ],
      ['[0]', '[1]'],
    ],
    ['nothing, where their lengths differ', [['a'], ['b', 'c', 'd']], ['Value']],
  ])('are headed by %s', async (_, value, expected) => {
    const tables = tablesOn(await opened(value));
    expect(headers(tables.find(({ id }) => id !== 'list:/fields'))).toEqual(expected);
  });

  test('keep their numbers and their old column, and the header is no row of the CSV', async () => {
    const app = await opened([titles, ...rows]);
    const [{ table }] = tablesOn(app);
    expect([table.count, table.first.rows.map(({ key }) => key)]).toEqual([2, ['1', '2']]);
    expect(await app.rows('list:', { sort: { column: 'value', descending: true } })).toMatchObject([
      { step: 'link', ms: '9', state: 'failed' },
      { step: 'fetch' },
    ]);
  });
});

describe('like lists side by side', () => {
  const run = (status) => ({
    version: 1,
    unit: {
      cases: [
        { name: 'a', status: 'passed' },
        { name: 'b', status: 'passed' },
      ],
    },
    browser: { cases: [{ name: 'c', status }] },
  });

  test('are one table, whose tally misses no row', async () => {
    const app = await opened(run('failed'));
    expect(sectionsOn(app).map(({ id }) => id)).toEqual(['tally:joined:key:status', 'joined', 'values']);
    expect(sectionsOn(app)[0].tally.map(({ text, label }) => `${text} ${label}`)).toEqual([
      '2 passed',
      '1 failed',
    ]);
    expect((await app.rows('joined'))[2]).toEqual({ name: 'c', Parent: 'browser.cases', status: 'failed' });
    expect((await app.ask('searchAll', 'failed', 9)).hitCount).toBe(1);
  });

  test('are compared once', async () => {
    const app = newApp();
    await app.openAll({ '1.json': run('passed'), '2.json': run('failed') });
    await app.navigate({ type: 'comparison', before: '1:0', after: '2:0' });
    expect(await app.rows('rows')).toMatchObject([{ Row: 'c', Before: 'passed', After: 'failed' }]);
  });

  test('stay apart where one repeats rows of another', async () => {
    const all = [
      { name: 'a', ms: 1 },
      { name: 'b', ms: 2 },
    ];
    expect(tablesOn(await opened({ all, slow: all.slice(1) })).map(({ id }) => id)).toEqual([
      'list:/all',
      'list:/slow',
    ]);
  });
});

describe('what leads', () => {
  const filler = (row) => Object.fromEntries(times(12, (key) => [`measure_${key}`, row + key]));

  test('records with a score come before lists of images', async () => {
    const frames = times(300, (at) => ({ at, data: `data:image/png;base64,${'Qk'.repeat(200)}${at}` }));
    const audits = {
      paint: { id: 'paint', ...filler(0), score: 0.4, frames },
      input: { id: 'input', ...filler(1), score: 1 },
    };
    const [first, second] = tablesOn(await opened({ audits }));
    expect([first.id, headers(first).slice(0, 2)]).toEqual(['list:/audits', ['Key', 'score']]);
    expect(headers(first)).not.toContain('id');
    expect(second.table.columns.find(({ id }) => id === 'key:data').isSpare).toBe(true);
  });

  test('the name, status, place and score, and then counts, while a hash gives way', async () => {
    const row = (at) => ({
      digest: `${at}f`.repeat(16),
      end: { line: at },
      ...filler(at),
      failures: at,
      score: at,
      file: `f${at}.py`,
      line: at,
      state: 'open',
      name: `n${at}`,
    });
    const shown = await headersOf(times(3, row));
    expect(shown.slice(0, 5)).toEqual(['name', 'state', 'file', 'line', 'score']);
    expect(['failures', 'digest', 'end.line'].filter((title) => shown.includes(title))).toEqual(['failures']);
  });

  test('a hash stays where there is room, but does not lead', async () => {
    expect(await headersOf(times(3, (at) => ({ id: `${at}f`.repeat(16), ts: at })))).toEqual(['ts', 'id']);
  });

  test('a column that a link sorts by is in sight', () => {
    const spare = { id: 'key:digest', isSpare: true };
    expect([{}, { sort: { column: spare.id } }].map((view) => isLeftOut(spare, view))).toEqual([true, false]);
  });
});

describe('colours', () => {
  test.each([
    ['status', ['FAILED', 'passed', 'skipped'], ['bad', 'good', 'neutral']],
    ['lint', ['error', 'ok'], ['bad', 'good']],
    ['severity', ['High', 'medium', 'low'], ['bad', 'warn', 'neutral']],
    ['confidence', ['high', 'medium'], ['neutral', 'neutral']],
    ['ok', [false, true], ['bad', 'good']],
    ['level', [50, 40, 30], ['bad', 'warn', 'neutral']],
    ['statusCode', [503, 404, 200], ['bad', 'warn', 'good']],
  ])('of %s', (key, words, tones) => {
    const { rows } = getRowWindow(tableOf(words.map((word) => ({ [key]: word }))), {}, 0, 9);
    expect(rows.flatMap(({ cells }) => cells[`key:${key}`].tones)).toEqual(tones);
  });

  const jobs = (status) => ({ jobs: times(2, (at) => ({ name: `j${at}`, status })) });

  test.each(['passed', 'failed'])('give plain JSON no outcome and no mark: %s', async (status) => {
    expect((await opened(jobs(status))).getState().page.summary).toMatchObject({
      outcome: null,
      mark: 'neutral',
    });
  });

  test('give way to those of a schema', async () => {
    const app = newApp();
    const subjects = { at: '/jobs/*', name: ['name'], status: 'status', success: ['error'], failure: ['ok'] };
    await app.openAll({
      'a.json': { $schema: 's.json', ...jobs('error') },
      's.json': { $schema: 'https://json-schema.org/draft/2020-12/schema', 'x-tallyglass': { subjects } },
    });
    expect(tablesOn(app)[0].table.first.rows[0].cells['key:status'].tones).toEqual(['good']);
  });
});

test('every list with a status has a tally, which names the list and the column', () => {
  const lists = times(5, (list) => [`l${list}`, times(2, (at) => ({ [`k${list}`]: at, status: 'ok' }))]);
  expect(shapeSections(Object.fromEntries(lists)).flatMap(({ pageNote }) => pageNote ?? [])).toEqual(
    times(5, (list) => `l${list} by status`),
  );
});

describe('a long fraction', () => {
  const shownOf = (ms, view = {}) => {
    const { text, elided: [gap] = [] } = getRowWindow(tableOf([{ ms }]), view, 0, 1).rows[0].cells['key:ms'];
    return gap ? `${text.slice(0, gap.start)}…${text.slice(gap.end)}` : text;
  };

  test.each([
    [0.3239650000000438, '0.3239…'],
    [-99.99999999, '-99.999…'],
    [0.0000123456789, '0.00001234…'],
    [1.23456789e-9, '1.234…e-9'],
    [51.507351, '51.507351'],
    ['1.23456789', '1.23456789'],
  ])('%s reads %s', (value, text) => expect(shownOf(value)).toBe(text));

  test('has all its digits in an open row, a search, the CSV and a comparison', async () => {
    const ms = 0.3239650000000438;
    expect([shownOf(ms, { open: ['0'] }), shownOf(ms, { search: '0438' })]).toEqual([`${ms}`, `${ms}`]);
    expect(findWidestTexts(tableOf([{ ms }])).get('key:ms')[0]).toHaveLength(8);
    const app = newApp();
    await app.openAll({ '1.json': [{ name: 'a', ms }], '2.json': [{ name: 'a', ms: 0.32396500001 }] });
    await app.navigate({ type: 'document', id: '1:0' });
    expect(await app.rows('list:')).toEqual([{ name: 'a', ms: `${ms}` }]);
    await app.navigate({ type: 'comparison', before: '1:0', after: '2:0' });
    expect(await app.rows('rows')).toMatchObject([{ Before: `${ms}`, After: '0.32396500001' }]);
  });
});
