import { describe, expect, test } from 'vitest';
import { ALL_RULES, checkOf, example, exampleNames, inspectOne, toInput } from '../../test/support.ts';
import { exitStatus } from '../cli/check.ts';
import { inspect } from '../inspection/inspector.ts';
import { Audit } from './audit.ts';

/**
 * Each cases.ts gives, by rule id, documents on which the rule is `valid`, `skipped` or `absent`, and
 * `invalid` ones with the pointer and a part of the one message expected.
 */
const CASES = Object.assign(
  {},
  ...Object.values(import.meta.glob('./**/cases.ts', { eager: true, import: 'default' })),
);

async function inspectCase(given) {
  if (!given.document) return inspectOne(given);
  const inputs = [toInput(given.document, { choices: { 0: { signature: given.signature } } })];
  if (given.receipt) inputs.push(toInput(given.receipt, { id: 'b', name: 'receipt.json' }));
  return (await inspect(inputs))[0];
}

test('every rule has cases, and every case a rule', () => {
  expect(Object.keys(CASES).toSorted()).toEqual(ALL_RULES.map(({ id }) => id).toSorted());
});

describe.each(ALL_RULES.map(({ id }) => id))('%s', (id) => {
  const { valid = [], skipped = [], absent = [], invalid = [] } = CASES[id] ?? {};

  test('passes what holds, and skips what it cannot judge', async () => {
    expect(valid.length + absent.length).toBeGreaterThan(0);
    for (const [outcome, documents] of [
      ['passed', valid],
      ['skipped', skipped],
      [undefined, absent],
    ]) {
      for (const [index, given] of documents.entries()) {
        expect(checkOf(await inspectCase(given), id)?.outcome, `${outcome} case ${index}`).toBe(outcome);
      }
    }
  });

  test('fails what does not, once, in the right place and words', async () => {
    expect(invalid.length).toBeGreaterThan(0);
    for (const [given, pointer, words] of invalid) {
      const { problems } = await inspectCase(given);
      expect(problems.filter(({ rule }) => rule === id)).toMatchObject([
        { pointer, message: expect.stringContaining(words) },
      ]);
    }
  });
});

test.each(exampleNames().filter((name) => name !== 'faults'))(
  'the example %s has no problem',
  async (name) => {
    expect((await inspectOne(example(name))).problems).toEqual([]);
  },
);

test('past 100 problems of one rule, the rest are counted', async () => {
  const claims = Array.from({ length: 250 }, (_, index) => ({ claim: `c${index}`, status: 'not-checked' }));
  const check = checkOf(
    await inspectOne({ ...example('verification'), claims }),
    'verification/unchecked-input',
  );
  expect([check.findings.length, check.omitted]).toEqual([100, 150]);
});

test('a rule that throws is reported alone, as our fault, and makes the command exit 2', () => {
  const rule = (id, check) => ({ id, severity: 'warning', description: '', check });
  const audit = new Audit();
  audit.rules([rule('broken', () => JSON.parse('{')), rule('sound', () => [].values())], () => ({}));
  const checks = audit.finish(() => undefined);
  expect(checks).toMatchObject([
    { outcome: 'crashed', reason: expect.stringContaining('fault in Tallyglass') },
    { outcome: 'passed' },
  ]);
  expect(exitStatus([{ verdict: 'consistent', checks }], 'warning')).toBe(2);
});
