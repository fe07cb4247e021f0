import { isFailedOrFlaky, toLastAttempt } from '../../formats/attempts.ts';
import { findFormat, TEST_FORMATS } from '../../formats/list.ts';
import { joinNames, joinParagraphs } from '../../formats/reading.ts';
import { findUnlistedFailures } from '../../formats/stated-failures.ts';
import {
  hasFailed,
  suiteError,
  type TestStatus,
  type TestResult,
  type TestRun,
} from '../../formats/test-run.ts';
import { oncePerValue } from '../../lib/memo.ts';
import { quote } from '../../lib/words.ts';
import { type Named, withNames } from '../reading.ts';
import { addFormerNames, type Renamed } from '../former-names.ts';
import { createPathShortener } from '../source-files.ts';
import { findFailureLocation } from './failure-location.ts';

export type NamedResult = Named<TestResult> & Renamed;

export interface NamedRun extends TestRun {
  results: NamedResult[];
  /** The folder that was cut from the paths, if the report states no root. */
  folder: string;
  counts: Record<TestStatus, number>;
}

function explainUnknownStatus(result: TestResult): TestResult {
  if (result.unknownStatus === undefined) return result;
  const explanation = result.unknownStatus
    ? `The status ${quote(result.unknownStatus)} is not known, so it counts as a failure.`
    : 'The test has no status, so it counts as a failure. The run may have ended in it.';
  const explain = <Part extends { message?: string }>(part: Part): Part => ({
    ...part,
    message: joinParagraphs(part.message, explanation),
  });
  const attempts = result.attempts?.map((attempt, index, all) =>
    index === all.length - 1 ? explain(attempt) : attempt,
  );
  return { ...explain(result), attempts };
}

/** The run's results, and a failure outside tests for each stated failure that no failed row accounts for. */
function listResults({ results, statedFailures = [] }: TestRun): TestResult[] {
  const unlisted = findUnlistedFailures(statedFailures, results.filter(hasFailed)).map(
    ({ pointer, message, file, suite, project }) => ({
      ...suiteError(pointer, message),
      file,
      suite,
      project,
      ...((file || suite) && { title: '' }),
    }),
  );
  return [...results.map(explainUnknownStatus), ...unlisted];
}

const getName = ({ project = '', file = '', suite = '', title }: TestResult): string =>
  joinNames(project, file, suite, title);

/** Gives each failed or flaky result its attempts and its location. Paths from stack traces are shortened as the tests' own are. */
function completeFailures(results: readonly TestResult[], roots: readonly string[]): void {
  const failures = results.filter(isFailedOrFlaky);
  for (const result of failures) {
    if (!result.attempts?.length) result.attempts = [toLastAttempt(result)];
    result.location ??= findFailureLocation(result);
  }
  const locations = failures.flatMap(({ location }) => location ?? []);
  const { shorten, resolve } = createPathShortener(
    locations.map(({ file }) => file),
    roots,
  );
  for (const location of locations)
    Object.assign(location, { file: shorten(location.file), fullPath: resolve(location.file) });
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
  completeFailures(results, [run.rootDir ?? '', folder]);
  const named = withNames(results, getName);
  if (results.some(({ former }) => former))
    addFormerNames(named, (result) => result.former?.id || getName({ ...result, ...result.former }));
  return { ...run, results: named, folder, counts };
});
