import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { messagesOf, underSchema } from './custom.ts';
import { edited, example, SHARED } from './support.ts';

const SUITE = `${SHARED}/json-schema-suite`;
const read = (path) => JSON.parse(readFileSync(path, 'utf8'));

test.skipIf(!existsSync(SUITE)).each([
  ['2019-09', 1223],
  ['2020-12', 1250],
])(
  'every case of the JSON Schema Test Suite for %s gets its verdict through the pipeline',
  async (draft, total) => {
    const wrong = [];
    let count = 0;
    for (const { schema, description, tests } of read(`${SUITE}/all-${draft}.json`)) {
      for (const { data, valid, description: caseName } of tests) {
        const { document } = await underSchema(schema, data);
        count++;
        if (document.verdict !== (valid ? 'consistent' : 'invalid'))
          wrong.push(`${description}: ${caseName}`);
      }
    }
    expect([count, wrong]).toEqual([total, []]);
  },
);

// A schema never replaces a built-in kind, so each report stands inside a wrapper.
test.skipIf(!existsSync(SUITE)).each([
  ['review', { '/rating': 6 }, /^x\.rating must be at most 5, but is 6/],
  [
    'review',
    { '/outcome': undefined },
    /^x\.outcome is missing\. Expected “success”, “partial” or “failure”/,
  ],
  ['compatibility', { '/breakdown/1/score': '71' }, /score must be a number, but is the text “71”/],
  ['verification', { '/claims/0/status': 'fine' }, /^x\.claims\[0\]\.status must be .*, but is “fine”\.$/],
])('the published %s schema gives one message for %j', async (name, edits, message) => {
  const others = { published: read(`${SHARED}/formats/published/${name}.schema.json`) };
  const check = async (x) =>
    messagesOf(
      (await underSchema({ properties: { x: { $ref: 'published.json' } } }, { x }, others)).document,
    );
  expect(await check(example(name))).toEqual([]);
  expect(await check(edited(example(name), edits))).toEqual([expect.stringMatching(message)]);
});
