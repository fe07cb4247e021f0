import { asList, asObjects, isList, toPlainText, type Loose, asText } from '../../lib/json.ts';
import { plural } from '../../lib/words.ts';
import type { Section, Table, Tone } from '../../model/section.ts';
import { isUnsafeToRemove, readStatus, type CompareList } from '../../validators/run/compare/listing.ts';
import type { KeepGroup, CompareRow } from '../../validators/run/compare/schema.ts';
import { buildListTable, buildTable, asStatus, keepAlarmTone, type ColumnSpec } from '../build.ts';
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

const omitFalse = (flag: unknown): unknown => flag || undefined;

const COLUMNS: ColumnSpec<Row>[] = [
  ...VERSION_COLUMNS,
  {
    id: 'status',
    title: 'Status',
    ...asStatus({ error: 'bad', outdated: 'warn' }),
    format: (status) => readStatus({ status }) ?? status,
  },
  { id: 'diff', title: 'Diff', ...asStatus({ identical: 'info', unreadable: 'bad' }) },
  { id: 'reading', title: 'Reading', ...asStatus({ failed: 'bad' }) },
  { id: 'reason', title: 'Reason', type: 'long', placement: 'below' },
  { id: 'further_findings', title: 'Further findings', type: 'long', placement: 'below' },
  { id: 'cause', title: 'Cause', type: 'text', placement: 'below' },
  { id: 'error', title: 'Error', type: 'output', placement: 'below' },
  // Older exports lack this key. False is shown as absent, so that a comparison with them finds no change.
  { id: 'proved_ours', title: 'Proved ours', type: 'code', placement: 'below', format: omitFalse },
];

const EVIDENCE_COLUMN: ColumnSpec<Row> = {
  id: 'removal',
  title: 'Evidence',
  ...asStatus(EVIDENCE_TONES),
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

/** The names of the packages that are in a KeepGroup. */
export function listGroupedPackages(groups: unknown): Set<unknown> {
  return new Set(asObjects(groups).flatMap((group) => asList(group['members'])));
}

function describeCategories(counts: unknown): unknown {
  if (!isList(counts)) return counts === null ? 'not established' : counts;
  return asObjects(counts)
    .map(({ category, count }) => `${toPlainText(count)} in ${toPlainText(category)}`)
    .join(', ');
}

function membersTable(group: Loose<KeepGroup>, at: string): Table {
  return buildTable(asList(group.members), {
    emptyText: '',
    identity: toPlainText,
    pointer: (_, index) => `${at}/members/${index}`,
    columns: [
      { id: 'label', title: 'Package', type: 'code', value: (name) => name },
      ...VERSION_COLUMNS.map((column) => ({ ...column, value: () => group[column.id] })),
    ],
  });
}

export function groupsSection(groups: unknown, at: string, unlistedKept: number): Section {
  return {
    id: 'keep_groups',
    title: 'KeepGroups',
    intro: 'Kept packages that have no finding, grouped by their two versions.',
    table: buildListTable<KeepGroup>(groups, `${at}/keep_groups`, {
      role: 'summary',
      emptyText:
        unlistedKept > 0
          ? `The export lists no groups, and has no row for ${plural(unlistedKept, 'kept package')}.`
          : 'No two kept packages share a version pair.',
      identity: (group) => `${toPlainText(group.local_version)} / ${toPlainText(group.remote_version)}`,
      children: (group, index) => membersTable(group, `${at}/keep_groups/${index}`),
      columns: [
        { id: 'label', title: 'Group', type: 'text' },
        ...VERSION_COLUMNS,
        {
          id: 'size',
          title: 'Size',
          type: 'number',
          keys: ['members'],
          value: ({ members }) => (isList(members) ? members.length : members),
        },
        { id: 'by_category', title: 'Categories', type: 'text', format: describeCategories },
        { id: 'members', title: 'Members', type: 'long', placement: 'export', listsChildren: true },
      ],
    }),
  };
}
