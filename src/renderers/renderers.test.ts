import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { signed } from '../../test/signing.ts';
import { edited, example, exampleText, inspectOne, payloadEditor } from '../../test/support.ts';
import { buildSections, buildSummary } from '../inspection/present.ts';
import { formatCell } from '../tables/cell-text.ts';
import { quoteForShell } from './verification/next-run.ts';

const [manifest, check, compare] = ['manifest', 'check', 'compare'].map(payloadEditor);
const idle = { package: 'a/b', success: false, error: '', output: '' };
const sectionOf = async (content, id) =>
  buildSections(await inspectOne(content), 'page').find((section) => section.id === id);

async function cells(content, section, id) {
  const { table } = await sectionOf(content, section);
  const column = table.columns.find((other) => other.id === id);
  return Array.from({ length: table.size }, (_, row) => formatCell(column.read(row), column.type));
}

test.each([
  [example('compare'), '7 of 36 packages redundant against gentoo, 1 not to be deleted; 2 need a rebase'],
  [example('check'), '2 of 5 updates proved, 1 errored, 1 inconclusive, 1 skipped; 1 scan failed'],
  [check({ plan: null, results: null }), '5 updates among 10 packages, 1 held, 1 error, 1 orphaned'],
  [example('snapshot'), '2 of 7 steps failed; 1 subvolume never reached'],
  [example('manifest'), '1 of 5 targets failed'],
  [manifest({ ok: undefined, failed: undefined }), '1 of 5 targets failed'],
  [manifest({ dry_run: true, targets: [idle] }), 'Dry run: 1 target previewed, none run'],
  [example('validate'), '1 of 3 ebuilds passed, 1 failed, 1 skipped'],
  [example('verification'), 'Partial: 3 of 8 claims not checked'],
  [example('compatibility'), 'trailfit 2.3.0 scores 78.5 of 100; lowest is tyre_clearance, at 55'],
  [payloadEditor('snapshot')({ ok: 7, failed: 0 }), '2 of 7 steps failed; 1 subvolume never reached'],
  [
    compare({ redundant: [example('compare').payload.redundant[6]] }),
    '7 of 36 packages redundant against gentoo; 2 need a rebase',
  ],
  [{ ...example('verification'), claims: [] }, 'Partial: the report lists no claims, so nothing was checked'],
  [example('review'), 'tidal-geocoder 3.2.0 rated 4 of 5; the task partly succeeded'],
])('summary %#', async (content, summary) => {
  expect(buildSummary(await inspectOne(content), 'page').summary).toBe(summary);
});

test('no redundant package is called safe, and those with the same ebuild are in no doubt', async () => {
  expect(await cells(example('compare'), 'redundant', 'removal')).toEqual([
    ...Array(3).fill('same ebuild'),
    'do not delete',
    'differs, unread',
    'differs, read',
    'not compared',
  ]);
  const { table, snippets } = await sectionOf(example('compare'), 'redundant');
  expect([[2, 3, 4].map(table.emphasis), snippets[0].text]).toEqual([
    [undefined, 'bad', 'warn'],
    'bentoo overlay prune',
  ]);
  // bentoo reads only ebuilds that differ.
  expect(
    example('compare').payload.redundant.filter(
      ({ diff, reading }) => diff === 'identical' && reading !== 'not requested',
    ),
  ).toEqual([]);
  expect((await cells(compare({ 'redundant/0/status': 'newer' }), 'redundant', 'removal'))[0]).toBe(
    'do not delete',
  );
});

test('previewed and unreached targets have not failed, and output loses its colour codes', async () => {
  expect(await cells(manifest({ dry_run: true, targets: [idle] }), 'targets', 'result')).toEqual([
    'previewed',
  ]);
  expect(
    await cells(manifest({ targets: [idle] }, { complete: false, not_evaluated: 1 }), 'targets', 'result'),
  ).toEqual(['not reached']);
  expect((await cells(manifest(), 'targets', 'output'))[3]).toMatch(/xz\n!!! 404/);
});

test('a scanned package has the first state that fits', async () => {
  const run = check({ 'scanned/1/error': 'x', 'scanned/9/error': 'x', 'scanned/8/not_comparable': true });
  expect(await cells(run, 'scanned', 'state')).toEqual([
    'up to date',
    'error',
    'update',
    'update',
    'up to date',
    'update',
    'error',
    'update',
    'not comparable',
    'orphaned',
  ]);
});

test('null is not established, and an empty list is none', async () => {
  const isEstablished = async (plan) =>
    (await sectionOf(check({ plan }), 'plan')).table.whenEmpty.isEstablished;
  expect([await isEstablished(null), await isEstablished([])]).toEqual([false, true]);
});

test('the next command keeps the flags given and adds those still needed', async () => {
  const report = edited(example('verification'), {
    '/receipt/path': 'my receipt.json',
    '/claims/5/input': '--plan FILE, --config FILE, and --feeds-dir DIR',
  });
  expect((await sectionOf(report, 'next')).snippets.map(({ text }) => text)).toEqual([
    '--commit SHA --feeds-dir DIR',
    "model-eol verify 'my receipt.json' --plan out/plan.json --config .model-eol.json --commit SHA --feeds-dir DIR --json",
  ]);
});

test('a document’s text is one word to a shell', () => {
  const text = "a'; echo $(echo b) `c` *";
  expect(execFileSync('sh', ['-c', `printf %s ${quoteForShell(text)}`], { encoding: 'utf8' })).toBe(text);
});

test.each([
  ' with the MODEL_EOL_EVAL_COMMAND override from the environment',
  ' (MODEL_EOL_EVAL_COMMAND is set but blank, so eval.command applies)',
])('the next command splits into the right arguments where an input ends in%s', async (words) => {
  const text = JSON.stringify(example('verification')).replaceAll(
    '.model-eol.json',
    `my repo/.model-eol.json${words}`,
  );
  const { snippets, notes } = await sectionOf(text, 'next');
  const command = snippets[1].text.replace('model-eol', 'printf "%s\\n"');
  expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' }).trim().split('\n')).toEqual([
    'verify',
    'out/receipt.json',
    '--plan',
    'out/plan.json',
    '--config',
    'my repo/.model-eol.json',
    '--commit',
    'SHA',
    '--feeds-dir',
    'DIR',
    '--json',
  ]);
  expect(notes.join().includes('MODEL_EOL_EVAL_COMMAND')).toBe(words.includes('override'));
});

describe('the page says no more than the report shows', () => {
  test('of the subvolume that an interrupted run was at', async () => {
    const run = payloadEditor('snapshot')({ steps: example('snapshot').payload.steps.slice(0, 4) });
    expect(await cells(run, 'subvolumes', 'fate')).toEqual([
      'ok',
      'may be unfinished',
      'never reached',
      'never reached',
    ]);
  });

  test('of the groups of a filtered export', async () => {
    const { table } = await sectionOf(compare({ keep: [], keep_groups: [] }), 'keep_groups');
    expect(table.whenEmpty.text).toBe('The export lists no groups, and has no row for 26 kept packages.');
  });

  test('of a tally that counts unreached entries', async () => {
    const run = check(
      { results: example('check').payload.results.slice(0, 4), states: undefined },
      { complete: false, not_evaluated: 1 },
    );
    expect((await sectionOf(run, 'tally')).tally[3]).toEqual(
      expect.objectContaining({ label: 'skipped', remark: '1 not reached' }),
    );
    expect((await sectionOf(run, 'tally')).tally[3].recount).toBeUndefined();
  });

  test('of a confidence just under 1', async () => {
    const { caveats } = buildSummary(
      await inspectOne({ ...example('compatibility'), confidence: 0.996 }),
      'page',
    );
    expect(caveats).toEqual(['The engine’s confidence is 99.6%.']);
  });

  test('of values that differ only in their spaces', async () => {
    const claims = [{ claim: 'a', status: 'mismatch', expected: 'eu  west', actual: 'eu west' }];
    expect(await cells({ ...example('verification'), claims }, 'claims', 'expected')).toEqual(['"eu  west"']);
  });

  test.each([
    [compare({ 'verdicts/keep': 0, 'verdicts/redundant': 0, unread: 99 }), /at most -/],
    ['{"tool": "t", "rating": 1, "outcome": "success", "observed": [{"value": 4e400}]}', /must be a number/],
  ])('in message %#', async (content, nonsense) => {
    const { problems } = await inspectOne(content);
    expect(problems.length).toBeGreaterThan(0);
    expect(problems.map(({ message }) => message).join()).not.toMatch(nonsense);
  });
});

test.each([
  [{ schema: 'model-eol/check@0.1', findings: [] }, 'model-eol verify RECEIPT --json'],
  [{ spec_version: '0.1.0', profile_id: 'r', body: {} }, 'VeloPair profile'],
  [{ stages: [{ subvolume: '/', stage: 'create' }] }, 'bentoo snapshot run --export'],
])('a producer’s other document is named: %j', async (content, words) => {
  expect(buildSummary(await inspectOne(content), 'page').caveats[0]).toContain(words);
});

test('a signed review shows which key signed it', async () => {
  const review = signed(exampleText('review'));
  expect((await sectionOf(review, 'signature')).fields.map(({ value }) => value)).toEqual([
    'verified',
    review.key,
  ]);
});
