import { getOrMake } from '../lib/memo.ts';

/** Makes a function read each document only once, however many parts of a page ask for the result. */
export function oncePerValue<Result>(read: (value: unknown) => Result): (value: unknown) => Result {
  const results = new WeakMap<object, Result>();
  return (value) =>
    typeof value === 'object' && value ? getOrMake(results, value, () => read(value)) : read(value);
}
