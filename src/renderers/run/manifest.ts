import { joinParagraphs } from '../../formats/reading.ts';
import { asList, asObjects, toPlainText, type Loose } from '../../lib/json.ts';
import { countBy } from '../../lib/lists.ts';
import { formatCount, plural } from '../../lib/words.ts';
import type { Count, Tone } from '../../model/section.ts';
import type { ManifestRun, ManifestTarget } from '../../validators/run/manifest/schema.ts';
import { withStated, asStatus, tallyColumn, createFieldBuilder, buildListTable } from '../build.ts';
import { failureColumn, toOnlyAttempt } from '../failure-column.ts';
import type { PayloadRenderer, RunFacts } from './payload.ts';

const TONES: Record<string, Tone> = { ok: 'good', failed: 'bad', 'not reached': 'warn', previewed: 'info' };

function getTargetResult(target: Loose<ManifestTarget>, payload: Loose<ManifestRun>, run: RunFacts): string {
  if (target.success === true) return 'ok';
  if (payload.dry_run === true) return 'previewed';
  return run.isComplete || target.error ? 'failed' : 'not reached';
}

export const manifestRenderer: PayloadRenderer<ManifestRun> = {
  title: 'Manifest regeneration',
  unit: 'target',

  headline(payload, run) {
    const targets = asObjects(payload.targets);
    if (payload.dry_run === true)
      return { summary: `Dry run: ${plural(targets.length, 'target')} previewed, none run` };
    const counts = countBy(targets, (target) => getTargetResult(target, payload, run));
    const [ok = 0, failed = 0] = [counts.get('ok'), counts.get('failed')];
    const of = `of ${plural(Math.max(targets.length, ok + failed + run.notEvaluated), 'target')}`;
    if (targets.length + run.notEvaluated === 0) return { summary: 'The run was given no targets' };
    return {
      summary: failed === 0 ? `${formatCount(ok)} ${of} regenerated` : `${formatCount(failed)} ${of} failed`,
    };
  },

  subjects: (payload, run) =>
    asObjects(payload.targets).map((target, index) => {
      const result = getTargetResult(target, payload, run);
      return {
        name: toPlainText(target['package']),
        outcome: result === 'failed' ? 'failure' : result === 'ok' ? 'success' : 'other',
        status: result,
        tone: TONES[result],
        // The error is often only an exit status, and the output's last line says why.
        reason: [toPlainText(target['error']), toPlainText(target['output']).trim().split('\n').at(-1)]
          .filter(Boolean)
          .join(': '),
        pointer: `${run.at}/targets/${index}`,
        ...(result === 'failed' && {
          message: joinParagraphs(target['error'], target['output']),
          attempts: toOnlyAttempt(target['error'], target['output']),
        }),
      };
    }),

  outcome({ dry_run: isDryRun, targets }, { isComplete }) {
    if (!isComplete) return 'incomplete';
    return isDryRun === true || asList(targets).length === 0 ? 'information' : 'success';
  },

  sections(payload, run) {
    const { at } = run;
    const result = (target: Loose<ManifestTarget>): string => getTargetResult(target, payload, run);
    const targets = buildListTable<ManifestTarget>(payload.targets, `${at}/targets`, {
      emptyText: 'The run was given no targets.',
      identity: (target) => toPlainText(target.package),
      emphasis: (target) => (result(target) === 'failed' ? 'bad' : undefined),
      columns: [
        { id: 'package', title: 'Package', type: 'code' },
        { id: 'result', title: 'Result', ...asStatus(TONES), keys: ['success'], value: result },
        { id: 'error', title: 'Error', type: 'output', placement: 'below' },
        { id: 'output', title: 'Output', type: 'output', placement: 'below' },
        failureColumn((target) =>
          result(target) === 'failed' ? toOnlyAttempt(target.error, target.output) : undefined,
        ),
      ],
    });
    const tally = tallyColumn('targets', targets, 'result', TONES).flatMap((count): Count[] => {
      const { label, value } = count;
      if (label === 'ok' || label === 'failed') return [withStated(count, payload, at)];
      // Newer releases leave unreached targets out of the list.
      if (label === 'not reached' && value === 0 && run.notEvaluated > 0)
        return [{ ...count, value: run.notEvaluated, remark: 'not listed', rows: undefined }];
      return value === 0 ? [] : [count];
    });
    return [
      { id: 'tally', title: 'Targets by result', tally },
      {
        id: 'targets',
        title: 'Targets',
        fields: [createFieldBuilder(payload, at)('dry_run', 'Dry run', 'code')],
        table: targets,
        notes: ['bentoo keeps a command’s output only when it fails, so a successful target has none.'],
      },
    ];
  },
};
