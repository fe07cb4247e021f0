import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatCheckOutputs } from './command-here.ts';
import { listPrivacyWarnings } from '../src/inspection/describe.ts';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { newApp } from './app.ts';
import { tallyglass } from './command.ts';
import { DRAFT, messagesOf, underSchema } from './custom.ts';
import { checkWithOffered, jobs, jobsSchema, silentLeaks, textOfHtml, TOKEN } from './jobs.ts';
import { writeFolder } from './sets.ts';
import { example, exampleText, inspect, SEED } from './support.ts';

async function checked(report, schema) {
  const app = newApp();
  await app.openAll({ '1.json': { $schema: 'jobs.schema.json', ...report }, 'jobs.schema.json': schema });
  return app;
}

test('an HTML file of a folder leaves out the tokens of a night that names no schema', () => {
  const cwd = writeFolder({
    'nights/1.json': { $schema: 'jobs.schema.json', jobs: jobs('pass') },
    'nights/2.json': { jobs: jobs(), retried: true },
    'nights/jobs.schema.json': jobsSchema(),
  });
  const text = textOfHtml(tallyglass(['html', 'nights'], { cwd, maxBuffer: 1e8 }).stdout);
  expect([text.includes('retried'), text.includes(TOKEN)]).toEqual([true, false]);
});

test('a private name is found in a list that has another key', async () => {
  const app = await checked(
    { tasks: [{ name: TOKEN, result: 'fail' }] },
    jobsSchema({ private: ['/jobs/*/name'] }),
  );
  expect(await silentLeaks(app)).toEqual([]);
});

test.each([
  ['is not allowed', { additionalProperties: false }],
  ['has a wrong value', { additionalProperties: { type: 'string' } }],
  ['is badly spelt', { propertyNames: { pattern: '^[a-z]+$' } }],
  ['is not evaluated', { unevaluatedProperties: false }],
  ['is in an object that is not the one expected', { const: {} }],
  ['is in an object that fits no branch', { oneOf: [{ type: 'string' }, { maxProperties: 0 }] }],
  ['is in an object that should be a list', { type: 'array' }],
])('no message names a key under a private object that %s', async (_, secrets) => {
  const schema = { $schema: DRAFT, properties: { secrets }, 'x-tallyglass': { private: ['/secrets'] } };
  const { document } = await underSchema(schema, { secrets: { [TOKEN]: 1 } });
  expect(messagesOf(document).join()).toContain('secrets');
  for (const printed of Object.values(await formatCheckOutputs([document])))
    expect(printed).not.toContain(TOKEN);
});

test.each([
  { id: 'sum', at: '/total', sums: '/secrets/*' },
  { id: 'unique', unique: '/secrets/*' },
  { id: 'known', each: '/secrets/*', in: '/list/*' },
])('nor does the reason why the invariant $id passed over such a key', async (invariant) => {
  const { document } = await underSchema(
    {
      $schema: DRAFT,
      properties: { secrets: { additionalProperties: { type: 'number' } } },
      'x-tallyglass': { private: ['/secrets'], invariants: [invariant] },
    },
    { total: 1, list: [1], secrets: { [TOKEN]: 'one' } },
  );
  const output = (await formatCheckOutputs([document])).json;
  expect([output.includes('schema error'), output.includes(TOKEN)]).toEqual([true, false]);
});

test('every export asks first while the schema has a mistake', async () => {
  const app = await checked({ jobs: jobs() }, jobsSchema({ privat: ['/jobs/*/ticket'] }));
  expect(await silentLeaks(app)).toEqual([]);
  expect(app.user.questions.at(-1)).toMatch(/“jobs.schema.json” cannot be used.*private may be included/);
  expect(await app.markdown()).toContain('unit');
});

describe('what was removed is said', () => {
  async function twoNights() {
    const app = await checked({ jobs: jobs('pass') }, jobsSchema());
    await app.openFile({ $schema: 'jobs.schema.json', jobs: jobs() }, '2.json');
    return app;
  }

  test.each(['overview', 'history'])('to the recipient of the %s', async (type) => {
    const [app, recipient] = [await twoNights(), newApp()];
    await app.navigate({ ...app.getState().listing.series[0].route, type });
    await recipient.openText(await app.link());
    expect(JSON.stringify(recipient.getState().page)).toContain('The sender removed fields from 2 documents');
  });

  test('in an HTML file without scripts', async () => {
    const app = await twoNights();
    const html = await app.ask('html', app.getState().page, {}, DEFAULT_DISCLOSURE, new Blob([]));
    expect(await html.text()).toContain('2 fields that may be private');
  });

  test('to whoever copies rows', async () => {
    const app = await twoNights();
    const { id } = app.getState().page.sections.find(({ table }) => table);
    expect((await app.copyOfTable(id, 'cells')).lacksPrivate).toBe(true);
  });
});

const ADDRESS = 'https://example.com/jobs.schema.json';
const strict = {
  type: 'object',
  required: ['jobs'],
  properties: {
    jobs: { items: { properties: { ticket: { maxLength: 2 } }, additionalProperties: { type: 'string' } } },
  },
};

/** Schemas that mean to keep the token private, even where they fail to say so. */
const GUARDING_SCHEMAS = [
  ['jobs.schema.json', jobsSchema()],
  ['jobs.schema.json', jobsSchema(undefined, { $id: ADDRESS, ...strict })],
  ['misspelt.schema.json', jobsSchema({ privat: ['/jobs/*/ticket'] })],
  ['untagged.schema.json', { ...jobsSchema(), $schema: undefined }],
  ['cut.schema.json', JSON.stringify(jobsSchema()).slice(0, -1)],
];

const OTHER_FILES = [
  ['jobs.schema.json', { $schema: DRAFT, title: 'Other', type: 'object' }],
  ['jobs.schema.json', jobsSchema({}, strict)],
  ['plain.json', { jobs: jobs() }],
  ['extra-key.json', { jobs: jobs('pass'), retried: true }],
  ['by-name.json', { $schema: './jobs.schema.json', jobs: jobs() }],
  ['by-id.json', { $schema: ADDRESS, jobs: jobs('pass') }],
  ['like-review.json', { tool: 'builder', outcome: 'failure', jobs: jobs() }],
  ['review.json', { ...example('review'), jobs: jobs() }],
  ['run.json', { ...example('manifest'), jobs: jobs() }],
  ['wrapped.json', { data: { jobs: jobs() } }],
  [
    'lines.jsonl',
    jobs()
      .map((job) => JSON.stringify({ jobs: [job] }))
      .join('\n'),
  ],
];

const EDITS = [
  (text) => text.slice(0, -1),
  (text) => `${text}}`,
  (text) => text.replace('$schema', '$scema'),
  (text) => text.replace('"private"', '"privat"'),
  (text) => text.replace('x-tallyglass', 'x-talyglass'),
  (text) => text.replace('/jobs/*/ticket', 'jobs/*/tick'),
  (text) => text.replace('"jobs"', '"tasks"'),
  (text) => text.replace('"ticket"', '"Ticket"'),
  (text) => text.replace('{', '{"jobs": 1, "type": 7,'),
  () => '{}',
];

const pick = (list, number) => list[number % list.length];

const STEPS = {
  open: (app, number) => app.openFile(...pick(OTHER_FILES, number).toReversed()),
  async openGuard(app, number, guards) {
    const before = app.getState().checked.length;
    await app.openFile(...pick(GUARDING_SCHEMAS, number).toReversed());
    for (const { id } of app.getState().checked.slice(before)) guards.add(id);
  },
  edit: (app, number) => app.type(pick(app.getState().checked, number).id, pick(EDITS, number >> 4)),
  takeOffer: (app) => app.getState().page.offers.schemas.length > 0 && checkWithOffered(app),
  async inspectAs(app, number) {
    const { id, kindChoice } = app.shown() ?? {};
    if (kindChoice) await app.inspectAs(id, pick([...kindChoice.options, {}], number));
  },
  close: (app) => app.shown() && app.getState().listing.count > 1 && app.close(app.shown().id),
  go(app, number) {
    const { inputs, series } = app.getState().listing;
    const ids = Object.values(inputs).map(({ firstId }) => firstId);
    const routes = [
      ...ids.map((id) => ({ type: 'document', id })),
      ...series.map(({ route }) => route),
      ...(ids.length > 1 ? [{ type: 'overview' }] : []),
    ];
    return app.navigate(pick(routes, number));
  },
};

async function isPrintedUnannounced({ checked: inputs }) {
  const documents = await inspect(inputs);
  const printed = Object.values(await formatCheckOutputs(documents));
  return printed.join().includes(TOKEN) && listPrivacyWarnings(documents).length === 0;
}

test('whatever is opened, chosen and broken, a token that an open schema guards leaves only after a warning', async () => {
  const names = [...Object.keys(STEPS), 'open', 'edit', 'go', 'openGuard'];
  const step = fc.tuple(fc.constantFrom(...names), fc.noBias(fc.nat(4095)));
  let guardedPages = 0;
  const property = fc.asyncProperty(
    fc.nat(),
    fc.array(step, { minLength: 6, maxLength: 12 }),
    async (first, steps) => {
      const [app, guards] = [newApp(), new Set()];
      await STEPS.open(app, first);
      for (const [name, number] of steps) {
        await STEPS[name](app, number, guards);
        const state = app.getState();
        // Nothing leaves a stale page: its Share and its exports refuse.
        if (app.isStale() || !state.checked.some(({ id }) => guards.has(id))) continue;
        guardedPages++;
        expect(await silentLeaks(app)).toEqual([]);
        expect(await isPrintedUnannounced(state)).toBe(false);
      }
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 30 });
  expect(guardedPages).toBeGreaterThan(50);
});

describe('no token leaves unannounced', () => {
  const guarding = (...paths) => ({ $schema: DRAFT, 'x-tallyglass': { private: paths } });
  const review = { ...example('review'), task: TOKEN };
  const named = (address) => ({ $schema: address, jobs: [{ name: 'a', result: 'pass', password: TOKEN }] });

  test.each([
    ['of a list of reports', [review, review], guarding('/*/task')],
    [
      'of a report that is taken for a schema',
      { $schema: DRAFT, properties: { owner: TOKEN } },
      guarding('/properties/owner'),
    ],
    [
      'that a subschema keeps private',
      { $schema: 'schema.json', jobs: jobs() },
      { $schema: DRAFT, $ref: '#/$defs/a', $defs: { a: guarding('/jobs/*/ticket') } },
    ],
    [
      'that a missing part of a schema may keep private',
      { jobs: jobs() },
      { $schema: DRAFT, $ref: 'base.json' },
    ],
    [
      'beside another schema of the same file name',
      named('https://example.com/a/schema.json'),
      jobsSchema({}, { $id: 'https://example.com/b/schema.json' }),
    ],
  ])('%s', async (_, report, schema) => {
    const app = newApp();
    await app.openAll({ '1.json': report, 'schema.json': schema });
    await app.navigate({ type: 'document', id: '1:0' });
    expect(await silentLeaks(app)).toEqual([]);
  });

  test('of a report that gets another schema than the one that it names', async () => {
    const app = newApp();
    await app.openAll({ '1.json': { jobs: jobs() }, 'schema.json': jobsSchema() });
    await checkWithOffered(app);
    await app.openFile(named('deploy.schema.json'));
    expect([app.shown().kind, await silentLeaks(app)]).toEqual(['custom', []]);
  });

  test('through a report inside a private member', async () => {
    const app = newApp();
    await app.openAll({
      '1.json': { draft: review, sent: example('check') },
      'schema.json': guarding('/draft'),
    });
    await app.navigate({ type: 'document', id: '1:0' });
    await app.openWrapped(app.getState().page.route);
    expect([app.shown().kind, await silentLeaks(app)]).toEqual(['run', []]);
  });

  test('once a schema that was never JSON is typed over', async () => {
    const app = await checked(
      { jobs: jobs(), $schema: undefined },
      JSON.stringify(jobsSchema()).slice(0, -1),
    );
    await app.type('2', () => '{}');
    expect(await silentLeaks(app)).toEqual([]);
  });

  test('once a path that was typed into the schema is typed over', async () => {
    const app = await checked({ jobs: jobs() }, jobsSchema({}));
    for (const paths of [['/jobs/*/tick'], ['/jobs/*/ticket'], []])
      await app.type('2', () => JSON.stringify(jobsSchema({ private: paths })));
    expect([app.shown().schema.droppedPrivatePaths, await silentLeaks(app)]).toEqual([
      ['/jobs/*/ticket'],
      [],
    ]);
  });
});

test.each(['/auth/status', '/schema'])(
  'another schema’s path %s leaves a verification as it is',
  async (path) => {
    const [app, recipient] = [newApp(), newApp()];
    await app.openAll({
      '1.json': example('verification'),
      'receipt.json': exampleText('receipt'),
      'schema.json': { $schema: DRAFT, 'x-tallyglass': { private: [path] } },
    });
    await app.navigate({ type: 'document', id: '1:0' });
    await recipient.openText(await app.link());
    const [sent, received] = [app, recipient].map((reader) => [
      reader.shown().kind,
      reader.getState().page.summary.failures.map(({ name }) => name),
    ]);
    expect(received).toEqual(sent);
  },
);
