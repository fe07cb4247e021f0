import { example, payloadEditor } from '../../../../test/support.ts';
import { faultsIn } from '../../cases.ts';

const run = payloadEditor('compare');
const fault = faultsIn(example('compare'), '/payload/');
const { keep_groups: groups, reading_failures: failures } = example('compare').payload;
const [qt, llvm, mesa] = groups;
/** As with a filter flag, which narrows the lists and no count. */
const filtered = { keep: [], keep_groups: [], unknown: [] };
const pair = (first) => ({ ...mesa, members: [first, 'z/z'] });

export default {
  'compare/verdict-total': {
    valid: [run(filtered), run({ scanned: 38 }, { complete: false, not_evaluated: 5 })],
    invalid: [35, 37].map((scanned) =>
      fault({ scanned }, `add up to 36, but ${scanned} packages`, 'verdicts'),
    ),
  },
  'compare/presence-counts': {
    valid: [run(), run({ in_both: 27 })],
    invalid: [
      fault({ in_both: 28 }, 'should make 35 to 36'),
      fault({ only_local: 7 }, 'make 33', 'in_both'),
      fault({ in_both: 25, only_local: 10 }, '26 rows are up-to-date'),
      fault(
        { in_both: 35, only_local: 0, 'keep/14/status': 'not in remote' },
        '1 row is not-in-remote',
        'only_local',
      ),
    ],
  },
  'compare/list-within-verdict': {
    valid: [run(filtered), run({ redundant: null })],
    invalid: [fault({ 'verdicts/redundant': 6 }, '6 redundant, but that list has 7 rows')],
  },
  'compare/unique-packages': {
    valid: [run()],
    invalid: [
      fault(
        { 'unknown/0/package': 'gui-wm/sway' },
        '“gui-wm/sway” should have one row, but is listed again in unknown',
      ),
    ],
  },
  'compare/unread': {
    valid: [run(), run({ unread: 33 }), run({ ...filtered, unread: 27 })],
    invalid: [
      fault({ unread: 23 }, '24 rows are unread'),
      fault({ unread: 34 }, 'at most 33'),
      fault({ unread: 27 }, 'should be 24, or 33'),
    ],
  },
  'compare/reading-failures': {
    valid: [run(), run({ ...filtered, 'reading_failures/0/count': 3 })],
    skipped: [run({ reading_failures: undefined })],
    invalid: [
      fault({ 'reading_failures/0/count': 2 }, '2 times, but 1 row'),
      fault({ 'reading_failures/0/count': 0 }, 'count 0'),
      fault({ reading_failures: [] }, 'not counted'),
      fault({ reading_failures: [...failures, ...failures] }, 'repeated', 'reading_failures/1/cause'),
      fault({ ...filtered, 'reading_failures/0/count': 25 }, 'unread is only 24', 'reading_failures'),
    ],
  },
  'compare/failure-cause': {
    valid: [
      run({ 'redundant/4/error': '' }),
      run({ 'redundant/4/cause': undefined, 'redundant/4/error': undefined }),
    ],
    invalid: [
      fault({ 'unknown/0/cause': '' }, 'failed lookup'),
      fault({ 'keep/0/cause': 'x' }, 'neither'),
      fault({ 'keep/0/error': 'x' }, 'error text', 'keep/0/cause'),
    ],
  },
  'compare/closed-words': {
    valid: [run({ 'keep/0/diff': 'unreadable' })],
    invalid: [fault({ 'keep/0/reading': '' }, 'reading “”'), fault({ 'keep/0/diff': '+1' }, 'diff “+1”')],
  },
  'compare/findings': {
    valid: [run({ 'keep/0/further_findings': null })],
    invalid: [
      fault({ 'redundant/5/reason': 'a\nb' }, 'line break'),
      fault({ 'redundant/4/error': 'a\rb' }, 'line break'),
      fault({ 'redundant/5/further_findings': ['a', 'b\n'] }, 'line break', 'redundant/5/further_findings/1'),
      fault({ 'redundant/5/reason': '' }, 'no first one'),
    ],
  },
  'compare/status-versions': {
    valid: [run({ 'redundant/0/remote_version': '9999 (live only)' })],
    invalid: [
      fault({ 'needs_rebase/0/remote_version': '1.10.1' }, 'two different versions', 'needs_rebase/0/status'),
      fault({ 'keep/14/status': 'not-in-remote' }, '“0.15.2”', 'keep/14/remote_version'),
    ],
  },
  'compare/removal-status': {
    valid: [run(), run({ 'redundant/0/status': 'novel' })],
    invalid: ['newer', 'not in remote', 'error'].map((status) =>
      fault({ 'redundant/0/status': status }, status),
    ),
  },
  'compare/status-list': {
    valid: [run()],
    invalid: [
      fault({ 'needs_rebase/0/status': 'newer' }, 'outdated was expected'),
      fault({ 'keep/0/status': 'outdated' }, 'status outdated'),
    ],
  },
  'compare/group-size': {
    valid: [run()],
    invalid: [fault({ 'keep_groups/2/members/1': undefined }, 'has 1 member', 'keep_groups/2/members')],
  },
  'compare/group-members': {
    valid: [run({ 'keep_groups/0/label': 'llvm' })],
    invalid: [
      fault({ 'keep_groups/2/members/1': 'a/b' }, 'not in the keep list'),
      fault({ 'keep/12/local_version': '1' }, 'not the group’s', 'keep_groups/2/members/1'),
      fault({ 'keep/12/reason': 'patched' }, 'has a finding', 'keep_groups/2/members/1'),
      fault({ 'keep_groups/2/members/1': mesa.members[0] }, 'already in a group'),
      fault(
        { 'keep_groups/2/members': mesa.members.toReversed() },
        'comes earlier',
        'keep_groups/2/members/1',
      ),
    ],
  },
  'compare/group-coverage': {
    valid: [run(), run({ keep_groups: [qt, llvm], 'keep/12/reason': 'patched' })],
    skipped: [run({ keep_groups: null })],
    invalid: [
      fault({ keep_groups: [qt, llvm] }, 'no group has that pair'),
      fault({ keep_groups: [...groups, mesa] }, 'more than one group', 'keep_groups/3'),
      fault(
        { 'keep_groups/0/members/1': undefined },
        'lacks “dev-qt/qtdeclarative”',
        'keep_groups/0/members',
      ),
    ],
  },
  'compare/group-order': {
    valid: [run(), run({ keep_groups: [pair('B/b'), pair('a/\uff5e'), pair('a/😀')] })],
    invalid: [
      fault({ keep_groups: [llvm, qt] }, '7 members against 4', 'keep_groups/1'),
      fault({ keep_groups: [pair('a/😀'), pair('a/\uff5e')] }, 'same size', 'keep_groups/1'),
    ],
  },
  'compare/group-categories': {
    valid: [
      run({ 'keep_groups/0/by_category': null, 'keep_groups/1/by_category': llvm.by_category.toReversed() }),
    ],
    invalid: [
      fault({ 'keep_groups/0/by_category/0/count': 5 }, 'counts 5 in “dev-qt”, but has 6'),
      fault({ 'keep_groups/0/by_category/1': undefined }, '“dev-python”', 'keep_groups/0/by_category'),
      fault({ 'keep_groups/0/by_category/2': qt.by_category[0] }, 'twice'),
    ],
  },
};
