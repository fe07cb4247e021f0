import { plainText, type Loose } from '../../json/value.ts';
import { isUnsafeToRemove, statusOf, type CompareList } from '../../validators/run/compare/listing.ts';
import type { CompareRow } from '../../validators/run/compare/schema.ts';
import { listTable, tones, type ColumnSpec } from '../build.ts';
import type { Table, Tone } from '../section.ts';

type Row = Loose<CompareRow>;

export const REMOVAL_TONES = {
  safe: 'good',
  'safe, unread': 'good',
  'check finding': 'info',
  unchecked: 'warn',
  'do not delete': 'bad',
} satisfies Record<string, Tone>;

/** How good the evidence is for deleting a redundant package. */
function removal(row: Row): keyof typeof REMOVAL_TONES {
  if (row.proved_ours === true || isUnsafeToRemove(statusOf(row))) return 'do not delete';
  if (row.diff === 'identical') return row.reading === 'read' ? 'safe' : 'safe, unread';
  return row.reading === 'read' ? 'check finding' : 'unchecked';
}

export function isSafeToDelete(row: Row): boolean {
  return REMOVAL_TONES[removal(row)] === 'good';
}

function removalEmphasis(row: Row): Tone | undefined {
  if (removal(row) === 'do not delete') return 'bad';
  return row.reading === 'read' ? undefined : 'warn';
}

export const VERSION_COLUMNS = [
  { id: 'local_version', title: 'Overlay', type: 'version' },
  { id: 'remote_version', title: 'Remote', type: 'version' },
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
  value: removal,
};

export function packageTable(
  rows: unknown,
  at: string,
  list: CompareList,
  grouped: ReadonlySet<unknown>,
): Table {
  const isRedundant = list === 'redundant';
  return listTable<CompareRow>(rows, at, {
    none: 'No package is listed here.',
    family: 'packages',
    identity: (row) => plainText(row.package),
    emphasis: isRedundant ? removalEmphasis : undefined,
    fold: list === 'keep' ? { label: 'in a KeepGroup', holds: (row) => grouped.has(row.package) } : undefined,
    columns: [
      { id: 'package', title: 'Package', type: 'code' },
      ...(isRedundant ? [REMOVAL_COLUMN] : []),
      ...COLUMNS,
    ],
  });
}
