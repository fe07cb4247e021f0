import { expect, test } from 'vitest';
import { countCauses, listSharedCauses, mergeCauses, NO_REASON, toCause } from './cause.ts';

test.each([
  ['connect ECONNREFUSED 127.0.0.1:5432', 'connect ECONNREFUSED …'],
  ['Timeout of 5000ms exceeded.', 'Timeout of …ms exceeded.'],
  ['expected -3.5 to be 1,200', 'expected … to be …'],
  ["ENOENT: open '/tmp/x/größe.json'", "ENOENT: open '…'"],
  [String.raw`Cannot read C:\ci\a.txt`, 'Cannot read …'],
  ['Cannot import src/cart.ts', 'Cannot import …'],
  ['GET https://shop.test/cart failed', 'GET … failed'],
  ['No order 0b1ffcad-dead-4eef-8abc-00ff00ffabcd', 'No order …'],
  ['No order ord_x7k2pq in 3fa9c1e', 'No order ord_… in …'],
  ['<Cart at 0x7fdead>\n  is empty', '<Cart at …> is empty'],
  ['expected text/html, not application/json', 'expected text/html, not application/json'],
  ['expected 1 to be 2 // Object.is equality', 'expected … to be … // Object.is equality'],
  ['a decade of facade', 'a decade of facade'],
])('the cause of %j is %j', (message, cause) => {
  expect(toCause(message)).toBe(cause);
});

test('a cause is shared from three failures on, also across documents, and no reason is no cause', () => {
  const count = (noun, ...reasons) =>
    countCauses(
      reasons.map((reason) => ({ reason })),
      noun,
    );
  const first = count('test', 'Port 1 is busy', 'Port 2 is busy', NO_REASON, NO_REASON, NO_REASON);
  expect(listSharedCauses(first)).toEqual([]);
  expect(listSharedCauses(mergeCauses([...first, ...count('package', 'Port 3 is busy')]))).toEqual([
    { cause: 'Port … is busy', count: 3, noun: 'failure' },
  ]);
});
