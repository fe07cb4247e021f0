import { describeValue } from '../../json-schema/messages.ts';
import { sum } from '../../lib/lists.ts';
import { childPointer, valueAt } from '../../lib/pointer.ts';
import { plural, quote } from '../../lib/words.ts';
import { skip } from '../../model/rule.ts';
import { defineRules } from '../define-rules.ts';
import { checkUnique, each } from '../rows.ts';
import type { Compatibility, Dimension } from './schema.ts';

const REFERENCE_ARITHMETIC = {
  // A sum of doubles can fall just below a .5 that should round up.
  score: (breakdown: Dimension[]) =>
    Math.round(sum(breakdown.map(({ score }) => score)) / breakdown.length + 1e-9),
  confidence: (breakdown: Dimension[]) => [0.33, 0.67, 1][breakdown.length - 1],
};
const REVERSE_DOMAIN = /^[a-z][a-z\d-]*(\.[\w-]+)+$/i;

export const rules = defineRules<{ result: Compatibility; bundle: unknown }>({
  'compatibility/reference-engine': {
    description:
      'From `velopair-reference-engine` 0.1.0, the score is the breakdown’s mean, and the confidence is 0.33, 0.67 or 1 for one, two or three dimensions.',
    *check({ result }) {
      const { engine, breakdown } = result;
      if (engine.name !== 'velopair-reference-engine' || engine.version !== '0.1.0') {
        return skip('Only the reference engine’s arithmetic is public.');
      }
      if (!breakdown?.length) return skip('There is no breakdown to recompute the score from.');
      const dimensions = plural(breakdown.length, 'dimension');
      yield* each(['score', 'confidence'] as const, (key) => {
        const [stated, expected] = [result[key], REFERENCE_ARITHMETIC[key](breakdown)];
        if (stated === undefined || expected === undefined || stated === expected) return false;
        const given =
          key === 'score'
            ? `the mean of its ${dimensions}, which is ${expected}`
            : `${expected} for ${dimensions}`;
        return { at: key, message: `The ${key} is ${stated}, but this engine gives ${given}.` };
      });
    },
  },
  'compatibility/bundle-refs': {
    description: 'In a Bundle, each reference is the `profile_id` of the member that it names.',
    needs: ['rider', 'ride-profile'],
    *check({ result, bundle }) {
      if (!bundle) return skip('This is a single result, not a Bundle.');
      const getProfileId = (name: string): unknown => valueAt(bundle, `/${name}/profile_id`);
      const disagree = (a: unknown, b: unknown): boolean =>
        typeof a === 'string' && typeof b === 'string' && a !== b;
      yield* each(['rider', 'ride_profile', 'bike'] as const, (name) => {
        const reference = result[`${name}_ref`];
        if (!disagree(reference, getProfileId(name))) return false;
        // The rider's and the ride profile's ids are inside private fields.
        const found =
          name === 'bike' ? `the profile_id ${describeValue(getProfileId(name))}` : 'another profile_id';
        const message = `The score is for the ${name} ${describeValue(reference)}, but the Bundle’s ${name} has ${found}.`;
        return { at: `${name}_ref`, message };
      });
      if (disagree(valueAt(bundle, '/ride_profile/rider_ref'), getProfileId('rider'))) {
        const message =
          'The ride profile is another rider’s: its rider_ref should be the profile_id of the Bundle’s rider.';
        yield { at: '/ride_profile/rider_ref', message };
      }
    },
  },
  'compatibility/spec-version': {
    severity: 'note',
    description: '`spec_version` is 0.1.x.',
    *check({ result: { spec_version: version } }) {
      if (version.startsWith('0.1.')) return;
      const message = `The result follows VeloPair ${version}, and was checked as 0.1.`;
      yield { at: 'spec_version', message };
    },
  },
  'compatibility/repeated-dimension': {
    severity: 'note',
    description: 'No two dimensions have the same name.',
    check: ({ result }) =>
      checkUnique(
        result.breakdown,
        'breakdown/*/dimension',
        ({ dimension }) => dimension,
        ({ dimension }, numbers) => `Dimensions ${numbers} are both named ${quote(dimension)}.`,
      ),
  },
  'compatibility/extension-keys': {
    severity: 'note',
    description: 'The keys of `extensions` are reverse-domain names.',
    *check({ result }) {
      for (const key of Object.keys(result.extensions ?? {})) {
        if (REVERSE_DOMAIN.test(key)) continue;
        const message = `The extension key ${quote(key)} should be a reverse-domain name, such as com.example.fit.`;
        yield { at: childPointer('extensions', key), message };
      }
    },
  },
});
