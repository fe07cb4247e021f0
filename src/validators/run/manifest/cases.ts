import { example, payloadEditor } from '../../../../test/support.ts';
import { faultsIn } from '../../cases.ts';

const run = payloadEditor('manifest');
const fault = faultsIn(example('manifest'), '/payload/');
const idle = { package: 'a/b', success: false, error: '', output: '' };
const stopped = { complete: false, not_evaluated: 1 };
const dry = { dry_run: true, ok: 0, failed: 0 };

export default {
  'manifest/counts': {
    valid: [run({}, stopped), run({ 'targets/5': idle }, stopped)],
    skipped: [run({ ...dry, targets: [idle] })],
    invalid: [
      fault({ ok: 5 }, '5 ok, but 4 targets succeeded'),
      fault({ failed: 0 }, '1 target did not succeed'),
    ],
  },
  'manifest/dry-run': {
    valid: [run(), run({ ...dry, targets: [idle] })],
    invalid: [
      fault({ ...dry, failed: 1, targets: [idle] }, 'should be 0', 'failed'),
      fault({ ...dry, targets: [{ ...idle, output: 'x' }] }, 'its output set', 'targets/0/output'),
    ],
  },
  'manifest/failure-text': {
    valid: [
      run({ 'targets/3/output': '' }),
      run({ 'targets/5': idle }, stopped),
      run({ ...dry, targets: [idle] }),
    ],
    invalid: [
      fault({ 'targets/0/error': 'x' }, 'succeeded'),
      fault({ 'targets/5': idle }, 'not_evaluated is only 0', 'targets/5/error'),
    ],
  },
  'manifest/unique-packages': {
    valid: [run({ targets: null })],
    invalid: [fault({ 'targets/4/package': 'app-misc/yazi' }, 'rows 1 and 5')],
  },
};
