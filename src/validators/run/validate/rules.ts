import { countWhere, isOneOf } from '../../../lib/lists.ts';
import { plural, quote } from '../../../lib/words.ts';
import type { Violation, Violations } from '../../../model/rule.ts';
import { defineRules } from '../../define-rules.ts';
import { checkRows, checkUnique, each } from '../../rows.ts';
import { DEPTHS, type InRun, type PayloadValidator } from '../payload.ts';
import type { Ebuild, Gate, ValidateRun } from './schema.ts';
import schema from './schema.ts?ajv';

const OUTCOMES = ['PASS', 'FAILED', 'SKIPPED'];
const SEVERITIES = ['error', 'warning', 'info'];

const describeEbuild = (ebuild: Ebuild): string => quote(`${ebuild.package}-${ebuild.version}`);

function eachGate(
  { results }: ValidateRun,
  check: (gate: Gate, ebuild: Ebuild, at: string) => Violation | false,
): Violations {
  return each(results, (ebuild, row) =>
    each(ebuild.gates, (gate, index) => check(gate, ebuild, `results/${row}/gates/${index}`)),
  );
}

const rules = defineRules<InRun<ValidateRun>>({
  'validate/skip-reason': {
    description: 'A skipped gate gives a reason.',
    check: ({ payload }) =>
      eachGate(payload, (gate, ebuild, at) => {
        if (gate.outcome !== 'SKIPPED' || gate.reason) return false;
        const message = `The gate ${quote(gate.gate)} of ${describeEbuild(ebuild)} was skipped, but gives no reason.`;
        return { at: `${at}/reason`, message };
      }),
  },
  'validate/gate-findings': {
    description: 'A gate other than `qa` failed exactly when it has a finding of severity `error`.',
    check: ({ payload }) =>
      eachGate(payload, ({ gate, outcome, findings }, ebuild, at) => {
        if (gate === 'qa' || !isOneOf(OUTCOMES, outcome)) return false;
        const errors = countWhere(findings, ({ severity }) => severity === 'error');
        if (errors > 0 === (outcome === 'FAILED')) return false;
        if (errors === 0 && findings?.some(({ severity }) => !isOneOf(SEVERITIES, severity))) return false;
        const message = `The gate ${quote(gate)} of ${describeEbuild(ebuild)} is ${outcome}, but has ${plural(errors, 'error finding')}. A gate fails exactly when it has one.`;
        return { at: `${at}/outcome`, message };
      }),
  },
  'validate/depth': {
    description: 'No ebuild was validated deeper than requested.',
    check: ({ payload }) =>
      checkRows(payload.results, 'results/*/depth', (ebuild) => {
        const requested = DEPTHS.indexOf(ebuild.depth_requested);
        if (requested === -1 || DEPTHS.indexOf(ebuild.depth) <= requested) return false;
        return `${describeEbuild(ebuild)} reached the depth ${ebuild.depth}, but only ${ebuild.depth_requested} was requested.`;
      }),
  },
  'validate/unique-ebuilds': {
    description: 'No pair of package and version repeats.',
    check: ({ payload }) =>
      checkUnique(
        payload.results,
        'results/*/version',
        (ebuild) => JSON.stringify([ebuild.package, ebuild.version]),
        (ebuild, numbers) => `${describeEbuild(ebuild)} should have one result, but is in rows ${numbers}.`,
      ),
  },
  'validate/unmatched-selector': {
    description: 'A run whose selector matched nothing has no results.',
    *check({ payload: { unmatched_selector: selector, results } }) {
      if (!selector || !results?.length) return;
      const message = `The selector ${quote(selector)} matched nothing, but the run has ${plural(results.length, 'result')}.`;
      yield { at: 'unmatched_selector', message };
    },
  },
});

export const validatePayload: PayloadValidator<ValidateRun> = {
  schema,
  rules,
  words: {
    '/results/*/depth': [...DEPTHS, ''],
    '/results/*/depth_requested': [...DEPTHS, ''],
    '/results/*/gates/*/outcome': OUTCOMES,
    '/results/*/gates/*/findings/*/severity': SEVERITIES,
  },
};
