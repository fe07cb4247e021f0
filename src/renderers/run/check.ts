import { asList, asNumber, asObjects, toPlainText, type Loose } from '../../lib/json.ts';
import { countBy, countWhere, sum } from '../../lib/lists.ts';
import { formatCount, formatNonZeroCounts, plural } from '../../lib/words.ts';
import type { Count, Section, Table, Tone } from '../../model/section.ts';
import type { CheckResult, CheckRun, PlanEntry } from '../../validators/run/check/schema.ts';
import {
  withStated,
  asStatus,
  tallyColumn,
  createFieldBuilder,
  buildListTable,
  createToneLookup,
} from '../build.ts';
import { requirementSections, SCAN_TONES, scannedTable, getScanState } from './check-scanned.ts';
import { EBUILD_VERSION } from './gentoo-version.ts';
import type { PayloadRenderer } from './payload.ts';

const OUTCOME_TONES: Record<string, Tone> = {
  proved: 'good',
  errored: 'bad',
  inconclusive: 'warn',
  skipped: 'neutral',
};
const STATE_TONES: Record<string, Tone> = { READY: 'good', HUMAN: 'bad', WAIT: 'warn', EXCLUDED: 'neutral' };

const outcomeTone = createToneLookup(OUTCOME_TONES);

const getPackageName = (row: { package?: unknown }): string => toPlainText(row.package);

function resultsTable({ results, plan }: Loose<CheckRun>, at: string): Table {
  const depths = new Map(asObjects(plan).map((entry) => [entry['package'], entry['depth']]));
  return buildListTable<CheckResult>(results, `${at}/results`, {
    emptyText: 'No update was validated.',
    identity: getPackageName,
    emphasis: ({ outcome }) => (outcome === 'errored' ? 'bad' : undefined),
    columns: [
      { id: 'package', title: 'Package', type: 'code' },
      { id: 'candidate_version', title: 'Version', ...EBUILD_VERSION },
      { id: 'outcome', title: 'Outcome', type: 'status', tone: outcomeTone },
      { id: 'state', title: 'State', ...asStatus(STATE_TONES), optional: true },
      { id: 'depth_asked', title: 'Depth asked', type: 'text', value: (row) => depths.get(row.package) },
      { id: 'depth', title: 'Depth reached', type: 'text' },
      { id: 'reason', title: 'Reason', type: 'long', placement: 'below' },
      { id: 'notes', title: 'Notes', type: 'long', placement: 'below' },
      { id: 'same_reason_as_plan', title: 'Same reason as plan', type: 'code', placement: 'details' },
    ],
  });
}

function planTable(plan: unknown, at: string): Table {
  const action = (skipped: unknown): unknown =>
    typeof skipped === 'boolean' ? (skipped ? 'skipped' : 'validate') : skipped;
  return buildListTable<PlanEntry>(plan, `${at}/plan`, {
    emptyText: 'Nothing was planned for validation.',
    identity: getPackageName,
    columns: [
      { id: 'package', title: 'Package', type: 'code' },
      { id: 'current_version', title: 'Current', ...EBUILD_VERSION },
      { id: 'candidate_version', title: 'Candidate', ...EBUILD_VERSION },
      { id: 'class', title: 'Bump', type: 'status' },
      { id: 'depth', title: 'Depth', type: 'status' },
      { id: 'skipped', title: 'Policy', ...asStatus({ validate: 'info' }), format: action },
      { id: 'reason', title: 'Reason', type: 'long', placement: 'below' },
    ],
  });
}

/**
 * The tally of an incomplete run may count planned updates that it never reached. They have no rows, so the
 * difference is shown as a remark and not as a mismatch.
 */
function markUnreached(counts: Count[], planned: number): Count[] {
  if (sum(counts.map(({ value }) => asNumber(value) ?? 0)) !== planned) return counts;
  return counts.map(({ recount = 0, rows, ...count }) => {
    const unreached = (asNumber(count.value) ?? 0) - recount;
    if (unreached <= 0) return { ...count, recount, rows };
    const remark = `${formatCount(unreached)} not reached`;
    return { ...count, remark, rows: recount > 0 ? rows : undefined };
  });
}

export const checkRenderer: PayloadRenderer<CheckRun> = {
  title: 'Autoupdate check',
  unit: 'planned update',

  headline({ plan, scanned, results }) {
    const planned = Math.max(asList(plan).length, asList(results).length);
    const count = (outcome: string): number =>
      countWhere(asObjects(results), (result) => result['outcome'] === outcome);
    const states = countBy(asObjects(scanned), getScanState);
    if (planned > 0) {
      const others = formatNonZeroCounts(
        ['errored', 'inconclusive', 'skipped'].map((outcome) => [count(outcome), outcome]),
      );
      const proved = `${formatCount(count('proved'))} of ${plural(planned, 'update')} proved`;
      const scans = states.has('error') ? `; ${plural(states.get('error') ?? 0, 'scan')} failed` : '';
      return { summary: [proved, ...others].join(', ') + scans };
    }
    const troubles = formatNonZeroCounts(
      ['held', 'error', 'not comparable', 'orphaned'].map((state) => [states.get(state) ?? 0, state]),
    );
    const updates = states.get('update') ?? 0;
    const found = `${plural(updates, 'update')} among ${plural(asList(scanned).length, 'package')}`;
    return { summary: [found, ...troubles].join(', '), caveats: ['No update was validated in this run.'] };
  },

  *subjects({ results, scanned }, { at }) {
    for (const [index, result] of asObjects(results).entries()) {
      const outcome =
        result['outcome'] === 'errored' ? 'failure' : result['outcome'] === 'proved' ? 'success' : 'other';
      yield {
        name: getPackageName(result),
        outcome,
        status: toPlainText(result['outcome']),
        tone: outcomeTone(toPlainText(result['outcome'])),
        reason: toPlainText(result['reason']),
        pointer: `${at}/results/${index}`,
      };
    }
    for (const [index, row] of asObjects(scanned).entries()) {
      const state = row['error'] ? 'error' : getScanState(row);
      const outcome = state === 'error' ? 'failure' : state === 'up to date' ? 'success' : 'other';
      yield {
        name: getPackageName(row),
        outcome,
        status: state,
        tone: SCAN_TONES[state],
        reason: toPlainText(row['error']),
        pointer: `${at}/scanned/${index}`,
      };
    }
  },

  outcome({ results }, { isComplete }) {
    const has = (outcome: string): boolean =>
      asObjects(results).some((result) => result['outcome'] === outcome);
    if (!isComplete || has('inconclusive')) return 'incomplete';
    return has('proved') ? 'success' : 'information';
  },

  sections(payload, { at, isComplete }) {
    const results = resultsTable(payload, at);
    const scanned = scannedTable(payload.scanned, at);
    const planned = asList(payload.plan).length;
    const tallyResults = (key: 'tally' | 'states', column: string, tones: Record<string, Tone>): Count[] =>
      tallyColumn('results', results, column, tones).map((count) =>
        withStated(count, payload[key], `${at}/${key}`),
      );
    const outcomes = tallyResults('tally', 'outcome', OUTCOME_TONES);
    const validation: Section[] = [
      {
        id: 'results',
        title: 'Results',
        intro: 'What the gates found for each planned update.',
        table: results,
      },
      {
        id: 'plan',
        title: 'Plan',
        fields: [
          createFieldBuilder(payload, at)('distfiles_to_fetch', 'Distfiles to fetch, at most', 'number'),
        ],
        table: planTable(payload.plan, at),
      },
    ];
    const scan: Section[] = [
      { id: 'scanned', title: 'Scanned packages', table: scanned },
      ...requirementSections(payload.scanned, at),
    ];
    const tallies: (Section | false)[] = [
      {
        id: 'tally',
        title: 'Outcomes',
        intro:
          payload.plan === null
            ? 'No plan was established.'
            : `Against a plan of ${plural(planned, 'update')}.`,
        tally: isComplete ? outcomes : markUnreached(outcomes, planned),
      },
      payload.states !== undefined && {
        id: 'states',
        title: 'What happens to each update next',
        tally: tallyResults('states', 'state', STATE_TONES),
      },
      {
        id: 'scan-tally',
        title: 'Scan',
        intro: `${plural(scanned.size, 'package')} looked at.`,
        tally: tallyColumn('scanned', scanned, 'state', SCAN_TONES),
      },
    ];
    const tables = planned > 0 ? [...validation, ...scan] : [...scan, ...validation];
    return [...tallies.filter((section) => section !== false), ...tables];
  },
};
