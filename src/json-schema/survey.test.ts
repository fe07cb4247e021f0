import { expect, test } from 'vitest';
import { underSchema } from '../../test/custom.ts';
import { survey } from './survey.ts';

const row = { properties: { name: { type: 'string' } } };

test('the rows of a list share one pointer for what the schema leaves out', () => {
  const rows = [{ name: 'a', size: 1 }, { size: 2, name: 'b' }, { 'a/b': {} }];
  expect(survey({ items: row }, rows).undescribed).toEqual(['/~*/size', '/~*/a~1b']);
});

test('members that no schema names are told apart by its patterns', () => {
  const schema = {
    patternProperties: [{ pattern: /^x/, schema: { notes: { format: 'uri' }, type: 'string' } }],
  };
  const { undescribed, formatted } = survey(schema, { x1: 'a', y: 'b', x2: 'c' });
  expect([undescribed, formatted.map(({ path }) => path)]).toEqual([['/y'], [['x1'], ['x2']]]);
});

test.each([
  [
    { items: row },
    [{ name: 'a' }, { account: 1 }, { more: [{ account: 2 }] }],
    ['/1/account', '/2/more/0/account'],
  ],
  [{ items: { items: row } }, [[], [{}, { account: 1 }]], ['/1/1/account']],
  [{ type: 'array' }, [1, { account: 1 }, '{"account": 1}'], ['/1/account', '/2']],
  [
    { prefixItems: [{ properties: { account: { type: 'number' } } }], items: row },
    [{ account: 1 }, { account: 2 }],
    ['/1/account'],
  ],
  [
    { additionalProperties: row },
    { '~*': { account: 1 }, '*': { account: 2 } },
    ['/~0*/account', '/*/account'],
  ],
])('private fields are found in every row that %j leaves open', async (schema, value, pointers) => {
  const { document } = await underSchema(schema, value);
  expect(document.privateValues.map(({ pointer }) => pointer)).toEqual(pointers);
});
