import { payloadEditor } from '../../../../test/support.ts';

const run = payloadEditor('validate');

export default {
  'validate/skip-reason': {
    valid: [run()],
    invalid: [
      [
        run({ 'results/2/gates/0/reason': undefined }),
        '/payload/results/2/gates/0',
        '“app-misc/yazi-25.12.1”',
      ],
    ],
  },
  'validate/gate-findings': {
    valid: [
      run({ 'results/0/gates/3/findings/0/severity': 'error' }),
      run({ 'results/1/gates/0/findings/0/severity': 'fatal' }),
    ],
    invalid: [
      [
        run({ 'results/1/gates/0/outcome': 'PASS' }),
        '/payload/results/1/gates/0/outcome',
        'is PASS, but has 1 error finding',
      ],
      [
        run({ 'results/0/gates/0/outcome': 'FAILED' }),
        '/payload/results/0/gates/0/outcome',
        '0 error findings',
      ],
    ],
  },
  'validate/depth': {
    valid: [run({ 'results/0/depth_requested': '', 'results/1/depth': '' })],
    invalid: [
      [run({ 'results/0/depth': 'install' }), '/payload/results/0/depth', 'only configure was requested'],
    ],
  },
  'validate/unique-ebuilds': {
    valid: [run({ 'results/1/package': 'gui-apps/waybar' })],
    invalid: [
      [
        run({ 'results/1/package': 'gui-apps/waybar', 'results/1/version': '0.14.0' }),
        '/payload/results/1/version',
        'rows 1 and 2',
      ],
    ],
  },
  'validate/unmatched-selector': {
    valid: [run({ unmatched_selector: 'a/b', results: [] })],
    invalid: [[run({ unmatched_selector: 'a/b' }), '/payload/unmatched_selector', 'has 3 results']],
  },
};
