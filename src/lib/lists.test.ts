import { expect, test } from 'vitest';
import { groupConnected, median } from './lists.ts';

test('items are grouped through the keys of other items', () => {
  expect(groupConnected(['ab', 'xy', 'cd', 'bc', 'z', 'yw'], (item) => item.split(''))).toEqual([
    ['ab', 'cd', 'bc'],
    ['xy', 'yw'],
    ['z'],
  ]);
});

test('many items with one key in common, and one of their own, are one group', () => {
  const items = Array.from({ length: 50_000 }, (_, index) => index);
  expect(groupConnected(items, (item) => ['shared', `own ${item}`])).toHaveLength(1);
});

test('the median is the middle value, or the mean of the middle two', () => {
  expect([median([10, 2, 3]), median([4, 10, 1, 2]), median([])]).toEqual([3, 3, 0]);
});
