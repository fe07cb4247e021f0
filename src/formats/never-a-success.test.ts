import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromRoot, inspectOne, SEED } from '../../test/support.ts';
import { buildSummary } from '../inspection/present.ts';
import runs from './fixtures/runs.json';
import { ALL_FORMATS } from './list.ts';

// Turns a passing row, total or flag into a failure, by each of the format's `failingEdits` in fixtures/runs.json.

function readFixture(file) {
  const text = readFileSync(fromRoot(`src/formats/fixtures/${file}`), 'utf8');
  return /\.(json|sarif)$/.test(file) && text ? JSON.stringify(JSON.parse(text)) : text;
}

const readOutcome = async (text) => buildSummary(await inspectOne(text), 'page').outcome;

test.each(ALL_FORMATS)(
  'a report of $id that states a failure is never a success',
  async ({ id, variant }) => {
    const ownRuns = runs.filter(({ file }) => file.startsWith(`${id}/`));
    const texts = ownRuns.map(({ file }) => readFixture(file));
    const edits = ownRuns
      .flatMap(({ failingEdits = {} }) => Object.entries(failingEdits))
      .flatMap(([source, replacements]) => replacements.map((text) => [new RegExp(source, 'gm'), text]));
    expect(edits, 'runs.json has no failingEdits for this format').not.toEqual([]);
    const outcomes = await Promise.all(texts.map(readOutcome));
    const passing = texts.filter((_, index) => outcomes[index] === 'success');

    for (const [pattern, replacement] of edits) {
      const listMatches = (sources) =>
        sources.flatMap((text) => [...text.matchAll(pattern)].map(({ index }) => ({ text, index })));
      // A report that fails already would prove nothing by itself, so every match in a passing one is tried too.
      const examples = listMatches(passing).map((match) => [match, 1]);
      expect(examples.length, `${pattern} matches no passing report`).toBeGreaterThan(0);

      const isNeverSuccess = async ({ text, index }, count) => {
        const once = new RegExp(pattern, 'my');
        once.lastIndex = index;
        const document = await inspectOne(text.replace(once, replacement.replace(/\bN\b/, count)));
        expect(document.variant).toBe(variant);
        expect(['failure', 'incomplete'], `${pattern} → ${replacement}`).toContain(
          buildSummary(document, 'page').outcome,
        );
      };
      await fc.assert(
        fc.asyncProperty(
          fc.constantFrom(...listMatches(texts)),
          fc.integer({ min: 1, max: 500 }),
          isNeverSuccess,
        ),
        { seed: SEED, numRuns: examples.length + 8, examples },
      );
    }
  },
);
