import { sum } from '../../lib/lists.ts';
import { type Total, total } from '../variants.ts';
import type { CtrfReport } from './schemas/ctrf.ts';
import type { JestReport } from './schemas/jest.ts';
import type { MochaReport } from './schemas/mocha.ts';
import type { MochawesomeReport, MochawesomeSuite } from './schemas/mochawesome.ts';
import type { PlaywrightReport, PlaywrightSuite } from './schemas/playwright.ts';

// Only these totals hold in what real runners write. None does across the writers of JUnit.

const is = (word: string) => (row: { status?: string | null }) => row.status === word;

export function jestTotals(report: JestReport): Total[] {
  const tests = report.testResults.flatMap(({ assertionResults }) => assertionResults);
  const inBoth = [
    total('/numTotalTests', report.numTotalTests, tests),
    total('/numFailedTests', report.numFailedTests, tests, is('failed')),
    total('/numTodoTests', report.numTodoTests, tests, is('todo')),
  ];
  // Vitest counts each `describe` as a suite, and once counted skipped tests as passed.
  if (report.numRuntimeErrorTestSuites === undefined) return inBoth;
  return [
    ...inBoth,
    total('/numPassedTests', report.numPassedTests, tests, is('passed')),
    total(
      '/numPendingTests',
      report.numPendingTests,
      tests,
      ({ status }) => !/^(passed|failed|todo)$/.test(status),
    ),
    total('/numFailedTestSuites', report.numFailedTestSuites, report.testResults, is('failed')),
  ];
}

export function playwrightTotals(report: PlaywrightReport): Total[] {
  const testsIn = ({ specs, suites }: PlaywrightSuite): { status: string }[] => [
    ...(specs ?? []).flatMap(({ tests }) => tests),
    ...(suites ?? []).flatMap(testsIn),
  ];
  const tests = testsIn(report);
  return (['expected', 'unexpected', 'flaky', 'skipped'] as const).map((word) =>
    total(`/stats/${word}`, report.stats?.[word], tests, is(word)),
  );
}

export function mochaTotals(report: MochaReport): Total[] {
  return (['tests', 'passes', 'pending', 'failures'] as const).map((key) =>
    total(`/stats/${key}`, report.stats[key], report[key]),
  );
}

export function mochawesomeTotals({ stats, results }: MochawesomeReport): Total[] {
  const testsIn = (suite: MochawesomeSuite): { skipped?: boolean | null }[] =>
    suite ? [...(suite.tests ?? []), ...(suite.suites ?? []).flatMap(testsIn)] : [];
  const tests = results.flatMap(testsIn);
  return [
    total('/stats/testsRegistered', stats.testsRegistered, tests),
    total('/stats/skipped', stats.skipped, tests, ({ skipped }) => skipped),
  ];
}

export function ctrfTotals({ results: { summary, tests } }: CtrfReport): Total[] {
  const at = '/results/summary';
  const { passed, failed, skipped, pending, other } = summary;
  // Playwright counts an expected failure as failed, though its row says passed. So only their sum holds.
  const ofStatuses = sum([passed, failed, skipped, pending, other].map((count) => count ?? 0));
  return [
    total(`${at}/tests`, summary.tests, tests),
    { ...total(at, ofStatuses, tests), words: 'The sum of the five statuses in results.summary' },
    ...(['skipped', 'pending', 'other'] as const).map((word) =>
      total(`${at}/${word}`, summary[word], tests, is(word)),
    ),
  ];
}
