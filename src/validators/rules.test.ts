import { describe, expect, test } from 'vitest';
import {
  ALL_RULES,
  checkOf,
  edited,
  example,
  exampleNames,
  exampleText,
  inspect,
  inspectOne,
  payloadEditor,
  toInput,
} from '../../test/support.ts';
import { LIMITS } from '../lib/limits.ts';
import { getExitStatus } from '../library/check.ts';
import { describeChecks } from '../inspection/describe.ts';
import { valueAt } from '../lib/pointer.ts';
import { Pages } from '../views/pages.ts';
import { DocumentChecker } from './checker.ts';

/**
 * Each cases.ts gives, by rule id, documents on which the rule is `valid`, `skipped` or `absent`, and
 * `invalid` ones with the pointer and a part of the one message expected.
 */
const CASES = Object.assign(
  {},
  ...Object.values(import.meta.glob('./**/cases.ts', { eager: true, import: 'default' })),
);

async function inspectCase(given) {
  if (!given.document) return new Pages([await inspectOne(given)]).documents[0];
  const inputs = [
    toInput(given.document, {
      choices: {
        'a:0': {
          ...given.choices,
          answers: given.signature && { key: given.signature.key, sig: given.signature.signature },
        },
      },
    }),
  ];
  if (given.receipt) inputs.push(toInput(given.receipt, { id: 'b', path: 'receipt.json' }));
  if (given.beside) inputs.push(toInput(given.beside, { id: 'b' }));
  return new Pages(await inspect(inputs)).documents[0];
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
        expect(checkOf(await inspectCase(given), id)?.status, `${outcome} case ${index}`).toBe(outcome);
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
  expect([check.violations.length, check.omitted]).toEqual([100, 150]);
});

test('a rule that throws is reported alone, as our fault, and makes the command exit 2', () => {
  const rule = (id, check) => ({ id, severity: 'warning', description: '', check });
  const checker = new DocumentChecker();
  checker.rules([rule('broken', () => JSON.parse('{')), rule('sound', () => [].values())], () => ({}));
  const checks = checker.finish(() => undefined);
  expect(checks).toMatchObject([
    { status: 'crashed', reason: expect.stringContaining('fault in Tallyglass') },
    { status: 'passed' },
  ]);
  expect(getExitStatus([{ verdict: 'consistent', checks }], { failOn: 'warning' })).toBe(2);
});

describe('a value that the schema rejects', () => {
  const pointersIn = (value, at = '') =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, item]) => [
      `${at}/${key}`,
      ...pointersIn(item, `${at}/${key}`),
    ]);
  /** No field takes it, since it is neither text, a flag, a count, a score nor a list. */
  const WRONG = -1.5;

  test('hides no warning about another row, and the rule says what it passed over', async () => {
    const run = payloadEditor('snapshot')({ 'steps/1/success': 'yes', 'steps/3/error': 'x' });
    const document = await inspectOne(run);
    expect(document.problems.map(({ rule, pointer }) => [rule, pointer])).toEqual([
      ['schema', '/payload/steps/1/success'],
      ['snapshot/failure-text', '/payload/steps/3/error'],
    ]);
    expect(checkOf(document, 'snapshot/failure-text')).toMatchObject({
      status: 'failed',
      reason: expect.stringContaining('passed over what needs payload.steps[1].success'),
    });
    expect(describeChecks(document)).toContain('passed over broken values');
  });

  /** These judge a row against a count or a list that needs all the rows. */
  const NEED_EVERY_ROW = [
    'compare/reading-failures',
    'compare/group-coverage',
    'compare/group-order',
    'verification/missing-claims',
    'check/result-planned',
    // A list of runs with a broken one is not taken for SARIF.
    'findings/references',
    // A file with a mistake accepts nothing, so no entry is judged.
    'known-failures/expired',
  ];
  const aboutOneRow = Object.entries(CASES).flatMap(([id, { invalid }]) =>
    invalid.flatMap(([given, pointer]) => {
      const [, list, row] = /^(.*?)\/(\d+)(?:\/|$)/.exec(pointer) ?? [];
      return list && typeof given === 'object' && !given.document && !NEED_EVERY_ROW.includes(id)
        ? [[id, given, pointer, list, row]]
        : [];
    }),
  );

  test.each(aboutOneRow)('in a row before it does not stop %s', async (id, given, pointer, list, row) => {
    const shifted = edited(given, { [list]: [WRONG, ...valueAt(given, list)] });
    const { problems } = await inspectOne(shifted);
    const found = problems.filter(({ rule }) => rule === id).map((problem) => problem.pointer);
    // That a claim is missing cannot be known while one has no readable name.
    if (id === 'verification/no-release' && pointer.endsWith('/input')) expect(found).toEqual([]);
    else expect(found).toContain(pointer.replace(`${list}/${row}`, `${list}/${Number(row) + 1}`));
  });

  test.each(exampleNames().filter((name) => name !== 'faults'))(
    'anywhere in the example %s raises no false warning',
    async (name) => {
      for (const pointer of pointersIn(example(name)).filter((at) => !at.endsWith('/schema'))) {
        const beside = name === 'verification' ? [toInput(exampleText('receipt'), { id: 'b' })] : [];
        const [{ problems, verdict }] = await inspect([
          toInput(edited(example(name), { [pointer]: WRONG })),
          ...beside,
        ]);
        if (verdict === 'invalid')
          expect(
            problems.filter(({ severity }) => severity === 'warning'),
            pointer,
          ).toEqual([]);
      }
    },
  );
});

test('errors past those that are tracked are all counted, and no rule trips over them', async () => {
  const run = example('manifest');
  const rows = LIMITS.trackedMistakes * 2;
  // Each row has a misspelt key, a missing one and a wrong type.
  run.payload.targets = Array.from({ length: rows }, () => ({ Package: 'a/b', success: 1, error: '' }));
  const { checks } = await inspectOne(run);
  const { violations, omitted } = checks.find(({ id }) => id === 'schema');
  expect([violations.length + omitted, checks.filter(({ status }) => status === 'crashed')]).toEqual([
    3 * rows,
    [],
  ]);
});
