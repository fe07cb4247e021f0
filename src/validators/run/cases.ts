import { edited, example } from '../../../test/support.ts';

const [manifest, check, validate, compare] = ['manifest', 'check', 'validate', 'compare'].map(example);
const bareCheck = { ...check.payload, complete: true, not_evaluated: 0 };

export default {
  'run/complete': {
    valid: [manifest, { ...manifest, complete: false }, bareCheck, validate.payload],
    invalid: [
      [{ ...bareCheck, not_evaluated: 2 }, '/not_evaluated', 'not_evaluated is 2'],
      [{ ...manifest, interrupted: true }, '/interrupted', 'interrupted'],
    ],
  },
  'run/schema-version': {
    valid: [manifest],
    skipped: [bareCheck],
    invalid: [[{ ...manifest, schema: 3 }, '/schema', 'schema 3']],
  },
  'run/unknown-kind': {
    valid: [manifest],
    invalid: [
      [{ ...manifest, kind: 'overlay.digest' }, '/kind', 'looks like overlay.manifest'],
      [{ ...manifest, kind: 'constructor', payload: {} }, '/kind', 'plain tables'],
    ],
  },
  'run/unknown-key': {
    valid: [compare, bareCheck, validate.payload],
    invalid: [
      [
        edited(manifest, { '/payload/targets/1/ms': 1, '/payload/targets/3/ms': 2 }),
        '/payload/targets/1/ms',
        'in 2 places',
      ],
      [{ ...bareCheck, host: 'a' }, '/host', 'host is not a known key'],
    ],
  },
  'run/unknown-word': {
    valid: [check, validate, edited(compare, { '/payload/redundant/0/status': 'up to date' })],
    invalid: [
      [
        edited(check, { '/payload/plan/0/class': 'epoch', '/payload/plan/2/class': 'epoch' }),
        '/payload/plan/0/class',
        '“epoch” (in 2 places)',
      ],
      [
        edited(validate, { '/payload/results/0/gates/0/outcome': 'FLAKY' }),
        '/payload/results/0/gates/0/outcome',
        'not PASS, FAILED or SKIPPED',
      ],
    ],
  },
};
