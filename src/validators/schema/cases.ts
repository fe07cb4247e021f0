const DRAFT = 'https://json-schema.org/draft/2020-12/schema';
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const asSchema = (document) => ({ document, choices: { isSchema: true } });

export default {
  'schema/draft': {
    valid: [{ $schema: DRAFT }, asSchema({ type: 'object' })],
    invalid: [
      [asSchema({ $scema: DRAFT }), '/$scema', '“$scema” should be $schema'],
      [asSchema({ $schema: 'https://json-scema.org/draft-07/schema' }), '/$schema', 'names no draft'],
    ],
  },
  'schema/extension-place': {
    valid: [
      { $schema: DRAFT, 'x-tallyglass': {} },
      { $schema: DRAFT, properties: { 'x-tallyglass': { type: 'object' } } },
      { $schema: DRAFT, examples: [{ 'x-tallyglass': {} }] },
    ],
    invalid: [
      [{ $schema: DRAFT, items: { 'x-tallyglass': {} } }, '/items/x-tallyglass', 'Move it to the root'],
      [{ $schema: DRAFT, allOf: [{ 'x-tallyglas': {} }] }, '/allOf/0/x-tallyglas', 'not read here'],
      [
        { $schema: DRAFT, $defs: { row: { 'x-tallyglass': {} } } },
        '/$defs/row/x-tallyglass',
        'not read here',
      ],
      [
        { $schema: DRAFT, properties: { 'x-tallyglass': { time: '/at' } } },
        '/properties/x-tallyglass',
        'not read here',
      ],
    ],
  },
  'schema/unread-keyword': {
    valid: [
      { $schema: DRAFT, properties: { requred: true, nullable: true, id: true }, default: { typ: 1 } },
      { $schema: DRAFT, note: 'Ours', name: 'a', time: 1, example: 1, markdownDescription: '', 'x-type': 1 },
      { $schema: DRAFT, type: ['string', 'null'], nullable: true, items: { nullable: false } },
      {
        $schema: DRAFT,
        definitions: { a: true },
        dependencies: { a: ['b'] },
        $ref: '#/definitions/a',
        minimum: 1,
      },
      { $schema: DRAFT_7, $defs: { a: true }, $ref: '#/$defs/a', title: 'A' },
      { $schema: DRAFT_7, definitions: { a: { $schema: DRAFT, $id: 'a', prefixItems: [true] } } },
    ],
    invalid: [
      [{ $schema: DRAFT, requred: ['a'] }, '/requred', 'Did you mean required?'],
      [{ $schema: DRAFT, items: { tyep: 'string' } }, '/items/tyep', 'Did you mean type?'],
      [{ $schema: DRAFT, anyOf: [{ min_length: 1 }] }, '/anyOf/0/min_length', 'Did you mean minLength?'],
      [{ $schema: DRAFT, propertys: {} }, '/propertys', 'Did you mean properties?'],
      [
        { $schema: DRAFT, $ref: '#/parts/a', parts: { a: { ref: '#' } } },
        '/parts/a/ref',
        'Did you mean $ref?',
      ],
      [{ $schema: DRAFT, type: 'string', nullable: true }, '/nullable', 'add “null” to type'],
      [{ $schema: DRAFT, additionalItems: false }, '/additionalItems', 'a keyword of draft 2019-09'],
      [{ $schema: DRAFT, id: 'a' }, '/id', 'a keyword of draft 4'],
      [{ $schema: DRAFT_7, prefixItems: [true] }, '/prefixItems', 'is not read in draft 7'],
      [{ $schema: DRAFT_7, items: { $ref: '#', minimum: 1 } }, '/items/minimum', 'not read beside $ref'],
    ],
  },
};
