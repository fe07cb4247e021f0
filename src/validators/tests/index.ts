import type { SchemaCheck } from '../../json-schema/check.ts';
import type { Validator } from '../../model/kind.ts';
import type { Checker, Rule } from '../../model/rule.ts';
import { checkLeniently, type Total, wrongTotals } from '../variants.ts';
import { type Format, formatOf, testsRecognition } from './recognition.ts';
import ctrf from './schemas/ctrf.ts?ajv';
import jest from './schemas/jest.ts?ajv';
import mocha from './schemas/mocha.ts?ajv';
import mochawesome from './schemas/mochawesome.ts?ajv';
import playwright from './schemas/playwright.ts?ajv';
import { ctrfTotals, jestTotals, mochaTotals, mochawesomeTotals, playwrightTotals } from './totals.ts';

const totalsRule: Rule<Total[]> = {
  id: 'tests/totals',
  severity: 'warning',
  description: 'The totals that a runner keeps exact equal its rows. JUnit has none that all its writers do.',
  *check(totals) {
    yield* wrongTotals(totals);
  },
};

type Check = (value: unknown, checker: Checker) => void;

const withTotals =
  <Report>(schema: SchemaCheck, totalsOf: (report: Report) => Total[]): Check =>
  (value, checker) => {
    const report = checkLeniently<Report>(checker, schema, value);
    checker.rules([totalsRule], () => totalsOf(report.value));
  };

const CHECKS: Record<Format, Check> = {
  jest: withTotals(jest, jestTotals),
  playwright: withTotals(playwright, playwrightTotals),
  mocha: withTotals(mocha, mochaTotals),
  mochawesome: withTotals(mochawesome, mochawesomeTotals),
  ctrf: withTotals(ctrf, ctrfTotals),
  // XML that is well-formed has only texts and lists of elements, and JUnit requires none of them.
  junit: (value, checker) => void checker.schema({ eachError() {} }, value, { undescribed: () => [] }),
};

export const testsValidator: Validator = {
  ...testsRecognition,
  rules: [totalsRule],
  quotesOutput: true,
  validate(value, checker) {
    const format = formatOf(value);
    if (format) CHECKS[format](value, checker);
    else
      checker.reject({
        at: '',
        message: 'This is no report of Jest, Vitest, Playwright or Mocha, nor CTRF or JUnit.',
      });
  },
};
