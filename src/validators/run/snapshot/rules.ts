import { plural, quote, listInWords } from '../../../lib/words.ts';
import { countWhere, entries } from '../../../lib/lists.ts';
import { describeValue } from '../../schema-messages.ts';
import type { PayloadRule, PayloadValidator } from '../payload.ts';
import type { SnapshotRun, Step } from './schema.ts';
import schema from './schema.ts?ajv';
import { isAddress, unreachedSubvolumes } from './steps.ts';

// No message quotes a step's error or target: either can name the backup host.
const nameOf = (step: Step, index: number): string =>
  `Step ${index + 1} (${quote(`${step.step} ${step.subvolume}`.trim())})`;

const rules: PayloadRule<SnapshotRun>[] = [
  {
    id: 'snapshot/counts',
    severity: 'warning',
    description: '`ok` and `failed` count the steps.',
    *check({ payload }) {
      for (const [key, success, verb] of [
        ['ok', true, 'succeeded'],
        ['failed', false, 'failed'],
      ] as const) {
        const count = countWhere(payload.steps, (step) => step.success === success);
        if (payload[key] !== count)
          yield {
            at: key,
            message: `The tally says ${payload[key]} ${key}, but ${plural(count, 'step')} ${verb}.`,
          };
      }
    },
  },
  {
    id: 'snapshot/failure-text',
    severity: 'warning',
    description: 'A step has an error exactly when it failed.',
    *check({ payload }) {
      for (const [index, step] of entries(payload.steps)) {
        if (step.success === (step.error === '')) continue;
        const fault = step.success ? 'succeeded, but has an error' : 'failed, but has no error to say why';
        yield { at: `steps/${index}/error`, message: `${nameOf(step, index)} ${fault}.` };
      }
    },
  },
  {
    id: 'snapshot/planned-subvolume',
    severity: 'warning',
    description: 'A step’s subvolume is in the plan, or is empty.',
    *check({ payload }) {
      const planned = new Set(payload.subvolume);
      for (const [index, step] of entries(payload.steps)) {
        if (step.subvolume === '' || planned.has(step.subvolume)) continue;
        yield {
          at: `steps/${index}/subvolume`,
          message: `${nameOf(step, index)} is for a subvolume that is not in the plan.`,
        };
      }
    },
  },
  {
    id: 'snapshot/not-evaluated',
    severity: 'warning',
    description: '`not_evaluated` is the number of distinct planned subvolumes without a step.',
    *check({ payload, run }) {
      const unreached = unreachedSubvolumes(payload).map(describeValue);
      if (unreached.length === run.not_evaluated) return;
      const names = unreached.length > 0 ? `: ${listInWords(unreached)}` : '';
      const message = `not_evaluated is ${run.not_evaluated}, but ${plural(unreached.length, 'planned subvolume has', 'planned subvolumes have')} no step${names}.`;
      yield { at: '/not_evaluated', message };
    },
  },
  {
    id: 'snapshot/after-failed-create',
    severity: 'warning',
    description: 'A subvolume whose create failed is not pruned or shipped until it is created again.',
    *check({ payload }) {
      const failedAt = new Map<string, number>();
      for (const [index, step] of entries(payload.steps)) {
        const failed = failedAt.get(step.subvolume);
        if (step.step === 'create') {
          if (step.success) failedAt.delete(step.subvolume);
          else failedAt.set(step.subvolume, index);
        } else if (failed !== undefined && (step.step === 'prune' || step.step === 'ship')) {
          yield {
            at: `steps/${index}/step`,
            message: `${nameOf(step, index)} should not have run: the create in step ${failed + 1} failed.`,
          };
        }
      }
    },
  },
  {
    id: 'snapshot/target-address',
    severity: 'warning',
    description: 'A step’s `target` is a name, not an address.',
    needs: ['target-address'],
    *check({ payload }) {
      for (const [index, step] of entries(payload.steps)) {
        if (!isAddress(step.target)) continue;
        yield {
          at: `steps/${index}/target`,
          message: `${nameOf(step, index)} has an address as its target, where a name was expected.`,
        };
      }
    },
  },
];

export const snapshotPayload: PayloadValidator<SnapshotRun> = {
  schema,
  rules,
  words: { '/steps/*/step': ['create', 'prune', 'ship', 'gfs'] },
};
