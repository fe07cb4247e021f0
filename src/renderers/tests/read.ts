import { findFormat, TEST_FORMATS } from '../../formats/list.ts';
import { joinNames } from '../../formats/reading.ts';
import { listResults } from '../../formats/stated-failures.ts';
import type { TestStatus, TestResult, TestRun } from '../../formats/test-run.ts';
import { type Named, oncePerValue, withNames } from '../reading.ts';
import { createPathShortener } from '../source-files.ts';
import { findFailureLocation } from './failure-location.ts';

export type NamedResult = Named<TestResult>;

export interface NamedRun extends TestRun {
  results: NamedResult[];
  /** The folder that was cut from the paths, if the report states no root. */
  folder: string;
  counts: Record<TestStatus, number>;
}

/** Gives each failed or flaky result its location. Paths from stack traces are shortened as the tests' own are. */
function addLocations(results: readonly TestResult[], roots: readonly string[]): void {
  const failures = results.filter(({ status }) => status === 'failed' || status === 'flaky');
  for (const result of failures) result.location ??= findFailureLocation(result);
  const locations = failures.flatMap(({ location }) => location ?? []);
  const { shorten } = createPathShortener(
    locations.map(({ file }) => file),
    roots,
  );
  for (const location of locations) location.file = shorten(location.file);
}

/** Reads a test report of any format. Its results get short paths and distinct names. */
export const readTestRun = oncePerValue((value): NamedRun => {
  const run: TestRun = findFormat(TEST_FORMATS, value)?.loaded?.read(value) ?? { results: [] };
  const results = listResults(run);
  const paths = results.map(({ file = '' }) => file);
  const { folder, shorten } = createPathShortener(paths, [run.rootDir ?? '']);
  const counts = { passed: 0, flaky: 0, failed: 0, skipped: 0 };
  for (const result of results) {
    counts[result.status]++;
    result.file &&= shorten(result.file);
  }
  addLocations(results, [run.rootDir ?? '', folder]);
  const getName = ({ id, project = '', file = '', suite = '', title }: TestResult): string =>
    id || joinNames(project, file, suite, title);
  return { ...run, results: withNames(results, getName), folder, counts };
});
