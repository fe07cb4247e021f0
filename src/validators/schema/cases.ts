const DRAFT = 'https://json-schema.org/draft/2020-12/schema';
const asSchema = (document) => ({ document, choices: { isSchema: true } });

export default {
  'schema/draft': {
    valid: [{ $schema: DRAFT }, asSchema({ type: 'object' })],
    invalid: [
      [asSchema({ $scema: DRAFT }), '/$scema', '“$scema” should be $schema'],
      [asSchema({ $schema: 'https://json-scema.org/draft-07/schema' }), '/$schema', 'names no draft'],
    ],
  },
};
