import { LIMITS } from '../../lib/limits.ts';
import type { Validator } from '../../model/kind.ts';
import type { Finding } from '../../model/rule.ts';

/** What reading a schema turned up. The code that does so is loaded only once a schema is open. */
export interface SchemaEvidence {
  draft: string;
  mistakes: Finding[];
  /** The names of the schemas that it refers to and that are not open. */
  missing: string[];
}

export const schemaValidator: Validator<SchemaEvidence> = {
  detect: ({ $schema }) =>
    typeof $schema === 'string' && /^https?:\/\/json-schema\.org\//.test($schema) ? 'tag' : undefined,
  typicalKeys: [],
  rules: [],
  limit: { bytes: LIMITS.schemaBytes, noun: 'A schema' },
  // It names private keys without holding their values, and taking one out would change what it checks.
  isPublic: true,
  validate(value, checker, { mistakes }) {
    checker.schema({ eachError() {} }, value);
    for (const mistake of mistakes) checker.reject(mistake);
  },
};
