import { edited, example } from '../../../test/support.ts';
import { faultsIn } from '../cases.ts';

const result = example('compatibility');
const bundle = example('bundle');
const bundleFault = faultsIn(bundle);
const resultFault = faultsIn(result);
const reference = (scores, score, confidence) => ({
  ...bundle.compatibility,
  score,
  confidence,
  breakdown: scores.map((value, index) => ({ dimension: `d${index}`, score: value })),
});

export default {
  'compatibility/reference-engine': {
    valid: [bundle, reference([40, 41], 41, 0.67), reference([7], 7, 0.33), reference([0.6, 0.7, 0.2], 1, 1)],
    skipped: [
      result,
      { ...reference([1], 99, 1), engine: { name: 'velopair-reference-engine', version: '0.2.0' } },
    ],
    invalid: [
      [reference([40, 41], 40, 0.67), '/score', 'which is 41'],
      bundleFault({ 'compatibility/confidence': 0.67 }, 'gives 1 for 3 dimensions'),
    ],
  },
  'compatibility/bundle-refs': {
    valid: [bundle, edited(bundle, { '/bike/profile_id': undefined, '/compatibility/rider_ref': undefined })],
    skipped: [result],
    invalid: [
      bundleFault({ 'bike/profile_id': 'other-bike' }, '“other-bike”', 'compatibility/bike_ref'),
      bundleFault({ 'ride_profile/profile_id': 'x' }, 'another profile_id', 'compatibility/ride_profile_ref'),
      bundleFault({ 'ride_profile/rider_ref': 'x' }, 'another rider’s'),
    ],
  },
  'compatibility/spec-version': {
    valid: [{ ...result, spec_version: '0.1.0-draft' }],
    invalid: [[{ ...result, spec_version: '0.10.0' }, '/spec_version', '0.10.0']],
  },
  'compatibility/repeated-dimension': {
    valid: [result],
    invalid: [resultFault({ 'breakdown/2/dimension': 'cockpit' }, 'Dimensions 2 and 3')],
  },
  'compatibility/extension-keys': {
    valid: [result],
    invalid: [[{ ...result, extensions: { 'a/b': 1 } }, '/extensions/a~1b', '“a/b”']],
  },
};
