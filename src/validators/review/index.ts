import { presentKeys, type JsonObject } from '../../lib/json.ts';
import type { Validator } from '../../model/kind.ts';
import { rules } from './rules.ts';
import type { Review } from './schema.ts';
import validate from './schema.ts?ajv';
import { reviewFields } from './sensitive.ts';
import { gatherSignature, type SignatureEvidence } from './signature.ts';

const REQUIRED_KEYS = ['tool', 'rating', 'outcome'];

function isSigned(value: JsonObject): boolean {
  return typeof value['body'] === 'string' && 'key' in value && 'signature' in value;
}

export const reviewValidator: Validator<SignatureEvidence> = {
  detect(value) {
    const present = presentKeys(value, REQUIRED_KEYS).length;
    if (isSigned(value) || present === REQUIRED_KEYS.length) return 'shape';
    return present === 2 ? 'partial' : undefined;
  },
  typicalKeys: REQUIRED_KEYS,
  wrapperKey: (value) => (isSigned(value) ? 'body' : undefined),
  variant: (_, isWrapped) => (isWrapped ? 'signed' : null),
  rules,
  sensitiveFields: reviewFields,
  seal: {
    id: 'signature',
    label: 'the signature',
    warning: 'The signature covers the fields that are left out, so this is shared as a plain review.',
  },
  gatherEvidence: (document) => document.once(gatherSignature),
  validate(value, checker, { signature }) {
    const review = checker.schema<Review>(validate, value);
    checker.rules(rules, () => ({ review: review.value, signature }));
  },
};
