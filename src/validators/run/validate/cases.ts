import { example, payloadEditor } from '../../../../test/support.ts';
import { faultsIn } from '../../cases.ts';

const run = payloadEditor('validate');
const fault = faultsIn(example('validate'), '/payload/');

export default {
  'validate/skip-reason': {
    valid: [run()],
    invalid: [
      fault({ 'results/2/gates/0/reason': undefined }, '“app-misc/yazi-25.12.1”', 'results/2/gates/0'),
    ],
  },
  'validate/gate-findings': {
    valid: [
      run({ 'results/0/gates/3/findings/0/severity': 'error' }),
      run({ 'results/1/gates/0/findings/0/severity': 'fatal' }),
    ],
    invalid: [
      fault({ 'results/1/gates/0/outcome': 'PASS' }, 'is PASS, but has 1 error finding'),
      fault({ 'results/0/gates/0/outcome': 'FAILED' }, '0 error findings'),
    ],
  },
  'validate/depth': {
    valid: [run({ 'results/0/depth_requested': '', 'results/1/depth': '' })],
    invalid: [fault({ 'results/0/depth': 'install' }, 'only configure was requested')],
  },
  'validate/unique-ebuilds': {
    valid: [run({ 'results/1/package': 'gui-apps/waybar' })],
    invalid: [
      fault(
        { 'results/1/package': 'gui-apps/waybar', 'results/1/version': '0.14.0' },
        'rows 1 and 2',
        'results/1/version',
      ),
    ],
  },
  'validate/unmatched-selector': {
    valid: [run({ unmatched_selector: 'a/b', results: [] })],
    invalid: [fault({ unmatched_selector: 'a/b' }, 'has 3 results')],
  },
};
