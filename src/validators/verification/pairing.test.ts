import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sha256 } from '../../../test/signing.ts';
import {
  checkOf,
  edited,
  example,
  exampleText,
  inspect,
  inspectOne,
  SEED,
  toInput,
} from '../../../test/support.ts';
import { createInspector } from '../../inspection/inspector.ts';
import { buildSections, buildSummary } from '../../inspection/present.ts';
import { KINDS } from '../../kinds.ts';

const receipt = exampleText('receipt');
const report = example('verification');
const changed = JSON.stringify({ ...example('receipt'), configured: false });

/** An honest report and the receipt that it was made from. */
function honestPair(seed, receiptPath = 'out/receipt.json') {
  const text = receipt.replace('2026-11-30', `2026-11-${10 + seed}`);
  return {
    receipt: text,
    report: edited(report, { '/receipt/sha256': sha256(text), '/receipt/path': receiptPath }),
  };
}

const open = (files, choices = {}, editMemory = {}) =>
  inspect(
    Object.entries(files).map(([path, content], id) =>
      toInput(content, { id: `i${id}`, path, choices, editMemory }),
    ),
  );

/** The path of the receipt that the first file is paired with. */
async function partnerOf(files, choices, editMemory) {
  const documents = await open(files, choices, editMemory);
  return documents.find(({ id }) => id === documents[0].gathered.partners?.[0])?.path;
}

test.each([
  ['by hash first', { 'receipt.json': changed, 'z.json': receipt }, 'z.json'],
  [
    'with its exact bytes before a reformatted copy',
    { 'a.json': JSON.stringify(example('receipt')), 'z.json': receipt },
    'z.json',
  ],
  ['else by base name', { 'z.json': changed, 'dir/receipt.json': changed }, 'dir/receipt.json'],
  [
    'else as the only one of its schema',
    { 'y.json': { schema: 'model-eol/npm-release-result@0.2' }, 'z.json': changed },
    'z.json',
  ],
  [
    'in its folder, though other folders have the same names',
    { 'a/receipt.json': changed, 'b/v.json': honestPair(1).report, 'b/receipt.json': honestPair(1).receipt },
    'a/receipt.json',
  ],
  ['not with one of two', { 'y.json': changed, 'z.json': changed }, undefined],
  [
    'not when another report could be meant',
    { 'receipt.json': changed, 'w.json': honestPair(1).report },
    undefined,
  ],
  [
    'not with a receipt that another report was made from',
    { 'a/receipt.json': honestPair(1).receipt, 'b/v.json': honestPair(1).report },
    undefined,
  ],
])('a report pairs %s', async (_, others, path) => {
  expect(await partnerOf({ 'a/v.json': report, ...others })).toBe(path);
});

test('the reader’s choice comes before the hash, and the hash before an earlier pair', async () => {
  const files = { 'v.json': report, 'a.json': receipt, 'b.json': changed };
  expect(await partnerOf(files, { 'i0:0': { partner: 'i2:0' } })).toBe('b.json');
  expect(await partnerOf(files, {}, { 'i0:0': { partner: 'i2:0' } })).toBe('a.json');
});

test('a third report leaves a pair alone, and a changed receipt is said to be another', async () => {
  const files = {
    'v.json': report,
    'receipt.json': receipt,
    'other.json': honestPair(1).report,
    'new/receipt.json': changed,
  };
  const documents = await open(files);
  expect(documents.map(({ verdict }) => verdict)).toEqual(Array(4).fill('consistent'));
  expect(checkOf(documents[2], 'verification/receipt-hash').status).toBe('skipped');
  expect(buildSummary(documents[1], 'page').summary).toBe('1 of 2 evals failed. Evidence for “v.json”');
  expect(buildSummary(documents[3], 'page')).toMatchObject({
    summary: '1 of 2 evals failed. No open report was made from this receipt',
    bestMark: 'warn',
  });
  expect(buildSections(documents[3], 'page')[1].forms).toContainEqual(
    expect.objectContaining({ type: 'partner', options: ['i0:0', 'i2:0'] }),
  );
});

test.each([
  ['not checked', report],
  [
    'verified',
    edited(report, {
      '/claims/7': {
        claim: report.claims[7].claim,
        status: 'verified',
        expected: 'a',
        actual: 'a',
        input: '--feeds-dir f',
      },
    }),
  ],
])('an eval that was deleted from the receipt is named once, where its digest was %s', async (_, given) => {
  const [document] = await open({
    'v.json': given,
    'receipt.json': edited(example('receipt'), { '/results/1': undefined }),
  });
  expect(checkOf(document, 'verification/receipt-values').violations).toEqual([
    { at: '/claims/6/claim', message: expect.stringContaining('“atlas-large-2024-11”') },
  ]);
});

test.each([
  [{ results: 7 }, 'invalid'],
  [{ results: [7] }, 'invalid'],
  [{ results: [{ id: 7 }] }, 'invalid'],
  [{ feeds: [{ sha256: [] }] }, 'invalid'],
  [{ configured: 'yes' }, 'invalid'],
  [{ base_sha: 1 }, 'invalid'],
  [{ results: null, configured: null, base_sha: null, later: 7 }, 'consistent'],
])('a receipt with %j is %s', async (members, verdict) => {
  expect((await inspectOne({ schema: 'model-eol.eval/0.1', ...members })).verdict).toBe(verdict);
});

test('unrelated honest reports, with or without their receipts, change no verdict in any order', async () => {
  const name = fc.constantFrom('receipt.json', 'eval.json');
  const repository = fc.record({
    folder: fc.constantFrom('', 'a/', 'b/'),
    stated: name,
    saved: name,
    hasReceipt: fc.boolean(),
  });
  const others = ['review', 'compare', 'faults'].map((other) => [[`${other}.json`, example(other)]]);
  const cases = fc.array(repository, { minLength: 2, maxLength: 5 }).chain((repositories) => {
    const groups = repositories.map(({ folder, stated, saved, hasReceipt }, seed) => {
      const pair = honestPair(seed, `out/${stated}`);
      return [[`${folder}v.json`, pair.report], ...(hasReceipt ? [[folder + saved, pair.receipt]] : [])];
    });
    const inputs = [...groups, ...others].map((files, group) =>
      files.map(([path, content], file) => toInput(content, { id: `g${group}f${file}`, path })),
    );
    return fc.tuple(
      fc.constant(inputs),
      fc.shuffledSubarray(inputs.flat(), { minLength: inputs.flat().length }),
    );
  });
  const findings = (documents) =>
    Object.fromEntries(documents.map(({ id, verdict, checks }) => [id, [verdict, checks]]));
  await fc.assert(
    fc.asyncProperty(cases, async ([groups, shuffled]) => {
      const alone = findings((await Promise.all(groups.map(inspect))).flat());
      // One inspector sees them arrive one by one, so what it has cached is tested too.
      const inspector = createInspector({ kinds: KINDS });
      for (let count = 1; count < shuffled.length; count++) await inspector.inspect(shuffled.slice(0, count));
      expect(findings(await inspector.inspect(shuffled))).toEqual(alone);
    }),
    { seed: SEED, numRuns: 100 },
  );
});
