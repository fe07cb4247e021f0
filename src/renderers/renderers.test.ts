import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { edited, example, inspectOne, payloadEditor } from '../../test/support.ts';
import { headlineOf, sectionsOf } from '../inspection/present.ts';
import { cellText } from '../tables/cell-text.ts';
import { shellWord } from './verification/next-run.ts';

const [manifest, check, compare] = ['manifest', 'check', 'compare'].map(payloadEditor);
const idle = { package: 'a/b', success: false, error: '', output: '' };
const sectionOf = async (content, id) =>
  sectionsOf(await inspectOne(content), 'page').find((section) => section.id === id);

async function cells(content, section, id) {
  const { table } = await sectionOf(content, section);
  const column = table.columns.find((other) => other.id === id);
  return Array.from({ length: table.size }, (_, row) => cellText(column.read(row), column.type));
}

test.each([
  [
    example('compare'),
    '7 of 36 packages redundant against gentoo: 2 safe to delete and 1 identical but unread; 2 need a rebase',
  ],
  [example('check'), '2 of 5 updates proved, 1 errored, 1 inconclusive, 1 skipped'],
  [check({ plan: null, results: null }), '5 updates among 10 packages, 1 held, 1 error, 1 orphaned'],
  [example('snapshot'), '2 of 7 steps failed; 1 subvolume never reached'],
  [example('manifest'), '1 of 5 targets failed'],
  [manifest({ ok: undefined, failed: undefined }), '1 of 5 targets failed'],
  [manifest({ dry_run: true, targets: [idle] }), 'Dry run: 1 target previewed, none run'],
  [example('validate'), '1 of 3 ebuilds passed, 1 failed, 1 skipped'],
  [example('verification'), 'Partial: 3 of 8 claims not checked'],
  [example('compatibility'), 'trailfit 2.3.0 scores 78.5 of 100'],
  [example('review'), 'tidal-geocoder 3.2.0 rated 4 of 5; the task partly succeeded'],
])('summary %#', async (content, summary) => {
  expect(headlineOf(await inspectOne(content), 'page').summary).toBe(summary);
});

test('a redundant package is safe only when its files are identical', async () => {
  expect(await cells(example('compare'), 'redundant', 'removal')).toEqual([
    'safe',
    'safe',
    'identical, unread',
    'do not delete',
    'unchecked',
    'check finding',
    'unchecked',
  ]);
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
  expect(execFileSync('sh', ['-c', `printf %s ${shellWord(text)}`], { encoding: 'utf8' })).toBe(text);
});
