import { example, payloadEditor } from '../../../../test/support.ts';

const run = payloadEditor('compare');
const { keep_groups: groups, reading_failures: failures } = example('compare').payload;
const [qt, llvm, mesa] = groups;
/** As with a filter flag, which narrows the lists and no count. */
const filtered = { keep: [], keep_groups: [], unknown: [] };
const pair = (first) => ({ ...mesa, members: [first, 'z/z'] });

export default {
  'compare/verdict-total': {
    valid: [run(filtered), run({ scanned: 38 }, { complete: false, not_evaluated: 5 })],
    invalid: [35, 37].map((scanned) => [
      run({ scanned }),
      '/payload/verdicts',
      `add up to 36, but ${scanned} packages`,
    ]),
  },
  'compare/presence-counts': {
    valid: [run(), run({ in_both: 27 })],
    invalid: [
      [run({ in_both: 28 }), '/payload/in_both', 'should make 35 to 36'],
      [run({ only_local: 7 }), '/payload/in_both', 'make 33'],
      [run({ in_both: 25, only_local: 10 }), '/payload/in_both', '26 rows are up-to-date'],
      [
        run({ in_both: 35, only_local: 0, 'keep/14/status': 'not in remote' }),
        '/payload/only_local',
        '1 row is not-in-remote',
      ],
    ],
  },
  'compare/list-within-verdict': {
    valid: [run(filtered), run({ redundant: null })],
    invalid: [
      [
        run({ 'verdicts/redundant': 6 }),
        '/payload/verdicts/redundant',
        '6 redundant, but that list has 7 rows',
      ],
    ],
  },
  'compare/unique-packages': {
    valid: [run()],
    invalid: [
      [
        run({ 'unknown/0/package': 'gui-wm/sway' }),
        '/payload/unknown/0/package',
        '“gui-wm/sway” should have one row, but is listed again in unknown',
      ],
    ],
  },
  'compare/unread': {
    valid: [run(), run({ unread: 33 }), run({ ...filtered, unread: 27 })],
    invalid: [
      [run({ unread: 23 }), '/payload/unread', '24 rows are unread'],
      [run({ unread: 34 }), '/payload/unread', 'at most 33'],
      [run({ unread: 27 }), '/payload/unread', 'should be 24, or 33'],
    ],
  },
  'compare/reading-failures': {
    valid: [run(), run({ ...filtered, 'reading_failures/0/count': 3 })],
    skipped: [run({ reading_failures: undefined })],
    invalid: [
      [run({ 'reading_failures/0/count': 2 }), '/payload/reading_failures/0/count', '2 times, but 1 row'],
      [run({ 'reading_failures/0/count': 0 }), '/payload/reading_failures/0/count', 'count 0'],
      [run({ reading_failures: [] }), '/payload/reading_failures', 'not counted'],
      [
        run({ reading_failures: [...failures, ...failures] }),
        '/payload/reading_failures/1/cause',
        'repeated',
      ],
      [
        run({ ...filtered, 'reading_failures/0/count': 25 }),
        '/payload/reading_failures',
        'unread is only 24',
      ],
    ],
  },
  'compare/failure-cause': {
    valid: [
      run({ 'redundant/4/error': '' }),
      run({ 'redundant/4/cause': undefined, 'redundant/4/error': undefined }),
    ],
    invalid: [
      [run({ 'unknown/0/cause': '' }), '/payload/unknown/0/cause', 'failed lookup'],
      [run({ 'keep/0/cause': 'x' }), '/payload/keep/0/cause', 'neither'],
      [run({ 'keep/0/error': 'x' }), '/payload/keep/0/cause', 'error text'],
    ],
  },
  'compare/closed-words': {
    valid: [run({ 'keep/0/diff': 'unreadable' })],
    invalid: [
      [run({ 'keep/0/reading': '' }), '/payload/keep/0/reading', 'reading “”'],
      [run({ 'keep/0/diff': '+1' }), '/payload/keep/0/diff', 'diff “+1”'],
    ],
  },
  'compare/findings': {
    valid: [run({ 'keep/0/further_findings': null })],
    invalid: [
      [run({ 'redundant/5/reason': 'a\nb' }), '/payload/redundant/5/reason', 'line break'],
      [run({ 'redundant/4/error': 'a\rb' }), '/payload/redundant/4/error', 'line break'],
      [
        run({ 'redundant/5/further_findings': ['a', 'b\n'] }),
        '/payload/redundant/5/further_findings/1',
        'line break',
      ],
      [run({ 'redundant/5/reason': '' }), '/payload/redundant/5/reason', 'no first one'],
    ],
  },
  'compare/status-versions': {
    valid: [run({ 'redundant/0/remote_version': '9999 (live only)' })],
    invalid: [
      [
        run({ 'needs_rebase/0/remote_version': '1.10.1' }),
        '/payload/needs_rebase/0/status',
        'two different versions',
      ],
      [run({ 'keep/14/status': 'not-in-remote' }), '/payload/keep/14/remote_version', '“0.15.2”'],
    ],
  },
  'compare/removal-status': {
    valid: [run(), run({ 'redundant/0/status': 'novel' })],
    invalid: ['newer', 'not in remote', 'error'].map((status) => [
      run({ 'redundant/0/status': status }),
      '/payload/redundant/0/status',
      status,
    ]),
  },
  'compare/status-list': {
    valid: [run()],
    invalid: [
      [run({ 'needs_rebase/0/status': 'newer' }), '/payload/needs_rebase/0/status', 'outdated was expected'],
      [run({ 'keep/0/status': 'outdated' }), '/payload/keep/0/status', 'status outdated'],
    ],
  },
  'compare/group-size': {
    valid: [run()],
    invalid: [
      [run({ 'keep_groups/2/members/1': undefined }), '/payload/keep_groups/2/members', 'has 1 member'],
    ],
  },
  'compare/group-members': {
    valid: [run({ 'keep_groups/0/label': 'llvm' })],
    invalid: [
      [run({ 'keep_groups/2/members/1': 'a/b' }), '/payload/keep_groups/2/members/1', 'not in the keep list'],
      [run({ 'keep/12/local_version': '1' }), '/payload/keep_groups/2/members/1', 'not the group’s'],
      [run({ 'keep/12/reason': 'patched' }), '/payload/keep_groups/2/members/1', 'has a finding'],
      [
        run({ 'keep_groups/2/members/1': mesa.members[0] }),
        '/payload/keep_groups/2/members/1',
        'already in a group',
      ],
      [
        run({ 'keep_groups/2/members': mesa.members.toReversed() }),
        '/payload/keep_groups/2/members/1',
        'comes earlier',
      ],
    ],
  },
  'compare/group-coverage': {
    valid: [run(), run({ keep_groups: [qt, llvm], 'keep/12/reason': 'patched' })],
    skipped: [run({ keep_groups: null })],
    invalid: [
      [run({ keep_groups: [qt, llvm] }), '/payload/keep_groups', 'no group has that pair'],
      [run({ keep_groups: [...groups, mesa] }), '/payload/keep_groups/3', 'more than one group'],
      [
        run({ 'keep_groups/0/members/1': undefined }),
        '/payload/keep_groups/0/members',
        'lacks “dev-qt/qtdeclarative”',
      ],
    ],
  },
  'compare/group-order': {
    valid: [run(), run({ keep_groups: [pair('B/b'), pair('a/\uff5e'), pair('a/😀')] })],
    invalid: [
      [run({ keep_groups: [llvm, qt] }), '/payload/keep_groups/1', '7 members against 4'],
      [run({ keep_groups: [pair('a/😀'), pair('a/\uff5e')] }), '/payload/keep_groups/1', 'same size'],
    ],
  },
  'compare/group-categories': {
    valid: [
      run({ 'keep_groups/0/by_category': null, 'keep_groups/1/by_category': llvm.by_category.toReversed() }),
    ],
    invalid: [
      [
        run({ 'keep_groups/0/by_category/0/count': 5 }),
        '/payload/keep_groups/0/by_category/0/count',
        'counts 5 in “dev-qt”, but has 6',
      ],
      [
        run({ 'keep_groups/0/by_category/1': undefined }),
        '/payload/keep_groups/0/by_category',
        '“dev-python”',
      ],
      [
        run({ 'keep_groups/0/by_category/2': qt.by_category[0] }),
        '/payload/keep_groups/0/by_category/2',
        'twice',
      ],
    ],
  },
};
