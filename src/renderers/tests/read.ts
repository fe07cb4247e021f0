import { findFormat, TEST_FORMATS } from '../../formats/list.ts';
import { joinNames } from '../../formats/reading.ts';
import type { TestStatus, TestResult, TestRun } from '../../formats/test-run.ts';
import { type Named, oncePerValue, withNames } from '../reading.ts';
import { createPathShortener } from '../source-files.ts';

export type NamedResult = Named<TestResult>;

export interface NamedRun extends TestRun {
  results: NamedResult[];
  /** The folder that was cut from the paths, if the report states no root. */
  folder: string;
  counts: Record<TestStatus, number>;
}

/** Reads a test report of any format. Its results get short paths and distinct names. */
export const readTestRun = oncePerValue((value): NamedRun => {
  const run: TestRun = findFormat(TEST_FORMATS, value)?.loaded?.read(value) ?? { results: [] };
  const paths = run.results.map(({ file = '' }) => file);
  const { folder, shorten } = createPathShortener(paths, [run.rootDir ?? '']);
  const counts = { passed: 0, flaky: 0, failed: 0, skipped: 0 };
  for (const result of run.results) {
    counts[result.status]++;
    result.file &&= shorten(result.file);
  }
  const getName = ({ id, project = '', file = '', suite = '', title }: TestResult): string =>
    id || joinNames(project, file, suite, title);
  return { ...run, results: withNames(run.results, getName), folder, counts };
});
