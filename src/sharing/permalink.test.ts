import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../../test/support.ts';
import { findLinkFragment } from './find-link.ts';
import { parsePermalink, buildPermalink } from './permalink.ts';
import { parseView } from '../model/view.ts';

const BASE = 'https://reports.example/tools/';
const fragmentOf = (link) => link.slice(link.indexOf('#') + 1);
const route = { type: 'document', id: 0 };
const simple = await buildPermalink(BASE, {
  route,
  documents: [{ bytes: new TextEncoder().encode('{"a": [1, 2, 3]}'), name: 'a.json' }],
});

test('any bytes, name and view survive a link', async () => {
  const word = fc.string({ unit: 'binary', minLength: 1, maxLength: 8 });
  const words = fc.array(word, { minLength: 1, maxLength: 3 });
  const table = fc.record(
    {
      sort: fc.record({ column: word, descending: fc.boolean() }),
      search: word,
      filters: fc.dictionary(word, words, { minKeys: 1, maxKeys: 2 }),
      hidden: words,
      unfolded: fc.constant(true),
    },
    { requiredKeys: ['search'] },
  );
  const view = fc.record(
    {
      section: word,
      row: word,
      problem: fc.record({ rule: word, pointer: word }),
      tables: fc.dictionary(word, table, { minKeys: 1, maxKeys: 2 }),
    },
    { requiredKeys: ['section'] },
  );
  const documents = fc.array(
    fc.record({ bytes: fc.uint8Array({ maxLength: 2000, size: 'max' }), name: word }),
    { minLength: 1, maxLength: 3 },
  );
  await fc.assert(
    fc.asyncProperty(fc.record({ documents, view, route: fc.constant(route) }), async (linked) => {
      const link = await buildPermalink(BASE, linked);
      expect(link).toMatch(/^https:\/\/reports\.example\/tools\/#doc=[\w%&=.+-]+&v=1$/);
      expect(await parsePermalink(findLinkFragment(link))).toEqual(linked);
    }),
    { seed: SEED, numRuns: 200 },
  );
});

test('a link cut anywhere says so', async () => {
  const fragment = fragmentOf(simple);
  for (let length = 4; length < fragment.length; length++)
    await expect(parsePermalink(fragment.slice(0, length))).rejects.toThrow('cut short');
});

test.each([
  ['damaged', fragmentOf(simple).replace(/(doc=.{20}).{4}/, '$1AAAA')],
  ['damaged', 'doc=!!!&v=1'],
  ['damaged', 'doc=&v=1'],
  ['newer version', 'doc=anything&v=2'],
])('%s: %s', async (cause, fragment) => {
  await expect(parsePermalink(fragment)).rejects.toThrow(cause);
});

test('inflating stops at the size limit', async () => {
  const bomb = gzipSync(Buffer.alloc(257 * 1024 * 1024), { level: 1 }).toString('base64url');
  await expect(parsePermalink(`doc=${bomb}&v=1`)).rejects.toThrow('256 MB');
});

test('padding, unknown parameters, a broken view and a final full stop do no harm', async () => {
  const padded = gzipSync('{}\n').toString('base64').replaceAll('+', '-').replaceAll('/', '_');
  expect(padded).toMatch(/=$/);
  const { documents, view } = await parsePermalink(`doc=${padded}&later=1&view=%%%&v=1.`);
  expect([Buffer.from(documents[0].bytes).toString(), view]).toEqual(['{}\n', undefined]);
});

test('a view keeps only what is well formed', () => {
  expect(
    parseView({
      row: 3,
      section: 'a',
      tables: { a: { sort: 'x', filters: { s: ['ok', 1], t: 2 }, hidden: {} }, b: null },
    }),
  ).toEqual({ section: 'a', tables: { a: { filters: { s: ['ok'] } } } });
});

test('there is no link past the limit on its length', async () => {
  const bytes = fc.sample(fc.uint8Array({ minLength: 800_000, maxLength: 800_000 }), {
    seed: SEED,
    numRuns: 1,
    unbiased: true,
  })[0];
  expect(await buildPermalink(BASE, { route, documents: [{ bytes }] })).toBeUndefined();
});

test('a pasted link is found however it was sent, and JSON that contains one is no link', () => {
  for (const text of [
    ` ${simple}\n`,
    `<${simple}>`,
    `[A \\[run\\]](${simple})`,
    `${simple.slice(0, 60)}\n${simple.slice(60)}`,
    `#${fragmentOf(simple)}`,
    `See PR #12: ${simple} 2 of them failed.`,
    `${simple}\n2 failed`,
    `(${simple}).`,
    `[${simple}]`,
    `Look at \`${simple}\`, please`,
    `"${simple}"`,
    simple.replaceAll('&', '&amp;'),
    `> ${simple.slice(0, 60)}\r\n> ${simple.slice(60)}\r\n> Thanks`,
  ]) {
    expect(findLinkFragment(text), text).toBe(fragmentOf(simple));
  }
  for (const text of [JSON.stringify({ link: simple }), JSON.stringify([simple]), `${simple}\n{"tool": "t"}`])
    expect(findLinkFragment(text)).toBeUndefined();
});
