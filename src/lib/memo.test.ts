import { expect, test } from 'vitest';
import { forgetValue, oncePerValue } from './memo.ts';

test('each function reads a value once, until the value is forgotten', () => {
  const [first, second] = [oncePerValue(() => ({})), oncePerValue(() => ({}))];
  const [value, other] = [{}, {}];
  const [result, otherResult] = [first(value), first(other)];
  expect(first(value)).toBe(result);
  expect(second(value)).not.toBe(result);
  forgetValue(value);
  expect(first(value)).not.toBe(result);
  expect(first(other)).toBe(otherResult);
});
