import { plainText, type Loose } from '../../lib/json.ts';
import type { Table, Tone } from '../../model/section.ts';
import { isUnsafeToRemove, statusOf, type CompareList } from '../../validators/run/compare/listing.ts';
import type { CompareRow } from '../../validators/run/compare/schema.ts';
import { listTable, tones, type ColumnSpec } from '../build.ts';
import { EBUILD_VERSION } from './gentoo-version.ts';

type Row = Loose<CompareRow>;

export const REMOVAL_TONES = {
  safe: 'good',
  'identical, unread': 'neutral',
  'check finding': 'info',
  unchecked: 'warn',
  'do not delete': 'bad',
} satisfies Record<string, Tone>;

export const REMOVAL_MEANINGS: Record<string, string> = {
  safe: 'the files are identical, and that was read',
  'identical, unread': 'the files are identical, though nobody read them',
  'check finding': 'the files are not identical, and somebody read how',
  unchecked: 'the files differ or were not compared, and nobody read them',
  'do not delete': 'the difference is proved ours, or the status says that something may be lost',
};

/** How good the evidence is for deleting a redundant package. */
export function removalOf(row: Row): keyof typeof REMOVAL_TONES {
  if (row.proved_ours === true || isUnsafeToRemove(statusOf(row))) return 'do not delete';
  if (row.diff === 'identical') return row.reading === 'read' ? 'safe' : 'identical, unread';
  return row.reading === 'read' ? 'check finding' : 'unchecked';
}

function removalEmphasis(row: Row): Tone | undefined {
  if (removalOf(row) === 'do not delete') return 'bad';
  return row.reading === 'read' ? undefined : 'warn';
}

export const VERSION_COLUMNS = [
  { id: 'local_version', title: 'Overlay', ...EBUILD_VERSION },
  { id: 'remote_version', title: 'Remote', ...EBUILD_VERSION },
] as const;

const diffTone = tones({ identical: 'good', unreadable: 'bad' });

const COLUMNS: ColumnSpec<Row>[] = [
  ...VERSION_COLUMNS,
  {
    id: 'status',
    title: 'Status',
    type: 'status',
    tone: tones({ error: 'bad', outdated: 'warn' }),
    keys: ['status'],
    value: (row) => statusOf(row) ?? row.status,
  },
  {
    id: 'diff',
    title: 'Diff',
    type: 'status',
    tone: (word) => (word.startsWith('+') ? 'info' : diffTone(word)),
  },
  { id: 'reading', title: 'Reading', type: 'status', tone: tones({ read: 'good', failed: 'bad' }) },
  { id: 'reason', title: 'Reason', type: 'long', place: 'below' },
  { id: 'further_findings', title: 'Further findings', type: 'long', place: 'below' },
  { id: 'cause', title: 'Cause', type: 'text', place: 'below' },
  { id: 'error', title: 'Error', type: 'output', place: 'below' },
  // False says nothing that an older export without the key does not, so the two compare as equal.
  {
    id: 'proved_ours',
    title: 'Proved ours',
    type: 'code',
    place: 'below',
    keys: ['proved_ours'],
    value: (row) => row.proved_ours || undefined,
  },
];

const REMOVAL_COLUMN: ColumnSpec<Row> = {
  id: 'removal',
  title: 'Delete?',
  type: 'status',
  tone: tones(REMOVAL_TONES),
  value: removalOf,
};

export function packageTable(
  rows: unknown,
  at: string,
  list: CompareList,
  grouped: ReadonlySet<unknown>,
): Table {
  const isRedundant = list === 'redundant';
  return listTable<CompareRow>(rows, at, {
    emptyText: 'No package is listed here.',
    family: 'packages',
    identity: (row) => plainText(row.package),
    emphasis: isRedundant ? removalEmphasis : undefined,
    fold:
      list === 'keep' ? { label: 'in a KeepGroup', includes: (row) => grouped.has(row.package) } : undefined,
    columns: [
      { id: 'package', title: 'Package', type: 'code' },
      ...(isRedundant ? [REMOVAL_COLUMN] : []),
      ...COLUMNS,
    ],
  });
}
