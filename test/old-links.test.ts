import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { getView } from '../src/components/state/state.ts';
import { newApp } from './app.ts';
import { exampleText } from './support.ts';

/** Opens a link as an earlier release wrote it, which names no kind. */
async function openLink(text, view, more = '') {
  const doc = gzipSync(text).toString('base64url');
  const app = newApp();
  const encoded = Buffer.from(JSON.stringify(view)).toString('base64url');
  await app.openText(`https://a.example/#doc=${doc}&view=${encoded}${more}&v=1`);
  const { page } = app.getState();
  return { app, page, view: getView(app.getState(), page.route) };
}

test('a link that arranges the plain tables of a test run opens on those tables', async () => {
  const { page } = await openLink(exampleText('test-run'), { section: 'list:/testResults' });
  expect(page.document.verdict).toBe('unrecognised');
  expect(page.sections.map(({ id }) => id)).toContain('list:/testResults');
  expect((await openLink(exampleText('test-run'), {})).page.document.verdict).toBe('consistent');
});

test('a link to a row of a list that is now joined with another opens on that row', async () => {
  const cases = (...names) => ({ cases: names.map((name) => ({ name, status: 'passed' })) });
  const sort = { column: 'key:name', descending: true };
  const { app, view } = await openLink(
    JSON.stringify({ unit: cases('a', 'b'), browser: cases('c', 'd'), ok: true }),
    {
      section: 'list:/browser/cases',
      row: '1',
      tables: { 'list:/browser/cases': { sort, open: ['0'] } },
    },
  );
  expect(view).toEqual({ section: 'joined', row: '3', tables: { joined: { sort, open: ['2'] } } });
  expect((await app.rows('joined'))[3].name).toBe('d');
});

test('a filter on a word that its column no longer has keeps the same rows', async () => {
  const { view } = await openLink(exampleText('compare'), {
    tables: { redundant: { filters: { removal: ['unchecked', 'safe'] } } },
  });
  expect(view.tables.redundant.filters.removal).toEqual(['differs, unread', 'not compared', 'same ebuild']);
});

test('a link to a log’s table of documents opens on the same line', async () => {
  const log = ['a', 'b', 'c'].map((msg) => JSON.stringify({ level: 'info', msg })).join('\n');
  const { page, view } = await openLink(log, { section: 'documents', row: '1' }, '&page=overview');
  expect(view).toMatchObject({ section: 'lines-1', row: '1' });
  expect(page.sections.map(({ id }) => id)).toContain('lines-1');
});
