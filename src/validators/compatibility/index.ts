import { asObject, presentKeys, type JsonObject } from '../../lib/json.ts';
import type { Validator } from '../../model/kind.ts';
import { rules } from './rules.ts';
import type { Compatibility } from './schema.ts';
import validate from './schema.ts?ajv';

export function isBundle(value: JsonObject): boolean {
  return 'spec_version' in value && 'compatibility' in value;
}

export const compatibilityValidator: Validator = {
  detect: (value) =>
    isBundle(value) || presentKeys(value, ['spec_version', 'engine', 'score']).length >= 2
      ? 'shape'
      : undefined,
  typicalKeys: ['spec_version', 'engine', 'score'],
  explainNearMiss: (value) =>
    'spec_version' in value && presentKeys(value, ['rider', 'ride_profile', 'bike']).length > 0
      ? 'This is a VeloPair Bundle without a compatibility member, so it holds no score to inspect. Run it through a scoring engine first.'
      : undefined,
  variant: (value) => (isBundle(asObject(value)) ? 'bundle' : null),
  rules,
  validate(value, audit) {
    const root = asObject(value);
    const bundle = isBundle(root) ? root : undefined;
    const at = bundle ? '/compatibility' : '';
    const result = audit.schema<Compatibility>(validate, bundle ? bundle['compatibility'] : value, { at });
    audit.rules(rules, () => ({ result: result.value, bundle }), at);
  },
};
