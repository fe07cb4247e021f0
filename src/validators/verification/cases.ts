import { createHash } from 'node:crypto';
import { edited, example, exampleText } from '../../../test/support.ts';
import { faultsIn } from '../cases.ts';
import { computeResult } from './claims.ts';

const partial = example('verification');
const receipt = exampleText('receipt');
const fault = faultsIn(partial);
const COMMIT = 'c'.repeat(40);
const MODEL = 'results["a, b", "m] (duplicate 2)", null]';

const verified = (claim, value, input = '--plan plan.json') => ({
  claim,
  status: 'verified',
  expected: value,
  actual: value,
  input,
});
const unchecked = (claim) => ({ claim, status: 'not-checked', input: '--feeds-dir DIR' });
const inapplicable = (claim, more = {}) => ({ claim, status: 'not-applicable', ...more });
const report = (claims, about = {}) => ({
  ...partial,
  receipt: { ...partial.receipt, ...about },
  claims,
  result: computeResult(claims),
});

const evalClaims = [
  verified('base_sha', COMMIT, `--commit ${COMMIT}`),
  verified('plan_digest', 'p'),
  verified('eval_config_digest', 'e'),
  verified('configured', true),
];
const mismatch = (claim, values) => ({ claim, status: 'mismatch', ...values });
const NO_RELEASE = { schema: 'model-eol/npm-release-result@0.2', released: false };
const noReleaseClaims = [
  verified('source_commit', COMMIT, `--source-commit ${COMMIT}`),
  ...['release_commit', 'version', 'registry_integrity'].map((claim) => inapplicable(claim)),
];
const releasedMismatch = mismatch('released', { expected: false, actual: true, input: '--version 1.0.0' });
const withReceipt = (text, document = partial) => ({ document, receipt: text });
const forged = (row) =>
  withReceipt(
    receipt,
    edited(partial, { [`/claims/${row}`]: verified(partial.claims[row].claim, 'forged') }),
  );

const REFRESH = {
  schema: 'model-eol/feed-refresh-receipt@0.1',
  state: 'clean',
  checked_at: '2026-03-01T09:30:00Z',
};
const refreshReceipt = JSON.stringify({
  ...REFRESH,
  refresh_run: 'https://CI.example/run/1',
  feeds: [
    { path: 'feeds/a.json', sha256: 'aa' },
    { path: 'feeds/b.json', sha256: 'bb' },
  ],
});
const refresh = (claims) => ({
  document: report(claims, {
    ...REFRESH,
    sha256: createHash('sha256').update(refreshReceipt).digest('hex'),
  }),
  receipt: refreshReceipt,
});

export default {
  'verification/result': {
    valid: [
      partial,
      { ...report([]), result: 'partial' },
      { ...report([...evalClaims, mismatch('x'), unchecked('y')]), result: 'mismatch' },
    ],
    invalid: [
      [
        { ...partial, result: 'verified' },
        '/result',
        'says verified, but the claims (5 verified, 0 mismatch, 3 not-checked) make it partial',
      ],
      [
        { ...report([inapplicable('version')], NO_RELEASE), result: 'verified' },
        '/result',
        'make it partial',
      ],
    ],
  },
  'verification/unique-claims': {
    valid: [report([unchecked('a'), unchecked('A')])],
    invalid: [
      [report([unchecked('a'), unchecked('b'), unchecked('a')]), '/claims/2/claim', 'Claims 1 and 3'],
    ],
  },
  'verification/claim-values': {
    valid: [report([mismatch('a', { expected: null }), mismatch('b', { expected: true, actual: 'true' })])],
    invalid: [
      fault({ 'claims/3/actual': 'true' }, 'expected true and actual “true”'),
      [
        report([mismatch('a', { expected: null, actual: null })]),
        '/claims/0/actual',
        'both its values are null',
      ],
    ],
  },
  'verification/unchecked-input': {
    valid: [partial],
    invalid: [fault({ 'claims/0/input': undefined }, '“base_sha” was not checked', 'claims/0')],
  },
  'verification/checked-at-utc': {
    valid: [report([], REFRESH)],
    invalid: ['2026-03-01T09:30:00+00:00', '2026-03-01t09:30:00Z', '2026-03-01T09:30:00z'].map((time) => [
      report([], { ...REFRESH, checked_at: time }),
      '/receipt/checked_at',
      time,
    ]),
  },
  'verification/no-release': {
    valid: [
      report(noReleaseClaims, NO_RELEASE),
      report([releasedMismatch, inapplicable('version', { input: '--version 1.0.0' })], NO_RELEASE),
    ],
    invalid: [
      [
        report([inapplicable('version')], { ...NO_RELEASE, released: true }),
        '/claims/0/status',
        'but it is true',
      ],
      [report([releasedMismatch]), '/claims/0/status', 'but it is absent'],
      [report([unchecked('version')], NO_RELEASE), '/claims/0/status', 'should be not-applicable'],
      [report([verified('released', false)], NO_RELEASE), '/claims/0/status', 'false against true'],
      [
        report([inapplicable('version', { input: '--version 1.0.0' })], NO_RELEASE),
        '/claims/0/input',
        'but there is none',
      ],
    ],
  },
  'verification/eval-results': {
    valid: [
      report([unchecked('results'), unchecked(`${MODEL}.feed_digest`), mismatch(`${MODEL} (duplicate 2)`)]),
      report([verified(MODEL, true)]),
    ],
    invalid: [
      [report([verified('results', true)]), '/claims/0/status', 'should be not-checked'],
      [report([unchecked('results'), verified(MODEL, true)]), '/claims/0/status', 'listed too'],
      [report([verified(`${MODEL} (duplicate 2)`, true)]), '/claims/0/status', 'should be a mismatch'],
    ],
  },
  'verification/outcome-claim': {
    valid: [partial, report([unchecked('status')], REFRESH)],
    invalid: ['generated', `${MODEL}.exit_code`].map((claim) => [
      report([unchecked(claim)]),
      '/claims/0/claim',
      'is an eval outcome',
    ]),
  },
  'verification/missing-claims': {
    valid: [report(evalClaims), report([unchecked('base_sha')])],
    skipped: [report([verified('novel', 'a')])],
    invalid: [
      [report(evalClaims.slice(2)), '/claims', 'lacks base_sha and plan_digest'],
      [report([...evalClaims, verified(MODEL, true)]), '/claims/4/claim', 'no .feed_digest claim'],
      [
        report([verified('refresh_commit', 'a'), verified('refresh_run', 'b')], REFRESH),
        '/claims',
        'feeds/NAME.json',
      ],
    ],
  },
  'verification/input-agrees': {
    valid: [report([verified('base_sha', COMMIT, `--commit ${COMMIT.toUpperCase()}`)])],
    invalid: [
      [report([verified('version', '1.0.0', '--version 1.0.1')]), '/claims/0/actual', 'checked with “1.0.1”'],
    ],
  },
  'verification/unfamiliar-claim': {
    valid: [partial],
    invalid: ['signature', 'results["a"]', `${MODEL}.size`].map((claim) => [
      report([unchecked(claim)]),
      '/claims/0/claim',
      'is unfamiliar',
    ]),
  },
  'verification/claim-fields': {
    valid: [partial],
    invalid: [
      fault({ 'claims/1/actual': undefined }, 'lacks actual', 'claims/1'),
      fault({ 'claims/0/expected': null }, 'but has expected'),
    ],
  },
  'verification/receipt-hash': {
    valid: [withReceipt(receipt)],
    skipped: [partial],
    invalid: [
      [withReceipt(JSON.stringify(JSON.parse(receipt))), '/receipt/sha256', 'Only the formatting'],
      [withReceipt(receipt.replace('"fail"', '"pass"')), '/receipt/sha256', partial.receipt.sha256],
    ],
  },
  'verification/receipt-values': {
    valid: [
      withReceipt(receipt),
      refresh([
        verified('feeds/a.json', 'aa'),
        unchecked('feeds/b.json'),
        verified('refresh_run', 'https://ci.example/run/1'),
      ]),
    ],
    skipped: [partial],
    invalid: [
      [forged(1), '/claims/1/expected', 'expects “forged”'],
      [forged(5), '/claims/5/expected', 'expects “forged”'],
      [refresh([unchecked('feeds/a.json')]), '/claims', '“feeds/b.json”'],
      [
        refresh(['a', 'b', 'c'].map((name) => unchecked(`feeds/${name}.json`))),
        '/claims/2/claim',
        'no such feed',
      ],
      [
        edited(refresh([unchecked('feeds/a.json'), unchecked('feeds/b.json')]), {
          '/document/receipt/checked_at': '2026-04-01T09:30:00Z',
        }),
        '/receipt/checked_at',
        '2026-03-01',
      ],
    ],
  },
};
