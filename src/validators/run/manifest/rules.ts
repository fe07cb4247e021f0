import { countWhere } from '../../../lib/lists.ts';
import { plural, quote } from '../../../lib/words.ts';
import { skip } from '../../../model/rule.ts';
import { defineRules } from '../../define-rules.ts';
import { checkUnique, each } from '../../rows.ts';
import type { InRun, PayloadValidator } from '../payload.ts';
import type { ManifestRun, ManifestTarget } from './schema.ts';
import schema from './schema.ts?ajv';

const findFailureTextKey = (target: ManifestTarget) =>
  (['error', 'output'] as const).find((key) => target[key] !== '');

const rules = defineRules<InRun<ManifestRun>>({
  'manifest/counts': {
    description:
      '`ok` counts the successful targets, and the others number `failed`, with or without the unreached ones.',
    *check({ payload, run }) {
      if (payload.dry_run) return skip('A dry run counts nothing.');
      const succeeded = countWhere(payload.targets, ({ success }) => success);
      const others = (payload.targets?.length ?? 0) - succeeded;
      yield* each(['ok', 'failed'] as const, (key) => {
        const stated = payload[key];
        if (key === 'ok') {
          const message = `The tally says ${stated} ok, but ${plural(succeeded, 'target')} succeeded.`;
          return stated !== succeeded && { at: key, message };
        }
        if (others === stated || others === stated + run.not_evaluated) return false;
        const unreached = run.not_evaluated > 0 ? ` and ${run.not_evaluated} not evaluated` : '';
        const message = `The tally says ${stated} failed${unreached}, but ${plural(others, 'target')} did not succeed.`;
        return { at: key, message };
      });
    },
  },
  'manifest/dry-run': {
    description: 'A dry run counts nothing, and none of its targets has a success, an error or output.',
    *check({ payload }) {
      if (!payload.dry_run) return;
      yield* each(['ok', 'failed'] as const, (key) => {
        if (payload[key] === 0) return false;
        const message = `A dry run runs nothing, so ${key} should be 0, but it is ${payload[key]}.`;
        return { at: key, message };
      });
      yield* each(payload.targets, (target, index) => {
        const key = target.success ? 'success' : findFailureTextKey(target);
        if (!key) return false;
        const message = `A dry run runs nothing, but ${quote(target.package)} has its ${key} set.`;
        return { at: `targets/${index}/${key}`, message };
      });
    },
  },
  'manifest/failure-text': {
    description:
      'A successful target has no error or output, and only unreached targets fail without an error.',
    check({ payload, run }) {
      let withoutError = 0;
      return each(payload.targets, (target, index) => {
        if (target.success) {
          const key = findFailureTextKey(target);
          if (!key) return false;
          const message = `${quote(target.package)} succeeded, so its ${key} should be empty, but it is not.`;
          return { at: `targets/${index}/${key}`, message };
        }
        if (target.error !== '' || payload.dry_run || ++withoutError <= run.not_evaluated) return false;
        const message = `${quote(target.package)} did not succeed and has no error. That is for unreached targets, but not_evaluated is only ${run.not_evaluated}.`;
        return { at: `targets/${index}/error`, message };
      });
    },
  },
  'manifest/unique-packages': {
    description: 'No package is a target twice.',
    check: ({ payload }) =>
      checkUnique(
        payload.targets,
        'targets/*/package',
        (target) => target.package,
        (target, numbers) => `${quote(target.package)} should be a target once, but is in rows ${numbers}.`,
      ),
  },
});

export const manifestPayload: PayloadValidator<ManifestRun> = { schema, rules, words: {} };
