import { asText, toPlainText, type Loose } from '../../lib/json.ts';
import type { Table, Tone } from '../../model/section.ts';
import { isUnsafeToRemove, readStatus, type CompareList } from '../../validators/run/compare/listing.ts';
import type { CompareRow } from '../../validators/run/compare/schema.ts';
import { keepAlarmTone, buildListTable, createToneLookup, type ColumnSpec } from '../build.ts';
import { EBUILD_VERSION } from './gentoo-version.ts';

type Row = Loose<CompareRow>;

/**
 * What the export shows about deleting a redundant package. Nothing here is "safe": bentoo compares one ebuild
 * at one version, and neither its patches nor its other versions.
 */
export const EVIDENCE = {
  'do not delete': {
    tone: 'bad',
    meaning: 'the difference is proved ours, or the status says that something may be lost',
  },
  'differs, unread': { tone: 'warn', meaning: 'the ebuilds differ, and nobody read how' },
  'differs, read': { tone: 'neutral', meaning: 'the ebuilds differ, and the reason says how' },
  'not compared': { tone: 'neutral', meaning: 'nothing is known of how the ebuilds differ' },
  'same ebuild': {
    tone: 'info',
    meaning: 'one ebuild is the same at one version, but patches and other versions were not compared',
  },
} satisfies Record<string, { tone: Tone; meaning: string }>;

export const EVIDENCE_TONES = Object.fromEntries(
  Object.entries(EVIDENCE).map(([word, { tone }]) => [word, tone]),
);

export function getRemovalEvidence(row: Row): keyof typeof EVIDENCE {
  if (row.proved_ours === true || isUnsafeToRemove(readStatus(row))) return 'do not delete';
  if (row.diff === 'identical') return 'same ebuild';
  if (!asText(row.diff).startsWith('+')) return 'not compared';
  return row.reading === 'read' ? 'differs, read' : 'differs, unread';
}

export const VERSION_COLUMNS = [
  { id: 'local_version', title: 'Overlay', ...EBUILD_VERSION },
  { id: 'remote_version', title: 'Remote', ...EBUILD_VERSION },
] as const;

const COLUMNS: ColumnSpec<Row>[] = [
  ...VERSION_COLUMNS,
  {
    id: 'status',
    title: 'Status',
    type: 'status',
    tone: createToneLookup({ error: 'bad', outdated: 'warn' }),
    keys: ['status'],
    value: (row) => readStatus(row) ?? row.status,
  },
  {
    id: 'diff',
    title: 'Diff',
    type: 'status',
    tone: createToneLookup({ identical: 'info', unreadable: 'bad' }),
  },
  { id: 'reading', title: 'Reading', type: 'status', tone: createToneLookup({ failed: 'bad' }) },
  { id: 'reason', title: 'Reason', type: 'long', placement: 'below' },
  { id: 'further_findings', title: 'Further findings', type: 'long', placement: 'below' },
  { id: 'cause', title: 'Cause', type: 'text', placement: 'below' },
  { id: 'error', title: 'Error', type: 'output', placement: 'below' },
  // Older exports lack this key. False is shown as absent, so that a comparison with them finds no change.
  {
    id: 'proved_ours',
    title: 'Proved ours',
    type: 'code',
    placement: 'below',
    keys: ['proved_ours'],
    value: (row) => row.proved_ours || undefined,
  },
];

const EVIDENCE_COLUMN: ColumnSpec<Row> = {
  id: 'removal',
  title: 'Evidence',
  type: 'status',
  tone: createToneLookup(EVIDENCE_TONES),
  value: getRemovalEvidence,
};

export function packageTable(
  rows: unknown,
  at: string,
  list: CompareList,
  grouped: ReadonlySet<unknown>,
): Table {
  const isRedundant = list === 'redundant';
  return buildListTable<CompareRow>(rows, at, {
    emptyText: 'No package is listed here.',
    family: 'packages',
    identity: (row) => toPlainText(row.package),
    emphasis: isRedundant ? (row) => keepAlarmTone(EVIDENCE[getRemovalEvidence(row)].tone) : undefined,
    fold:
      list === 'keep' ? { label: 'in a KeepGroup', includes: (row) => grouped.has(row.package) } : undefined,
    columns: [
      { id: 'package', title: 'Package', type: 'code' },
      ...(isRedundant ? [EVIDENCE_COLUMN] : []),
      ...COLUMNS,
    ],
  });
}
