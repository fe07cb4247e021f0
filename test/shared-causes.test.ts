import { describe, expect, test } from 'vitest';
import { check, history } from '../src/library/index.ts';
import { newApp } from './app.ts';
import { tallyglassHere } from './command-here.ts';
import { sarif } from './everyday-reports.ts';
import { writeFolder } from './sets.ts';

/** A JUnit report. A test with an empty message passes. */
const report = (messages) =>
  `<testsuite name="Shop">${Object.entries(messages)
    .map(
      ([name, message]) =>
        `<testcase name="${name}">${message && `<failure>${message}</failure>`}</testcase>`,
    )
    .join('')}</testsuite>`;
const refused = (count, prefix = 't') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      prefix + index,
      `connect ECONNREFUSED 10.0.0.${index}:5432`,
    ]),
  );
const toInputs = (files) => Object.entries(files).map(([name, content]) => ({ name, content }));
const run = (files, ...args) => tallyglassHere(args, { cwd: writeFolder(files) });
const CAUSE = 'connect ECONNREFUSED …';

describe('a shared cause', () => {
  test('leads the text and the Markdown, and counts the failures that are not listed', async () => {
    const files = { 'r.xml': report({ sums: 'wrong total', ...refused(140) }) };
    expect((await run(files, 'check', 'r.xml')).stdout).toMatch(new RegExp(`^140 tests: ${CAUSE}\n`));
    const { stdout } = await run(files, 'check', 'r.xml', '--format=markdown');
    expect(stdout.split('\n\n')[1]).toBe(`- 140 tests: ${CAUSE}`);
  });

  test('is counted across shards, without the known failures', async () => {
    const known = { tallyglass: 'known-failures@1', failures: [{ name: '*a0' }] };
    const files = {
      'a.xml': report(refused(2, 'a')),
      'b.xml': report(refused(2, 'b')),
      'k.json': JSON.stringify(known),
    };
    const { sharedCauses, documents } = await check(toInputs(files));
    expect(sharedCauses).toEqual([{ cause: CAUSE, count: 3, noun: 'test' }]);
    expect(documents.flatMap(({ failures }) => failures.map(({ cause }) => cause))).toEqual(
      Array(4).fill(CAUSE),
    );
  });

  test('of a history is that of its newest run', async () => {
    const passed = Object.fromEntries(Object.keys(refused(5)).map((name) => [name, '']));
    const files = { 'night-1.xml': report(refused(5)), 'night-2.xml': report({ ...passed, ...refused(3) }) };
    const [{ sharedCauses, subjects }] = (await history(toInputs(files))).series;
    expect(sharedCauses).toEqual([{ cause: CAUSE, count: 3, noun: 'test' }]);
    expect(subjects[0].cause).toBe(CAUSE);
  });

  test('is one group of the table, and one word of its filter', async () => {
    const app = newApp();
    await app.openFile(report({ sums: 'expected 1 to be 2', ...refused(4) }), 'r.xml');
    const groups = await app.rows('failed', { group: 'cause' }, 'groups.csv');
    expect(groups.map(({ Group, Rows }) => [Group, Rows])).toEqual([
      ['expected 1 to be 2', '1'],
      [CAUSE, '4'],
    ]);
    const filtered = await app.rows('failed', { filters: { cause: [CAUSE] } });
    expect(filtered.map(({ Cause }) => Cause)).toEqual(Object.values(refused(4)));
  });

  test('of timeouts is what they waited for, and what was in the way', async () => {
    const timeout = (name, ...log) =>
      ['Timeout 500ms exceeded.', 'Call log:', `  - waiting for getByText('${name}')`, ...log].join('\n');
    const content = report({
      a: timeout('Pay', '    - element is not visible', '    - element is not enabled', '    - waiting 20ms'),
      b: timeout('Pay', '    - &lt;dialog> intercepts pointer events'),
      c: timeout('Menu'),
    }).replace('<failure>', '<failure message="Timeout 500ms exceeded.">');
    const { documents } = await check([{ name: 'r.xml', content }]);
    expect(documents[0].failures.map(({ cause }) => cause)).toEqual([
      "Timeout …ms exceeded. · waiting for getByText('Pay') · element is not enabled",
      "Timeout …ms exceeded. · waiting for getByText('Pay') · <dialog> intercepts pointer events",
      "Timeout …ms exceeded. · waiting for getByText('Menu')",
    ]);
  });

  test('of findings is their rule and message, not their level and line', async () => {
    const content = JSON.stringify(sarif(['a.js R', 'b.js R', 'c.js R', 'd.js Other']));
    const { sharedCauses } = await check([{ name: 'r.sarif', content }]);
    expect(sharedCauses).toEqual([{ cause: 'R: Do not.', count: 3, noun: 'finding' }]);
  });
});

describe('--verbose', () => {
  const MESSAGE = 'wrong total\n    at test/cart.test.js:7:3\n::error::``` postgres://shop:S3CRET@db/shop';
  const files = {
    'night-1.xml': report({ sums: '', pays: 'declined' }),
    'night-2.xml': report({ sums: MESSAGE, pays: '' }).replace(
      '</failure>',
      '$&<system-out>3 items</system-out>',
    ),
  };
  const masked = MESSAGE.replace('S3CRET', '[removed]');

  test('alone adds the whole message to the JSON, without credentials', async () => {
    const inputs = toInputs(files);
    const firstFailure = async (options) => (await check([inputs[1]], options)).documents[0].failures[0];
    expect(await firstFailure({})).not.toHaveProperty('message');
    expect(await firstFailure({ verbose: true })).toMatchObject({ message: masked });
    expect((await history(inputs, { verbose: true })).series[0].subjects[0]).toMatchObject({
      message: masked,
    });
  });

  test('prints place, message, output and recent runs, and no line that CI would take for a command', async () => {
    const { stdout } = await run(files, 'history', '.', '--verbose');
    for (const part of [
      '│ at test/cart.test.js:7',
      '│ 3 items',
      '│ Recent runs, oldest first: ✓✗ newly failing',
    ])
      expect(stdout).toContain(part);
    expect(stdout).not.toMatch(/^\s*::|S3CRET|│ declined/m);
  });

  test('folds each failure into a code block of the Markdown, which its text cannot end', async () => {
    const { stdout } = await run(files, 'check', 'night-2.xml', '--verbose', '--format=markdown');
    expect(stdout).toMatch(
      /<details><summary><code>Shop &#8250; sums<\/code><\/summary>\n\n````\n[^]*3 items\n````\n/,
    );
    expect(stdout).toContain('``` postgres://shop:[removed]@db/shop');
  });
});
