import { Ajv } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../../test/support.ts';
import { createSchemaCheck } from './explain.ts';
import { isValid } from './validate.ts';
import { linkSchema } from './link.ts';
import { toSchemaFile } from './references.ts';

// Ajv has faults in the `unevaluated` keywords, in dynamic references, in fractions that a double cannot hold, and in
// `contains` beside a tuple or inside a loop. keywords.test.ts has plain cases for those.

const key = fc.constantFrom('a', 'b', 'ab');
const plain = fc.constantFrom(null, true, false, -1, 0, 1, 1.5, 2, 3, '', 'a', 'ab', 'bbb', '😀');
const type = fc.constantFrom('null', 'boolean', 'string', 'integer', 'number', 'array', 'object');
const few = (item) => fc.uniqueArray(item, { minLength: 1, maxLength: 3, selector: JSON.stringify });
const mapOf = (item, name = key) => fc.dictionary(name, item, { maxKeys: 3, noNullPrototype: true });
const small = fc.nat(2);

const valueOf = (depth) =>
  depth === 0
    ? plain
    : fc.oneof(plain, fc.array(valueOf(depth - 1), { maxLength: 3 }), mapOf(valueOf(depth - 1)));

const LIMITS =
  'minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems minProperties maxProperties';

/** Each entry is a keyword, or several that work together. A member or an item may lead back to the root. */
function arbitrarySchema(dialect, depth) {
  const inner = depth === 0 ? fc.boolean() : arbitrarySchema(dialect, depth - 1);
  const part = fc.oneof(
    { arbitrary: inner, weight: 5 },
    { arbitrary: fc.constant({ $ref: '#' }), weight: 1 },
  );
  const entries = [
    ...LIMITS.split(' ').map((keyword) => ({ [keyword]: small })),
    ...['allOf', 'anyOf', 'oneOf'].map((keyword) => ({ [keyword]: few(inner) })),
    ...['not', 'propertyNames'].map((keyword) => ({ [keyword]: inner })),
    { type: fc.oneof(type, few(type)) },
    { const: valueOf(1) },
    { enum: few(valueOf(1)) },
    { multipleOf: fc.constantFrom(0.5, 1, 2) },
    { pattern: fc.constantFrom('b', '^a', '^.$') },
    { uniqueItems: fc.boolean() },
    { required: few(key) },
    { properties: mapOf(part) },
    { patternProperties: mapOf(part, fc.constantFrom('^a', 'b$')) },
    { additionalProperties: part },
    { properties: mapOf(part), additionalProperties: part },
    { items: part },
    Object.fromEntries(['if', 'then', 'else'].map((keyword) => [keyword, inner])),
    dialect === '2020-12'
      ? { prefixItems: few(part), items: part }
      : { items: few(part), additionalItems: part },
    ...(dialect === '7'
      ? [{ dependencies: mapOf(fc.oneof(inner, few(key))) }]
      : [{ dependentRequired: mapOf(few(key)) }, { dependentSchemas: mapOf(inner) }]),
  ];
  const entry = fc.oneof(...entries.map((keywords) => fc.record(keywords, { noNullPrototype: true })));
  return fc.array(entry, { minLength: 1, maxLength: 2 }).map((parts) => Object.assign({}, ...parts));
}

function hasErrors(schema, value) {
  let count = 0;
  createSchemaCheck(schema).eachError(value, () => count++);
  return count > 0;
}

const VALUES = fc.sample(valueOf(2), { seed: SEED, numRuns: 60 });

test.each([
  ['7', 'http://json-schema.org/draft-07/schema#', Ajv],
  ['2019-09', 'https://json-schema.org/draft/2019-09/schema', Ajv2019],
  ['2020-12', 'https://json-schema.org/draft/2020-12/schema', Ajv2020],
])('in dialect %s every verdict is Ajv’s, and just what fails is explained', (dialect, $schema, Peer) => {
  const ajv = new Peer({ strict: false, meta: false, validateSchema: false, code: { optimize: false } });
  fc.assert(
    fc.property(arbitrarySchema(dialect, 2), (written) => {
      const { schema } = linkSchema(toSchemaFile('schema.json', { $schema, ...structuredClone(written) }));
      const fits = ajv.compile(written);
      const disputed = (value) =>
        isValid(schema, value) !== fits(value) || hasErrors(schema, value) === fits(value);
      expect(VALUES.filter(disputed)).toEqual([]);
    }),
    { seed: SEED, numRuns: 250 },
  );
});
