import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mutations } from '../../test/mutations.ts';
import { validateRun } from '../../test/sets.ts';
import { edited, example, exampleNames, inspectOne, SEED } from '../../test/support.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { toSheet } from '../tables/sheet.ts';
import { comparisonPage, diffDocuments } from './comparison.ts';

const diff = async (before, after) =>
  diffDocuments(await inspectOne(before), await inspectOne(after), DEFAULT_DISCLOSURE);
const changed = ({ rows }) => rows.filter(({ change }) => change !== 'unchanged');

const sheetOf = ({ table }) => toSheet({ onScreen: table, redacted: table }, {});

describe('comparing', () => {
  test('a document has no differences from itself, and swapping the sides swaps added and removed', async () => {
    const variants = exampleNames().map((name) => mutations([example(name)]));
    const pairs = fc.constantFrom(...variants).chain((variant) => fc.tuple(variant, variant));
    const named = (changes, word) =>
      changes.rows
        .filter(({ change }) => change === word)
        .map(({ identity }) => identity)
        .toSorted();
    await fc.assert(
      fc.asyncProperty(pairs, async ([first, second]) => {
        const [a, copy, b] = await Promise.all([first, first, second].map((value) => inspectOne(value)));
        const same = diffDocuments(a, copy, DEFAULT_DISCLOSURE);
        expect([
          changed(same),
          same.fields,
          same.counts.filter(({ before, after }) => before !== after),
        ]).toEqual([[], [], []]);
        const [forth, back] = [
          diffDocuments(a, b, DEFAULT_DISCLOSURE),
          diffDocuments(b, a, DEFAULT_DISCLOSURE),
        ];
        for (const [word, opposite] of [
          ['added', 'removed'],
          ['removed', 'added'],
          ['moved', 'moved'],
          ['changed', 'changed'],
        ]) {
          expect(named(forth, word)).toEqual(named(back, opposite));
        }
      }),
      { seed: SEED, numRuns: 300 },
    );
  });

  test('a package that goes from Keep to Redundant is one moved row, and order does not matter', async () => {
    const before = example('compare');
    const zig = { ...before.payload.keep[14], remote_version: '0.16.0' };
    const after = edited(before, {
      '/payload/keep/14': undefined,
      '/payload/redundant': [zig, ...before.payload.redundant.toReversed()],
      '/payload/verdicts/redundant': 8,
    });
    const changes = await diff(before, after);
    expect(changed(changes)).toMatchObject([
      {
        change: 'moved',
        identity: 'dev-lang/zig',
        values: [{ label: 'Remote', before: '0.15.2', after: '0.16.0' }],
      },
    ]);
    expect(changes.counts[0]).toMatchObject({ label: 'redundant', difference: 1 });
  });

  test('a package that leaves a KeepGroup is one change, and its group’s is listed apart', async () => {
    const after = edited(example('compare'), {
      '/payload/keep_groups/0/members/3': undefined,
      '/payload/keep_groups/2': undefined,
    });
    after.payload.keep = after.payload.keep.filter((row) => row.package !== 'dev-qt/qtsvg');
    const changes = await diff(example('compare'), after);
    expect([changed(changes).map(({ identity }) => identity), changes.summaryRows.length]).toEqual([
      ['dev-qt/qtsvg'],
      2,
    ]);
  });

  test('one more value is one change, though the values then show as a table', async () => {
    const withValues = (count) => ({
      ...example('compatibility'),
      extensions: Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, index])),
    });
    const changes = await diff(withValues(60), withValues(61));
    expect([changed(changes), changes.fields.map(({ label }) => label)]).toEqual([[], ['k60']]);
  });

  test('the order of keys is no change', async () => {
    const withMembers = (members) =>
      edited(example('review'), {
        '/findings/0': members,
        '/evidence': [members],
        '/agent/more': [[members]],
      });
    const changes = await diff(
      withMembers({ a: 1, b: { c: 2, d: 3 } }),
      withMembers({ b: { d: 3, c: 2 }, a: 1 }),
    );
    expect([changed(changes), changes.fields]).toEqual([[], []]);
  });

  test('repeated identities pair in order', async () => {
    const withScores = (...scores) => ({
      ...example('compatibility'),
      breakdown: scores.map((score) => ({ dimension: 'fit', score })),
    });
    expect(changed(await diff(withScores(1, 2), withScores(1, 3, 4)))).toMatchObject([
      { change: 'added', after: { row: 2 } },
      { values: [{ before: '2', after: '3' }] },
    ]);
  });

  test('scores of different engine versions get no difference, only the reason', async () => {
    const other = edited(example('compatibility'), {
      '/engine/version': '3.0.0',
      '/score': 10,
      '/breakdown/0/score': 10,
    });
    const changes = await diff(example('compatibility'), other);
    expect([changed(changes), changes.fields.map(({ label }) => label)]).toEqual([[], ['Engine version']]);
    const { summary, sections } = comparisonPage(
      await inspectOne(example('compatibility')),
      await inspectOne(other),
      DEFAULT_DISCLOSURE,
    );
    expect(summary.caveats[0]).toContain('The scores are not compared');
    const { columns, rows } = sheetOf(sections[0]);
    expect(columns.map(({ title }) => title)).toEqual([
      'Score of',
      expect.stringMatching(/^Before: /),
      expect.stringMatching(/3\.0\.0$/),
    ]);
    expect(rows[0]).toEqual(['Total', String(example('compatibility').score), '10']);
  });

  test('leads with what broke, and a version bump is one changed package with a line for each field', async () => {
    const before = await inspectOne(validateRun({ a: 'P', b: 'F', c: 'P' }, '1.0'));
    const after = await inspectOne(validateRun({ a: 'F', b: 'P', c: 'P' }, '1.1'));
    const { summary, sections } = comparisonPage(before, after, 'page');
    expect(summary).toMatchObject({
      summary: expect.stringMatching(/^1 newly failing, 1 fixed\. /),
      mark: 'bad',
    });
    expect(
      sections.slice(0, 2).map((section) => [section.title, sheetOf(section).rows.map(([name]) => name)]),
    ).toEqual([
      ['New failures', ['app/a']],
      ['Fixed', ['app/b']],
    ]);
    const { rows } = sheetOf(sections.find(({ id }) => id === 'rows'));
    expect(rows.filter(([name]) => name.startsWith('app/c'))).toEqual([
      ['app/c', 'changed', 'Ebuilds', 'Version', '1.0', '1.1', '', 'app/c', 'changed'],
    ]);
    expect(rows.filter(([name]) => name === 'app/a').map((row) => row.slice(3, 6))).toEqual([
      ['Version', '1.0', '1.1'],
      ['Verdict', 'PASS', 'FAILED'],
      ['Gates', 'patches PASS', 'patches FAILED'],
    ]);
  });
});
