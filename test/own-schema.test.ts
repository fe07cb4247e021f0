import { rmSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { tallyglass } from './command.ts';
import { tallyglassHere } from './command-here.ts';
import { DRAFT } from './custom.ts';
import { newApp } from './app.ts';
import { writeFolder } from './sets.ts';
import { edited, example } from './support.ts';

const [schema, report] = [example('own/link-check.schema'), example('own/link-check')];
const right = edited(report, { '/totals/failed': 2 });
const unnamed = edited(right, { '/$schema': undefined });
const mended = edited(unnamed, { '/links/2/result': 'ok', '/links/0/result': 'broken' });
const summaryOn = (app) => app.getState().page.summary;
const sectionOf = (app, id) => app.getState().page.sections.find((section) => section.id === id);

async function pageWith(files) {
  const app = newApp();
  await app.openAll(files);
  return app;
}

const pair = (content = report) => pageWith({ 'report.json': content, 'link-check.schema.json': schema });

describe('a report that names its schema', () => {
  test('opens as a kind, with its outcome, tallies and headings', async () => {
    const app = await pair();
    expect(app.shown()).toMatchObject({
      kind: 'custom',
      variant: 'Link check',
      verdict: 'inconsistent',
      maskedFields: 1,
    });
    expect(summaryOn(app)).toMatchObject({ summary: '2 failed, 4 succeeded', outcome: 'failure' });
    expect(summaryOn(app).failures[0]).toEqual({
      name: '/api/v1/tokens',
      reason: '404 Not Found',
      pointer: '/links/2',
    });
    const broken = sectionOf(app, 'totals').tally[1];
    expect(broken).toMatchObject({ label: 'failed', value: 1, recount: 2 });
    const rows = await app.rows(broken.rows.section, {
      filters: { [broken.rows.column]: [broken.rows.word] },
    });
    expect(rows.map(({ Target, Result }) => [Target, Result])).toEqual([
      ['/api/v1/tokens', 'broken'],
      ['/downloads/all.zip', 'timeout'],
    ]);
  });

  test('follows an edit of the schema, and keeps its private fields while that is wrong', async () => {
    const app = await pair();
    const { inputId } = app.shown().schema;
    await app.type(inputId, (text) => text.replace('"integer"', '"intger"'));
    expect(app.shown()).toMatchObject({
      verdict: 'unrecognised',
      maskedFields: 1,
      schema: { verdict: 'invalid' },
    });
    await app.type(inputId, (text) => text.replace('"intger"', '"string"'));
    expect(app.shown().problems[0].message).toBe('totals.checked must be text, but is 6.');
  });

  test('goes into a link with its schema and without its private fields, which is no mistake there', async () => {
    const recipient = newApp();
    await recipient.openText(await (await pair(right)).link());
    expect(recipient.shown()).toMatchObject({
      kind: 'custom',
      verdict: 'consistent',
      notices: { removal: expect.stringContaining('links[*].cookie') },
    });
    expect(String((await recipient.saved('1')).bytes)).not.toContain('session=');
  });

  test('asks before its schema is closed, and sharing then warns', async () => {
    const app = await pair();
    await app.close(app.shown().schema.id);
    expect(app.user.questions).toEqual([expect.stringContaining('keeps fields of “report.json” private')]);
    await app.exportHtml();
    expect(app.getState().sharing).toBe('html');
  });

  test('keeps a revealed value out of a link’s filter', async () => {
    const hidden = edited(schema, { '/x-tallyglass/private': ['/links/*/page'] });
    const app = await pageWith({ 'report.json': report, 'link-check.schema.json': hidden });
    const view = { tables: { 'list:/links': { filters: { 'key:page': ['/guide/roles'] } } } };
    const ref = { route: app.getState().page.route, revealed: true };
    const shared = await app.ask('share', ref, {
      base: 'https://a.example/',
      view,
      disclosure: { private: false, verbatim: true },
    });
    expect(JSON.stringify(shared.view)).not.toContain('roles');
  });
});

test('an open schema is offered for all documents of one shape, which then have a history and a comparison', async () => {
  const app = await pageWith({ '1.json': unnamed, '2.json': mended, 'other.json': { a: 1 } });
  await app.navigate({ type: 'document', id: '1:0' });
  await app.openFile(schema, 'schema.json');
  await app.navigate({ type: 'document', id: '1:0' });
  const [{ schemaId, title, documentIds }] = app.getState().page.offers.schemas;
  expect([title, documentIds]).toEqual(['Link check', ['1:0', '2:0']]);
  await app.chooseKind(documentIds, { schema: schemaId });
  for (const route of [
    { type: 'history', series: 'custom/Link check' },
    { type: 'comparison', before: '1:0', after: '2:0' },
  ]) {
    await app.navigate(route);
    const recipient = newApp();
    await recipient.openText(await app.link());
    expect(summaryOn(recipient).summary).toContain('1 newly failing, 1 fixed, 1 still failing');
  }
});

test('a schema replaces no built-in kind, and masks nothing that it describes', async () => {
  const accounts = { $schema: DRAFT, properties: { account: { type: 'string' } } };
  const app = await pageWith({ 'a.json': { $schema: 's.json', account: 'savings' }, 's.json': accounts });
  expect(app.shown()).toMatchObject({ kind: 'custom', maskedFields: 0, schema: { maskedFields: 0 } });
  await app.openFile({ ...example('check'), $schema: 's.json' });
  expect(app.shown().kind).toBe('run');
});

describe('--schema', () => {
  const cwd = writeFolder({
    'nights/1.json': unnamed,
    'nights/2.json': mended,
    'review.json': example('review'),
    'schema.json': edited(schema, { '/$schema': undefined }),
    'outer.json': { $ref: 'schema.json' },
    'wrong.json': { type: 'strng' },
  });
  afterAll(() => rmSync(cwd, { recursive: true }));
  const run = (...args) => tallyglass(args, { cwd });

  test('applies to what has no built-in kind, and is not among the documents', () => {
    const { status, stdout } = run(
      'check',
      'nights/1.json',
      'review.json',
      '--schema',
      'outer.json',
      '--schema',
      'schema.json',
      '--format',
      'json',
    );
    expect([status, JSON.parse(stdout).documents.map(({ kind, variant }) => [kind, variant])]).toEqual([
      0,
      [
        ['custom', 'outer.json'],
        ['review', null],
      ],
    ]);
  });

  test('gives a history, a link and an HTML file, which carry it', async () => {
    expect(run('history', 'nights', '--schema', 'schema.json', '--fail-on-regression').status).toBe(1);
    const [linked, filed] = [newApp(), newApp()];
    await linked.openText(run('link', 'nights/1.json', '--schema', 'schema.json').stdout);
    await filed.openFile(run('html', 'nights', '--schema', 'schema.json').stdout, 'report.html');
    expect([linked.shown().verdict, summaryOn(filed).summary]).toEqual([
      'consistent',
      expect.stringContaining('1 newly failing'),
    ]);
  });

  test.each([
    ['wrong.json', /wrong\.json:2:11: type must be/],
    ['outer.json', /needs “schema\.json”/],
    ['review.json', /is a report .* and not a schema/],
    ['absent.json', /Cannot open absent\.json/],
    ['nights', /is a folder/],
  ])('exits 2 for %s', async (path, remark) => {
    for (const command of ['check', 'history', 'html', 'link'])
      expect(await tallyglassHere([command, 'nights', '--schema', path], { cwd })).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringMatching(remark),
      });
  });
});
