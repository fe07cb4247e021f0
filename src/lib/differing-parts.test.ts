import { expect, test } from 'vitest';
import { trimCommonParts } from './paths.ts';

test.each([
  ['night-*/validate.json', ['1', '12'], ['night-1', 'night-12']],
  ['validate-*T03-00-00Z.json', ['2026-10-15', '2026-10-16']],
  ['validate-*Z.json', ['2026-10-15T03-00-07', '2026-10-16T03-01-44']],
  ['validate-2026-10-15T*Z.json', ['03-00-00', '15-00-00']],
  ['nightly_results_*T030000Z.json', ['20261015', '20261016']],
  ['integration-tests-*-linux-x64.json', ['1.9.2', '1.10.2']],
  ['integration-tests-*.json', ['20261015ab', '20261015cd']],
])('names like %s are told apart by a short part', (pattern, stamps, expected = stamps) => {
  expect(trimCommonParts(stamps.map((stamp) => pattern.replace('*', stamp)))).toEqual(expected);
});
