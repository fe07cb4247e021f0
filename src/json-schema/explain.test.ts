import { describe, expect, test } from 'vitest';
import { messagesOf, underSchema } from '../../test/custom.ts';
import { createSchemaCheck } from './explain.ts';
import { linkSchema } from './link.ts';
import { toSchemaFile } from './references.ts';

const [text, number] = [{ type: 'string' }, { type: 'number' }];
const closed = (properties) => ({ type: 'object', properties, additionalProperties: false });
const tagged = (tag, properties) => ({ properties: { kind: tag, ...properties } });

/** Each row has a schema for the member `a`, its value, and the messages. */
const explains = (rows) =>
  test.each(rows)('%j on %j', async (schema, a, ...messages) => {
    expect(messagesOf((await underSchema({ properties: { a: schema } }, { a })).document)).toEqual(messages);
  });

describe('a union is explained by the branch that was meant', () => {
  const sizes = closed({ width: number, height: number, depth: number });
  explains([
    [
      { oneOf: [sizes, closed({ box: sizes })] },
      { box: { width: '1', height: null, depth: 1 } },
      'a.box.width must be a number, but is the text “1”.',
      'a.box.height must be a number, but is null.',
    ],
    [
      { anyOf: [sizes, { properties: { box: sizes }, patternProperties: { x$: sizes } }] },
      { box: { width: null } },
      'a.box.width must be a number, but is null.',
    ],
    [
      { anyOf: [{ items: tagged({ const: 'x' }) }, { items: tagged({ const: 'y' }, { n: number }) }] },
      [{ kind: 'y', n: null }],
      'a[0].n must be a number, but is null.',
    ],
    [
      {
        oneOf: [
          { oneOf: [tagged({ enum: ['x'] }), tagged({ enum: ['y'] })] },
          tagged({ enum: ['z'] }, { m: number, n: number }),
        ],
      },
      { kind: 'z', m: null, n: null },
      'a.m must be a number, but is null.',
      'a.n must be a number, but is null.',
    ],
    [
      { oneOf: [{ type: 'boolean' }, { enum: ['auto'] }] },
      'on',
      'a must be true, false or “auto”, but is “on”.',
    ],
    [
      { anyOf: [{ properties: { x: text } }, true], unevaluatedProperties: false },
      { x: 1 },
      'a.x must be text, but is 1.',
    ],
    [
      { anyOf: [{ properties: { x: text }, required: ['y'] }, true], unevaluatedProperties: false },
      { x: '' },
      'a.x is allowed only in a form of its schema that the values beside it do not fit.',
    ],
    [{ prefixItems: [text], unevaluatedItems: false }, ['', 1], 'a[1] is not allowed here. Remove it.'],
  ]);
});

describe('a near miss gets a correction', () => {
  const versions = [...Array.from({ length: 800 }, (_, index) => `Tool-${index}.0`), 'Tool-2.1'];
  explains([
    [
      closed({ jobId: text }),
      { jobID: '' },
      'a.jobID is not a key of a, which allows no others. Did you mean “jobId”?',
    ],
    [
      closed({ jobId: text }),
      { jobId: '', jobID: '' },
      'a.jobID is not a key of a, which allows no others. Remove it.',
    ],
    [closed({ name: text }), { time: '' }, 'a.time is not a key of a, which allows no others. Remove it.'],
    [
      { allOf: [{ properties: { label: text } }], unevaluatedProperties: false },
      { lable: '' },
      'a.lable is not a key of a, which allows no others. Did you mean “label”?',
    ],
    [
      { required: ['jobId'] },
      { job_id: '' },
      'a.jobId is missing. Expected a value. Is “job_id” a misspelling of it?',
    ],
    [
      { required: ['item'], properties: { items: true } },
      { items: 1 },
      'a.item is missing. Expected a value.',
    ],
    [{ propertyNames: { enum: ['linux'] } }, { Linux: 1 }, expect.stringMatching(/Did you mean “linux”\?$/)],
    [
      { enum: versions },
      'tool 2.1',
      expect.stringMatching(/796 more, but is “tool 2.1”. Did you mean “Tool-2.1”\?$/),
    ],
    [{ enum: ['да', 'нет'] }, 'может', 'a must be “да” or “нет”, but is “может”.'],
    [
      { pattern: '^\\./' },
      'b.js',
      'a must be text that starts with “./”, but is “b.js”. Did you mean “./b.js”?',
    ],
    [{ pattern: '^https:' }, 'ftp:b', 'a must be text that starts with “https:”, but is “ftp:b”.'],
    [{ pattern: '\\.js$' }, 'b', 'a must be text that ends with “.js”, but is “b”.'],
    [{ pattern: '@' }, 'b', 'a must be text that contains “@”, but is “b”.'],
  ]);

  test.each([{ enum: ['hunter-2'] }, { pattern: '^/' }])(
    'but not for a private value under %j',
    async (a) => {
      const schema = { properties: { a }, 'x-tallyglass': { private: ['/a'] } };
      const { document } = await underSchema(schema, { a: 'hunter2' });
      expect(messagesOf(document)).toEqual([expect.stringMatching(/but is something else\.$/)]);
    },
  );

  test.each([
    [{ minimum: 0, exclusiveMinimum: true }, /but is true\. Draft 4 writes it so.*draft-04\/schema#$/],
    [{ properties: { a: { items: [text] } } }, /Draft 2019-09 writes it so/],
    [{ exclusiveMinimum: 'a' }, /but is the text “a”\.$/],
    [{ properties: { required: ['a'] } }, /but is a list\.$/],
    [
      { 'x-tallyglass': { private: ['token'] } },
      /starts with “\/”, but is “token”\. Did you mean “\/token”\?$/,
    ],
  ])('and so does the schema %j', async (schema, message) => {
    expect(messagesOf((await underSchema(schema, {})).definer)).toEqual([expect.stringMatching(message)]);
  });
});

describe('a recursive schema reads a document in step with its size', () => {
  const below = () => ({ properties: { parts: { items: { $ref: '#' } }, size: number } });
  const branches = () => ['x', 'y', 'z'].map((kind) => tagged({ const: kind }, below().properties));

  /** Counts each read of a member, and gives up where they multiply. */
  function examine(written, depth, size, wildcard) {
    let reads = 0;
    const get = (target, key) => {
      if (++reads > 100_000) throw new Error('The reads multiply.');
      return target[key];
    };
    let value = { kind: 'z', size };
    for (let level = 0; level < depth; level++) value = new Proxy({ parts: [value], kind: 'z' }, { get });
    const pointers = new Set();
    const { schema } = linkSchema(toSchemaFile('schema.json', written));
    createSchemaCheck(schema, wildcard).eachError(value, ({ instancePath }) => pointers.add(instancePath));
    return { reads, pointers: [...pointers] };
  }

  describe.each([
    ['oneOf', { oneOf: branches() }],
    ['anyOf', { anyOf: branches() }],
    ['allOf', { allOf: [below(), below()] }],
    ['a key that a pattern matches too', { ...below(), patternProperties: { s$: { items: { $ref: '#' } } } }],
    ['unevaluatedProperties', { oneOf: branches(), unevaluatedProperties: false }],
  ])('through %s', (_, schema) => {
    test.each([
      ['that is valid', 1, undefined, false],
      ['with a mistake', 'big', undefined, true],
      ['with a removed value', 'gone', 'gone', false],
    ])('%s', (_name, size, wildcard, isFaulty) => {
      const [shallow, deep] = [30, 120].map((depth) => examine(schema, depth, size, wildcard));
      expect(deep.pointers).toEqual(isFaulty ? [`${'/parts/0'.repeat(120)}/size`] : []);
      expect(deep.reads).toBeLessThan(5 * shallow.reads);
    });
  });
});

test('a check that fills the stack says so', async () => {
  const links = Array.from({ length: 200 }, (_, index) => [
    index,
    { anyOf: [{ $ref: `#/$defs/${index + 1}` }] },
  ]);
  const $defs = { ...Object.fromEntries(links), 200: { items: { $ref: '#' } } };
  const value = JSON.parse('['.repeat(250) + ']'.repeat(250));
  const { document } = await underSchema({ $ref: '#/$defs/0', $defs }, value);
  expect(messagesOf(document)).toEqual([expect.stringContaining('nested more deeply')]);
});
