import { numberRepeats } from '../../lib/paths.ts';
import { findFormat, TEST_FORMATS } from '../../formats/list.ts';
import { joinNames } from '../../formats/reading.ts';
import { oncePerValue } from '../once-per-value.ts';
import { createPathShortener } from '../source-files.ts';
import type { TestStatus, TestResult, TestRun } from '../../formats/test-run.ts';

export interface NamedResult extends TestResult {
  name: string;
}

export interface NamedRun extends TestRun {
  results: NamedResult[];
  /** The folder that was cut from the paths, if the report states no root. */
  folder: string;
  counts: Record<TestStatus, number>;
}

/** Reads a test report of any format. Its results get short paths and distinct names. */
export const readTestRun = oncePerValue((value): NamedRun => {
  const run: TestRun = findFormat(TEST_FORMATS, value)?.loaded?.read(value) ?? { results: [] };
  const { folder, shorten } = createPathShortener(
    run.results.map(({ file = '' }) => file),
    [run.rootDir ?? ''],
  );
  const counts = { passed: 0, flaky: 0, failed: 0, skipped: 0 };
  const names = run.results.map((result) => {
    counts[result.status]++;
    result.file &&= shorten(result.file);
    return (
      result.id ||
      joinNames(result.project ?? '', result.file ?? '', result.suite ?? '', result.title) ||
      '(no name)'
    );
  });
  const distinct = numberRepeats(names);
  const results = run.results.map((result, index) => Object.assign(result, { name: distinct[index] ?? '' }));
  return { ...run, results, folder, counts };
});
