import { edited, example } from '../../../test/support.ts';
import { faultsIn } from '../cases.ts';

const [manifest, check, validate, compare] = ['manifest', 'check', 'validate', 'compare'].map(example);
const fault = (run, edits, words) => faultsIn(run, '/payload/')(edits, words);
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
      fault(manifest, { 'targets/1/ms': 1, 'targets/3/ms': 2 }, 'in 2 places'),
      [{ ...bareCheck, host: 'a' }, '/host', 'host is not a known key'],
    ],
  },
  'run/unknown-word': {
    valid: [check, validate, edited(compare, { '/payload/redundant/0/status': 'up to date' })],
    invalid: [
      fault(check, { 'plan/0/class': 'epoch', 'plan/2/class': 'epoch' }, '“epoch” (in 2 places)'),
      fault(validate, { 'results/0/gates/0/outcome': 'FLAKY' }, 'not PASS, FAILED or SKIPPED'),
    ],
  },
};
