import { presentKeys, type JsonObject } from '../../lib/json.ts';
import type { Validator } from '../../model/kind.ts';
import { rules } from './rules.ts';
import type { Review } from './schema.ts';
import validate from './schema.ts?ajv';

const REQUIRED_KEYS = ['tool', 'rating', 'outcome'];

function isSigned(value: JsonObject): boolean {
  return typeof value['body'] === 'string' && 'key' in value && 'signature' in value;
}

export const reviewValidator: Validator = {
  detect: (value) => (isSigned(value) || presentKeys(value, REQUIRED_KEYS).length >= 2 ? 'shape' : undefined),
  typicalKeys: REQUIRED_KEYS,
  wrapperKey: (value) => (isSigned(value) ? 'body' : undefined),
  variant: (_, { wrapped }) => (wrapped ? 'signed' : null),
  rules,
  validate(value, audit, { signature }) {
    const review = audit.schema<Review>(validate, value);
    audit.rules(rules, () => ({ review: review.value, signature }));
  },
};
