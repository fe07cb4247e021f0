import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import compatibility from '../src/validators/compatibility/schema.ts?ajv';
import { findMistakes } from '../src/json-schema/mistakes.ts';
import review from '../src/validators/review/schema.ts?ajv';
import verification from '../src/validators/verification/schema.ts?ajv';
import { mutations } from './mutations.ts';
import { example, hasShared, SEED, SHARED } from './support.ts';

const read = (path) => JSON.parse(readFileSync(`${SHARED}/${path}`, 'utf8'));

describe.skipIf(!hasShared)('our schema and the published one agree', () => {
  test.each([
    ['verification', verification, Ajv],
    ['compatibility', compatibility, Ajv2020],
    ['review', review, Ajv2020],
  ])('%s', (kind, ours, AjvClass) => {
    const published = addFormats(new AjvClass({ strict: false })).compile(
      read(`formats/published/${kind}.schema.json`),
    );
    const corpus = read('corpus/cases.json').filter(
      (label) => label.kind === kind && label.variant === null && label.file.startsWith(kind) && !label.with,
    );
    const examples =
      kind === 'review'
        ? Array.from({ length: 8 }, () => ({ ...example(kind), sample: false, signedResponses: [{}] }))
        : [example(kind)];
    const verdicts = { true: 0, false: 0 };
    fc.assert(
      fc.property(
        mutations([...examples, ...corpus.map(({ file }) => read(`corpus/${file}`))]),
        (document) => {
          verdicts[String(published(document))]++;
          expect(findMistakes(ours, document).mistakes.length === 0).toBe(published(document));
        },
      ),
      { seed: SEED, numRuns: 6000 },
    );
    expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(1000);
  });
});
