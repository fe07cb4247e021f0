import type { SchemaCheck } from '../../json-schema/check.ts';
import type { Validator } from '../../model/kind.ts';
import type { Checker, Rule } from '../../model/rule.ts';
import { checkLeniently } from '../variants.ts';
import { findingsRecognition, type Variant, variantOf } from './recognition.ts';
import { auditRules, eslintRules, REFERENCES, sarifRules, TOTALS } from './rules.ts';
import eslint from './schemas/eslint.ts?ajv';
import npmAudit from './schemas/npm-audit.ts?ajv';
import sarif from './schemas/sarif.ts?ajv';

type Check = (value: unknown, checker: Checker) => void;

const withRules =
  <Report>(schema: SchemaCheck, rules: readonly Rule<Report>[]): Check =>
  (value, checker) => {
    const report = checkLeniently<Report>(checker, schema, value);
    checker.rules(rules, () => report.value);
  };

const CHECKS: Record<Variant, Check> = {
  sarif: withRules(sarif, sarifRules),
  eslint: withRules(eslint, eslintRules),
  'npm-audit': withRules(npmAudit, auditRules),
};

export const findingsValidator: Validator = {
  ...findingsRecognition,
  rules: [TOTALS, REFERENCES],
  quotesOutput: true,
  validate(value, checker) {
    const variant = variantOf(value);
    if (variant) CHECKS[variant](value, checker);
    else checker.reject({ at: '', message: 'This is not SARIF 2.1.0, nor a report of ESLint or npm audit.' });
  },
};
