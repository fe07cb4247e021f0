import { example, payloadEditor } from '../../../../test/support.ts';
import { faultsIn } from '../../cases.ts';

const run = payloadEditor('check');
const fault = faultsIn(example('check'), '/payload/');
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
      fault({ 'tally/proved': 3 }, 'The tally says 3 proved, but 2 results are proved.'),
      fault({ 'results/0/outcome': 'novel', 'tally/proved': 1 }, 'adds up to 4', 'tally'),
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
    invalid: [fault({ 'results/4': undefined }, '5 entries, but 4 results', 'results')],
  },
  'check/result-planned': {
    valid: [run({ scanned: [] }), run({ 'tally/proved': 'broken elsewhere' })],
    invalid: [
      fault({ 'results/0/package': 'a/b' }, 'not in the plan'),
      fault({ 'results/0/candidate_version': '9' }, 'planned at “25.12.1”'),
    ],
  },
  'check/same-reason': {
    valid: [run()],
    invalid: [
      fault({ 'results/0/same_reason_as_plan': false }, 'repeats'),
      fault({ 'results/1/same_reason_as_plan': true }, 'differs'),
    ],
  },
  'check/skipped': {
    valid: [run({ 'plan/4/depth': 'options' }), run({ 'results/4/outcome': 'novel' })],
    invalid: [
      fault({ 'plan/0/skipped': true }, 'skips “app-misc/yazi”', 'results/0/outcome'),
      fault({ 'plan/4/skipped': false }, 'does not skip', 'results/4/outcome'),
    ],
  },
  'check/result-reason': {
    valid: [run({ 'results/3/reason': '' })],
    invalid: [fault({ 'results/4/reason': '' }, 'is skipped, but gives no reason')],
  },
  'check/distfiles': {
    valid: [run({ distfiles_to_fetch: 5 }), run({ distfiles_to_fetch: 3, 'plan/0/depth': 'novel' })],
    invalid: [3, 6].map((count) => fault({ distfiles_to_fetch: count }, `is ${count}, but should be from 4`)),
  },
  'check/unique-packages': {
    valid: [run({ 'scanned/1/package': 'app-editors/helix:2' })],
    invalid: [fault({ 'scanned/1/package': 'app-editors/helix' }, 'rows 1 and 2')],
  },
  'check/update-flags': {
    valid: [run({ 'scanned/1/error': 'the cache is full' })],
    invalid: [
      fault({ 'scanned/1/orphaned': true }, 'orphaned', 'scanned/1/has_update'),
      fault({ 'scanned/1/not_comparable': true }, 'not comparable', 'scanned/1/has_update'),
      fault({ 'scanned/0/has_update': true }, 'both its versions'),
    ],
  },
  'check/states': {
    valid: [run(), run({ 'results/0/state': 'NOVEL' })],
    skipped: [run({ states: undefined })],
    invalid: [fault({ 'states/wait': 0 }, '0 wait, but 1 result is')],
  },
};
