import { plural, quote } from '../../../lib/words.ts';
import { countWhere, entries, isOneOf, repeats } from '../../../lib/lists.ts';
import { DEPTHS, type PayloadRule, type PayloadValidator } from '../payload.ts';
import type { Ebuild, Gate, ValidateRun } from './schema.ts';
import schema from './schema.ts?ajv';

const OUTCOMES = ['PASS', 'FAILED', 'SKIPPED'];
const SEVERITIES = ['error', 'warning', 'info'];

const nameOf = (ebuild: Ebuild): string => quote(`${ebuild.package}-${ebuild.version}`);

function* gatesOf({ results }: ValidateRun): Generator<[string, Gate, Ebuild]> {
  for (const [row, ebuild] of entries(results)) {
    for (const [index, gate] of entries(ebuild.gates)) yield [`results/${row}/gates/${index}`, gate, ebuild];
  }
}

const rules: PayloadRule<ValidateRun>[] = [
  {
    id: 'validate/skip-reason',
    severity: 'warning',
    description: 'A skipped gate gives a reason.',
    *check({ payload }) {
      for (const [at, gate, ebuild] of gatesOf(payload)) {
        if (gate.outcome !== 'SKIPPED' || gate.reason) continue;
        yield {
          at: `${at}/reason`,
          message: `The gate ${quote(gate.gate)} of ${nameOf(ebuild)} was skipped, but gives no reason.`,
        };
      }
    },
  },
  {
    id: 'validate/gate-findings',
    severity: 'warning',
    description: 'A gate other than `qa` failed exactly when it has a finding of severity `error`.',
    *check({ payload }) {
      for (const [at, { gate, outcome, findings }, ebuild] of gatesOf(payload)) {
        if (gate === 'qa' || !isOneOf(OUTCOMES, outcome)) continue;
        const errors = countWhere(findings, ({ severity }) => severity === 'error');
        if (errors > 0 === (outcome === 'FAILED')) continue;
        if (errors === 0 && findings?.some(({ severity }) => !isOneOf(SEVERITIES, severity))) continue;
        const message = `The gate ${quote(gate)} of ${nameOf(ebuild)} is ${outcome}, but has ${plural(errors, 'error finding')}. A gate fails exactly when it has one.`;
        yield { at: `${at}/outcome`, message };
      }
    },
  },
  {
    id: 'validate/depth',
    severity: 'warning',
    description: 'No ebuild was validated deeper than requested.',
    *check({ payload }) {
      for (const [index, ebuild] of entries(payload.results)) {
        const requested = DEPTHS.indexOf(ebuild.depth_requested);
        if (requested === -1 || DEPTHS.indexOf(ebuild.depth) <= requested) continue;
        const message = `${nameOf(ebuild)} reached the depth ${ebuild.depth}, but only ${ebuild.depth_requested} was requested.`;
        yield { at: `results/${index}/depth`, message };
      }
    },
  },
  {
    id: 'validate/unique-ebuilds',
    severity: 'warning',
    description: 'No pair of package and version repeats.',
    *check({ payload }) {
      for (const { item, index, first } of repeats(payload.results, (row) =>
        JSON.stringify([row.package, row.version]),
      )) {
        yield {
          at: `results/${index}/version`,
          message: `${nameOf(item)} should have one result, but is in rows ${first + 1} and ${index + 1}.`,
        };
      }
    },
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
