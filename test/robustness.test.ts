import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KINDS } from '../src/kinds.ts';
import { DEFAULT_DISCLOSURE } from '../src/model/sensitive.ts';
import { mutations } from './mutations.ts';
import { example, exampleNames, queriesOver, SEED, toInput } from './support.ts';

const route = { type: 'document', id: 'a:0' };
const ref = { route, revealed: false };
const receipt = toInput(example('receipt'), { id: 'b' });

test.each(exampleNames())('no mutation of %s makes a validator, renderer or export throw', async (name) => {
  const kinds = fc.constantFrom(undefined, ...KINDS.map(({ id }) => id));
  const tried = new Set();
  await fc.assert(
    fc.asyncProperty(mutations([example(name)]), kinds, async (value, kind) => {
      // A quarter of the draws change nothing, and so repeat one another.
      const draw = JSON.stringify([value, kind]);
      if (tried.has(draw)) return;
      const workspace = await queriesOver([toInput(value, { choices: { 'a:0': { kind } } }), receipt]);
      const { document, sections } = workspace.page({ routes: [route], views: {} });
      expect(document.checks.filter(({ status }) => status === 'crashed')).toEqual([]);
      expect(new Set(sections.map(({ id }) => id)).size).toBe(sections.length);
      expect(
        (await workspace.markdown(route, {}, DEFAULT_DISCLOSURE)) + JSON.stringify(document.problems),
      ).not.toMatch(/\[object Object\]|(?<!properties of )undefined|NaN/);
      for (const { id, table } of sections.filter((section) => section.table)) {
        for (const { id: column } of table.columns)
          workspace.rows(ref, id, { sort: { column }, search: 'a', open: ['0'] }, [0, 3]);
      }
      for (const { target } of document.problems) workspace.rowOfValue(ref, target);
      tried.add(draw);
    }),
    { seed: SEED, numRuns: 150 },
  );
});

test.each(KINDS.map(({ id }) => id))('anything can be inspected as %s', async (kind) => {
  for (const value of ['null', '7', '"text"', '[]', '[1, {}]', '{}']) {
    const workspace = await queriesOver([toInput(value, { choices: { 'a:0': { kind } } })]);
    const { document } = workspace.page({ routes: [route], views: {} });
    expect(document.kind).toBe(kind);
    expect(document.checks.filter(({ status }) => status === 'crashed')).toEqual([]);
  }
});
