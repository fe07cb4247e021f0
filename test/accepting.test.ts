import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findJobText } from '../src/history/job-text.ts';
import { createEntryFinder } from '../src/history/name-patterns.ts';
import { tallyglassHere } from './command-here.ts';
import { junit, sarif, vitest } from './everyday-reports.ts';
import { opened, recipientsOf } from './histories.ts';
import { writeFolder } from './sets.ts';
import { example, exampleText, SEED } from './support.ts';

const known = (...failures) => ({ tallyglass: 'known-failures@1', failures });
const cart = (adds, pays = 'P') => junit('Cart', { adds, pays });
const accept = async (files, ...args) =>
  JSON.parse((await tallyglassHere(['accept', '.', ...args], { cwd: writeFolder(files) })).stdout);
/** Gives the files singly, with the file of known failures. */
async function gate(files, file) {
  const cwd = writeFolder({ ...files, 'k.json': file });
  const args = ['check', ...Object.keys(files), 'k.json', '--fail-on-outcome=failure'];
  return (await tallyglassHere(args, { cwd })).status;
}
const readSaved = async (app) =>
  JSON.parse((await app.saved(app.getState().page.knownFiles[0].id.split(':')[0])).bytes);

describe('the key in', () => {
  test.each([
    ['ci/windows.xml', ['ci/linux.xml'], 'windows.xml'],
    ['main/api/junit.xml', ['main/webapi/junit.xml'], '/api/junit.xml'],
    ['ci/2026-10-01/node-20/j.xml', ['ci/2026-10-01/node-22/j.xml'], 'node-20/j.xml'],
    ['ci/linux/build-7/j.xml', ['ci/windows/build-7/j.xml'], 'linux/build-'],
    ['ci/linux-pr.xml', ['ci/windows-pr.xml'], 'linux-'],
    ['linux/shard-1.xml', ['windows/shard-2.xml'], 'linux/shard-'],
    ['linux-8812/j.xml', ['windows-8813/j.xml'], 'linux-'],
    ['packages/base/j.xml', ['packages/ui/j.xml'], 'base/j.xml'],
    ['ci\\api\\j.xml', ['ci\\ui\\j.xml'], 'api/j.xml'],
    ['runs.jsonl', ['runs.jsonl'], undefined],
  ])('of %s beside %j is %s', (path, others, text) => {
    expect(findJobText(path, undefined, others)).toBe(text);
  });

  test('holds in the next run, for its own job only, and for recipients', async () => {
    const night = (day, linux, windows) => ({
      [`ci/2026-10-0${day}/linux/r.xml`]: cart(linux),
      [`ci/2026-10-0${day}/windows/r.xml`]: cart(windows),
    });
    const nights = { ...night(1, 'F', 'P'), ...night(2, 'P', 'F') };
    const file = await accept(nights);
    expect(file).toEqual(known({ name: 'Cart › adds', series: 'tests/junit', in: 'windows/r.xml' }));
    expect([await gate(night(3, 'P', 'F'), file), await gate(night(3, 'F', 'F'), file)]).toEqual([0, 1]);
    const app = await opened({ ...night(2, 'P', 'P'), ...night(3, 'F', 'F'), 'ci/k.json': file });
    for (const reader of [app, ...(await recipientsOf(app))])
      expect(reader.getState().page.summary.summary).toBe('1 newly failing, 1 failing as known');
  });

  test.each([
    [{ 'a.xml': cart('F'), 'b.xml': cart('P', 'F') }],
    [{ 'linux/r.xml': cart('F'), 'macos/r.xml': cart('P', 'F') }],
    [{ 'r-1.xml': cart('F'), 'r-2.xml': junit('Tax', { rounds: 'F' }), 'r-3.xml': junit('None', {}) }],
  ])('accept takes all the files that it is given, if they may be jobs or shards: %#', async (files) => {
    const { stdout } = await tallyglassHere(['accept', ...Object.keys(files)], { cwd: writeFolder(files) });
    expect(await gate(files, JSON.parse(stdout))).toBe(0);
  });

  test('accept takes every job of a matrix, unless the folders are stated to be runs', async () => {
    const files = { 'node-18/r.xml': cart('F'), 'node-20/r.xml': cart('F'), 'node-22/r.xml': cart('P', 'F') };
    expect(await gate(files, await accept(files))).toBe(0);
    expect(await accept(files, '--runs=folders')).toEqual(
      known({ name: 'Cart › pays', series: 'tests/junit' }),
    );
  });
});

describe('an entry’s name', () => {
  const scan = (...lengths) => {
    const report = sarif(lengths.map(() => 'a.js max-len'));
    report.runs[0].results.forEach(
      (result, at) => (result.message = { text: `Has ${lengths[at]} letters.` }),
    );
    return { 'r.sarif': report };
  };

  test.each([
    [[81], [82], 0],
    [[81], [81, 82], 1],
    [[81], [82, 83], 1],
    [[81], [81, 81], 1],
    [[81], [82, 82], 1],
    [[81, 81], [82, 82], 0],
    [[81, 81], [82, 82, 82], 1],
    [[81, 90], [81, 91], 0],
  ])('of the findings %j, beside %j, exits %i', async (before, after, status) => {
    expect(await gate(scan(...after), await accept(scan(...before)))).toBe(status);
  });

  test('of a test keeps its numbers, and may have > for ›', async () => {
    const files = { 'r.xml': junit('Cart', { 'adds 7': 'F' }) };
    expect(await gate(files, known({ name: 'Cart › adds 19' }))).toBe(1);
    expect(await gate(files, known({ name: 'Cart > adds 7' }))).toBe(0);
  });

  test('with stars fits what a regular expression does', () => {
    const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
    const property = fc.property(fc.array(text('a', 'b', '*')), text('a', 'b'), (patterns, name) => {
      const found = createEntryFinder(patterns.map((pattern) => ({ name: pattern })))(name);
      const fitting = patterns.filter((pattern) =>
        new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(name),
      );
      expect(found.map((entry) => entry.name).toSorted()).toEqual(fitting.toSorted());
    });
    fc.assert(property, { seed: SEED });
  });
});

describe('the page accepts what was ticked', () => {
  test('in one repository, with its receipt', async () => {
    const pair = (name) => ({
      [`ci/${name}/verification.json`]: example('verification'),
      [`ci/${name}/receipt.json`]: exampleText('receipt'),
    });
    const app = await opened({ ...pair('shop'), ...pair('site') });
    await app.navigate({ type: 'document', id: '2:0' });
    await app.acceptRows('evals', ['0', '1', '2', '3'], {});
    const file = await readSaved(app);
    expect([await gate(pair('shop'), file), await gate(pair('site'), file)]).toEqual([0, 1]);
    const written = (await accept({ ...pair('shop'), ...pair('site') })).failures;
    expect(written).toEqual(expect.arrayContaining(file.failures));
  });

  test('in a comparison, and not what is fixed', async () => {
    const app = await opened({ 'ci/1.xml': cart('P', 'F'), 'ci/2.xml': cart('F', 'P') });
    await app.navigate({ type: 'comparison', before: '1:0', after: '2:0' });
    await app.acceptRows('fixes', ['0'], {});
    await app.acceptRows('new-failures', ['0'], {});
    expect(await readSaved(app)).toEqual(known({ name: 'Cart › adds', series: 'tests/junit' }));
  });

  test('and counts the rest as new, until a newer file takes the place of its own', async () => {
    const marks = (mark) => vitest({ 'a.js a': mark, 'a.js b': mark, 'a.js c': mark, 'a.js d': mark });
    const app = await opened({ 'ci/1.json': marks('P'), 'ci/2.json': marks('F') });
    const { route } = app.getState().page;
    await app.acceptRows('changes', ['0', '1'], {});
    expect((await app.rows('changes')).map(({ Change }) => Change)).toEqual(
      ['newly failing', 'failing as known'].flatMap((word) => [word, word]),
    );
    await app.openAll({ 'newer.json': known({ name: 'a.js › a' }) });
    await app.navigate(route);
    expect(app.user.questions).toEqual([expect.stringContaining('not saved')]);
    expect(app.getState().page.summary.summary).toBe('3 newly failing, 1 failing as known');
  });
});

test('a row of the overview is accepted in each of its jobs, and in no other', async () => {
  const night = (run, mark, onMac) =>
    Object.entries({ linux: mark, windows: mark, mac: onMac }).map(([job, adds]) => [
      `ci/run-${run}/${job}/junit.xml`,
      junit('Cart', { adds, pays: 'P' }),
    ]);
  const app = await opened(Object.fromEntries([...night(1, 'P', 'F'), ...night(2, 'F', 'F')]));
  await app.acceptRows('new-failures', ['0'], {});
  const { bytes } = await app.saved(app.getState().page.knownFiles[0].id.split(':')[0]);
  expect(JSON.parse(bytes).failures.map((entry) => entry.in)).toEqual([
    'linux/junit.xml',
    'windows/junit.xml',
  ]);
});
