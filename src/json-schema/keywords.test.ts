import { describe, expect, test } from 'vitest';
import { messagesOf, underSchema } from '../../test/custom.ts';
import { DIALECTS } from './dialects.ts';

const ADDRESSES = Object.fromEntries(DIALECTS.map(({ name, address }) => [name, address]));
const [text, number] = [{ type: 'string' }, { type: 'number' }];
const inDialect = (name, schema) => ({ $schema: ADDRESSES[name], ...schema });
const has = (key) => ({ properties: { [key]: number }, required: [key] });
const conditional = (...parts) =>
  Object.fromEntries(['if', 'then', 'else'].map((key, at) => [key, parts[at]]));

/** Each row has a schema, the values that pass, and those that fail. */
const judges = (rows) =>
  test.each(rows)('%j', async (schema, valid, invalid) => {
    const verdicts = [];
    for (const value of [...valid, ...invalid])
      verdicts.push((await underSchema(schema, value)).document.verdict);
    expect(verdicts).toEqual([...valid.map(() => 'consistent'), ...invalid.map(() => 'invalid')]);
  });

describe('a multiple is one in decimals, at any size', () => {
  judges([
    [{ multipleOf: 0.01 }, [1234567.89, 0.07, -19.99, 0, 1e21, 'a'], [0.075, 1234567.891, 1e-12]],
    [{ multipleOf: 1 }, [3, 1e300], [2e-11, 1.00000000001]],
    [{ multipleOf: 1e-8 }, [3e-8, 12], [1.5e-8]],
    [{ multipleOf: 1024 }, [2 ** 60], [1023]],
    [{ multipleOf: 0.7 }, [2.1], [1e308]],
  ]);
});

describe('values are equal only if all their parts are', () => {
  judges([
    [
      { uniqueItems: true },
      [
        [{ constructor: 1 }, { constructor: 2 }],
        [{ x: { y: 1 }, z: 2 }, { x: { y: 1, z: 2 } }],
        [[[1], 2], [[1, 2]], 1, '1', true, [], {}, '{}'],
      ],
      [
        [
          { x: 1, y: [2] },
          { y: [2], x: 1 },
        ],
      ],
    ],
    [{ const: { x: 1, y: [] } }, [{ y: [], x: 1 }], [{ x: 1, y: {} }, { x: 1 }]],
    [{ enum: [[0], 0] }, [[0], 0], [[false], false, '[0]']],
  ]);
});

describe('a name that every object inherits is no key', () => {
  judges([
    [
      { properties: { toString: text }, unevaluatedProperties: number },
      [{ x: 1 }],
      [{ toString: 1 }, { valueOf: '' }],
    ],
    [{ required: ['valueOf'], patternProperties: { x: true } }, [{ valueOf: 1 }], [{}]],
    [{ dependentRequired: { constructor: ['x'], y: ['toString'] } }, [{}], [{ y: 1 }]],
    [{ dependentSchemas: { constructor: false } }, [{}], [{ constructor: 1 }]],
  ]);
});

describe('each key pattern is read by itself', () => {
  judges([
    [
      { patternProperties: { '^(?<k>x)\\1$': true, '^(?<k>y)\\1$': true }, additionalProperties: false },
      [{ xx: 1, yy: 1 }],
      [{ y: 1 }],
    ],
    [{ patternProperties: { '^{\\w+}$': text } }, [{ '{id}': '', id: 1 }], [{ '{id}': 1 }]],
  ]);
});

describe('contains', () => {
  judges([
    [{ contains: text }, [[1, ''], 1], [[], [1]]],
    [{ contains: text, minContains: 2 }, [['', 1, '']], [['', 1]]],
    [{ contains: text, minContains: 0, maxContains: 1 }, [[], ['', 1]], [['', '']]],
  ]);
});

describe('a key or an item is evaluated by the subschemas that applied and passed', () => {
  const closed = (schema) => ({ ...schema, unevaluatedProperties: false });
  judges([
    [
      closed({ allOf: [has('x')], patternProperties: { '^y': true } }),
      [{ x: 1, y1: 1 }, [1]],
      [{ x: 1, z: 1 }],
    ],
    [closed({ anyOf: [has('x'), has('y')] }), [{ x: 1, y: 1 }], [{ x: 1, y: '' }]],
    [closed({ oneOf: [has('x'), has('y')] }), [{ y: 1 }], [{ x: '', y: 1 }]],
    [
      closed(conditional(has('x'), has('y'), has('z'))),
      [{ x: 1, y: 1 }, { z: 1 }],
      [
        { y: 1, z: 1 },
        { x: 1, y: 1, z: 1 },
      ],
    ],
    [closed({ properties: { x: true }, dependentSchemas: { x: has('y') } }), [{ x: 1, y: 1 }], [{ y: 1 }]],
    [closed({ not: { not: has('x') } }), [], [{ x: 1 }]],
    [closed({ allOf: [{ unevaluatedProperties: number }] }), [{ x: 1 }], [{ x: '' }]],
    [{ allOf: [{ prefixItems: [text] }], unevaluatedItems: number }, [['', 1], { x: '' }], [['', '']]],
    [{ contains: text, unevaluatedItems: false }, [['', '']], [['', 1]]],
    [inDialect('2019-09', { contains: text, unevaluatedItems: false }), [], [['']]],
  ]);
});

describe('a dynamic reference goes to the outermost anchor on the way to it', () => {
  const listOf = ($id, item) => ({ $id, $ref: 'list', $defs: { item: { $dynamicAnchor: 'item', ...item } } });
  const list = { $id: 'list', items: { $dynamicRef: '#item' }, $defs: { item: { $dynamicAnchor: 'item' } } };
  const treeOf = ($id, type) => ({ $id, $recursiveAnchor: true, $ref: 'tree', type: ['array', type] });
  const tree = { $id: 'tree', $recursiveAnchor: true, items: { $recursiveRef: '#' } };
  judges([
    [
      { $defs: { list }, properties: { x: listOf('x', text), y: listOf('y', number), z: { $ref: 'list' } } },
      [{ x: [''], y: [1], z: [null] }],
      [{ x: [1] }, { y: [''] }],
    ],
    [
      { $defs: { list, item: { $dynamicAnchor: 'item', ...number } }, allOf: [listOf('x', text)] },
      [[1]],
      [['']],
    ],
    [
      {
        $defs: { list: { ...list, $defs: { item: { $anchor: 'item', ...number } } } },
        allOf: [listOf('x', text)],
      },
      [[1]],
      [['']],
    ],
    [
      inDialect('2019-09', {
        $defs: { tree },
        properties: { x: treeOf('x', 'string'), y: treeOf('y', 'number') },
      }),
      [{ x: [['']], y: [[1]] }],
      [{ x: [[1]] }, { y: [['']] }],
    ],
  ]);

  test('a schema whose scopes multiply is refused', async () => {
    const names = Array.from({ length: 12 }, (_, index) => `r${index}`);
    const properties = () => Object.fromEntries(names.map((name) => [name, { $ref: name }]));
    const resources = names.map(($id) => [$id, { $id, $dynamicAnchor: $id, properties: properties() }]);
    const { definer } = await underSchema({ $ref: 'r0', $defs: Object.fromEntries(resources) }, {});
    expect(messagesOf(definer)).toEqual([expect.stringContaining('more schemas than can be followed')]);
  });
});

describe('a metaschema is at hand without being open', () => {
  const nested = (type) => ({ properties: { x: { items: { type } } } });
  judges([
    ...DIALECTS.map(({ address }) => [
      { $ref: address },
      [nested('string')],
      [nested('text'), { minLength: -1 }],
    ]),
    [{ $ref: 'https://json-schema.org/draft/2020-12/meta/validation' }, [{ minimum: 1 }], [{ minimum: '' }]],
  ]);
});

describe('a dialect has only its own keywords', () => {
  judges([
    [inDialect('4', { maximum: 1, exclusiveMaximum: true }), [0], [1]],
    [inDialect('4', { minimum: 1, exclusiveMinimum: false }), [1], [0]],
    [inDialect('4', { const: 1, contains: text, propertyNames: { maxLength: 0 } }), [[1], { x: 1 }], []],
    [inDialect('6', { ...conditional(true, false, false), contains: text }), [['']], [[1]]],
    [inDialect('7', { prefixItems: [text], items: number }), [[1]], [['']]],
    [inDialect('7', { unevaluatedProperties: false, dependentRequired: { x: ['y'] } }), [{ x: 1 }], []],
    [inDialect('7', { contains: text, minContains: 2, unevaluatedItems: false }), [['', 1]], [[1]]],
    [
      inDialect('7', { items: { $schema: ADDRESSES['2020-12'], $id: 'pair', prefixItems: [text] } }),
      [[['']]],
      [[[1]]],
    ],
    [inDialect('2019-09', { prefixItems: [text] }), [[1]], []],
    [{ dependencies: { x: ['y'] }, dependentRequired: { z: ['y'] } }, [{ y: 1 }], [{ x: 1 }, { z: 1 }]],
  ]);
});

test.each([{ required: true }, { enum: 1 }, { minimum: '1' }, { anyOf: {} }])(
  '%j is a mistake even where only a reference makes it a schema',
  async (part) => {
    const { definer } = await underSchema({ $ref: '#/parts/x', parts: { x: part } }, {});
    expect(definer.problems).toMatchObject([
      { severity: 'error', pointer: `/parts/x/${Object.keys(part)[0]}` },
    ]);
  },
);
