import { expect, test } from 'vitest';
import {
  edited,
  example,
  exampleText,
  inspect,
  inspectOne,
  payloadEditor,
  toInput,
} from '../../test/support.ts';
import { buildSummary } from '../inspection/present.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { Pages } from '../views/pages.ts';

const [check, compare, manifest, snapshot, validate] = [
  'check',
  'compare',
  'manifest',
  'snapshot',
  'validate',
].map(payloadEditor);
const INCOMPLETE = { complete: false };
const COMPLETE = { complete: true, not_evaluated: 0, interrupted: false };
const results = (...rows) => ({
  results: rows.map((row) => example('check').payload.results[row]),
  scanned: [],
});
const ebuilds = (...verdicts) => ({
  results: verdicts.map((outcome, version) => ({
    package: 'a/b',
    version: `${version}`,
    gates: [{ gate: 'patches', outcome }],
  })),
});
const steps = example('snapshot').payload.steps;
const claims = (...statuses) => ({
  ...example('verification'),
  claims: statuses.map((status, claim) => ({ claim: `c${claim}`, status })),
});
const summary = async (content, audience = 'page') => buildSummary(await inspectOne(content), audience);

test.each([
  [claims('verified', 'mismatch'), 'failure', ['c1']],
  [claims('verified', 'not-checked'), 'incomplete', []],
  [claims('verified', 'not-applicable'), 'success', []],
  [example('receipt'), 'failure', ['atlas-large-2024-11']],
  [edited(example('receipt'), { '/results/1/status': 'pass' }), 'information', []],
  [example('compatibility'), 'information', []],
  [{ ...example('review'), outcome: 'failure' }, 'failure', ['tidal-geocoder']],
  [example('review'), 'incomplete', []],
  [example('check'), 'failure', ['gui-wm/niri', 'media-sound/spotifyd']],
  [check(results(0, 1)), 'incomplete', []],
  [check(results(0), INCOMPLETE), 'incomplete', []],
  [check(results(0, 4)), 'success', []],
  [check(results(4)), 'information', []],
  [compare({}, INCOMPLETE), 'information', []],
  [compare({}, { ...INCOMPLETE, interrupted: true }), 'incomplete', []],
  [manifest({ failed: 0, ok: 5 }), 'failure', ['gui-wm/niri']],
  [manifest({ 'targets/3/error': '' }, INCOMPLETE), 'incomplete', []],
  [manifest({ dry_run: true }), 'information', []],
  [manifest({ targets: [] }), 'information', []],
  [manifest({ 'targets/3': undefined }), 'success', []],
  [snapshot({ ok: 7, failed: 0 }), 'failure', ['/home ship attic', '/var/lib/machines create']],
  [snapshot({ steps: steps.slice(0, 3) }), 'incomplete', []],
  [snapshot({ steps: steps.slice(0, 3) }, COMPLETE), 'success', []],
  [snapshot({ steps: [] }, COMPLETE), 'information', []],
  [validate(ebuilds('PASS', 'FAILED', 'FAILED')), 'failure', ['a/b']],
  [validate(ebuilds('PASS', 'SKIPPED')), 'success', []],
  [validate(ebuilds('SKIPPED')), 'incomplete', []],
  [{ a: 1 }, null, []],
  ['{', null, []],
])('case %# has the outcome of its rows', async (content, outcome, failed) => {
  const found = await summary(content);
  expect([found.outcome, found.failures.map(({ name }) => name)]).toEqual([outcome, failed]);
});

test('failed steps stay apart, and keep their secrets, when their targets are removed', async () => {
  const run = snapshot({
    steps: ['a@one.example', 'a@two.example'].map((target) => ({ ...steps[5], target })),
  });
  expect((await summary(run, DEFAULT_DISCLOSURE)).failures).toEqual(
    [0, 1].map((row) => ({
      name: `/home ship [removed] ${row + 1}`,
      reason: '[removed]',
      pointer: `/payload/steps/${row}`,
    })),
  );
});

test('past 100 failures, the rest are counted', async () => {
  const { failures, failureCount } = await summary(claims(...Array(150).fill('mismatch')));
  expect([failures.length, failureCount]).toEqual([100, 150]);
});

test.each([
  [{ rating: 5, outcome: 'success' }, 'good'],
  [{ rating: 1, outcome: 'success' }, 'neutral'],
  [{ rating: 5, outcome: 'success', sample: true }, 'neutral'],
  [{ rating: 5, outcome: 'success', findings: [{ kind: 'error' }] }, 'warn'],
  [{ rating: 5, outcome: 'partial' }, 'warn'],
  [{ rating: 9, outcome: 'success' }, 'bad'],
  [{ rating: 5, outcome: 'failure' }, 'bad'],
])('a review with %j has the mark %s', async (members, mark) => {
  expect((await summary({ tool: 't', ...members })).mark).toBe(mark);
});

test('a set leads with what failed, and counts a receipt with its report', async () => {
  const contents = [
    example('verification'),
    exampleText('receipt'),
    example('compare'),
    { tool: 't', rating: 5, outcome: 'success' },
  ];
  const documents = await inspect(
    contents.map((content, id) => toInput(content, { id: `i${id}`, path: `${id}.json` })),
  );
  expect(new Pages(documents).page({ type: 'overview' }, 'page').summary).toMatchObject({
    summary: '1 failed, 1 succeeded, 1 for information; 4 consistent',
    outcome: 'failure',
    mark: 'bad',
    failures: [
      {
        name: '0.json: atlas-large-2024-11',
        reason: '3 of 40 prompts regressed',
        documentId: 'i0:0',
        pointer: '/claims/6',
      },
    ],
  });
  expect(new Pages(documents.slice(2)).page({ type: 'overview' }, 'page').summary).toMatchObject({
    outcome: 'success',
    mark: 'good',
  });
});
