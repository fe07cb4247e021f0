import { describe, expect, test } from 'vitest';
import { review } from '../../test/planted.ts';
import { sha256, signed } from '../../test/signing.ts';
import {
  checkOf,
  edited,
  example,
  exampleText,
  inspect,
  inspectOne,
  rulesOf,
  toInput,
} from '../../test/support.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { comparisonPage } from '../views/comparison.ts';
import { toShareable } from './shareable.ts';

const json = JSON.stringify;

describe('removal', () => {
  const share = async (content, disclosure = DEFAULT_DISCLOSURE) =>
    toShareable(await inspectOne(content), disclosure);
  const sharedText = async (content, disclosure = DEFAULT_DISCLOSURE) =>
    Buffer.from((await share(content, disclosure)).document.bytes).toString();

  test.each([
    ['{ "account" : "x",\r\n  "tool":"t" ,"rating": 1.0 }\n', '{ "tool":"t" ,"rating": 1.0 }\n'],
    [
      '{\n  "tool": "\\u00e9",\n  "proof": "x",\n  "rating": 1,\n  "account": "x",\n  "account": "y"\n}',
      '{\n  "tool": "\\u00e9",\n  "rating": 1\n}',
    ],
    ['[{"account": 1, "proof": {"account": 2}}, 12345678901234567890]', '[{}, 12345678901234567890]'],
  ])('leaves the rest of %j as it was', async (text, expected) => {
    expect(await sharedText(text)).toBe(expected);
  });

  test('leaves the bytes alone when there is nothing to remove', async () => {
    const bytes = Buffer.from(
      `\ufeff${json({ tool: 't', rating: 1, outcome: 'success', evidence: [{ account: 'public' }] })}\r\n`,
      'utf16le',
    );
    expect(Buffer.from((await share(bytes)).document.bytes)).toEqual(bytes);
  });

  test.each([
    ['review', { ...review, signedResponses: [{}] }, 'review/response-bodies'],
    ['signed review', signed(json(example('review'))), 'review/signature'],
    ['Bundle', example('bundle'), 'compatibility/bundle-refs'],
    [
      'snapshot',
      edited(example('snapshot'), { '/payload/steps/5/target': 'me@host' }),
      'snapshot/target-address',
    ],
  ])('adds no problem to a %s, and skips what needed the fields', async (_, content, rule) => {
    const { bytes, provenance } = (await share(content, { private: false, verbatim: false })).document;
    const received = await inspectOne(bytes, { provenance });
    expect(rulesOf(received)).toEqual([]);
    expect(checkOf(received, rule)).toMatchObject({
      status: 'skipped',
      reason: expect.stringContaining('removed'),
    });
  });

  test('leaves alone an error that is null', async () => {
    expect(
      JSON.parse(await sharedText(edited(example('snapshot'), { '/payload/steps/2/error': null }))).payload
        .steps[2].error,
    ).toBeNull();
  });

  test('keeps verbatim text unless asked', async () => {
    expect(await sharedText(example('snapshot'))).toContain('No space left');
    expect(await sharedText(example('snapshot'), { private: false, verbatim: false })).not.toContain(
      'No space left',
    );
  });

  test('shares a signed review whole if it has nothing private, and else as a plain one', async () => {
    const plain = signed(json({ tool: 't', rating: 1, outcome: 'success' }));
    expect(JSON.parse(await sharedText(plain))).toEqual(plain);
    expect(await share(signed(json(review)))).toMatchObject({
      warnings: [expect.stringContaining('plain review')],
    });
    expect(JSON.parse(await sharedText(signed(json(review))))).toEqual({
      ...example('review'),
      account: undefined,
      proof: undefined,
    });
  });

  test.each([
    ['a rider’s intent', { spec_version: '0.1.0', profile_id: 'r', intent: { a: 1 }, body: {} }, ['body']],
    [
      'a bike’s geometry',
      { spec_version: '0.1.0', profile_id: 'b', geometry: {}, instance: {} },
      ['instance'],
    ],
    [
      'a ride profile’s ids',
      { spec_version: '0.1.0', profile_id: 'p', rider_ref: 'r', volume: {} },
      ['volume'],
    ],
    ['the proof in an invalid review’s evidence', { tool: 't', rating: 9, evidence: [{ proof: 'p' }] }, []],
    [
      'a wrapper’s body, and other programs’ errors and targets',
      { body: 'a', error: 'b', target: 'a.example', instance: 'c', note: 'd' },
      [],
    ],
    [
      'text that a schema vouched for',
      { tool: 't', rating: 1, outcome: 'success', text: 'It wants {"account": "x"}' },
      [],
    ],
  ])('keeps %s', async (_, value, removed) => {
    expect(JSON.parse(await sharedText(value))).toEqual(
      Object.fromEntries(Object.entries(value).filter(([key]) => !removed.includes(key))),
    );
  });

  test('lists every verbatim text whole, with any terminal code but colours', async () => {
    const errors = [
      `${'x'.repeat(300)} vault.example.net`,
      '\u001b]8;;https://a.example\u0007log',
      'c',
      'd',
      'e',
    ];
    const run = edited(
      example('manifest'),
      Object.fromEntries(errors.map((error, row) => [`/payload/targets/${row}/error`, `\u001b[31m${error}`])),
    );
    expect((await share(run)).fields[0].texts).toEqual(errors);
  });
});

describe('a received document', () => {
  const receive = async (inspected, more) => {
    const { bytes, provenance } = toShareable(inspected, DEFAULT_DISCLOSURE).document;
    return toInput(bytes, { provenance, ...more });
  };

  test('skips the signature of the bytes that it was cut from', async () => {
    const { key, signature } = signed(exampleText('review'));
    const choices = { 'a:0': { answers: { key, sig: signature } } };
    const [received] = await inspect([await receive(await inspectOne(exampleText('review')), { choices })]);
    expect([received.verdict, checkOf(received, 'review/signature').status]).toEqual([
      'consistent',
      'skipped',
    ]);
  });

  test('skips the hash of a receipt that lost a field', async () => {
    const receipt = json({ ...example('receipt'), account: 'x' });
    const report = edited(example('verification'), { '/receipt/sha256': sha256(receipt) });
    const [received] = await inspect([
      toInput(report),
      await receive(await inspectOne(receipt), { id: 'b' }),
    ]);
    expect([received.verdict, checkOf(received, 'verification/receipt-hash').status]).toEqual([
      'consistent',
      'skipped',
    ]);
  });

  test('is not called the same as another from which the difference was removed', async () => {
    const runs = [example('snapshot'), edited(example('snapshot'), { '/payload/steps/5/error': 'another' })];
    const sent = await inspect(runs.map((run, id) => toInput(run, { id: `r${id}` })));
    const received = await inspect([await receive(sent[0]), await receive(sent[1], { id: 'b' })]);
    for (const [sides, caveat] of [
      [sent, 'not compared, and may differ'],
      [received, 'removed fields before sharing'],
    ]) {
      const { summary, mark, caveats } = comparisonPage(sides[0], sides[1], 'page').summary;
      expect([summary, mark, caveats.join()]).toEqual([
        '2 still failing. Nothing differs in the fields that could be compared',
        'bad',
        expect.stringContaining(caveat),
      ]);
    }
  });
});
