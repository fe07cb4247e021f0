import { ctrf, junit, mocha, mochawesome, playwright, vitest } from '../../../test/everyday-reports.ts';
import { edited } from '../../../test/support.ts';

const ofVitest = vitest({ 'a.test.js adds': 'P', 'a.test.js pays': 'F' });
const ofJest = { ...ofVitest, numRuntimeErrorTestSuites: 0, numPassedTests: 1, numFailedTestSuites: 1 };

const COUNTS_A_FAILURE = { '/results/summary/passed': 0, '/results/summary/failed': 1 };

export default {
  'tests/totals': {
    valid: [
      ofJest,
      // Vitest counts each `describe` as a suite, and Playwright's CTRF an expected failure as failed.
      { ...ofVitest, numFailedTestSuites: 2, numPassedTests: 2 },
      edited(ctrf(), { ...COUNTS_A_FAILURE, '/results/tool/name': 'playwright' }),
      playwright(),
      mocha(),
      mochawesome(),
    ],
    absent: [junit('Cart', { adds: 'P' }).replace('tests="1"', 'tests="5"')],
    invalid: [
      [{ ...ofVitest, numFailedTests: 0 }, '/numFailedTests', 'is 0, but the rows give 1'],
      [{ ...ofJest, numFailedTestSuites: 2 }, '/numFailedTestSuites', 'is 2'],
      [edited(playwright(), { '/stats/unexpected': 1 }), '/stats/unexpected', 'the rows give 0'],
      [edited(mocha(), { '/stats/failures': 1 }), '/stats/failures', 'the rows give 0'],
      [edited(mochawesome(), { '/stats/testsRegistered': 4 }), '/stats/testsRegistered', 'is 4'],
      [edited(ctrf(), { '/results/summary/passed': 2 }), '/results/summary', 'sum of the five statuses'],
      [edited(ctrf(), COUNTS_A_FAILURE), '/results/summary/failed', 'the rows give 0'],
    ],
  },
};
