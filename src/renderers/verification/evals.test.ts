import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { bytesOf } from '../../../test/sets.ts';
import { example, inspect, toInput } from '../../../test/support.ts';
import { buildSummary } from '../../inspection/present.ts';

const receipt = example('receipt');
for (const result of receipt.results) Object.assign(result, { status: 'pass', exit_code: 0, report: null });

const verified = example('verification');
verified.result = 'verified';
verified.receipt.sha256 = createHash('sha256').update(bytesOf(receipt)).digest('hex');
verified.claims = verified.claims.map((claim) => {
  if (claim.status === 'verified') return claim;
  const value =
    receipt[claim.claim] ?? receipt.results.find(({ id }) => claim.claim.includes(id)).feed_digest;
  return { ...claim, status: 'verified', expected: value, actual: value, input: '--plan' };
});

async function summaryWith(...contents) {
  const inputs = contents.map((content, id) =>
    toInput(bytesOf(content), { id: `i${id}`, path: `${id}.json` }),
  );
  return buildSummary((await inspect(inputs))[0], 'page');
}

test('a verified report is green only once its receipt shows that the evals passed', async () => {
  expect(await summaryWith(verified)).toMatchObject({
    outcome: 'success',
    mark: 'warn',
    summary: expect.stringMatching(/^Verified.*; eval outcomes unknown$/),
  });
  expect(await summaryWith(verified, receipt)).toMatchObject({ mark: 'good' });
});

test('a verified report that names no evals needs no receipt', async () => {
  const claims = verified.claims.filter(({ claim }) => Object.hasOwn(receipt, claim));
  expect(await summaryWith({ ...verified, claims })).toMatchObject({ mark: 'good' });
});
