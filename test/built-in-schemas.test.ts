import { Ajv } from 'ajv';
import fc from 'fast-check';
import Type from 'typebox';
import { describe, expect, test } from 'vitest';
import { CompiledRun } from '../src/json-schema/compiled.ts';
import { describeMistake } from '../src/json-schema/messages.ts';
import { findMistakes } from '../src/json-schema/mistakes.ts';
import { valueAt } from '../src/lib/pointer.ts';
import { anyObject, closed, optional } from '../src/validators/schema-parts.ts';
import { findUnvouchedParts } from '../src/validators/unvouched.ts';
import { checkEdits, compile } from '../tools/ajv-plugin.ts';
import { mutations } from './mutations.ts';
import { SEED } from './support.ts';
import manifest from '../package.json';

/** Runs the plugin's module without a bundler. These schemas have no formats. */
function compiled(schema) {
  const body = compile(schema)
    .replace(/^import .*/gm, '')
    .replace('export const', 'const')
    .replace('export default', 'return');
  // oxlint-disable-next-line typescript/no-implied-eval
  return new Function('CompiledRun', body)(CompiledRun);
}

const listMessages = (check, value) =>
  findMistakes(check, value).mistakes.map(
    (mistake) => describeMistake(mistake, valueAt(value, mistake.at)).message,
  );

const parent = (type) => closed({ children: Type.Array(Type.Ref('Node')), type: Type.Literal(type) });
const leaf = closed({
  type: Type.Literal('test'),
  seconds: Type.Union([Type.Number({ minimum: 0 }), Type.Null()]),
  extra: optional(anyObject('anything')),
});
/** A list at the root, of a recursive union. */
const FOREST = Type.Array(
  Type.Cyclic({ Node: Type.Union([parent('suite'), parent('group'), leaf]) }, 'Node'),
);
const forest = compiled(FOREST);
const passed = { type: 'test', seconds: 1 };
const suite = (...children) => ({ type: 'suite', children });

describe('a compiled schema', () => {
  test.each([
    [[], []],
    [[suite(passed, { type: 'group', children: [{ ...passed, seconds: null }] })], []],
    [{}, ['The document must be a list, but is an object.']],
    [[7], ['[0] must be an object, but is 7.']],
    [[{ ...passed, type: 'tset' }], ['[0].type must be “suite”, “group” or “test”, but is “tset”.']],
    [[{ ...passed, seconds: -1 }], ['[0].seconds must be a number from 0 up, but is -1.']],
    [[{ type: 'test' }], ['[0].seconds is missing. Expected a number from 0 up or null.']],
    [
      [suite(suite(passed, { ...passed, seconds: '1' }))],
      ['[0].children[0].children[1].seconds must be a number from 0 up or null, but is the text “1”.'],
    ],
  ])('names only the mistakes of the branch that was meant: %j', (value, messages) => {
    expect(listMessages(forest, value)).toEqual(messages);
  });

  test('counts every error inside a union, and keeps only the first', () => {
    const rows = Array.from({ length: 2500 }, () => ({ ...passed, seconds: -1 }));
    const { mistakes, untracked } = findMistakes(forest, [suite(...rows)]);
    expect([mistakes.length, untracked]).toEqual([2000, 500]);
  });

  test('gets through a deep tree whose branches share their recursive member', () => {
    const deep = (bottom) => [Array.from({ length: 60 }).reduce((child) => suite(child), bottom)];
    expect(listMessages(forest, deep(passed))).toEqual([]);
    expect(listMessages(forest, deep(null))).toHaveLength(1);
  });

  test('says so when a value has several forms of a oneOf', () => {
    const check = compiled({ oneOf: [{ type: 'integer' }, { type: 'number' }] });
    expect([listMessages(check, 1.5), listMessages(check, 1)]).toEqual([
      [],
      ['The document matches 2 of its schema’s forms, but must match exactly one.'],
    ]);
  });

  test.each([
    ['a list of trees', FOREST, [suite(passed, suite({ ...passed, extra: {} })), passed]],
    [
      'a oneOf at the root that refers to itself',
      {
        oneOf: [{ type: 'array', items: { $ref: '#' } }, { required: ['a'] }, { required: ['b'] }].map(
          (form) => ({ type: 'object', ...form }),
        ),
      },
      [{ a: 1 }, [{ b: 1 }, { a: 2 }]],
    ],
    [
      'unions inside conditions',
      {
        if: { properties: { a: { anyOf: [{ const: 1 }, { type: 'string' }] } } },
        else: { required: ['b'] },
        not: { anyOf: [{ required: ['novel'] }, { required: ['b'], properties: { b: { type: 'string' } } }] },
      },
      { a: 1, b: 2 },
    ],
  ])('agrees with unedited Ajv on %s', (_, schema, valid) => {
    const [ours, plain] = [compiled(schema), new Ajv({ strict: false }).compile(schema)];
    const verdicts = new Set();
    fc.assert(
      fc.property(mutations([valid]), (value) => {
        verdicts.add(plain(value));
        return (findMistakes(ours, value).mistakes.length === 0) === plain(value);
      }),
      { seed: SEED, numRuns: 300 },
    );
    expect(verdicts.size).toBe(2);
  });
});

describe('the build', () => {
  test('has one exact version of Ajv, and names an edit that no longer matches', () => {
    expect(manifest.devDependencies.ajv).toMatch(/^\d+\.\d+\.\d+$/);
    expect(() => checkEdits('errors.push(error);')).toThrow(
      /the edit that reports an error .* no longer matches/,
    );
  });

  test.each([
    [{ contains: { type: 'string' } }, /cannot use contains/],
    [{ items: { not: { $ref: '#' } } }, /\$ref or a oneOf inside “not”/],
    [{ uniqueItems: true }, /no edit for require\(.*equal/],
    [{ anyOf: [] }, /schema is invalid/],
  ])('refuses %j', (schema, message) => {
    expect(() => compile(schema)).toThrow(message);
  });
});

describe('the parts that no schema vouched for', () => {
  const text = Type.String();
  const open = Type.Object({ a: text });

  test.each([
    ['a closed tree', forest.schema, [suite(suite(passed))], []],
    [
      'an open object deep in a tree',
      forest.schema,
      [suite({ ...passed, extra: { b: 1 } })],
      ['/0/children/0/extra/b'],
    ],
    ['a list at the root', Type.Array(open), [{ a: '' }, { a: '', b: 1 }], ['/1/b']],
    [
      'a reference to the root',
      Type.Object({ next: { $ref: '#' } }),
      { next: { next: { b: 1 } } },
      ['/next/next/b'],
    ],
    ['a reference by pointer', { $ref: '#/$defs/open', $defs: { open } }, { a: '', b: 1 }, ['/b']],
    ['a reference that leads nowhere', { $ref: '#open', $defs: { open } }, { a: '' }, ['/a']],
    ['the one branch of its type', { oneOf: [Type.Array(text), open] }, { a: '', b: 1 }, ['/b']],
    ['the one branch whose keys are there', Type.Union([closed({ c: text }), open]), { a: '', b: 1 }, ['/b']],
    [
      'closed branches',
      Type.Union([closed({ a: text }), closed({ a: text, b: optional(text) })]),
      { a: '' },
      [],
    ],
    [
      'a closed branch that may have failed',
      Type.Union([closed({ a: Type.String({ maxLength: 1 }) }), anyObject('')]),
      { a: 'long' },
      ['/a'],
    ],
    ['a branch that allows anything', { anyOf: [closed({ a: text }), true] }, { a: '', b: 1 }, ['/a', '/b']],
    ['an object where items are described', { type: ['array', 'object'], items: text }, { b: 1 }, ['/b']],
    [
      'an open pattern in a closed object',
      closed({}, { patternProperties: { '^x-': anyObject('') } }),
      { 'x-a': { b: 1 } },
      ['/x-a/b'],
    ],
    [
      'a member that may be anything',
      { properties: { a: true }, additionalProperties: text },
      { a: {} },
      ['/a'],
    ],
  ])('under %s', (_, schema, value, parts) => {
    expect(findUnvouchedParts(value, new Map([['', [schema]]]))).toEqual(parts);
  });
});
