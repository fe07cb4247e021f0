import fc from 'fast-check';
import { expect, test } from 'vitest';
import { underSchema } from '../../test/custom.ts';
import { SEED } from '../../test/support.ts';
import { defineKinds } from './index.ts';

const define = async (value) => (await defineKinds([{ id: 'schema', path: 'schema.json', value }]))[0];
const NOON = Date.UTC(2026, 1, 3, 12);

test.each([
  ['2026-02-03T12:00:00Z', NOON],
  ['2026-02-03t13:30:00.250999+01:30', NOON + 251],
  ['2026-02-03 12:00:00', NOON],
  ['2026-02-03T11:59:60Z', NOON],
  ['2026-02-03', Date.UTC(2026, 1, 3)],
  [NOON, NOON],
  [NOON / 1000 + 0.5, NOON + 500],
  ...[
    '2026-02-30T12:00:00Z',
    '3 February 2026',
    '0001-01-01T00:00:00Z',
    '[removed]',
    0,
    NOON * 1000,
    null,
    {},
  ].map((value) => [value, undefined]),
])('the time %j is %s', async (started, time) => {
  const { kind } = await define({ 'x-tallyglass': { time: '/run/started' } });
  expect(kind.reader.read({ run: { started } }).startedAt).toBe(time);
});

test('a time that is no path is a mistake of the schema', async () => {
  expect((await define({ 'x-tallyglass': { time: 'started' } })).obstacle).toContain('time');
});

test('a schema is known by its $id, else its title, else its text', async () => {
  const schemas = [{ $id: 'a', title: 'b' }, { title: 'a' }, { type: 'object' }];
  const definitions = await Promise.all(schemas.map(define));
  expect(definitions.map(({ identity }) => identity)).toEqual(['id:a', 'title:a', 'text:{"type":"object"}']);
});

const extension = {
  subjects: { at: '/rows/*', name: ['name'], status: 'ok', success: [true, 'yes'], failure: [false] },
  invariants: [{ id: 'failed', at: '/failed', counts: '/rows/*', where: { ok: false } }],
};
const counted = (sections) =>
  sections.flatMap(({ id, title, tally = [] }) =>
    tally.map((count) => ({ id, title, ...count, rows: undefined })),
  );

test('the tallies alone are those of the whole page', async () => {
  const { reader, renderer } = (await define({ 'x-tallyglass': extension })).kind;
  const ok = fc.oneof(fc.constantFrom(true, false, 'yes', 'true', null, [1], '[removed]'), fc.nat(30));
  const rows = fc.array(fc.record({ name: fc.constantFrom('a', 'b'), ok }, { requiredKeys: [] }), {
    maxLength: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(fc.record({ failed: fc.nat(3), rows }), (value) => {
      expect(counted(reader.read(value).tallies())).toEqual(counted(renderer.sections(value, { name: '' })));
    }),
    { seed: SEED, numRuns: 50 },
  );
});

test('a tally names a truth value by the heading of its column', async () => {
  const properties = { rows: { items: { properties: { ok: { title: 'Built' } } } } };
  const { reader } = (await define({ properties, 'x-tallyglass': extension })).kind;
  const tallies = reader.read({ failed: 2, rows: [{ ok: true }, { ok: false }, { ok: true }] }).tallies();
  expect(counted(tallies)).toMatchObject([
    { id: 'tally', label: 'with Built false', tone: 'bad', value: 1 },
    { id: 'tally', label: 'with Built true', tone: 'good', value: 2 },
    { id: 'totals', label: 'failed', value: 2, recount: 1 },
  ]);
});

test('the results of a check are plain data that hold no part of the document', async () => {
  const value = { failed: 5, vault: { key: 'SECRET' }, rows: [{ name: 'a', ok: 'False' }] };
  const { document } = await underSchema({ 'x-tallyglass': { ...extension, private: ['/vault'] } }, value);
  const { checks, problems, privateValues } = document;
  expect(privateValues).toHaveLength(1);
  expect(JSON.stringify(structuredClone({ checks, problems, privateValues }))).not.toContain('SECRET');
});
