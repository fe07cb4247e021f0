import { example, payloadEditor } from '../../../../test/support.ts';
import { faultsIn } from '../../cases.ts';

const run = payloadEditor('snapshot');
const fault = faultsIn(example('snapshot'), '/payload/');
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
    invalid: [fault({ failed: 1 }, '1 failed, but 2 steps failed')],
  },
  'snapshot/failure-text': {
    valid: [run()],
    invalid: [
      fault({ 'steps/5/error': '' }, 'Step 6'),
      fault({ 'steps/0/error': 'x' }, 'succeeded, but has an error'),
    ],
  },
  'snapshot/planned-subvolume': {
    valid: [run({ 'steps/7': step('gfs', '') })],
    invalid: [fault({ 'steps/7': step('create', '/opt') }, '/opt', 'steps/7/subvolume')],
  },
  'snapshot/not-evaluated': {
    valid: [run({ 'subvolume/4': '/srv/media' })],
    invalid: [[run({}, { not_evaluated: 0 }), '/not_evaluated', '“/srv/media”']],
  },
  'snapshot/after-failed-create': {
    valid: [run({ 'steps/7': step('create'), 'steps/8': step('prune') }), run({ 'steps/7': step('gfs') })],
    invalid: ['prune', 'ship'].map((word) =>
      fault({ 'steps/7': step(word) }, 'create in step 7 failed', 'steps/7/step'),
    ),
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
    ].map((target) => fault({ 'steps/2/target': target }, 'Step 3')),
  },
};
