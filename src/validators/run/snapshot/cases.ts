import { payloadEditor } from '../../../../test/support.ts';

const run = payloadEditor('snapshot');
const step = (word, subvolume = '/var/lib/machines') => ({
  subvolume,
  step: word,
  target: '',
  success: true,
  error: '',
});

export default {
  'snapshot/counts': {
    valid: [run()],
    invalid: [[run({ failed: 1 }), '/payload/failed', '1 failed, but 2 steps failed']],
  },
  'snapshot/failure-text': {
    valid: [run()],
    invalid: [
      [run({ 'steps/5/error': '' }), '/payload/steps/5/error', 'Step 6'],
      [run({ 'steps/0/error': 'x' }), '/payload/steps/0/error', 'succeeded, but has an error'],
    ],
  },
  'snapshot/planned-subvolume': {
    valid: [run({ 'steps/7': step('gfs', '') })],
    invalid: [[run({ 'steps/7': step('create', '/opt') }), '/payload/steps/7/subvolume', '/opt']],
  },
  'snapshot/not-evaluated': {
    valid: [run({ 'subvolume/4': '/srv/media' })],
    invalid: [[run({}, { not_evaluated: 0 }), '/not_evaluated', '“/srv/media”']],
  },
  'snapshot/after-failed-create': {
    valid: [run({ 'steps/7': step('create'), 'steps/8': step('prune') }), run({ 'steps/7': step('gfs') })],
    invalid: ['prune', 'ship'].map((word) => [
      run({ 'steps/7': step(word) }),
      '/payload/steps/7/step',
      'create in step 7 failed',
    ]),
  },
  'snapshot/target-address': {
    valid: ['restic-0.17.3', 'restic-0.17:pool', 'nas:backups', 'nas::module', 'nas.example.net'].map(
      (target) => run({ 'steps/2/target': target }),
    ),
    invalid: [
      'me@host',
      'host:/pool',
      'nas-192.0.2.7',
      'nas.example.net:backups',
      'nas.example.net:22',
      '[2001:db8::7]:backups',
      'fe80::1%eth0',
      '::1',
      '2001:db8:0:0:0:0:0:7',
    ].map((target) => [run({ 'steps/2/target': target }), '/payload/steps/2/target', 'Step 3']),
  },
};
