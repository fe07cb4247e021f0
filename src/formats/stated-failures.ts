import { listAncestors } from '../lib/pointer.ts';
import { formatCount, plural, quote } from '../lib/words.ts';
import { joinParagraphs } from './reading.ts';
import { hasFailed, type StatedFailure, suiteError, type TestResult, type TestRun } from './test-run.ts';

// The rule for every test format: a report that states a failure is never a success.

function explainUnknownStatus(result: TestResult): TestResult {
  if (result.unknownStatus === undefined) return result;
  const explanation = `The status ${quote(result.unknownStatus)} is not known, so it counts as a failure.`;
  return { ...result, message: joinParagraphs(result.message, explanation) };
}

const describeShortfall = (stated: number, listed: number): string =>
  `The report counts ${plural(stated, 'failure')}, but lists ${listed > 0 ? formatCount(listed) : 'none'}.`;

function toResult(failure: StatedFailure, listed: number): TestResult {
  const { pointer, count, message, hint, file, suite, project } = failure;
  const text = message || [describeShortfall(Number(count), listed), hint].filter(Boolean).join(' ');
  return { ...suiteError(pointer, text), file, suite, project, ...((file || suite) && { title: '' }) };
}

/** The run's results, and a failure outside tests for each stated failure that no failed row accounts for. */
export function listResults({ results, statedFailures = [] }: TestRun): TestResult[] {
  const all = results.map(explainUnknownStatus);
  const failedRowsWithin = new Map<string, number>();
  const countFailedRow = ({ pointer }: TestResult): void => {
    for (const part of new Set(['', pointer, ...listAncestors(pointer)]))
      failedRowsWithin.set(part, (failedRowsWithin.get(part) ?? 0) + 1);
  };
  all.filter(hasFailed).forEach(countFailedRow);
  for (const failure of statedFailures) {
    const stated = Number(failure.count) || 0;
    const listed = failedRowsWithin.get(failure.within ?? '') ?? 0;
    if (stated <= listed || (listed > 0 && !failure.countsRows)) continue;
    const result = toResult(failure, listed);
    all.push(result);
    countFailedRow(result);
  }
  return all;
}
