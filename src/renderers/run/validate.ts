import { asList, asObject, asObjects, toPlainText, type JsonObject, type Loose } from '../../lib/json.ts';
import { countBy } from '../../lib/lists.ts';
import { formatCount, formatNonZeroCounts, plural, quote } from '../../lib/words.ts';
import type { Section, Table, Tone } from '../../model/section.ts';
import type { Ebuild, ValidateRun } from '../../validators/run/validate/schema.ts';
import {
  asStatus,
  type ColumnSpec,
  tallyColumn,
  createFieldBuilder,
  itemColumn,
  buildListTable,
  otherDataColumn,
  buildTable,
  createToneLookup,
} from '../build.ts';
import { EBUILD_VERSION } from './gentoo-version.ts';
import type { PayloadRenderer } from './payload.ts';

const TONES: Record<string, Tone> = { PASS: 'good', FAILED: 'bad', SKIPPED: 'neutral' };
const outcomeTone = createToneLookup(TONES);

/** A gate, or a gate's finding, with the ebuild that it belongs to. */
interface NestedRow {
  ebuild: string;
  packageName: string;
  item: JsonObject;
  pointer: string;
}

const formatEbuildName = (ebuild: Loose<Ebuild>): string =>
  `${toPlainText(ebuild.package)}-${toPlainText(ebuild.version)}`;

function getVerdict(ebuild: Loose<Ebuild>): string {
  const deciding = asObjects(ebuild.gates).filter(({ gate }) => gate !== 'qa');
  if (deciding.some(({ outcome }) => outcome === 'FAILED')) return 'FAILED';
  return deciding.length > 0 && deciding.every(({ outcome }) => outcome === 'PASS') ? 'PASS' : 'SKIPPED';
}

function listGatesWithOutcome({ gates }: Loose<Ebuild>, wanted: string): string[] {
  return asObjects(gates).flatMap(({ gate, outcome }) =>
    gate !== 'qa' && outcome === wanted ? toPlainText(gate) : [],
  );
}

function describeFailure({ gates, version }: Loose<Ebuild>): string {
  const gate =
    asObjects(gates).find((candidate) => candidate['gate'] !== 'qa' && candidate['outcome'] === 'FAILED') ??
    {};
  const detail =
    asObjects(gate['findings']).find(({ severity }) => severity === 'error')?.['detail'] ?? gate['reason'];
  return `${toPlainText(version)} failed the gate ${toPlainText(gate['gate'])}${detail ? `: ${toPlainText(detail)}` : ''}`;
}

function listNested({ ebuild, packageName, item, pointer }: NestedRow, key: string): NestedRow[] {
  return asList(item[key]).map((child, index) => ({
    ebuild,
    packageName,
    item: asObject(child),
    pointer: `${pointer}/${key}/${index}`,
  }));
}

/** A comparison ignores this column, so that a new version is reported only once, on the ebuild's own row. */
const EBUILD_COLUMN: ColumnSpec<NestedRow> = {
  id: 'ebuild',
  title: 'Ebuild',
  type: 'code',
  isUncompared: true,
};

function ebuildsTable(results: unknown, at: string): Table {
  const gateWords = (gates: unknown): string[] =>
    asObjects(gates).map(({ gate, outcome }) => `${toPlainText(gate)} ${toPlainText(outcome)}`);
  const gateTone = (word: string): Tone => outcomeTone(word.slice(word.lastIndexOf(' ') + 1));
  return buildListTable<Ebuild>(results, `${at}/results`, {
    emptyText: 'No ebuild was validated.',
    identity: formatEbuildName,
    looseIdentity: (ebuild) => toPlainText(ebuild.package),
    emphasis: (ebuild) => (getVerdict(ebuild) === 'FAILED' ? 'bad' : undefined),
    columns: [
      { id: 'package', title: 'Package', type: 'code' },
      { id: 'version', title: 'Version', ...EBUILD_VERSION },
      { id: 'verdict', title: 'Verdict', type: 'status', tone: outcomeTone, value: getVerdict },
      { id: 'depth_requested', title: 'Depth asked', type: 'text' },
      { id: 'depth', title: 'Depth reached', type: 'text' },
      { id: 'gates', title: 'Gates', type: 'status', placement: 'below', tone: gateTone, format: gateWords },
      { id: 'depth_reason', title: 'Depth reason', type: 'long', placement: 'below' },
      { id: 'notes', title: 'Notes', type: 'long', placement: 'below' },
      { id: 'sources', title: 'Sources', type: 'long', placement: 'details' },
    ],
  });
}

function gateSections(results: unknown, at: string): Section[] {
  const gates = asObjects(results).flatMap((item, index) => {
    const [ebuild, packageName] = [formatEbuildName(item), toPlainText(item['package'])];
    return listNested({ ebuild, packageName, item, pointer: `${at}/results/${index}` }, 'gates');
  });
  const findings = gates.flatMap((gate) => listNested(gate, 'findings'));
  const pointer = (row: NestedRow): string => row.pointer;
  const looseIdentity = ({ packageName, item }: NestedRow): string =>
    `${packageName} ${toPlainText(item['gate'])}`;
  const findingsTable = buildTable(findings, {
    emptyText: 'No gate had a finding.',
    identity: ({ ebuild, item }) => `${ebuild} ${toPlainText(item['gate'])}: ${toPlainText(item['detail'])}`,
    looseIdentity,
    pointer,
    columns: [
      EBUILD_COLUMN,
      { ...itemColumn('gate'), title: 'Gate', type: 'status' },
      {
        ...itemColumn('severity'),
        title: 'Severity',
        ...asStatus({ error: 'bad', warning: 'warn', info: 'info' }),
      },
      { ...itemColumn('detail'), title: 'Detail', type: 'long', placement: 'below' },
      otherDataColumn(['gate', 'severity', 'detail'], ({ item }) => item),
    ],
  });
  const gatesTable = buildTable(gates, {
    emptyText: 'No gate ran.',
    identity: ({ ebuild, item }) => `${ebuild} ${toPlainText(item['gate'])}`,
    looseIdentity,
    pointer,
    fold: { label: 'PASS', includes: ({ item }) => item['outcome'] === 'PASS' },
    columns: [
      EBUILD_COLUMN,
      { ...itemColumn('gate'), title: 'Gate', type: 'status' },
      { ...itemColumn('outcome'), title: 'Outcome', type: 'status', tone: outcomeTone },
      { ...itemColumn('reason'), title: 'Reason', type: 'long', placement: 'below' },
      otherDataColumn(['gate', 'outcome', 'reason', 'findings'], ({ item }) => item),
    ],
  });
  return [
    { id: 'findings', title: 'Findings', table: findingsTable },
    { id: 'gates', title: 'Gates', intro: 'Why each gate failed or was skipped.', table: gatesTable },
  ];
}

export const validateRenderer: PayloadRenderer<ValidateRun> = {
  title: 'Overlay validation',
  unit: 'ebuild',

  headline({ results, unmatched_selector: selector }) {
    const ebuilds = asObjects(results);
    if (selector && ebuilds.length === 0)
      return { summary: `Nothing matched the selector ${quote(toPlainText(selector))}` };
    const counts = countBy(ebuilds, getVerdict);
    const passed = counts.get('PASS') ?? 0;
    const others = formatNonZeroCounts(
      ['FAILED', 'SKIPPED'].map((word) => [counts.get(word) ?? 0, word.toLowerCase()]),
    );
    return {
      summary: [`${formatCount(passed)} of ${plural(ebuilds.length, 'ebuild')} passed`, ...others].join(', '),
    };
  },

  subjects: ({ results }, { at }) =>
    asObjects(results).map((ebuild, index) => {
      const verdict = getVerdict(ebuild);
      const subject = {
        name: toPlainText(ebuild['package']),
        status: verdict,
        checks: listGatesWithOutcome(ebuild, verdict),
        pointer: `${at}/results/${index}`,
      };
      if (verdict === 'FAILED') return { ...subject, outcome: 'failure', reason: describeFailure(ebuild) };
      return { ...subject, outcome: verdict === 'PASS' ? 'success' : 'other' };
    }),

  outcome: ({ results }, { isComplete }) =>
    isComplete && asObjects(results).some((ebuild) => getVerdict(ebuild) === 'PASS')
      ? 'success'
      : 'incomplete',

  sections(payload, { at }) {
    const field = createFieldBuilder(payload, at);
    const ebuilds = ebuildsTable(payload.results, at);
    return [
      {
        id: 'tally',
        title: 'Ebuilds by verdict',
        intro: 'Derived from the gates other than qa. The export has no counts of its own.',
        tally: tallyColumn('ebuilds', ebuilds, 'verdict', TONES),
      },
      {
        id: 'ebuilds',
        title: 'Ebuilds',
        fields: [
          field('overlay', 'Overlay', 'code'),
          field('unmatched_selector', 'Selector without a match', 'code'),
        ],
        table: ebuilds,
      },
      ...gateSections(payload.results, at),
    ];
  },
};
