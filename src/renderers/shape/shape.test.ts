import { spawnSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { newApp } from '../../../test/app.ts';
import { writeFolder } from '../../../test/sets.ts';
import { example, fromRoot, SEED } from '../../../test/support.ts';
import { formatCell, formatField } from '../../tables/cell-text.ts';
import { toSheet } from '../../tables/sheet.ts';
import { getRowWindow } from '../../tables/window.ts';
import { remainingSections } from './remaining.ts';
import { shapeSections } from './sections.ts';

const tablesOf = (value) => shapeSections(value).filter(({ table }) => table);

/** The first table as it is drawn: each row's columns and lines, by title. */
function mainRows(value, view = {}) {
  const [{ table }] = tablesOf(value);
  const hidden = table.columns.filter(({ isSpare }) => isSpare).map(({ id }) => id);
  const { columns, rows } = toSheet({ onScreen: table, redacted: table }, { hidden, ...view });
  return rows.map((row) => Object.fromEntries(row.map((text, index) => [columns[index].title, text])));
}

test('lists inside rows form one table, whose rows name their parent and have nested members as columns', () => {
  const note = (rule, line) => ({ rule, level: 'error', place: { line }, tags: ['a', 'b'] });
  const value = {
    settings: { plugins: Array.from({ length: 30 }, () => ({ name: 'p' })) },
    files: [
      { path: 'a.ts', notes: [note('x', 1), note('y', 2)] },
      { path: 'b.ts', notes: [] },
      { path: 'c.ts', notes: [note('x', 3)] },
    ],
  };
  expect(tablesOf(value).map(({ title }) => title)).toEqual(['notes', 'files', 'plugins']);
  expect(mainRows(value).at(-1)).toEqual({
    Parent: 'c.ts',
    rule: 'x',
    level: 'error',
    'place.line': '3',
    tags: 'a, b',
  });
});

test('where the nesting repeats, the rows of every depth are one table, in document order', () => {
  const suite = (name, cases, groups) => ({
    name,
    groups,
    cases: cases.map((title) => ({ title, status: 'ok' })),
  });
  const value = {
    groups: [suite('a', ['1'], [suite('b', [], [suite('c', ['0'], [])])]), suite('d', ['2', '3'], [])],
  };
  expect(tablesOf(value).map(({ table }) => table.size)).toEqual([4, 4]);
  expect(mainRows(value).map(({ Parent, title }) => `${Parent} ${title}`)).toEqual([
    'a › b › c 0',
    'a 1',
    'd 2',
    'd 3',
  ]);
});

test('an object of like records is a table, and one of unlike ones is not', () => {
  expect(mainRows({ by: { a: { hit: 1, of: 2 }, b: { hit: 0, of: 5 } } })[1]).toEqual({
    Key: 'b',
    hit: '0',
    of: '5',
  });
  expect(tablesOf({ tool: { name: 'a' }, stats: { count: 1 } })).toEqual([]);
});

test('guesses sort and tidy values, and change none', () => {
  const value = [
    ['low', '0.50'],
    ['critical', '-10'],
    ['High', '-2'],
    ['low', '10'],
  ].map(([severity, seconds], id) => ({ id, severity, seconds, message: '\x1b[31mno\x1b[0m' }));
  const sortedBy = (key) => mainRows(value, { sort: { column: `key:${key}` } }).map((row) => row[key]);
  expect([sortedBy('severity'), sortedBy('seconds'), sortedBy('message')[0]]).toEqual([
    ['critical', 'High', 'low', 'low'],
    ['-10', '-2', '0.50', '10'],
    'no',
  ]);
  expect(shapeSections(value)[0].tally.map(({ label, value: count, tone }) => [label, count, tone])).toEqual([
    ['critical', 1, 'bad'],
    ['High', 1, 'bad'],
    ['low', 2, 'neutral'],
  ]);
});

test('severity leads the tallies, and a list’s own id names its rows', () => {
  const row = (id, Severity) => ({ PkgID: 'p', VulnerabilityID: id, Status: 'fixed', Severity });
  const [tally, , { table }] = shapeSections({ Vulnerabilities: [row('V-1', 'LOW'), row('V-2', 'HIGH')] });
  expect([tally.tally[0].label, table.columns[0].title]).toEqual(['HIGH', 'VulnerabilityID']);
});

test('a value too varied for columns opens as an indented tree', () => {
  const [{ table }] = tablesOf([
    { id: 1, env: Object.fromEntries(Array.from({ length: 40 }, (_, key) => [`k${key}`, key])) },
  ]);
  expect(getRowWindow(table, { open: ['0'] }, 0, 1).rows[0].cells['key:env']).toMatchObject({
    role: 'tree',
    text: expect.stringMatching(/^\{\n {2}"k0": 0,\n/),
  });
});

test.each([
  ['its page', shapeSections],
  ['the page of a kind that shows none of it', (value) => remainingSections(value, [])],
])('every value of any JSON is on %s', (_name, sectionsFor) => {
  const key = fc.constantFrom('a', 'b', 'name', 'children', '0', '', '*', '/', '__proto__', 'status');
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 9, depthSize: 'medium' },
      fc.constantFrom('text', 1),
      fc.array(tie('json'), { maxLength: 4 }),
      fc.dictionary(key, tie('json'), { maxKeys: 4 }),
    ),
  }));
  const wide = fc.array(
    fc.dictionary(
      fc.string({ unit: 'grapheme-ascii', minLength: 2, maxLength: 2 }),
      fc.oneof(fc.constant('text'), fc.constant([{ a: 1 }])),
      { minKeys: 35, maxKeys: 60 },
    ),
    { maxLength: 4 },
  );
  fc.assert(
    fc.property(fc.oneof({ arbitrary: json, weight: 8 }, { arbitrary: wide, weight: 1 }), (shape) => {
      // Each plain value is made unlike any other, so that a search for its text finds only it.
      const marks = [];
      const value = JSON.parse(JSON.stringify(shape), (_, item) =>
        typeof item === 'object'
          ? item
          : marks[marks.push(item === 1 ? 1e6 + marks.length : `<${marks.length}>`) - 1],
      );
      const texts = sectionsFor(value).flatMap(({ fields = [], table }) => [
        ...fields.map(formatField),
        ...(table?.columns ?? []).flatMap((column) =>
          Array.from({ length: table.size }, (_, row) => formatCell(column.read(row), column.type)),
        ),
      ]);
      const app = texts.join('\n');
      expect(marks.filter((mark) => !app.includes(mark))).toEqual([]);
    }),
    { seed: SEED, numRuns: 600 },
  );
});

describe('real output', () => {
  function outputOf(files, script, ...args) {
    const cwd = writeFolder({ 'package.json': { type: 'module' }, ...files });
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    symlinkSync(fromRoot('node_modules'), `${cwd}/node_modules`);
    const env = { PATH: process.env.PATH, HOME: cwd };
    return JSON.parse(
      spawnSync(process.execPath, [fromRoot(`node_modules/${script}`), ...args], {
        cwd,
        env,
        encoding: 'utf8',
      }).stdout,
    );
  }
  const tests = (from, describer) =>
    `import { ${describer.split('.')[0] === 'test' ? '' : 'describe, '}expect, test } from '${from}';
     ${describer}('sums', () => { test('adds', () => expect(2).toBe(2)); ${describer}('deep', () => { test('divides', () => expect(1).toBe(2)); }); });`;
  const lineOf = (rows, word) =>
    Object.values(rows.find((row) => Object.values(row).join().includes(word))).join(' | ');

  test('of Vitest leads with its tests', () => {
    const rows = mainRows(
      outputOf(
        { 'a.test.js': tests('vitest', 'describe') },
        'vitest/vitest.mjs',
        'run',
        '--reporter=json',
        '--no-cache',
      ),
    );
    expect([rows.length, lineOf(rows, 'divides')]).toEqual([
      2,
      expect.stringMatching(/a\.test\.js.*failed.*expected 1 to be 2/s),
    ]);
  }, 60_000);

  test('of Playwright leads with its tests, from every depth of its suites', () => {
    const rows = mainRows(
      outputOf(
        { 'a.spec.js': tests('@playwright/test', 'test.describe') },
        '@playwright/test/cli.js',
        'test',
        '--reporter=json',
      ),
    );
    expect([rows.length, lineOf(rows, 'divides')]).toEqual([
      2,
      expect.stringMatching(/a\.spec\.js › sums › deep.*failed.*Expected: 2/s),
    ]);
  }, 60_000);

  test('of oxlint leads with its diagnostics', () => {
    const rows = mainRows(
      outputOf({ 'a.js': 'debugger;\nconst unused = 1;\n' }, 'oxlint/bin/oxlint', '--format=json', 'a.js'),
    );
    expect([rows.length, lineOf(rows, 'no-debugger')]).toEqual([
      2,
      expect.stringMatching(/not allowed.*warning.*a\.js/s),
    ]);
  }, 60_000);
});

describe('on the page', () => {
  const lines = (...values) => values.map((value) => JSON.stringify(value)).join('\n');

  test('unrecognised lines are the rows of one table, also through a link', async () => {
    const [app, recipient] = [newApp(), newApp()];
    await app.openFile(lines({ test: 'a', action: 'pass' }, { test: 'b', action: 'fail' }), 'events.jsonl');
    await recipient.openText(await app.link());
    for (const page of [app, recipient])
      expect(await page.rows('lines-1')).toEqual([
        { test: 'a', action: 'pass' },
        { test: 'b', action: 'fail' },
      ]);
  });

  test('two unrecognised documents are compared row by row', async () => {
    const app = newApp();
    const rowsOf = (status) => ({
      rows: [
        { name: 'a', status },
        { name: 'b', status: 'ok' },
      ],
    });
    await app.openAll({ '1.json': rowsOf('ok'), '2.json': { rows: rowsOf('bad').rows.toReversed() } });
    await app.navigate({ type: 'comparison', before: '1:0', after: '2:0' });
    expect(await app.rows('rows')).toMatchObject([{ Row: 'a', Field: 'status', Before: 'ok', After: 'bad' }]);
  });

  test('reports inside wrappers are offered once, for all lines', async () => {
    const app = newApp();
    await app.openFile(
      lines(
        { code: 201, sent: { review: example('review') } },
        { code: 422, sent: { review: { tool: 't', rating: 2.5, outcome: 'partial' } } },
      ),
      'log.jsonl',
    );
    await app.navigate({ type: 'document', id: '1:1' });
    expect(app.getState().page.offers.wrapped).toEqual({ count: 2, label: 'Anchor Terminal review' });
    await app.openWrapped(app.getState().page.route);
    expect(app.tabs().map(({ verdict }) => verdict)).toEqual([
      'unrecognised',
      'unrecognised',
      'consistent',
      'invalid',
    ]);
    expect(app.getState().page.offers.wrapped).toBeUndefined();
  });
});
