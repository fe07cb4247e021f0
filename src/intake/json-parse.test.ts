import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SEED } from '../../test/support.ts';
import { valueAt } from '../lib/pointer.ts';
import { findParseLosses, NO_LOSSES } from './parse-losses.ts';
import { findSpans } from './positions.ts';
import { scan, skipSpace } from './scan.ts';
import { parseWhole, splitDocuments } from './split.ts';
import { checkGrammar } from './syntax.ts';

describe('the reader agrees with JSON.parse', () => {
  const texts = fc
    .tuple(fc.jsonValue({ stringUnit: 'binary', maxDepth: 4 }), fc.constantFrom(0, 2, '\t'))
    .map(([value, indent]) => JSON.stringify(value, null, indent));
  const damaged = fc
    .tuple(texts, fc.nat(), fc.nat(3), fc.constantFrom('', ...'{}[]",:\\\n0-.eu t/'.split('')))
    .map(
      ([text, at, length, insert]) =>
        text.slice(0, at % text.length) + insert + text.slice((at % text.length) + length),
    );
  const parse = (text) => {
    try {
      return { value: JSON.parse(text) };
    } catch {
      return undefined;
    }
  };

  test('on what is JSON, and on its value', () => {
    fc.assert(
      fc.property(fc.oneof(texts, damaged, damaged), (text) => {
        const [expected, end] = [parse(text), checkGrammar(text, 0)];
        expect(typeof end === 'number' && skipSpace(text, end) === text.length).toBe(expected !== undefined);
        const whole = parseWhole(text);
        expect(whole && { value: whole.value }).toEqual(expected);
        for (const piece of [...splitDocuments(text)].filter((one) => 'value' in one))
          expect(piece.value).toEqual(JSON.parse(text.slice(piece.start, piece.end)));
      }),
      { seed: SEED, numRuns: 5000 },
    );
  });

  test('on what it loses, however the text is spaced', () => {
    const gap = fc.constantFrom('', '', ' ', '\n');
    const plain = fc.constantFrom('1', '0.10000000000000000001', '1e999', '"x"', '": "', '"\\":"', 'true');
    const { text } = fc.letrec((tie) => ({
      member: fc
        .tuple(fc.constantFrom('"a"', '"b"', '"\\u0061"', '"1"'), gap, gap, tie('text'))
        .map(([key, a, b, value]) => `${key}${a}:${b}${value}`),
      text: fc.oneof(
        { maxDepth: 3 },
        plain,
        fc.array(tie('text'), { maxLength: 2 }).map((items) => `[${items}]`),
        fc.array(tie('member'), { maxLength: 3 }).map((members) => `{${members}}`),
      ),
    }));
    fc.assert(
      fc.property(text, (sample) => {
        const whole = parseWhole(sample);
        if (!whole.mayHaveLosses) expect(findParseLosses(sample, whole)).toEqual(NO_LOSSES);
      }),
      { seed: SEED, numRuns: 5000 },
    );
  });

  test('on how many values there are, and where each stands', () => {
    const pointersOf = (value, at = '') => [
      at,
      ...Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, item]) =>
        pointersOf(item, `${at}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`),
      ),
    ];
    fc.assert(
      fc.property(texts, (text) => {
        const value = JSON.parse(text);
        const pointers = pointersOf(value);
        expect(scan(text, 0)).toMatchObject({ end: text.length, values: pointers.length });
        const spans = findSpans(text, { start: 0, end: text.length }, pointers);
        for (const pointer of pointers)
          expect(JSON.parse(text.slice(spans.get(pointer).start, spans.get(pointer).end))).toEqual(
            valueAt(value, pointer),
          );
      }),
      { seed: SEED, numRuns: 1000 },
    );
  });
});

test.each([
  ['few commas', ' '],
  ['many commas in a string', ','],
])('a text of over 20 MB with %s is read, and its repeated key is noticed', (_, filler) => {
  const note = filler.repeat(21_000_000);
  expect(parseWhole(`{"a": 1, "note": "${note}"}`)).toMatchObject({ value: { a: 1 }, mayHaveLosses: false });
  expect(parseWhole(`{"a": 1, "note": "${note}", "a": 2}`).mayHaveLosses).toBe(true);
});

test('a long number needs a second walk of the text only if it does not print as it was written', () => {
  const needsWalk = (digits) => parseWhole(`{"duration":${digits}}`).mayHaveLosses;
  expect(['0.22093799999998964', '9007199254740993', '1e999'].map(needsWalk)).toEqual([false, true, true]);
});
