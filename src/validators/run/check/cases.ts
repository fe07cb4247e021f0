import { payloadEditor } from '../../../../test/support.ts';

const run = payloadEditor('check');
const stopped = { complete: false, not_evaluated: 1 };

export default {
  'check/tally': {
    valid: [
      run(),
      run({ 'results/4': undefined }, stopped),
      run({ 'results/4': undefined, 'tally/skipped': 0 }, stopped),
      run({ 'results/0/outcome': 'novel' }),
    ],
    invalid: [
      [run({ 'tally/proved': 3 }), '/payload/tally/proved', 'The tally says 3 proved, but 2 results are.'],
      [run({ 'results/0/outcome': 'novel', 'tally/proved': 1 }), '/payload/tally', 'adds up to 4'],
      [
        run({ 'results/4': undefined, 'tally/proved': 1, 'tally/skipped': 2 }, stopped),
        '/payload/tally/proved',
        'says 1 proved',
      ],
    ],
    skipped: [run({ 'tally/proved': '2' })],
  },
  'check/plan-accounted': {
    valid: [run({ 'results/4': undefined }, stopped), run({ plan: null, results: null })],
    invalid: [[run({ 'results/4': undefined }), '/payload/results', '5 entries, but 4 results']],
  },
  'check/result-planned': {
    valid: [run({ scanned: [] }), run({ 'tally/proved': 'broken elsewhere' })],
    invalid: [
      [run({ 'results/0/package': 'a/b' }), '/payload/results/0/package', 'not in the plan'],
      [
        run({ 'results/0/candidate_version': '9' }),
        '/payload/results/0/candidate_version',
        'planned at “25.12.1”',
      ],
    ],
  },
  'check/same-reason': {
    valid: [run()],
    invalid: [
      [run({ 'results/0/same_reason_as_plan': false }), '/payload/results/0/same_reason_as_plan', 'repeats'],
      [run({ 'results/1/same_reason_as_plan': true }), '/payload/results/1/same_reason_as_plan', 'differs'],
    ],
  },
  'check/skipped': {
    valid: [run({ 'plan/4/depth': 'options' }), run({ 'results/4/outcome': 'novel' })],
    invalid: [
      [run({ 'plan/0/skipped': true }), '/payload/results/0/outcome', 'skips “app-misc/yazi”'],
      [run({ 'plan/4/skipped': false }), '/payload/results/4/outcome', 'does not skip'],
    ],
  },
  'check/result-reason': {
    valid: [run({ 'results/3/reason': '' })],
    invalid: [
      [run({ 'results/4/reason': '' }), '/payload/results/4/reason', 'is skipped, but gives no reason'],
    ],
  },
  'check/distfiles': {
    valid: [run({ distfiles_to_fetch: 5 }), run({ distfiles_to_fetch: 3, 'plan/0/depth': 'novel' })],
    invalid: [3, 6].map((count) => [
      run({ distfiles_to_fetch: count }),
      '/payload/distfiles_to_fetch',
      `is ${count}, but should be from 4`,
    ]),
  },
  'check/unique-packages': {
    valid: [run({ 'scanned/1/package': 'app-editors/helix:2' })],
    invalid: [
      [run({ 'scanned/1/package': 'app-editors/helix' }), '/payload/scanned/1/package', 'rows 1 and 2'],
    ],
  },
  'check/update-flags': {
    valid: [run({ 'scanned/1/error': 'the cache is full' })],
    invalid: [
      [run({ 'scanned/1/orphaned': true }), '/payload/scanned/1/has_update', 'orphaned'],
      [run({ 'scanned/1/not_comparable': true }), '/payload/scanned/1/has_update', 'not comparable'],
      [run({ 'scanned/0/has_update': true }), '/payload/scanned/0/has_update', 'both its versions'],
    ],
  },
  'check/states': {
    valid: [run(), run({ 'results/0/state': 'NOVEL' })],
    skipped: [run({ states: undefined })],
    invalid: [[run({ 'states/wait': 0 }), '/payload/states/wait', '0 wait, but 1 result is']],
  },
};
