import fc from 'fast-check';
import { Check } from 'typebox/schema';
import { expect, test } from 'vitest';
import { SEED } from '../../test/support.ts';
import { isValid } from './judge.ts';

const key = fc.constantFrom('a', 'b', 'c');
const plain = fc.constantFrom(null, true, 0, 1, 1.5, '', 'a', 'ab');
const type = fc.constantFrom('null', 'boolean', 'string', 'integer', 'number', 'array', 'object');
const few = (item) => fc.array(item, { minLength: 1, maxLength: 3 });

const valueOf = (depth) =>
  depth === 0
    ? plain
    : fc.oneof(plain, fc.array(valueOf(depth - 1), { maxLength: 3 }), fc.dictionary(key, valueOf(depth - 1)));

function schemaOf(depth) {
  const inner = depth === 0 ? fc.boolean() : schemaOf(depth - 1);
  const keywords = Object.entries({
    type: fc.oneof(type, few(type)),
    const: valueOf(1),
    enum: few(valueOf(1)),
    minimum: fc.nat(2),
    maximum: fc.nat(2),
    minLength: fc.nat(2),
    minItems: fc.nat(2),
    pattern: fc.constant(/b/u),
    required: few(key),
    properties: fc.dictionary(key, inner),
    additionalProperties: inner,
    unevaluatedProperties: inner,
    items: inner,
    prefixItems: few(inner),
    allOf: few(inner),
    anyOf: few(inner),
    oneOf: few(inner),
    not: inner,
  }).map(([keyword, argument]) => fc.tuple(fc.constant(keyword), argument));
  return few(fc.oneof(...keywords)).map(Object.fromEntries);
}

test('every verdict is the one that TypeBox gives', () => {
  fc.assert(
    fc.property(schemaOf(2), fc.array(valueOf(2), { minLength: 8 }), (schema, values) => {
      expect(values.map((value) => isValid(schema, value))).toEqual(
        values.map((value) => Check(schema, value)),
      );
    }),
    { seed: SEED, numRuns: 200 },
  );
});
