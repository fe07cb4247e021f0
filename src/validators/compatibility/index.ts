import { asObject, presentKeys, type JsonObject } from '../../lib/json.ts';
import type { Validator } from '../../model/kind.ts';
import { rules } from './rules.ts';
import type { Compatibility } from './schema.ts';
import validate from './schema.ts?ajv';
import { compatibilityFields } from './sensitive.ts';

const REQUIRED_KEYS = ['spec_version', 'engine', 'score'];

export function isBundle(value: JsonObject): boolean {
  return 'spec_version' in value && 'compatibility' in value;
}

export const compatibilityValidator: Validator = {
  detect(value) {
    const present = presentKeys(value, REQUIRED_KEYS).length;
    if (isBundle(value) || present === REQUIRED_KEYS.length) return 'shape';
    return present === 2 ? 'partial' : undefined;
  },
  typicalKeys: REQUIRED_KEYS,
  describeOtherDocument(value) {
    if (!('spec_version' in value)) return undefined;
    if (presentKeys(value, ['rider', 'ride_profile', 'bike']).length > 0)
      return 'This is a VeloPair Bundle without a compatibility member, so it holds no score to inspect. Run it through a scoring engine first.';
    return 'profile_id' in value
      ? 'This is a VeloPair profile of a rider, their rides or a bike, so it holds no score to inspect. A scoring engine makes a compatibility result from such profiles.'
      : undefined;
  },
  sensitiveFields: compatibilityFields,
  variant: (value) => (isBundle(asObject(value)) ? 'bundle' : null),
  rules,
  validate(value, checker) {
    const root = asObject(value);
    const bundle = isBundle(root) ? root : undefined;
    const at = bundle ? '/compatibility' : '';
    const result = checker.schema<Compatibility>(validate, bundle ? bundle['compatibility'] : value, { at });
    checker.rules(rules, () => ({ result: result.value, bundle }), at);
  },
};
