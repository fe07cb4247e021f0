import { asList, asObjects, Placeholder, toPlainText, type Loose } from '../../lib/json.ts';
import { countWhere, groupBy } from '../../lib/lists.ts';
import { formatCount, formatList, plural } from '../../lib/words.ts';
import type { Subject } from '../../model/report.ts';
import type { Table, Tone } from '../../model/section.ts';
import { REMOVED } from '../../model/sensitive.ts';
import type { SnapshotRun, Step } from '../../validators/run/snapshot/schema.ts';
import { listUnreachedSubvolumes } from '../../validators/run/snapshot/rules.ts';
import { withStated, asStatus, tallyColumn, buildListTable, buildTable, withSourceList } from '../build.ts';
import { failureColumn, toOnlyAttempt } from '../failure-column.ts';
import type { PayloadRenderer, RunFacts } from './payload.ts';

const STEP_TONES: Record<string, Tone> = { ok: 'good', failed: 'bad' };
const SUBVOLUME_TONES: Record<string, Tone> = {
  ok: 'good',
  'partly failed': 'bad',
  failed: 'bad',
  'may be unfinished': 'warn',
  'never reached': 'warn',
};

const hasFailed = (step: Loose<Step>): boolean => step.success === false;

function stepName({ step, subvolume, target }: Loose<Step>): string {
  return [toPlainText(step), toPlainText(subvolume), target ? `to ${toPlainText(target)}` : '']
    .filter(Boolean)
    .join(' ');
}

/** The last subvolume of a run that stopped early. The export does not say whether it had more steps to come. */
function findUnfinishedSubvolume(
  { steps }: Loose<SnapshotRun>,
  { isComplete, isInterrupted }: RunFacts,
): unknown {
  return isInterrupted || !isComplete
    ? asObjects(steps).findLast((step) => step['subvolume'])?.['subvolume']
    : undefined;
}

function stepSubjects(steps: unknown, at: string): Subject[] {
  const withheld = new Map<string, number>();
  return asObjects(steps).map((step, index) => {
    const { subvolume, step: word, target, success, error } = step;
    let name = [subvolume, word, target].map(toPlainText).filter(Boolean).join(' ');
    // Private targets all have the same placeholder, so their steps are numbered to keep the names distinct.
    if (target instanceof Placeholder || target === REMOVED)
      name += ` ${withheld.set(name, (withheld.get(name) ?? 0) + 1).get(name)}`;
    const outcome = hasFailed(step) ? 'failure' : success === true ? 'success' : 'other';
    return {
      name,
      outcome,
      status: { failure: 'failed', success: 'ok', other: 'unknown' }[outcome],
      reason: toPlainText(error),
      pointer: `${at}/steps/${index}`,
    };
  });
}

function subvolumesTable(payload: Loose<SnapshotRun>, run: RunFacts): Table {
  const { at } = run;
  const unfinished = findUnfinishedSubvolume(payload, run);
  // A subvolume may be planned many times, so its steps are summarised once, up front.
  const summaries = new Map<unknown, { result: string; steps: number; failed: string }>();
  for (const [name, steps] of groupBy(asObjects(payload.steps), (step) => step['subvolume'])) {
    const failures = steps.filter(hasFailed).map((step) => stepName({ ...step, subvolume: '' }));
    let result = name === unfinished ? 'may be unfinished' : 'ok';
    if (failures.length > 0) result = failures.length < steps.length ? 'partly failed' : 'failed';
    summaries.set(name, { result, steps: steps.length, failed: formatList(failures) });
  }
  const getResult = (name: unknown): string => summaries.get(name)?.result ?? 'never reached';
  const planned = buildTable(asList(payload.subvolume), {
    emptyText: 'No subvolume was planned.',
    identity: toPlainText,
    pointer: (_, index) => `${at}/subvolume/${index}`,
    emphasis: (name) => (getResult(name) === 'ok' ? undefined : SUBVOLUME_TONES[getResult(name)]),
    columns: [
      { id: 'subvolume', title: 'Subvolume', type: 'code', value: (name) => name },
      { id: 'fate', title: 'Result', ...asStatus(SUBVOLUME_TONES), value: getResult },
      { id: 'steps', title: 'Steps', type: 'number', value: (name) => summaries.get(name)?.steps ?? 0 },
      {
        id: 'failed',
        title: 'Failed steps',
        type: 'text',
        value: (name) => summaries.get(name)?.failed ?? '',
      },
    ],
  });
  return withSourceList(planned, payload.subvolume, `${at}/subvolume`);
}

function stepsTable(steps: unknown, at: string): Table {
  const result = ({ success }: Loose<Step>): unknown =>
    typeof success === 'boolean' ? (success ? 'ok' : 'failed') : success;
  return buildListTable<Step>(steps, `${at}/steps`, {
    emptyText: 'No step ran.',
    identity: stepName,
    emphasis: (step) => (hasFailed(step) ? 'bad' : undefined),
    columns: [
      { id: 'order', title: 'No.', type: 'number', positional: true, value: (_, index) => index + 1 },
      { id: 'subvolume', title: 'Subvolume', type: 'code' },
      { id: 'step', title: 'Step', type: 'status' },
      { id: 'target', title: 'Target', type: 'code' },
      { id: 'result', title: 'Result', ...asStatus(STEP_TONES), keys: ['success'], value: result },
      { id: 'error', title: 'Error', type: 'output', placement: 'below' },
      failureColumn((step) => (hasFailed(step) ? toOnlyAttempt(step.error) : undefined)),
    ],
  });
}

export const snapshotRenderer: PayloadRenderer<SnapshotRun> = {
  title: 'Snapshot run',
  unit: 'subvolume',

  headline(payload, run) {
    const steps = asObjects(payload.steps);
    const failed = countWhere(steps, hasFailed);
    const ok = countWhere(steps, ({ success }) => success === true);
    const unreached = listUnreachedSubvolumes(payload).map(toPlainText);
    const unfinished = toPlainText(findUnfinishedSubvolume(payload, run));
    const ran =
      steps.length === 0
        ? 'No step ran'
        : `${formatCount(failed || ok)} of ${plural(steps.length, 'step')} ${failed ? 'failed' : 'succeeded'}`;
    return {
      summary: unreached.length > 0 ? `${ran}; ${plural(unreached.length, 'subvolume')} never reached` : ran,
      caveats: [
        unfinished && `${unfinished} may be unfinished.`,
        unreached.length > 0 ? `Never reached: ${formatList(unreached)}.` : '',
      ].filter(Boolean),
    };
  },

  subjects: ({ steps }, { at }) => stepSubjects(steps, at),

  outcome: ({ steps }, { isComplete }) =>
    !isComplete ? 'incomplete' : asList(steps).length === 0 ? 'information' : 'success',

  sections(payload, run) {
    const { at } = run;
    const steps = stepsTable(payload.steps, at);
    const subvolumes = subvolumesTable(payload, run);
    const stepTally = tallyColumn('steps', steps, 'result', STEP_TONES).map((count) => ({
      ...withStated(count, payload, at),
      recount: countWhere(asObjects(payload.steps), ({ success }) => success === (count.label === 'ok')),
    }));
    const subvolumeTally = tallyColumn('subvolumes', subvolumes, 'fate', SUBVOLUME_TONES);
    return [
      { id: 'tally', title: 'Steps by result', tally: stepTally },
      { id: 'subvolume-tally', title: 'Subvolumes by result', tally: subvolumeTally },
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
        pageNote:
          'Errors of ship and gfs steps can name the backup host. They show here and in what you save, but are left out of links, exports and printouts.',
      },
    ];
  },
};
