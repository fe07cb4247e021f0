import { asList, asNumber, asObjects, plainText, type Loose } from '../../lib/json.ts';
import { formatCount, plural, listInWords } from '../../lib/words.ts';
import { countWhere, groupBy } from '../../lib/lists.ts';
import type { SnapshotRun, Step } from '../../validators/run/snapshot/schema.ts';
import { unreachedSubvolumes } from '../../validators/run/snapshot/steps.ts';
import { derivedTally, listTable, table, tones, withOrigin } from '../build.ts';
import type { Table, Tone } from '../../model/section.ts';
import type { PayloadRenderer } from './payload.ts';

const STEP_TONES: Record<string, Tone> = { ok: 'good', failed: 'bad' };
const FATE_TONES: Record<string, Tone> = {
  ok: 'good',
  'partly failed': 'bad',
  failed: 'bad',
  'never reached': 'warn',
};

const hasFailed = (step: Loose<Step>): boolean => step.success === false;

function stepName({ step, subvolume, target }: Loose<Step>): string {
  return [plainText(step), plainText(subvolume), target ? `to ${plainText(target)}` : '']
    .filter(Boolean)
    .join(' ');
}

function subvolumesTable(payload: Loose<SnapshotRun>, at: string): Table {
  const stepsBy = groupBy(asObjects(payload.steps), (step) => step['subvolume']);
  const stepsOf = (name: unknown): Loose<Step>[] => stepsBy.get(name) ?? [];
  // A subvolume may be planned many times over, so each is summed up once.
  const failuresBy = new Map([...stepsBy].map(([name, steps]) => [name, steps.filter(hasFailed)]));
  const fate = (name: unknown): string => {
    const failures = failuresBy.get(name)?.length;
    if (failures === undefined) return 'never reached';
    return failures === 0 ? 'ok' : failures < stepsOf(name).length ? 'partly failed' : 'failed';
  };
  const planned = table(asList(payload.subvolume), {
    emptyText: 'No subvolume was planned.',
    identity: plainText,
    pointer: (_, index) => `${at}/subvolume/${index}`,
    emphasis: (name) => (fate(name) === 'ok' ? undefined : FATE_TONES[fate(name)]),
    columns: [
      { id: 'subvolume', title: 'Subvolume', type: 'code', value: (name) => name },
      { id: 'fate', title: 'Result', type: 'status', tone: tones(FATE_TONES), value: fate },
      { id: 'steps', title: 'Steps', type: 'number', value: (name) => stepsOf(name).length },
      {
        id: 'failed',
        title: 'Failed steps',
        type: 'text',
        value: (name) =>
          listInWords((failuresBy.get(name) ?? []).map((step) => stepName({ ...step, subvolume: '' }))),
      },
    ],
  });
  return withOrigin(planned, payload.subvolume, `${at}/subvolume`);
}

function stepsTable(steps: unknown, at: string): Table {
  const result = ({ success }: Loose<Step>): unknown =>
    typeof success === 'boolean' ? (success ? 'ok' : 'failed') : success;
  return listTable<Step>(steps, `${at}/steps`, {
    emptyText: 'No step ran.',
    identity: stepName,
    emphasis: (step) => (hasFailed(step) ? 'bad' : undefined),
    columns: [
      { id: 'order', title: 'No.', type: 'number', positional: true, value: (_, index) => index + 1 },
      { id: 'subvolume', title: 'Subvolume', type: 'code' },
      { id: 'step', title: 'Step', type: 'status' },
      { id: 'target', title: 'Target', type: 'code' },
      {
        id: 'result',
        title: 'Result',
        type: 'status',
        tone: tones(STEP_TONES),
        keys: ['success'],
        value: result,
      },
      { id: 'error', title: 'Error', type: 'output', place: 'below' },
    ],
  });
}

export const snapshotRenderer: PayloadRenderer<SnapshotRun> = {
  title: 'Snapshot run',
  unit: 'subvolume',

  headline(payload) {
    const failures = asObjects(payload.steps).filter(hasFailed).map(stepName);
    const ok = asNumber(payload.ok) ?? asList(payload.steps).length - failures.length;
    const failed = asNumber(payload.failed) ?? failures.length;
    const unreached = unreachedSubvolumes(payload).map(plainText);
    const steps =
      ok + failed === 0
        ? 'No step ran'
        : `${formatCount(failed || ok)} of ${plural(ok + failed, 'step')} ${failed ? 'failed' : 'succeeded'}`;
    const caveats = [
      failures.length > 0 && `Failed: ${listInWords(failures.map((name) => `“${name}”`))}.`,
      unreached.length > 0 && `Never reached: ${listInWords(unreached)}.`,
    ];
    return {
      summary:
        unreached.length > 0 ? `${steps}; ${plural(unreached.length, 'subvolume')} never reached` : steps,
      tone: failed > 0 ? 'bad' : ok > 0 ? 'good' : 'neutral',
      caveats: caveats.filter((caveat) => caveat !== false),
    };
  },

  sections(payload, { at }) {
    const steps = stepsTable(payload.steps, at);
    const subvolumes = subvolumesTable(payload, at);
    const stepTally = (['ok', 'failed'] as const).map((word) => ({
      label: word,
      tone: tones(STEP_TONES)(word),
      value: payload[word],
      recount: countWhere(asObjects(payload.steps), ({ success }) => success === (word === 'ok')),
      pointer: `${at}/${word}`,
      rows: { section: 'steps', column: 'result', word },
    }));
    const fates = derivedTally('subvolumes', subvolumes, 'fate', FATE_TONES).filter(
      ({ value }) => value !== 0,
    );
    return [
      { id: 'tally', title: 'Steps by result', tally: stepTally },
      ...(fates.length > 0 ? [{ id: 'subvolume-tally', title: 'Subvolumes by result', tally: fates }] : []),
      {
        id: 'subvolumes',
        title: 'Subvolumes',
        intro: 'The plan, and what became of each subvolume in it.',
        table: subvolumes,
      },
      {
        id: 'steps',
        title: 'Steps',
        intro: 'In the order that they ran.',
        table: steps,
        notes: [
          'Errors of ship and gfs steps can name the backup host. They show here and in what you save, but are left out of links, exports and printouts.',
        ],
      },
    ];
  },
};
