import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, expect, test } from 'vitest';
import { history } from '../dist-cli/index.js';
import { groupBy } from '../src/lib/lists.ts';
import { hasShared, SHARED } from './support.ts';

// Every way to name runs with every way to name jobs, from the labelled material that may lie beside the project.

const root = mkdtempSync(`${tmpdir()}/tallyglass-`);
afterAll(() => rmSync(root, { recursive: true }));
const { cases = () => [], write } = hasShared ? await import(`${SHARED}/sets/matrix.mjs`) : {};
const byNaming = [...groupBy(cases(), ({ folder }) => folder.split('/')[0])];

test.skipIf(!hasShared)('there are over 2,000 layouts', () => {
  expect(byNaming.flatMap(([, layouts]) => layouts).length).toBeGreaterThan(2000);
});

test.each(byNaming)(
  'runs named by %s get their answer from the paths, and from their pattern',
  async (_, layouts) => {
    const wrong = [];
    for (const layout of layouts) {
      write(root, layout);
      const paths = layout.arguments.map((path) => `${root}/${layout.folder}/${path}`);
      const found = await history(paths, { failOnRegression: true });
      const isUnclear = found.series.some(({ doubts }) => doubts.some(({ id }) => id === 'layout'));
      if (isUnclear ? layout.usual || found.exitStatus !== 2 : found.exitStatus !== layout.exit)
        wrong.push(layout.folder);
      const stated = await history(paths, { failOnRegression: true, runs: layout.pattern });
      if (stated.exitStatus !== layout.exit) wrong.push(`${layout.folder} ${layout.pattern}`);
    }
    expect(wrong).toEqual([]);
  },
);
