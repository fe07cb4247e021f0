import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { tallyglassHere } from '../../test/command-here.ts';
import { fromRoot, inspectOne } from '../../test/support.ts';
import { buildSections, buildSummary } from '../inspection/present.ts';
import { toShareable } from '../sharing/shareable.ts';
import runs from './fixtures/runs.json';
import { ALL_FORMATS, findFormat } from './list.ts';

const FIXTURES = fromRoot('src/formats/fixtures');

test('every format is listed and has a fixture, and every fixture has an entry in runs.json', () => {
  const ids = ALL_FORMATS.map(({ id }) => id).toSorted();
  const sources = ['tests', 'findings'].flatMap((kind) => readdirSync(fromRoot(`src/formats/${kind}`)));
  expect(sources.map((name) => name.replace(/\.ts$/, '')).toSorted()).toEqual(ids);
  expect([...new Set(runs.map(({ file }) => dirname(file)))].toSorted()).toEqual(ids);
  const fixtures = ids.flatMap((id) => readdirSync(`${FIXTURES}/${id}`).map((name) => `${id}/${name}`));
  expect(runs.map(({ file }) => file).toSorted()).toEqual(fixtures.toSorted());
});

const readable = runs.filter(({ outcome }) => outcome !== 'unreadable');

test.each(runs.filter((run) => !readable.includes(run)))('$file passes no gate', async ({ file }) => {
  const { stdout, status } = await tallyglassHere(['check', `${FIXTURES}/${file}`, '--format=json']);
  expect(JSON.parse(stdout).documents).toMatchObject([{ verdict: 'unreadable' }]);
  expect(status).not.toBe(0);
});

test.each(readable)('$file is read alike after it is shared without its messages', async ({ file }) => {
  const document = await inspectOne(readFileSync(`${FIXTURES}/${file}`));
  const { bytes, provenance } = toShareable(document, { private: false, verbatim: false }).document;
  const received = await inspectOne(bytes, { provenance });
  const { outcome, counts } = buildSummary(document, 'page');
  expect([received.problems, received.privateValues]).toEqual([[], []]);
  expect(buildSummary(received, 'page')).toMatchObject({ outcome, counts });
  expect(Buffer.from(bytes).toString()).not.toMatch(/example-secret|adding 2 and 3|no coupons yet|ci-1/);
});

test.each(readable)('$file agrees with $tool', async ({ file, exitStatus, counts, failsAt, ...run }) => {
  const format = ALL_FORMATS.find(({ id }) => id === dirname(file));
  const { stdout } = await tallyglassHere(['check', `${FIXTURES}/${file}`, '--format=json']);
  const outcome = run.outcome ?? (exitStatus === 0 ? 'success' : 'failure');
  expect(JSON.parse(stdout).documents).toMatchObject([
    { variant: format.variant, verdict: 'consistent', problems: [], outcome, counts },
  ]);

  const document = await inspectOne(readFileSync(`${FIXTURES}/${file}`));
  expect(findFormat(ALL_FORMATS, document.content.value)).toBe(format);
  const locations = buildSections(document, 'page').flatMap(({ table }) => {
    const column = table?.columns.find(({ id }) => id === 'place');
    return column ? Array.from({ length: table.size }, (_, row) => column.read(row)) : [];
  });
  if (failsAt) expect(locations).toContain(failsAt);
});
