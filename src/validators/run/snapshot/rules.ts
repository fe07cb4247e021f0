import { describeValue } from '../../../json-schema/messages.ts';
import { asList, asObjects, type Loose } from '../../../lib/json.ts';
import { countWhere } from '../../../lib/lists.ts';
import { formatList, plural, quote } from '../../../lib/words.ts';
import type { Violation } from '../../../model/rule.ts';
import { defineRules } from '../../define-rules.ts';
import { checkRows, each, indexRows, unlessBroken } from '../../rows.ts';
import type { InRun, PayloadValidator } from '../payload.ts';
import { isAddress } from './addresses.ts';
import type { SnapshotRun, Step } from './schema.ts';
import schema from './schema.ts?ajv';

// No message quotes a step's error or target: either can name the backup host.
const describeStep = (step: Step, index: number): string =>
  `Step ${index + 1} (${quote(`${step.step} ${step.subvolume}`.trim())})`;

/** The planned subvolumes without a step, each once. */
export function listUnreachedSubvolumes(payload: Loose<SnapshotRun>): unknown[] {
  const reached = new Set(asObjects(payload.steps).map((step) => step['subvolume']));
  return [...new Set(asList(payload.subvolume))].filter((name) => !reached.has(name));
}

const rules = defineRules<InRun<SnapshotRun>>({
  'snapshot/counts': {
    description: '`ok` and `failed` count the steps.',
    check: ({ payload }) =>
      each(['ok', 'failed'] as const, (key) => {
        const count = countWhere(payload.steps, ({ success }) => success === (key === 'ok'));
        const message = `The tally says ${payload[key]} ${key}, but ${plural(count, 'step')} ${key === 'ok' ? 'succeeded' : 'failed'}.`;
        return payload[key] !== count && { at: key, message };
      }),
  },
  'snapshot/failure-text': {
    description: 'A step has an error exactly when it failed.',
    check: ({ payload }) =>
      checkRows(payload.steps, 'steps/*/error', (step, index) => {
        if (step.success === (step.error === '')) return false;
        const fault = step.success ? 'succeeded, but has an error' : 'failed, but has no error to say why';
        return `${describeStep(step, index)} ${fault}.`;
      }),
  },
  'snapshot/planned-subvolume': {
    description: 'A step’s subvolume is in the plan, or is empty.',
    check({ payload }) {
      const planned = indexRows(payload.subvolume, (name) => name);
      return checkRows(payload.steps, 'steps/*/subvolume', (step, index) => {
        if (step.subvolume === '' || planned(step.subvolume)) return false;
        return `${describeStep(step, index)} is for a subvolume that is not in the plan.`;
      });
    },
  },
  'snapshot/not-evaluated': {
    description: '`not_evaluated` is the number of distinct planned subvolumes without a step.',
    *check({ payload, run }) {
      const unreached = listUnreachedSubvolumes(payload).map(describeValue);
      if (unreached.length === run.not_evaluated) return;
      const names = unreached.length > 0 ? `: ${formatList(unreached)}` : '';
      const message = `not_evaluated is ${run.not_evaluated}, but ${plural(unreached.length, 'planned subvolume has', 'planned subvolumes have')} no step${names}.`;
      yield { at: '/not_evaluated', message };
    },
  },
  'snapshot/after-failed-create': {
    description: 'A subvolume whose create failed is not pruned or shipped until it is created again.',
    check({ payload }) {
      const failedAt = new Map<string, number>();
      const checkStep = (step: Step, index: number): Violation | false => {
        const failed = failedAt.get(step.subvolume);
        if (step.step === 'create') {
          failedAt.delete(step.subvolume);
          if (!step.success) failedAt.set(step.subvolume, index);
        }
        if (failed === undefined || (step.step !== 'prune' && step.step !== 'ship')) return false;
        const message = `${describeStep(step, index)} should not have run: the create in step ${failed + 1} failed.`;
        return { at: `steps/${index}/step`, message };
      };
      // A step that the schema rejected may have been a successful create after the failed one.
      const forget = (_: unknown, index: number): void => {
        const subvolume = unlessBroken(() => payload.steps?.[index]?.subvolume);
        if (subvolume === undefined) failedAt.clear();
        else failedAt.delete(subvolume);
      };
      return each(payload.steps, checkStep, forget);
    },
  },
  'snapshot/target-address': {
    description: 'A step’s `target` is a name, not an address.',
    needs: ['target-address'],
    check: ({ payload }) =>
      checkRows(payload.steps, 'steps/*/target', (step, index) => {
        if (!isAddress(step.target)) return false;
        return `${describeStep(step, index)} has an address as its target, where a name was expected.`;
      }),
  },
});

export const snapshotPayload: PayloadValidator<SnapshotRun> = {
  schema,
  rules,
  words: { '/steps/*/step': ['create', 'prune', 'ship', 'gfs'] },
};
