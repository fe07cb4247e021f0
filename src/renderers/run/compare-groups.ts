import { asList, asObjects, isList, toPlainText, type Loose } from '../../lib/json.ts';
import { plural } from '../../lib/words.ts';
import type { Section, Table } from '../../model/section.ts';
import type { KeepGroup } from '../../validators/run/compare/schema.ts';
import { buildListTable, buildTable } from '../build.ts';
import { VERSION_COLUMNS } from './compare-rows.ts';

/** The names of the packages that are in a KeepGroup. */
export function listGroupedPackages(groups: unknown): Set<unknown> {
  return new Set(asObjects(groups).flatMap((group) => asList(group['members'])));
}

function describeCategories({ by_category: counts }: Loose<KeepGroup>): unknown {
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
    intro: 'Kept packages without a finding that share one version pair.',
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
        {
          id: 'by_category',
          title: 'Categories',
          type: 'text',
          keys: ['by_category'],
          value: describeCategories,
        },
        { id: 'members', title: 'Members', type: 'long', placement: 'export', listsChildren: true },
      ],
    }),
  };
}
