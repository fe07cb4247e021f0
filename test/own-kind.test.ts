import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { createInspector } from '../src/inspection/inspector.ts';
import { KINDS } from '../src/kinds.ts';
import { buildListTable } from '../src/renderers/build.ts';
import { newApp } from './app.ts';
import { example, toInput } from './support.ts';

// A kind that the app has never heard of: an order, which is checked against an open price list and a typed budget.

const validate = new Ajv({ allErrors: true, verbose: true }).compile({
  type: 'object',
  additionalProperties: false,
  properties: {
    order: { type: 'string' },
    card: { type: 'string' },
    items: {
      type: 'array',
      items: { type: 'object', properties: { name: { type: 'string' }, price: { type: 'number' } } },
    },
  },
});
const check = {
  schema: validate.schema,
  eachError: (value, onError) => validate(value) || validate.errors.forEach(onError),
};

const rules = [
  {
    id: 'order/listed-price',
    severity: 'warning',
    description: 'Each item has its listed price.',
    *check({ order, prices }) {
      if (!prices) return { skipped: 'It needs a price list.' };
      for (const [index, { name, price }] of order.items.entries())
        if (prices[name] !== price)
          yield { at: `items/${index}/price`, message: `${name} is listed at ${prices[name]}.` };
    },
  },
  {
    id: 'order/budget',
    severity: 'warning',
    description: 'No item is over the budget.',
    *check({ order, budget }) {
      if (order.items.some(({ price }) => price > Number(budget)))
        yield { at: 'items', message: `Over ${budget}.` };
    },
  },
];

const orderKind = {
  id: 'order',
  label: 'Order',
  validator: {
    detect: (value) => ('order' in value ? 'tag' : undefined),
    typicalKeys: ['order', 'items'],
    rules,
    sensitiveFields: [
      { id: 'card', label: 'the card number', privacy: 'private', path: '/card', key: 'card' },
    ],
    gatherEvidence({ choices: { answers: { budget } = {} } }, open) {
      const [list] = open.ofKind('prices');
      return {
        evidence: { prices: list?.publicValue().prices, budget },
        partners: list && [list.id],
        answers: budget && { budget },
      };
    },
    validate(value, checker, evidence) {
      const order = checker.schema(check, value);
      checker.rules(rules, () => ({ order: order.value, ...evidence }));
    },
  },
  renderer: {
    headline: ({ order, items }) => ({ title: order, summary: `${items.length} items` }),
    sections: ({ items }, { evidence }) => [
      {
        id: 'items',
        title: 'Items',
        forms: [
          {
            type: 'text',
            label: 'Budget',
            placeholder: '',
            text: evidence?.budget ?? '',
            read: (text) => ({ budget: text.trim() }),
          },
        ],
        table: buildListTable(items, '/items', {
          emptyText: 'Nothing was ordered.',
          identity: ({ name }) => name,
          columns: [
            { id: 'name', title: 'Name', type: 'text' },
            { id: 'price', title: 'Price', type: 'number' },
          ],
        }),
      },
    ],
  },
};

const pricesKind = {
  id: 'prices',
  label: 'Price list',
  validator: {
    detect: (value) => ('prices' in value ? 'tag' : undefined),
    typicalKeys: ['prices'],
    rules: [],
    validate() {},
  },
  renderer: {
    headline: () => ({ title: 'Prices', summary: 'A price list' }),
    sections: () => [],
  },
};

const kinds = [orderKind, pricesKind];
const order = (teaPrice) => ({
  order: 'o-1',
  card: '4111',
  items: [
    { name: 'tea', price: teaPrice },
    { name: 'jam', price: 5 },
  ],
});
const messages = (app) => app.shown().problems.map(({ message }) => message);

test('a kind from outside gets its page, with its evidence, and its link', async () => {
  const app = newApp({ kinds });
  await app.openFile(order(3));
  expect([app.shown().kind, messages(app), app.shown().maskedFields]).toEqual(['order', [], 1]);
  await app.openFile({ prices: { tea: 2, jam: 5 } }, 'prices.json');
  await app.answerForm('items', ' 4 ');
  expect(messages(app)).toEqual(['Over 4.', 'tea is listed at 2.']);
  expect(app.getState().page.sections[0].table.first.rows.map(({ label }) => label)).toEqual(['tea', 'jam']);

  const recipient = newApp({ kinds });
  await recipient.openText(await app.link());
  expect([messages(recipient), recipient.shown().notices.removal]).toEqual([
    messages(app),
    expect.stringContaining('the card number'),
  ]);
  expect(String((await recipient.saved('1')).bytes)).not.toContain('4111');
});

test('it gets its comparison', async () => {
  const app = newApp({ kinds });
  await app.openFile(order(3));
  await app.openFile(order(4));
  await app.navigate({ type: 'comparison', before: '1:0', after: '2:0' });
  expect(await app.markdown()).toContain('| tea | changed | Items | Price | 3 | 4 |');
});

test('inspectors share neither kinds nor caches', async () => {
  const inputs = [toInput(order(3)), toInput(example('review'), { id: 'b' })];
  const kindsFound = async (known) =>
    (await createInspector({ kinds: known }).inspect(inputs)).map(({ kind }) => kind?.id);
  expect([await kindsFound(kinds), await kindsFound(KINDS)]).toEqual([
    ['order', undefined],
    [undefined, 'review'],
  ]);
});
