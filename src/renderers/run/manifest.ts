import { asList, asNumber, asObjects, plainText, type Loose } from '../../lib/json.ts';
import { formatCount, plural, listInWords } from '../../lib/words.ts';
import { groupBy } from '../../lib/lists.ts';
import type { ManifestRun, ManifestTarget } from '../../validators/run/manifest/schema.ts';
import { derivedTally, fieldsOf, listTable, tones } from '../build.ts';
import type { Count, Tone } from '../../model/section.ts';
import type { PayloadRenderer, RunFacts } from './payload.ts';

const TONES: Record<string, Tone> = { ok: 'good', failed: 'bad', 'not reached': 'warn', previewed: 'info' };

function resultOf(target: Loose<ManifestTarget>, payload: Loose<ManifestRun>, run: RunFacts): string {
  if (target.success === true) return 'ok';
  if (payload.dry_run === true) return 'previewed';
  return run.isComplete || target.error ? 'failed' : 'not reached';
}

export const manifestRenderer: PayloadRenderer<ManifestRun> = {
  title: 'Manifest regeneration',
  unit: 'target',

  headline(payload, run) {
    if (payload.dry_run === true) {
      return {
        summary: `Dry run: ${plural(asList(payload.targets).length, 'target')} previewed, none run`,
        tone: 'info',
      };
    }
    const byResult = groupBy(asObjects(payload.targets), (target) => resultOf(target, payload, run));
    const count = (key: 'ok' | 'failed'): number => asNumber(payload[key]) ?? byResult.get(key)?.length ?? 0;
    const [ok, failed] = [count('ok'), count('failed')];
    const of = `of ${plural(ok + failed + run.notEvaluated, 'target')}`;
    if (failed === 0) return { summary: `${formatCount(ok)} ${of} regenerated`, tone: 'good' };
    const names = byResult.get('failed')?.map((target) => plainText(target['package'])) ?? [];
    return {
      summary: `${formatCount(failed)} ${of} failed`,
      tone: 'bad',
      caveats: names.length > 0 ? [`Failed: ${listInWords(names)}.`] : [],
    };
  },

  sections(payload, run) {
    const { at } = run;
    const result = (target: Loose<ManifestTarget>): string => resultOf(target, payload, run);
    const targets = listTable<ManifestTarget>(payload.targets, `${at}/targets`, {
      emptyText: 'The run was given no targets.',
      identity: (target) => plainText(target.package),
      emphasis: (target) => (result(target) === 'failed' ? 'bad' : undefined),
      columns: [
        { id: 'package', title: 'Package', type: 'code' },
        {
          id: 'result',
          title: 'Result',
          type: 'status',
          tone: tones(TONES),
          keys: ['success'],
          value: result,
        },
        { id: 'error', title: 'Error', type: 'output', place: 'below' },
        { id: 'output', title: 'Output', type: 'output', place: 'below' },
      ],
    });
    const tally = derivedTally('targets', targets, 'result', TONES).flatMap((count): Count[] => {
      const { label, value } = count;
      if (label === 'ok' || label === 'failed')
        return [{ ...count, value: payload[label], recount: asNumber(value), pointer: `${at}/${label}` }];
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
        fields: [fieldsOf(payload, at)('dry_run', 'Dry run', 'code')],
        table: targets,
        notes: ['bentoo keeps a command’s output only when it fails, so a successful target has none.'],
      },
    ];
  },
};
