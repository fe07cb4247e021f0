import { asObject, asText, type JsonObject } from '../../lib/json.ts';
import { LIMITS } from '../../lib/limits.ts';
import { lazily } from '../../lib/memo.ts';
import { childPointer, formatPointer } from '../../lib/pointer.ts';
import { quote } from '../../lib/words.ts';
import type { Validator } from '../../model/kind.ts';
import type { Violation, Rule } from '../../model/rule.ts';
import { isWithheld } from '../../privacy/withhold.ts';
import { listSubschemas, ignoredKeywordRules } from './ignored-keywords.ts';

/** The result of reading a schema. It comes from custom-kind/, which is loaded only once a schema is open. */
export interface SchemaEvidence {
  dialect: string;
  mistakes: Violation[];
  /** The names of the schemas that this schema refers to and that are not open. */
  missing: string[];
}

const isDialectAddress = (address: unknown): boolean =>
  /^https?:\/\/json-schema\.org\//.test(asText(address));

const dialectRule: Rule<{ schema: JsonObject; dialect: string }> = {
  id: 'schema/draft',
  severity: 'note',
  description: 'A schema’s `$schema` is spelt right, and names a draft at json-schema.org.',
  *check({ schema, dialect }) {
    const effect = `The schema is read as draft ${dialect}, and would not be known as one when opened again.`;
    if ('$schema' in schema && !isDialectAddress(schema['$schema']))
      yield { at: '/$schema', message: `$schema names no draft at https://json-schema.org/. ${effect}` };
    for (const [key, value] of '$schema' in schema ? [] : Object.entries(schema))
      if (isDialectAddress(value) && !/^\$?(id|ref)$/.test(key))
        yield { at: childPointer('', key), message: `${quote(key)} should be $schema. ${effect}` };
  },
};

export const schemaValidator: Validator<SchemaEvidence> = {
  detect: ({ $schema }) => (isDialectAddress($schema) ? 'tag' : undefined),
  typicalKeys: [],
  rules: [dialectRule, ...ignoredKeywordRules],
  limit: { bytes: LIMITS.schemaBytes, noun: 'A schema' },
  validate(value, checker, { mistakes, dialect }) {
    checker.schema({ eachError() {} }, value);
    for (const { at, message } of mistakes) {
      const quoting = (shown: unknown): string =>
        isWithheld(shown) ? `${formatPointer(at)} is not what a schema may have there.` : message;
      checker.reject({ at, message, quoting });
    }
    checker.rules([dialectRule], () => ({ schema: asObject(value), dialect }));
    checker.rules(
      ignoredKeywordRules,
      lazily(() => listSubschemas(value)),
    );
  },
};
