import { expect, test } from 'vitest';
import { keyComparer } from '../privacy/spelling.ts';
import { countTypos } from './spelling.ts';

test.each([
  ['status', 'status', 0],
  ['staus', 'status', 1],
  ['stetus', 'status', 1],
  ['tsatus', 'status', 1],
  ['statsu', 'status', 1],
  ['ztatuz', 'status', 2],
  ['zzztus', 'status', Infinity],
  ['sta', 'status', Infinity],
])('%s and %s are %d typos apart', (a, b, typos) => {
  expect([countTypos(a, b, 2), countTypos(b, a, 2)]).toEqual([typos, typos]);
});

test.each(['account', 'averylongprivatekeyofmorethanthirtytwoletter'])(
  'every single typo in the private key %s is still that key',
  (key) => {
    const typos = key.split('').flatMap((letter, at) => {
      const [before, after] = [key.slice(0, at), key.slice(at + 1)];
      const swapped = before + after.slice(0, 1) + letter + after.slice(1);
      return [before + after, `${before}z${after}`, `${before}z${letter}${after}`, swapped];
    });
    const isSameKey = keyComparer();
    expect(typos.filter((written) => !isSameKey(written, key))).toEqual([]);
    expect(isSameKey(`zz${key.slice(2)}`, key)).toBe(false);
  },
);
