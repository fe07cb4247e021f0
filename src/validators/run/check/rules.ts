import { countBy, countWhere, isOneOf, sum } from '../../../lib/lists.ts';
import { plural, quote } from '../../../lib/words.ts';
import { skip, type Violation, type Violations } from '../../../model/rule.ts';
import { defineRules } from '../../define-rules.ts';
import { checkRows, checkUnique, each, indexRows } from '../../rows.ts';
import { DEPTHS, type InRun, type PayloadValidator } from '../payload.ts';
import type { CheckResult, CheckRun, PlanEntry } from './schema.ts';
import schema from './schema.ts?ajv';

const OUTCOMES = ['proved', 'errored', 'inconclusive', 'skipped'] as const;
const STATES = ['ready', 'wait', 'human', 'excluded'] as const;

function eachResult(
  { plan, results }: CheckRun,
  check: (result: CheckResult, entry: PlanEntry | undefined, at: string) => Violation | false,
): Violations {
  const planned = indexRows(plan, (entry) => entry.package);
  return each(results, (result, index) => check(result, planned(result.package)?.row, `results/${index}`));
}

const resultsAre = (count: number): string => plural(count, 'result is', 'results are');

const rules = defineRules<InRun<CheckRun>>({
  'check/tally': {
    description:
      'The tally counts the results by outcome. An incomplete run may count its unreached entries too.',
    *check({ payload, run }) {
      const { tally, results } = payload;
      const counted = countBy(results, ({ outcome }) => outcome);
      const total = (): number => sum(OUTCOMES.map((outcome) => tally[outcome]));
      const countsWholePlan = (): boolean => !run.complete && total() === (payload.plan?.length ?? 0);
      if ([...counted.keys()].some((outcome) => !isOneOf(OUTCOMES, outcome))) {
        if (total() === results?.length || countsWholePlan()) return;
        const message = `The tally adds up to ${total()}, but there are ${plural(results?.length ?? 0, 'result')}.`;
        yield { at: 'tally', message };
        return;
      }
      yield* each(OUTCOMES, (outcome) => {
        const count = counted.get(outcome) ?? 0;
        if (tally[outcome] === count || (tally[outcome] > count && countsWholePlan())) return false;
        const message = `The tally says ${tally[outcome]} ${outcome}, but ${resultsAre(count)} ${outcome}.`;
        return { at: `tally/${outcome}`, message };
      });
    },
  },
  'check/plan-accounted': {
    description: 'The results and `not_evaluated` add up to the plan.',
    *check({ payload, run }) {
      const [planned, reached] = [payload.plan?.length ?? 0, payload.results?.length ?? 0];
      if (reached + run.not_evaluated === planned) return;
      const message = `The plan has ${plural(planned, 'entry', 'entries')}, but ${plural(reached, 'result')} and ${run.not_evaluated} not evaluated make ${reached + run.not_evaluated}.`;
      yield { at: 'results', message };
    },
  },
  'check/result-planned': {
    description: 'Each result is for a planned package, at the planned version.',
    check: ({ payload }) =>
      eachResult(payload, (result, entry, at) => {
        if (!entry)
          return {
            at: `${at}/package`,
            message: `${quote(result.package)} has a result, but is not in the plan.`,
          };
        if (entry.candidate_version === result.candidate_version) return false;
        const message = `${quote(result.package)} was validated at ${quote(result.candidate_version)}, but planned at ${quote(entry.candidate_version)}.`;
        return { at: `${at}/candidate_version`, message };
      }),
  },
  'check/same-reason': {
    description: '`same_reason_as_plan` is true exactly when the result repeats the plan’s reason.',
    check: ({ payload }) =>
      eachResult(payload, (result, entry, at) => {
        if (!entry || result.same_reason_as_plan === (result.reason === entry.reason)) return false;
        const found = result.same_reason_as_plan ? 'differs from' : 'repeats';
        const message = `${quote(result.package)} has same_reason_as_plan ${result.same_reason_as_plan}, but its reason ${found} the plan’s.`;
        return { at: `${at}/same_reason_as_plan`, message };
      }),
  },
  'check/skipped': {
    description: 'A result is `skipped` exactly when its plan entry is.',
    check: ({ payload }) =>
      eachResult(payload, ({ package: name, outcome }, entry, at) => {
        if (!entry || !isOneOf(OUTCOMES, outcome) || entry.skipped === (outcome === 'skipped')) return false;
        const message = `The plan ${entry.skipped ? 'skips' : 'does not skip'} ${quote(name)}, but its outcome is ${outcome}.`;
        return { at: `${at}/outcome`, message };
      }),
  },
  'check/result-reason': {
    description: 'An inconclusive or skipped result gives a reason.',
    check: ({ payload }) =>
      checkRows(payload.results, 'results/*/reason', (result) => {
        if (!isOneOf(['inconclusive', 'skipped'], result.outcome) || result.reason !== '') return false;
        return `${quote(result.package)} is ${result.outcome}, but gives no reason.`;
      }),
  },
  'check/distfiles': {
    description:
      '`distfiles_to_fetch` is at most the plan’s size, and covers every entry validated beyond depth `none`.',
    *check({ payload: { plan, distfiles_to_fetch: stated } }) {
      const most = plan?.length ?? 0;
      const least = countWhere(plan, ({ skipped, depth }) => !skipped && DEPTHS.indexOf(depth) > 0);
      if (stated >= least && stated <= most) return;
      const message = `distfiles_to_fetch is ${stated}, but should be from ${least} (planned beyond depth none) to ${most} (the whole plan).`;
      yield { at: 'distfiles_to_fetch', message };
    },
  },
  'check/unique-packages': {
    description: 'No package repeats within `scanned`, `plan` or `results`.',
    check: ({ payload }) =>
      each(['scanned', 'plan', 'results'] as const, (list) =>
        checkUnique<{ package: string }>(
          payload[list],
          `${list}/*/package`,
          (row) => row.package,
          (row, numbers) => `${quote(row.package)} should be in ${list} once, but is in rows ${numbers}.`,
        ),
      ),
  },
  'check/update-flags': {
    description: 'A package with an update is comparable, is not orphaned, and has two different versions.',
    check: ({ payload }) =>
      checkRows(payload.scanned, 'scanned/*/has_update', (row) => {
        const conflict =
          row.has_update &&
          ((row.orphaned && 'it is orphaned') ||
            (row.not_comparable && 'its versions are not comparable') ||
            (row.current_version === row.candidate_version &&
              `both its versions are ${quote(row.current_version)}`));
        if (conflict === false) return false;
        return `${quote(row.package)} has an update, but ${conflict}.`;
      }),
  },
  'check/states': {
    description: '`states` counts the results by state.',
    *check({ payload: { states, results } }) {
      if (!states) return skip('This export has no states.');
      const counted = countBy(results, ({ state }) => state ?? '');
      const countState = (state: string): number => counted.get(state.toUpperCase()) ?? 0;
      // A word that we do not know may be counted in any column.
      const unknown = countWhere(results, ({ state }) => state) - sum(STATES.map(countState));
      yield* each(STATES, (state) => {
        const count = countState(state);
        if (states[state] >= count && states[state] <= count + unknown) return false;
        const message = `The states say ${states[state]} ${state}, but ${resultsAre(count)} in that state.`;
        return { at: `states/${state}`, message };
      });
    },
  },
});

export const checkPayload: PayloadValidator<CheckRun> = {
  schema,
  rules,
  words: {
    '/scanned/*/type': ['source', 'bin', ''],
    '/scanned/*/requirements/*/state': ['present', 'pending', 'missing'],
    '/plan/*/class': ['revision', 'patch', 'minor', 'series', 'major'],
    '/plan/*/depth': DEPTHS,
    '/results/*/outcome': OUTCOMES,
    '/results/*/depth': DEPTHS,
    '/results/*/state': STATES.map((state) => state.toUpperCase()),
  },
};
