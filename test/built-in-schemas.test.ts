import { Ajv } from 'ajv';
import fc from 'fast-check';
import Type from 'typebox';
import { describe, expect, test } from 'vitest';
import { describeMistake } from '../src/json-schema/messages.ts';
import { findMistakes } from '../src/json-schema/mistakes.ts';
import { valueAt } from '../src/lib/pointer.ts';
import { anyObject, closed, optional } from '../src/validators/schema-parts.ts';
import { findUnknownMembers } from '../src/validators/unknown-members.ts';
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
  return new Function(body)();
}

const listMessages = (check, value) =>
  findMistakes(check, value).mistakes.map((mistake) => describeMistake(mistake, valueAt(value, mistake.at)));

const node = closed({
  type: { enum: ['suite', 'group', 'test'] },
  seconds: { type: ['number', 'null'], minimum: 0 },
  children: optional(Type.Array({ $ref: '#/definitions/node' })),
  extra: optional(anyObject('anything')),
});
/** A list at the root, of recursive nodes. */
const FOREST = { type: 'array', items: { $ref: '#/definitions/node' }, definitions: { node } };
const forest = compiled(FOREST);
const passed = { type: 'test', seconds: 1 };
const suite = (...children) => ({ type: 'suite', seconds: 0, children });

describe('a compiled schema', () => {
  test.each([
    [[], []],
    [[suite(passed, { type: 'group', seconds: 0, children: [{ ...passed, seconds: null }] })], []],
    [{}, ['The document must be a list, but is an object.']],
    [[7], ['[0] must be an object, but is 7.']],
    [[{ ...passed, type: 'tset' }], ['[0].type must be “suite”, “group” or “test”, but is “tset”.']],
    [[{ ...passed, seconds: -1 }], ['[0].seconds must be a number or null from 0 up, but is -1.']],
    [[{ type: 'test' }], ['[0].seconds is missing. Expected a number or null from 0 up.']],
    [
      [suite(suite(passed, { ...passed, seconds: '1' }))],
      ['[0].children[0].children[1].seconds must be a number or null from 0 up, but is the text “1”.'],
    ],
  ])('names the mistakes: %j', (value, messages) => {
    expect(listMessages(forest, value)).toEqual(messages);
  });

  test('counts every error inside a $ref, and keeps only the first', () => {
    const rows = Array.from({ length: 2500 }, () => ({ ...passed, seconds: -1 }));
    const { mistakes, untracked } = findMistakes(forest, [suite(...rows)]);
    expect([mistakes.length, untracked]).toEqual([2000, 500]);
  });

  test('gets through a deep tree', () => {
    const deep = (bottom) => [Array.from({ length: 60 }).reduce((child) => suite(child), bottom)];
    expect(listMessages(forest, deep(passed))).toEqual([]);
    expect(listMessages(forest, deep(null))).toHaveLength(1);
  });

  test.each([
    ['a list of trees', FOREST, [suite(passed, suite({ ...passed, extra: {} })), passed]],
    [
      'conditions',
      {
        if: { properties: { a: { type: ['integer', 'string'] } } },
        else: { required: ['b'] },
        not: { required: ['b'], properties: { b: { type: 'string' } } },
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
    [{ items: { not: { $ref: '#' } } }, /\$ref inside “not”/],
    [{ anyOf: [{ type: 'string' }] }, /cannot use anyOf/],
    [{ items: { oneOf: [{ type: 'string' }] } }, /cannot use oneOf/],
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
      ['/~*/children/~*/extra/b'],
    ],
    ['a list at the root', Type.Array(open), [{ a: '' }, { a: '', b: 1 }], ['/~*/b']],
    [
      'a reference to the root',
      Type.Object({ next: { $ref: '#' } }),
      { next: { next: { b: 1 } } },
      ['/next/next/b'],
    ],
    ['a reference by pointer', { $ref: '#/$defs/open', $defs: { open } }, { a: '', b: 1 }, ['/b']],
    ['a reference that leads nowhere', { $ref: '#open', $defs: { open } }, { a: '' }, ['/a']],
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
    expect(findUnknownMembers(schema, value)).toEqual(parts);
  });

  test('beside a part that has its own schema', () => {
    const parts = new Map([['/part', open]]);
    expect(findUnknownMembers(undefined, { part: { a: '', b: 1 }, c: 1 }, parts)).toEqual(['/part/b', '/c']);
  });
});
