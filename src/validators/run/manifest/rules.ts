import { plural, quote } from '../../../lib/words.ts';
import { countWhere, entries, repeats } from '../../../lib/lists.ts';
import { skip } from '../../../model/rule.ts';
import type { PayloadRule, PayloadValidator } from '../payload.ts';
import type { ManifestRun, ManifestTarget } from './schema.ts';
import schema from './schema.ts?ajv';

const failureKey = (target: ManifestTarget) =>
  (['error', 'output'] as const).find((key) => target[key] !== '');

const rules: PayloadRule<ManifestRun>[] = [
  {
    id: 'manifest/counts',
    severity: 'warning',
    description:
      '`ok` counts the successful targets, and the others number `failed`, with or without the unreached ones.',
    *check({ payload, run }) {
      if (payload.dry_run) return skip('A dry run counts nothing.');
      const { targets, ok, failed } = payload;
      const succeeded = countWhere(targets, ({ success }) => success);
      const others = (targets?.length ?? 0) - succeeded;
      if (ok !== succeeded)
        yield { at: 'ok', message: `The tally says ${ok} ok, but ${plural(succeeded, 'target')} succeeded.` };
      if (others === failed || others === failed + run.not_evaluated) return;
      const unreached = run.not_evaluated > 0 ? ` and ${run.not_evaluated} not evaluated` : '';
      yield {
        at: 'failed',
        message: `The tally says ${failed} failed${unreached}, but ${plural(others, 'target')} did not succeed.`,
      };
    },
  },
  {
    id: 'manifest/dry-run',
    severity: 'warning',
    description: 'A dry run counts nothing, and none of its targets has a success, an error or output.',
    *check({ payload }) {
      if (!payload.dry_run) return;
      for (const key of ['ok', 'failed'] as const) {
        if (payload[key] > 0)
          yield {
            at: key,
            message: `A dry run runs nothing, so ${key} should be 0, but it is ${payload[key]}.`,
          };
      }
      for (const [index, target] of entries(payload.targets)) {
        const key = target.success ? 'success' : failureKey(target);
        if (key)
          yield {
            at: `targets/${index}/${key}`,
            message: `A dry run runs nothing, but ${quote(target.package)} has its ${key} set.`,
          };
      }
    },
  },
  {
    id: 'manifest/failure-text',
    severity: 'warning',
    description:
      'A successful target has no error or output, and only unreached targets fail without an error.',
    *check({ payload, run }) {
      let silent = 0;
      for (const [index, target] of entries(payload.targets)) {
        const key = failureKey(target);
        if (target.success && key) {
          yield {
            at: `targets/${index}/${key}`,
            message: `${quote(target.package)} succeeded, so its ${key} should be empty, but it is not.`,
          };
        } else if (
          !target.success &&
          target.error === '' &&
          !payload.dry_run &&
          ++silent > run.not_evaluated
        ) {
          const message = `${quote(target.package)} did not succeed and has no error. That is for unreached targets, but not_evaluated is only ${run.not_evaluated}.`;
          yield { at: `targets/${index}/error`, message };
        }
      }
    },
  },
  {
    id: 'manifest/unique-packages',
    severity: 'warning',
    description: 'No package is a target twice.',
    *check({ payload }) {
      for (const { item, index, first } of repeats(payload.targets, (target) => target.package)) {
        const message = `${quote(item.package)} should be a target once, but is in rows ${first + 1} and ${index + 1}.`;
        yield { at: `targets/${index}/package`, message };
      }
    },
  },
];

export const manifestPayload: PayloadValidator<ManifestRun> = { schema, rules, words: {} };
