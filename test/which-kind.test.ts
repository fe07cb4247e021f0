import { describe, expect, test } from 'vitest';
import { newApp } from './app.ts';
import { tallyglass } from './command.ts';
import { DRAFT } from './custom.ts';
import { checkWithOffered, jobs, jobsSchema, silentLeaks, textOfLink, TOKEN } from './jobs.ts';
import { writeFolder } from './sets.ts';
import { example, inspect, toInput } from './support.ts';

const ADDRESS = 'https://example.com/a/schema.json';
const likeReview = { tool: 'builder', outcome: 'failure', jobs: jobs() };
const kindsIn = (app) => Promise.all(app.tabs().map(({ id }) => kindOf(app, id)));

async function kindOf(app, id) {
  await app.navigate({ type: 'document', id });
  return app.shown().kind;
}

describe('the command', () => {
  const cwd = writeFolder({
    'like-review.json': likeReview,
    'like-result.json': { engine: 'builder', score: 3, jobs: jobs() },
    'review.json': example('review'),
    'named.json': { $schema: ADDRESS, jobs: jobs() },
    'jobs.schema.json': jobsSchema(),
  });
  const run = (...args) => tallyglass(args, { cwd });

  test('applies --schema to a report that has only some keys of a built-in kind', async () => {
    const args = ['like-review.json', 'like-result.json', '--schema', 'jobs.schema.json'];
    const { documents } = JSON.parse(run('check', '--format=json', ...args).stdout);
    expect(documents.map(({ kind }) => kind)).toEqual(['custom', 'custom']);
    const links = run('link', ...args)
      .stdout.trim()
      .split('\n');
    const texts = await Promise.all(links.map(textOfLink));
    expect(texts.map((text) => [text.includes('unit'), text.includes(TOKEN)])).toEqual([
      [true, false],
      [true, false],
    ]);
  });

  test('says where a built-in kind passes --schema over', () => {
    expect(run('check', 'review.json', '--schema', 'jobs.schema.json').stderr).toMatch(
      /review\.json: .*built-in kind.*--schema jobs\.schema\.json was not applied/,
    );
  });

  test('says that a schema which a report names is not open', () => {
    expect(run('check', 'named.json').stderr).toContain(`named.json: Not checked with “${ADDRESS}”`);
  });
});

test('a $schema names a schema by its $id before any file name, in every order', async () => {
  const files = [
    ['report.json', { $schema: ADDRESS, jobs: jobs() }],
    ['a/schema.json', jobsSchema(undefined, { $id: ADDRESS, required: ['owner'] })],
    ['b/schema.json', { $schema: DRAFT, $id: 'https://example.com/b/schema.json' }],
  ];
  for (const order of ['012', '021', '102', '120', '201', '210']) {
    const inputs = order.split('').map((id) => toInput(files[id][1], { id, path: files[id][0] }));
    const report = (await inspect(inputs)).find(({ path }) => path === 'report.json');
    expect([order, report.verdict, report.privateValues.length]).toEqual([order, 'invalid', 2]);
  }
});

test('a schema that was chosen goes to reports with one more key, whether open or opened later', async () => {
  const app = newApp();
  await app.openAll({
    '1.json': { jobs: jobs('pass') },
    '2.json': { jobs: jobs(), retried: true },
    'other.json': { colour: 'red' },
    'jobs.schema.json': jobsSchema(),
  });
  await app.navigate({ type: 'document', id: '1:0' });
  await checkWithOffered(app);
  await app.openFile({ jobs: jobs(), host: 'attic', seconds: 4 }, '3.json');
  expect(await kindsIn(app)).toEqual(['custom', 'custom', 'schema', null, 'custom']);
  await app.navigate({ type: 'overview' });
  expect(await silentLeaks(app)).toEqual([]);
});

test('a corrected copy of a schema keeps its paths private at once, and is offered', async () => {
  const app = newApp();
  await app.openAll({ '1.json': { jobs: jobs() }, 'jobs.schema.json': jobsSchema({}) });
  await checkWithOffered(app);
  expect(await silentLeaks(app)).toContain('link');

  await app.openFile(jobsSchema(), 'jobs.schema.json');
  expect(app.shown().fileName).toBe('1.json');
  expect(await silentLeaks(app)).toEqual([]);
  const { schemaId, documentIds } = app.getState().page.offers.twin;
  await app.chooseKind(documentIds, { schema: schemaId });
  expect([app.shown().schema.name, app.getState().page.offers.twin]).toEqual([
    'jobs.schema.json (2)',
    undefined,
  ]);
});

describe('a guessed kind', () => {
  const lines = ['success', 'failure', 'success']
    .map((outcome, index) => JSON.stringify({ tool: 'grep', outcome, call: index }))
    .join('\n');

  test('is called a guess, and one choice shows all lines of the file as plain JSON', async () => {
    const app = newApp();
    await app.openFile(lines, 'calls.jsonl');
    await app.navigate({ type: 'document', id: '1:1' });
    expect(app.getState().page.summary.caveats.join()).toContain('Its kind is a guess');
    await app.inspectAs('1:1', { kind: 'plain' });
    expect(await kindsIn(app)).toEqual([null, null, null]);
    await app.inspectAs('1:2', {});
    expect(await kindsIn(app)).toEqual(['review', 'review', 'review']);
  });

  test.each([
    ['a sure kind', example('check')],
    ['a guess', likeReview],
  ])('plain JSON can be chosen over %s, and the link keeps the choice', async (_, content) => {
    const app = newApp();
    await app.openFile(content);
    expect(app.shown().kindChoice.options[0].label).toBe('Plain JSON');
    await app.inspectAs('1:0', { kind: 'plain' });
    const recipient = newApp();
    await recipient.openText(await app.link());
    expect([app.shown().kind, recipient.shown().kind]).toEqual([null, null]);
  });
});

test('a report that two chosen schemas fit equally gets neither', async () => {
  const app = newApp();
  await app.openAll({
    '1.json': { jobs: jobs() },
    '2.json': { jobs: jobs() },
    'a.json': jobsSchema(),
    'b.json': jobsSchema({}, { title: 'Others' }),
  });
  await app.chooseKind(['1:0'], { schema: '3:0' });
  await app.chooseKind(['2:0'], { schema: '4:0' });
  await app.openFile({ jobs: jobs('pass') });
  expect([app.shown().kind, app.getState().page.offers.schemas.length]).toEqual([null, 2]);
});
