import { describe, expect, test } from 'vitest';
import { inFolder } from '../../../test/run-layouts.ts';
import { findLayoutMistake } from '../../model/placement.ts';

describe('a stated pattern', () => {
  test.each([
    ['{job}-{run}.x', 'node-18-7.x, node-18-8.x', 'node-18-7.x < node-18-8.x'],
    [
      '{run}-{job}.x',
      '2026-10-01-node-18.x, 2026-09-30-node-18.x',
      '2026-09-30-node-18.x < 2026-10-01-node-18.x',
    ],
    ['files', '10/30.x, 10/31.x, 11/01.x', '10/30.x < 10/31.x < 11/01.x'],
    ['ci-{run}/', 'ci-10/a/b.x, ci-10/c.x z, ci-9/a/b.x', 'ci-9/a/b.x < ci-10/a/b.x + ci-10/c.x'],
    ['r/{run}/', 'main/a/b.x, head/a/b.x', 'main/a/b.x < head/a/b.x'],
    ['{run}_{attempt}.x', '1_1.x, 2_1.x, 2_2.x', '1_1.x < 2_2.x'],
  ])('%s', (stated, paths, runs) => {
    expect(inFolder(paths, { stated })).toEqual({ runs, doubts: [], patterns: [stated] });
  });

  test('raises the doubt for a report that does not fit it', () => {
    expect(inFolder('ci-1.x, ci-2.x, lint.x z', { stated: 'ci-{run}.x' }).doubts).toEqual(['layout']);
    expect(inFolder('ci-1.x, ci-2.x', { stated: 'build-{run}.x' }).doubts).toEqual(['layout']);
  });

  test('still sees a later run that holds no report', () => {
    expect(inFolder('1/j.x, 2/j.x, 3/build.log', { stated: '{run}/j.x' }).doubts).toEqual(['missing-run']);
    expect(inFolder('1.x, 2.x, 3.log', { stated: '{run}.x' }).doubts).toEqual(['missing-run']);
  });

  test.each(['{job}.xml', '{run}/{run}', '{run}/{jobs}', `{run}${'*a'.repeat(9)}`])(
    'cannot be %s',
    (text) => {
      expect(findLayoutMistake(text)).toBeTypeOf('string');
    },
  );
});
