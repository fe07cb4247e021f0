import { expect, test } from 'vitest';
import { newApp } from '../../test/app.ts';
import { example } from '../../test/support.ts';

const lines = (values) => values.map((value) => JSON.stringify(value)).join('\n');
const entries = ['info', 'error', 'info'].map((level, time) => ({
  hostname: 'web',
  level,
  time,
  parts: [{ code: `P-${time}` }, { code: 'spare', token: 'hush' }],
}));
const log = lines(entries);
const pageOf = (app) => app.getState().page;
const tablesOn = (app) => pageOf(app).sections.filter(({ table }) => table);
const schemaWith = (extension) => ({
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  'x-tallyglass': extension,
});

async function opened(files) {
  const app = newApp();
  await app.openAll(files);
  await app.navigate({ type: 'overview' });
  return app;
}

test('a log is one table, headed as a log and led by its time, also through a link', async () => {
  const [app, recipient] = [await opened({ 'web.jsonl': log }), newApp()];
  await recipient.openText(await app.link());
  for (const reader of [app, recipient]) {
    expect(pageOf(reader)).toMatchObject({
      label: 'Log',
      summary: { title: 'web.jsonl', summary: '3 entries', mark: 'neutral' },
    });
    expect(tablesOn(reader).map(({ id, table }) => [id, table.columns[0].title])).toEqual([
      ['lines-1', 'time'],
    ]);
  }
});

test('a broken line is counted, and a report beside a log makes the page an overview', async () => {
  const broken = await opened({ 'web.jsonl': `${log}\n{"level":` });
  expect(pageOf(broken).summary).toMatchObject({ summary: '4 entries, 1 unreadable', mark: 'bad' });
  expect(pageOf(await opened({ 'web.jsonl': log, 'r.json': example('review') })).label).toBe('Overview');
});

test('a list inside a line is searched and exported, without its private values', async () => {
  const app = await opened({ 'web.jsonl': log, 's.json': schemaWith({ private: ['/parts/*/token'] }) });
  const rows = await app.rows('lines-1', { search: 'p-1' });
  expect(rows).toMatchObject([{ time: '1', parts: expect.stringContaining('"P-1"') }]);
  expect(JSON.stringify(rows)).not.toContain('hush');
});

test('lines that a schema judges have its colours', async () => {
  const subjects = { at: '', name: ['time'], status: 'level', success: ['error'], failure: ['info'] };
  const app = await opened({
    'web.jsonl': lines(entries.map((entry) => ({ $schema: 's.json', ...entry }))),
    's.json': schemaWith({ subjects }),
  });
  const { rows } = tablesOn(app).find(({ id }) => id === 'lines-1').table.first;
  expect(rows.flatMap(({ cells }) => cells['key:level'].tones)).toEqual(['bad', 'good', 'bad']);
});
