import { payloadEditor } from '../../../../test/support.ts';

const run = payloadEditor('manifest');
const idle = { package: 'a/b', success: false, error: '', output: '' };
const stopped = { complete: false, not_evaluated: 1 };
const dry = { dry_run: true, ok: 0, failed: 0 };

export default {
  'manifest/counts': {
    valid: [run({}, stopped), run({ 'targets/5': idle }, stopped)],
    skipped: [run({ ...dry, targets: [idle] })],
    invalid: [
      [run({ ok: 5 }), '/payload/ok', '5 ok, but 4 targets succeeded'],
      [run({ failed: 0 }), '/payload/failed', '1 target did not succeed'],
    ],
  },
  'manifest/dry-run': {
    valid: [run(), run({ ...dry, targets: [idle] })],
    invalid: [
      [run({ ...dry, failed: 1, targets: [idle] }), '/payload/failed', 'should be 0'],
      [run({ ...dry, targets: [{ ...idle, output: 'x' }] }), '/payload/targets/0/output', 'its output set'],
    ],
  },
  'manifest/failure-text': {
    valid: [
      run({ 'targets/3/output': '' }),
      run({ 'targets/5': idle }, stopped),
      run({ ...dry, targets: [idle] }),
    ],
    invalid: [
      [run({ 'targets/0/error': 'x' }), '/payload/targets/0/error', 'succeeded'],
      [run({ 'targets/5': idle }), '/payload/targets/5/error', 'not_evaluated is only 0'],
    ],
  },
  'manifest/unique-packages': {
    valid: [run({ targets: null })],
    invalid: [[run({ 'targets/4/package': 'app-misc/yazi' }), '/payload/targets/4/package', 'rows 1 and 5']],
  },
};
