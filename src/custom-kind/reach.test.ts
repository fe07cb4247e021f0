import { describe, expect, test } from 'vitest';
import { newApp } from '../../test/app.ts';
import { tallyglassHere } from '../../test/command-here.ts';
import { DRAFT, messagesOf, underSchema } from '../../test/custom.ts';
import { answerOf } from '../../test/histories.ts';
import { writeFolder } from '../../test/sets.ts';
import { inspect, rulesOf, toInput } from '../../test/support.ts';
import { toPointer } from '../lib/pointer.ts';
import { buildSections, buildSummary } from '../inspection/present.ts';
import { findMatches } from './paths.ts';

const extended = (extension, more) => ({ $schema: DRAFT, 'x-tallyglass': extension, ...more });
const checked = async (extension, value) => (await underSchema(extended(extension), value)).document;
const JUDGING = { status: 'result', success: ['pass'], failure: ['fail'] };
const SHALLOW = { at: '/suites/*/cases/*', name: ['name'], ...JUDGING };
const DEEP = { ...SHALLOW, at: '/**/cases/*', name: ['.../title', 'name'] };

const suites = (cart, prices, search) => ({
  suites: [
    {
      title: 'cart',
      count: 1,
      cases: [{ name: 'loads', result: cart }],
      suites: [{ title: 'prices', count: 1, cases: [{ name: 'adds', result: prices }] }],
    },
    { title: 'search', count: 1, cases: [{ name: 'loads', result: search }] },
  ],
});

async function historyUnder(extension, ...nights) {
  const cwd = writeFolder({
    's.json': extended(extension),
    ...Object.fromEntries(nights.map((night, index) => [`n/${index + 1}.json`, night])),
  });
  return answerOf(
    JSON.parse((await tallyglassHere(['history', 'n', '--schema=s.json', '--format=json'], { cwd })).stdout)
      .series,
  );
}

describe('paths and keys', () => {
  test.each([
    ['/**/a', ['/a', '/a/a', '/b/0/a']],
    ['/**/**/a', ['/a', '/a/a', '/b/0/a']],
    ['/a/**', ['/a', '/a/a']],
    ['/*/**/a', ['/a/a', '/b/0/a']],
  ])('%s finds each value once, in order', (pattern, pointers) => {
    expect(findMatches({ a: { a: 1 }, b: [{ a: 2 }] }, pattern).map(({ path }) => toPointer(path))).toEqual(
      pointers,
    );
  });

  test.each([
    [['../title', 'name'], 'prices adds'],
    [['../../title', 'name'], 'cart adds'],
    [['.../title', 'name'], 'cart prices adds'],
  ])('the name %j reads %s', async (name, expected) => {
    const document = await checked({ subjects: { ...DEEP, name } }, suites('pass', 'fail', 'pass'));
    expect(buildSummary(document, 'page').failures).toMatchObject([
      { name: expected, pointer: '/suites/0/suites/0/cases/0' },
    ]);
  });

  test('a total at any depth counts its own rows', async () => {
    const invariants = [{ id: 'a', at: '/**/count', counts: '/**/cases/*' }];
    const value = suites('pass', 'pass', 'pass');
    value.suites[0].suites[0].count = 2;
    expect(messagesOf(await checked({ invariants }, value))).toEqual([
      'suites[0].suites[0].count is 2, but suites[0].suites[0].cases[*] finds 1 value.',
    ]);
  });

  test('a private path holds at any depth, also where the schema describes the value', async () => {
    const schema = extended(
      { subjects: DEEP, private: ['/**/token'] },
      { properties: { token: { type: 'string' } } },
    );
    const { document } = await underSchema(schema, {
      token: 'a',
      cases: [{ name: 'b', result: 'pass', env: [{ token: 'c' }] }],
    });
    expect(document.privateValues.map(({ pointer }) => pointer)).toEqual(['/token', '/cases/0/env/0/token']);
    expect(
      (await underSchema(extended({ subjects: DEEP, private: ['/**/result'] }), {})).definer.verdict,
    ).toBe('invalid');
  });

  test('a history of nested suites has every change', async () => {
    expect(
      await historyUnder({ subjects: DEEP }, suites('fail', 'pass', 'pass'), suites('pass', 'fail', 'fail')),
    ).toMatchObject({
      doubts: [],
      'newly failing': ['cart prices adds', 'search loads'],
      fixed: ['cart loads'],
    });
  });
});

describe('a slip is never silent', () => {
  const named = { ...SHALLOW, name: ['../title', 'name'] };

  test.each([
    ['pass', 'success'],
    ['fail', 'incomplete'],
  ])('rows that lie deeper and %s give a note, and %s', async (result, outcome) => {
    const document = await checked({ subjects: named }, suites('pass', result, 'pass'));
    expect(document.problems).toMatchObject([
      { rule: 'schema/subjects', message: expect.stringContaining('“/**/cases/*”') },
    ]);
    expect(buildSummary(document, 'page').outcome).toBe(outcome);
  });

  test('a failure that lies deeper is a doubt', async () => {
    expect(
      await historyUnder({ subjects: named }, suites('pass', 'pass', 'pass'), suites('pass', 'fail', 'pass')),
    ).toMatchObject({ exit: 2, doubts: ['no-subjects'] });
  });

  test('a baseline beside the rows is no deeper list', async () => {
    const cases = [{ name: 'a', result: 'fail' }];
    expect(
      rulesOf(await checked({ subjects: { ...SHALLOW, at: '/cases/*' } }, { cases, previous: { cases } })),
    ).toEqual([]);
  });

  test('two rows of one name get the parent’s key', async () => {
    const document = await checked({ subjects: { ...DEEP, name: ['name'] } }, suites('pass', 'pass', 'pass'));
    expect(document.problems).toMatchObject([
      { rule: 'schema/same-name', message: expect.stringContaining('Add “../title”') },
    ]);
  });

  test('a word in no list is named in the header, unless it is in other', async () => {
    const caveatsUnder = async (other) =>
      buildSummary(await checked({ subjects: { ...DEEP, other } }, suites('pass', 'held', 'held')), 'page')
        .caveats;
    expect([await caveatsUnder(undefined), await caveatsUnder(['held'])]).toEqual([
      ['The schema does not say what “held” (2) means.'],
      [],
    ]);
  });

  const value = { total: 1, jobs: [{ name: 'a', result: 'pass', error: 'x', token: 'S3CRET' }] };
  const jobs = { at: '/jobs/*', name: ['name'], ...JUDGING };

  test.each([
    [{ subjects: { ...jobs, reason: 'errors' } }, '/jobs/*/error'],
    [{ invariants: [{ id: 'a', at: '/totals', counts: '/jobs/*' }] }, '/total'],
    [{ invariants: [{ id: 'a', unique: '/job/*/nmae' }] }, '/jobs/*/name'],
    [{ invariants: [{ id: 'a', at: '/jobs/*', rule: 'self.reslut == "pass"' }] }, '/jobs/*/result'],
  ])('%j gets its near spelling', async (extension, path) => {
    expect((await checked(extension, value)).problems).toMatchObject([
      { rule: 'schema/near-path', severity: 'note', message: expect.stringContaining(`would at “${path}”`) },
    ]);
  });

  test('a misspelt private path is a note, and a warning before anything leaves', async () => {
    const document = await checked({ private: ['/jobs/*/tokne', '/jobs/*/cookie', '/jobs/*/Errors'] }, value);
    expect(rulesOf(document)).toEqual(['schema/private-path']);
    expect(document.privacyWarnings).toEqual([
      expect.stringContaining('nothing private at “/jobs/*/tokne” or “/jobs/*/cookie”'),
      expect.stringContaining('would at “/jobs/*/token”'),
    ]);
  });

  test('the command prints the notes on a --schema', async () => {
    const cwd = writeFolder({ 'r.json': value, 's.json': { $schema: DRAFT, requred: ['name'] } });
    expect((await tallyglassHere(['check', 'r.json', '--schema=s.json'], { cwd })).stderr).toMatch(
      /s\.json:\d+:\d+: .*required/,
    );
  });
});

describe('findings', () => {
  const ALERTS = { at: '/alerts/*', name: ['rule'], absent: 'fixed' };
  const alerts = (...rules) => ({ alerts: rules.map((rule) => ({ rule })) });

  test('fail, are counted, and are fixed once they are gone', async () => {
    expect(await historyUnder({ subjects: ALERTS }, alerts('a', 'b'), alerts('a', 'a'))).toMatchObject({
      'newly failing': ['a (2)'],
      'still failing': ['a'],
      fixed: ['b'],
    });
    expect(await historyUnder({ subjects: ALERTS }, alerts('a'), alerts())).toMatchObject({
      exit: 0,
      fixed: ['a'],
    });
    expect(buildSummary(await checked({ subjects: ALERTS }, alerts()), 'page').outcome).toBe('success');
  });

  test('are not fixed by a report without their list', async () => {
    expect(await historyUnder({ subjects: ALERTS }, alerts('a'), { crashed: true })).toMatchObject({
      exit: 2,
      fixed: [],
      'not run': ['a'],
    });
  });

  test('stand beside other subjects, each with a table and a tally', async () => {
    const subjects = [DEEP, { at: '/coverage/*', fails: 'self.percent < 80' }, ALERTS];
    const document = await checked(
      { subjects },
      { ...suites('pass', 'fail', 'pass'), coverage: { 'a.js': { percent: 9 } }, ...alerts('b') },
    );
    expect(buildSummary(document, 'page').failures.map(({ name }) => name)).toEqual([
      'cart prices adds',
      'a.js',
      'b',
    ]);
    const sections = buildSections(document, 'page');
    expect(sections.filter(({ tally }) => tally).map(({ title }) => title)).toEqual([
      'cases by status',
      'coverage by status',
      'alerts by status',
    ]);
    expect(sections.filter(({ table }) => table?.hasSubjectRows)).toHaveLength(3);
  });
});

describe('detect', () => {
  const files = {
    'a.json': { alerts: [], tool: 'x' },
    'b.json': { jobs: [] },
    'c.json': { neither: 1 },
    'a.schema.json': extended({ detect: ['/alerts', '/tool'] }, { title: 'A' }),
    'b.schema.json': extended({ detect: ['/jobs'] }, { title: 'B' }),
  };

  test('gives each --schema its own reports, and no others', async () => {
    const args = [
      'check',
      'a.json',
      'b.json',
      'c.json',
      '--schema=a.schema.json',
      '--schema=b.schema.json',
      '--format=json',
    ];
    const { status, stdout } = await tallyglassHere(args, { cwd: writeFolder(files) });
    expect([status, JSON.parse(stdout).documents.map(({ variant }) => variant)]).toEqual([
      1,
      ['A', 'B', null],
    ]);
  });

  test('applies an open schema by itself, in any order, and in its link', async () => {
    const inputs = Object.entries(files).map(([path, value], id) => toInput(value, { id: String(id), path }));
    expect((await inspect(inputs.toReversed())).slice(2).map(({ variant }) => variant)).toEqual([
      null,
      'B',
      'A',
    ]);
    const [app, recipient] = [newApp(), newApp()];
    for (const name of ['b.schema.json', 'b.json']) await app.openFile(files[name], name);
    await recipient.openText(await app.link());
    expect(recipient.shown().variant).toBe('B');
  });
});
