import { countWhere, isOneOf } from '../../../lib/lists.ts';
import { plural, quote } from '../../../lib/words.ts';
import type { Violation, Violations } from '../../../model/rule.ts';
import { each, eachDuplicate } from '../../rows.ts';
import { DEPTHS, type PayloadRule, type PayloadValidator } from '../payload.ts';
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

const rules: PayloadRule<ValidateRun>[] = [
  {
    id: 'validate/skip-reason',
    severity: 'warning',
    description: 'A skipped gate gives a reason.',
    check: ({ payload }) =>
      eachGate(payload, (gate, ebuild, at) => {
        if (gate.outcome !== 'SKIPPED' || gate.reason) return false;
        const message = `The gate ${quote(gate.gate)} of ${describeEbuild(ebuild)} was skipped, but gives no reason.`;
        return { at: `${at}/reason`, message };
      }),
  },
  {
    id: 'validate/gate-findings',
    severity: 'warning',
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
  {
    id: 'validate/depth',
    severity: 'warning',
    description: 'No ebuild was validated deeper than requested.',
    check: ({ payload }) =>
      each(payload.results, (ebuild, index) => {
        const requested = DEPTHS.indexOf(ebuild.depth_requested);
        if (requested === -1 || DEPTHS.indexOf(ebuild.depth) <= requested) return false;
        const message = `${describeEbuild(ebuild)} reached the depth ${ebuild.depth}, but only ${ebuild.depth_requested} was requested.`;
        return { at: `results/${index}/depth`, message };
      }),
  },
  {
    id: 'validate/unique-ebuilds',
    severity: 'warning',
    description: 'No pair of package and version repeats.',
    check: ({ payload }) =>
      eachDuplicate(
        payload.results,
        (ebuild) => JSON.stringify([ebuild.package, ebuild.version]),
        (ebuild, index, first) => ({
          at: `results/${index}/version`,
          message: `${describeEbuild(ebuild)} should have one result, but is in rows ${first + 1} and ${index + 1}.`,
        }),
      ),
  },
  {
    id: 'validate/unmatched-selector',
    severity: 'warning',
    description: 'A run whose selector matched nothing has no results.',
    *check({ payload: { unmatched_selector: selector, results } }) {
      if (!selector || !results?.length) return;
      const message = `The selector ${quote(selector)} matched nothing, but the run has ${plural(results.length, 'result')}.`;
      yield { at: 'unmatched_selector', message };
    },
  },
];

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
