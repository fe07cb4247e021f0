import { expect, test } from 'vitest';
import { messagesOf, underSchema } from '../../test/custom.ts';
import { inspect, toInput } from '../../test/support.ts';

const schemaOf = (invariant, more = {}) => ({
  'x-tallyglass': { invariants: [{ id: 'own', ...invariant }], ...more },
});
const rows = [
  { name: 'a', state: 'ok', size: 0.1, meta: { team: 'x' } },
  { name: 'b', state: 'bad', size: 0.2, meta: { team: 'y' } },
  { name: 'c', state: 'lost', size: 4, meta: { team: 'x' } },
];
const total = (n) => ({ n, rows });
const files = (errors) => ({
  files: { 'a/b': { errors: 0, messages: [] }, c: { errors, messages: [1, 2] } },
});

test.each([
  [{ at: '/n', counts: '/rows/*' }, total(3), total(4), '/n', 'n is 4, but rows[*] finds 3 values.'],
  [
    { at: '/n', counts: '/rows/*' },
    total(3),
    total('3'),
    '/n',
    'n is “3”, which is no number, but rows[*] finds 3 values.',
  ],
  [
    { at: '/n', counts: '/rows/*', where: { state: ['bad', 'lost'] } },
    total(2),
    total(1),
    '/n',
    'n is 1, but rows[*] finds 2 values where state is “bad” or “lost”.',
  ],
  [
    { at: '/n', counts: '/rows/*', where: { '/meta/team': 'y' } },
    total(1),
    total(0),
    '/n',
    'n is 0, but rows[*] finds 1 value where /meta/team is “y”.',
  ],
  [
    { at: '/files/*/errors', counts: '/files/*/messages/*' },
    files(2),
    files(1),
    '/files/c/errors',
    'files.c.errors is 1, but files.c.messages[*] finds 2 values.',
  ],
  [
    { at: '/n', sums: '/rows/*/size' },
    total(4.3000000001),
    total(4.3000001),
    '/n',
    'n is 4.3000001, but rows[*].size adds up to 4.3.',
  ],
  [
    { at: '/n', sums: '/rows/*/size', where: { state: ['ok', 'bad'] } },
    total(0.3),
    total(4.3),
    '/n',
    'n is 4.3, but rows[*].size where state is “ok” or “bad” adds up to 0.3.',
  ],
  [
    { at: '/n', sums: '/parts/*' },
    { n: 2e12 + 1, parts: [2e12, 1] },
    { n: 2e12, parts: [2e12, 1] },
    '/n',
    'n is 2000000000000, but parts[*] adds up to 2000000000001.',
  ],
  [
    { unique: '/ids/*' },
    { ids: [1, '1'] },
    { ids: [1, 2, 1] },
    '/ids/2',
    'ids[2] is 1, which repeats ids[0].',
  ],
  [
    { each: '/uses/*', in: '/rows/*/name' },
    { uses: ['a'], rows },
    { uses: ['a', 'z'], rows },
    '/uses/1',
    'uses[1] is “z”, which is not among rows[*].name.',
  ],
])('%j', async (invariant, passing, failing, pointer, message) => {
  const check = async (value) => (await underSchema(schemaOf(invariant), value)).document;
  expect((await check(passing)).checks.find(({ id }) => id === 'custom/own').status).toBe('passed');
  expect(await check(failing)).toMatchObject({
    verdict: 'inconsistent',
    problems: [{ rule: 'custom/own', severity: 'warning', pointer, message }],
  });
});

test('whole numbers add up with all their digits', async () => {
  const verdictOn = async (stated) => {
    const choices = { 's:0': { isSchema: true, isDefaultSchema: true } };
    const report = toInput(`{"n": ${stated}, "parts": [9007199254740993, 2]}`);
    return (
      await inspect([report, toInput(schemaOf({ at: '/n', sums: '/parts/*' }), { id: 's', choices })])
    )[0].verdict;
  };
  expect([await verdictOn('9007199254740995'), await verdictOn('9007199254740996')]).toEqual([
    'consistent',
    'inconsistent',
  ]);
});

test('an invariant is skipped where its number is absent, or has a schema error', async () => {
  const schema = { properties: { n: { type: 'number' } }, ...schemaOf({ at: '/n', counts: '/rows/*' }) };
  for (const value of [{ rows }, total('x')])
    expect(
      (await underSchema(schema, value)).document.checks.find(({ id }) => id === 'custom/own').status,
    ).toBe('skipped');
});

test('no message quotes a private value, or a key inside one', async () => {
  const schema = {
    properties: {
      pins: { items: { pattern: '^\\d+$', format: 'date' } },
      vault: { additionalProperties: false },
    },
    ...schemaOf({ unique: '/keys/*' }, { private: ['/pins/*', '/keys/*', '/vault'] }),
  };
  const { document } = await underSchema(schema, {
    pins: ['secret'],
    keys: ['secret', 'secret'],
    vault: { secret: 1 },
  });
  expect(messagesOf(document)).toHaveLength(4);
  expect(JSON.stringify(document.problems)).not.toContain('secret');
});
