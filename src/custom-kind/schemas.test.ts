import { describe, expect, test } from 'vitest';
import { DRAFT, messagesOf, underSchema } from '../../test/custom.ts';
import { buildSummary } from '../inspection/present.ts';
import { inspectOne } from '../../test/support.ts';

const at = (schema) => ({ properties: { a: schema } });
const shapes = [
  { properties: { kind: { const: 'circle' }, radius: { type: 'number' } }, required: ['kind', 'radius'] },
  { properties: { kind: { const: 'square' }, side: { type: 'number' } }, required: ['kind', 'side'] },
];
const closed = {
  properties: { status: { type: 'string' } },
  required: ['status'],
  additionalProperties: false,
};

describe('one mistake gives one message', () => {
  test.each([
    [
      { $defs: { n: { type: 'integer' } }, ...at({ $ref: '#/$defs/n' }) },
      1.5,
      'a must be a whole number, but is 1.5.',
    ],
    [at({ anyOf: [{ type: 'string' }, { type: 'null' }] }), 3, 'a must be text or null, but is 3.'],
    [
      at({ anyOf: [{ type: 'string', minLength: 3 }, { type: 'null' }] }),
      'ab',
      'a must be text of at least 3 characters, but is “ab”.',
    ],
    [at({ oneOf: [{ const: 'x' }, { const: 'y' }] }), 'z', 'a must be “x” or “y”, but is “z”.'],
    [at({ oneOf: shapes }), { kind: 'square', side: '2' }, 'a.side must be a number, but is the text “2”.'],
    [at({ oneOf: shapes }), { kind: 'square', radius: 2 }, 'a.side is missing. Expected a number.'],
    [at({ oneOf: shapes }), { kind: 'oval', side: 2 }, 'a.kind must be “circle” or “square”, but is “oval”.'],
    [at({ anyOf: [{ required: ['x'] }, { required: ['y'] }] }), {}, 'a needs “x” or “y”.'],
    [
      at({ oneOf: [{ minimum: 1 }, { minimum: 2 }] }),
      3,
      'a matches 2 of its schema’s forms, but must match exactly one.',
    ],
    [at(closed), { staus: 'ok' }, 'a.staus is not a known key, and a.status is missing. Rename it.'],
    [
      at({ anyOf: [closed, { type: 'null' }] }),
      { staus: 'ok' },
      'a.staus is not a known key, and a.status is missing. Rename it.',
    ],
    [
      at({ allOf: [{ properties: { x: true } }], unevaluatedProperties: false }),
      { x: 1, y: 2 },
      'a.y is not a key of a, which allows no others. Remove it.',
    ],
    [
      at({ allOf: [{ properties: { x: { type: 'string' } } }], unevaluatedProperties: false }),
      { x: 1 },
      'a.x must be text, but is 1.',
    ],
    [
      JSON.parse('{"properties": {"a": {"if": {"required": ["x"]}, "then": {"required": ["y"]}}}}'),
      { x: 1 },
      'a.y is missing. Expected a value.',
    ],
    [
      JSON.parse(
        '{"properties": {"a": {"required": ["k"], "allOf": [{"if": {"properties": {"k": {"const": 1}}}, "then": {"required": ["y"]}}]}}}',
      ),
      {},
      'a.k is missing. Expected a value.',
    ],
    [at({ dependentRequired: { x: ['y'] } }), { x: 1 }, 'a.y is missing. It is needed beside “x”.'],
    [at({ uniqueItems: true }), [1, 2, 1], 'a[2] repeats item 0, but the items must all differ.'],
    [at({ minItems: 2 }), [1], 'a must be a list of at least 2 items, but has 1.'],
    [at({ pattern: '^[\\w-.]+\\_$' }), 'a b', 'a must be text that matches ^[\\w-.]+\\_$, but is “a b”.'],
    [
      at({ patternProperties: { '^[\\w-.]\\_': { type: 'string' } } }),
      { '-_': 1 },
      'a.-_ must be text, but is 1.',
    ],
    [at({ format: 'date' }), '2026-13-01', 'a should have the format date, but is “2026-13-01”.'],
    [
      at({ anyOf: [{ type: 'string', format: 'date' }, { type: 'null' }] }),
      'soon',
      'a should have the format date, but is “soon”.',
    ],
  ])('%j on %j', async (schema, a, message) => {
    const { document } = await underSchema(schema, { a });
    expect(messagesOf(document)).toEqual([message]);
    expect(document.verdict).toBe(message.includes('format') ? 'consistent' : 'invalid');
  });
});

test.each([
  ['draft-04', at({ minimum: 1, exclusiveMinimum: true }), 2, 1],
  [
    'draft-04',
    { id: 'http://a.example/s', definitions: { n: { id: '#n', type: 'number' } }, ...at({ $ref: '#n' }) },
    2,
    'x',
  ],
  ['draft-06', at({ items: [{ type: 'number' }], additionalItems: false }), [1], [1, 2]],
  [
    'draft-07',
    { definitions: { n: { type: 'number' } }, ...at({ $ref: '#/definitions/n', maximum: 0 }) },
    5,
    'x',
  ],
  ['draft-07', at({ dependencies: { x: ['y'], z: { required: ['x'] } } }), { x: 1, y: 1 }, { z: 1 }],
  [
    'draft/2019-09',
    { $recursiveAnchor: true, type: 'object', ...at({ $recursiveRef: '#' }) },
    { a: {} },
    { a: 1 },
  ],
])('%s is read in its own terms: %j', async (draft, schema, valid, invalid) => {
  const verdictOn = async (a) =>
    (await underSchema({ $schema: `http://json-schema.org/${draft}/schema#`, ...schema }, { a })).document
      .verdict;
  expect([await verdictOn(valid), await verdictOn(invalid)]).toEqual(['consistent', 'invalid']);
});

test('a reference finds another open schema by its id or its name', async () => {
  const schema = {
    properties: { a: { $ref: 'https://a.example/n#/$defs/n' }, b: { $ref: '../common/text.json' } },
  };
  const others = {
    numbers: { $id: 'https://a.example/n', $defs: { n: { type: 'number' } } },
    text: { type: 'string' },
  };
  const { document } = await underSchema(schema, { a: 'x', b: 1 }, others);
  expect(document.problems.map(({ pointer }) => pointer)).toEqual(['/a', '/b']);
  expect(document.companions).toEqual(['schema:0', 'numbers:0', 'text:0']);
});

describe('a schema that is wrong', () => {
  const extended = (extension) => ({ 'x-tallyglass': extension });
  test.each([
    [at({ type: 'strng' }), '/properties/a/type', /must be .*“string”, but is “strng”/],
    [at({ required: true }), '/properties/a/required', /must be a list/],
    [at({ pattern: '(' }), '/properties/a/pattern', /not a regular expression/],
    [at({ $ref: '#/$defs/none' }), '/properties/a/$ref', /where there is no schema/],
    [
      at({ $ref: 'https://a.example/other.json' }),
      '/properties/a/$ref',
      /needs “https:\/\/a.example\/other.json”, which is not open/,
    ],
    [{ $ref: '#' }, '', /would never end/],
    [
      { $defs: { a: { $ref: '#/$defs/b' }, b: { anyOf: [{ $ref: '#/$defs/a' }] } }, $ref: '#/$defs/a' },
      '/$defs/b/anyOf/0',
      /would never end/,
    ],
    [{ $schema: 'http://json-schema.org/draft-03/schema#' }, '/$schema', /not a draft/],
    [{ 'x-tallyglas': {} }, '/x-tallyglas', /Rename it/],
    [
      extended({ subjects: { at: '/r/*', status: 's' }, private: ['/r/*'] }),
      '/x-tallyglass/private',
      /holds the subjects’ status/,
    ],
    [extended({ invariant: [] }), '/x-tallyglass/invariant', /not a key/],
    [extended({ subjects: { at: 'rows/*' } }), '/x-tallyglass/subjects/at', /Did you mean “\/rows\/\*”/],
    [extended({ invariants: [{ id: 'a', counts: '/b/*' }] }), '/x-tallyglass/invariants/0', /at is missing/],
    [
      extended({ invariants: [{ id: 'a' }] }),
      '/x-tallyglass/invariants/0',
      /needs “counts”, “sums”, “unique”, “each” or “rule”/,
    ],
    [
      extended({
        invariants: [
          { id: 'a', unique: '/b' },
          { id: 'a', unique: '/c' },
        ],
      }),
      '/x-tallyglass/invariants/1/id',
      /earlier/,
    ],
  ])('%j is invalid at its place, and checks nothing', async (schema, pointer, message) => {
    const { document, definer } = await underSchema(schema, { a: 1 });
    expect(definer.problems).toMatchObject([
      { pointer: expect.stringContaining(pointer), message: expect.stringMatching(message) },
    ]);
    expect([definer.verdict, document.verdict, document.definition.obstacle]).toEqual([
      'invalid',
      'unrecognised',
      expect.stringContaining('Not checked'),
    ]);
  });

  test('still keeps its private fields private', async () => {
    const { document } = await underSchema({ type: 'strng', ...extended({ private: ['/pin'] }) }, { pin: 0 });
    expect(document.privateValues.map(({ pointer }) => pointer)).toEqual(['/pin']);
  });

  test('is refused past 5 MB', async () => {
    const { verdict, problems } = await inspectOne({ $schema: DRAFT, description: 'x'.repeat(5 * 2 ** 20) });
    expect([verdict, problems[0].rule, problems[0].message]).toEqual([
      'unreadable',
      'json/limit',
      expect.stringContaining('5 MB'),
    ]);
  });
});

describe('subjects and private paths', () => {
  const subjects = { at: '/rows/*', name: ['name'], status: 'status', success: ['ok'], failure: ['bad'] };
  const report = {
    owner: { name: 'x', pin: 1 },
    rows: [
      { name: 'a', status: 'ok', pin: 2 },
      { name: 'b', status: 'bad' },
    ],
  };
  const under = async (extension, value = report, more = {}) =>
    (await underSchema({ ...more, 'x-tallyglass': { subjects, ...extension } }, value)).document;
  const hiddenIn = ({ privateValues }) => privateValues.map(({ pointer }) => pointer);

  test('a path hides its namesakes only where the schema does not vouch for them, and never the subjects’ names', async () => {
    const paths = { private: ['/owner/name', '/owner/pin'] };
    const described = { properties: { rows: { items: { properties: { pin: { type: 'number' } } } } } };
    expect(hiddenIn(await under(paths, report, described))).toEqual(['/owner/name', '/owner/pin']);
    for (const schema of [{}, { ...described, required: ['absent'] }])
      expect(hiddenIn(await under(paths, report, schema))).toEqual([
        '/owner/name',
        '/owner/pin',
        '/rows/0/pin',
      ]);
  });

  test('subjects with private names stay apart', async () => {
    expect(buildSummary(await under({ private: ['/rows/*/name'] }), 'page').summary).toBe(
      '1 failed, 1 succeeded',
    );
  });

  test('the document itself can be the subject', async () => {
    expect(
      buildSummary(await under({ subjects: { ...subjects, at: '' } }, report.rows[1]), 'page').failures,
    ).toMatchObject([{ name: 'b' }]);
  });

  test.each([
    ['/row/*', 1],
    ['/rows', 1],
    ['/rows/*', 0],
  ])('the path %s gets %i notes', async (path, count) => {
    expect((await under({ subjects: { ...subjects, at: path } }, { rows: [] })).problems).toHaveLength(count);
  });

  test('they hold through a reference at the root', async () => {
    const { document } = await underSchema({ $ref: 'base.json' }, report, {
      base: { 'x-tallyglass': { subjects, private: ['/owner'] } },
    });
    expect([hiddenIn(document), buildSummary(document, 'page').outcome]).toEqual([['/owner'], 'failure']);
  });
});
