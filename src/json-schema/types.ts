import { isList } from '../lib/json.ts';

type Test = (value: unknown) => boolean;

const TESTS = new Map<string, Test>([
  ['null', (value) => value === null],
  ['boolean', (value) => typeof value === 'boolean'],
  ['string', (value) => typeof value === 'string'],
  ['integer', Number.isInteger],
  ['number', Number.isFinite],
  ['array', isList],
  ['object', (value) => typeof value === 'object' && value !== null && !isList(value)],
]);

/** The test for the keyword `type`, which names one type or several. */
export function buildTypeTest(type: string | readonly string[]): Test {
  if (!isList(type)) return TESTS.get(type) ?? (() => false);
  const tests = type.map(buildTypeTest);
  return (value) => tests.some((test) => test(value));
}

export const hasType = (value: unknown, type: string | readonly string[]): boolean =>
  buildTypeTest(type)(value);
