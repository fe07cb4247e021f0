import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { tallyglassHere } from '../../test/command-here.ts';
import { fromRoot, inspectOne } from '../../test/support.ts';
import { buildSections } from '../inspection/present.ts';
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

test.each(runs)('$file agrees with $tool', async ({ file, exitStatus, counts, failsAt }) => {
  const format = ALL_FORMATS.find(({ id }) => id === dirname(file));
  const { stdout } = await tallyglassHere(['check', `${FIXTURES}/${file}`, '--format=json']);
  const outcome = exitStatus === 0 ? 'success' : 'failure';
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
