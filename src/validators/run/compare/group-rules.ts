import { countBy, groupBy } from '../../../lib/lists.ts';
import { getOrCreate, memoise } from '../../../lib/memo.ts';
import { formatList, plural, quote, sharedPrefixLength } from '../../../lib/words.ts';
import { type Violation, skip } from '../../../model/rule.ts';
import { defineRules } from '../../define-rules.ts';
import { each, checkRows, indexRows, unlessBroken } from '../../rows.ts';
import type { InRun } from '../payload.ts';
import type { CompareRow, CompareRun, KeepGroup } from './schema.ts';

type VersionPair = Pick<CompareRow, 'local_version' | 'remote_version'>;

/** The kept packages without a finding that have one version pair: what that pair's group should hold. */
interface PairMembers extends VersionPair {
  names: string[];
}

/**
 * Indexes the kept packages by local and then remote version, which is faster than building a joined key for every row.
 * It is cached, because two rules ask for the index and it is most of their cost.
 */
const indexKeptByPair = memoise((keep: readonly CompareRow[]) => {
  const all: PairMembers[] = [];
  const byLocal = new Map<string, Map<string, PairMembers>>();
  const get = (pair: VersionPair) => byLocal.get(pair.local_version)?.get(pair.remote_version);
  const addPair = ({ local_version, remote_version }: VersionPair): PairMembers => {
    const pair = { local_version, remote_version, names: [] };
    getOrCreate(byLocal, local_version, () => new Map<string, PairMembers>()).set(remote_version, pair);
    all.push(pair);
    return pair;
  };
  const addRow = (row: CompareRow): undefined => {
    const { reason, package: name } = row;
    if (reason === '') (get(row) ?? addPair(row)).names.push(name);
  };
  // A row is skipped, and is in no pair, if the schema rejected one of its values.
  return { all, get, skippedRows: [...each(keep, addRow)] };
});

function hasExactMembers({ members }: KeepGroup, pair: PairMembers | undefined): boolean {
  return (
    members?.length === pair?.names.length &&
    pair?.names.every((name, index) => name === members?.[index]) === true
  );
}

const formatPair = (pair: VersionPair): string =>
  `${quote(pair.local_version)} against ${quote(pair.remote_version)}`;
const countMembers = (group: KeepGroup): number => group.members?.length ?? 0;
const describeGroup = (group: KeepGroup): string => `group ${quote(group.label)}`;

function getCategory(atom: string): string {
  const slash = atom.indexOf('/');
  return slash === -1 ? atom : atom.slice(0, slash);
}

/** Go compares UTF-8 bytes. JavaScript's `<` compares UTF-16 units, which puts emoji elsewhere. */
function comesAfterInUtf8(a: string, b: string): boolean {
  const at = sharedPrefixLength(a, b);
  return (a.codePointAt(at) ?? -1) > (b.codePointAt(at) ?? -1);
}

/** True if the groups are exactly those that bentoo would write. This is faster than looking up each member by name. */
function areExpectedGroups(keep: CompareRun['keep'], groups: readonly KeepGroup[]): boolean {
  const byPair = indexKeptByPair(keep ?? []);
  const pairs = groups.map((group) => byPair.get(group));
  return (
    byPair.skippedRows.length === 0 &&
    new Set(pairs).size === groups.length &&
    groups.every((group, index) => hasExactMembers(group, pairs[index]))
  );
}

function* checkCategories(group: KeepGroup, groupIndex: number): Generator<Violation> {
  if (!group.by_category) return;
  const at = `keep_groups/${groupIndex}/by_category`;
  const counted = countBy(group.members, getCategory);
  const seen = new Set<string>();
  for (const [index, { category, count }] of group.by_category.entries()) {
    const members = counted.get(category) ?? 0;
    if (seen.has(category))
      yield { at: `${at}/${index}`, message: `The ${describeGroup(group)} lists ${quote(category)} twice.` };
    else if (count !== members || members === 0) {
      const message = `The ${describeGroup(group)} counts ${count} in ${quote(category)}, but has ${plural(members, 'member')} there.`;
      yield { at: `${at}/${index}/count`, message };
    }
    seen.add(category);
  }
  for (const [category, members] of counted) {
    if (seen.has(category)) continue;
    const message = `The ${describeGroup(group)} has ${plural(members, 'member')} in ${quote(category)}, but does not list that category.`;
    yield { at, message };
  }
}

export const groupRules = defineRules<InRun<CompareRun>>({
  'compare/group-size': {
    description: 'A group has at least two members.',
    check: ({ payload }) =>
      checkRows(payload.keep_groups, 'keep_groups/*/members', (group) => {
        if (countMembers(group) >= 2) return false;
        return `The ${describeGroup(group)} has ${plural(countMembers(group), 'member')}, but a group needs at least 2.`;
      }),
  },
  'compare/group-members': {
    description:
      'Each member is a kept package with its group’s version pair and no finding. It is grouped once, in the order of `keep`.',
    *check({ payload: { keep, keep_groups: groups } }) {
      if (!groups?.length || unlessBroken(() => areExpectedGroups(keep, groups))) return;
      const kept = indexRows(keep, (row) => row.package);
      const isGrouped = new Uint8Array(keep?.length ?? 0);
      yield* each(groups, (group, groupIndex) => {
        let previous = -1;
        return each(group.members, (name, index) => {
          const { row, index: keepIndex = -1 } = kept(name) ?? {};
          let fault = '';
          if (!row) fault = 'is not in the keep list';
          else if (isGrouped[keepIndex]) fault = 'is already in a group';
          else if (row.local_version !== group.local_version || row.remote_version !== group.remote_version) {
            fault = `has ${formatPair(row)}, not the group’s ${formatPair(group)}`;
          } else if (row.reason !== '') fault = 'has a finding, so it should stand alone';
          else if (keepIndex < previous) fault = 'comes earlier in the keep list than the member before it';
          if (row) [isGrouped[keepIndex], previous] = [1, keepIndex];
          if (fault === '') return false;
          const message = `${quote(name)} is in the ${describeGroup(group)}, but ${fault}.`;
          return { at: `keep_groups/${groupIndex}/members/${index}`, message };
        });
      });
    },
  },
  'compare/group-coverage': {
    description:
      'Kept packages without a finding that share a version pair are all in that pair’s one group.',
    *check({ payload: { keep, keep_groups: groups } }) {
      if (!groups) return skip('The run established no groups.');
      const byPair = indexKeptByPair(keep ?? []);
      yield* byPair.skippedRows;
      const groupsByPair = groupBy(groups.entries(), ([, group]) => byPair.get(group));
      yield* each(byPair.all, (pair) => {
        if (pair.names.length < 2) return false;
        const [first, second] = groupsByPair.get(pair) ?? [];
        if (first && !second && hasExactMembers(first[1], pair)) return false;
        const shared = `${plural(pair.names.length, 'kept package')} share ${formatPair(pair)}`;
        if (!first) return { at: 'keep_groups', message: `${shared}, but no group has that pair.` };
        if (second)
          return {
            at: `keep_groups/${second[0]}`,
            message: `${shared}, but more than one group has that pair.`,
          };
        const [index, group] = first;
        const members = new Set(group.members);
        const missing = pair.names.filter((name) => !members.has(name)).map(quote);
        if (missing.length === 0) return false;
        const message = `${shared}, but their ${describeGroup(group)} lacks ${formatList(missing)}.`;
        return { at: `keep_groups/${index}/members`, message };
      });
    },
  },
  'compare/group-order': {
    description: 'Groups run from largest to smallest, and equal ones by their first member.',
    check: ({ payload: { keep_groups: groups } }) =>
      checkRows(groups, 'keep_groups/*', (group, index) => {
        const before = groups?.[index - 1];
        if (!before || countMembers(before) > countMembers(group)) return false;
        const [earlier = '', first = ''] = [before.members?.[0], group.members?.[0]];
        const isLarger = countMembers(group) > countMembers(before);
        if (!isLarger && !comesAfterInUtf8(earlier, first)) return false;
        const why = isLarger
          ? `it has ${countMembers(group)} members against ${countMembers(before)}`
          : `they are the same size, and ${quote(first)} sorts before ${quote(earlier)}`;
        return `The ${describeGroup(group)} should come before the ${describeGroup(before)}: ${why}.`;
      }),
  },
  'compare/group-categories': {
    description: '`by_category` gives each category of a group’s members once, with its count.',
    *check({ payload: { keep_groups: groups } }) {
      if (groups?.length && unlessBroken(() => groups.every((group) => !group.by_category)))
        return skip('No group has a category breakdown.');
      yield* each(groups, checkCategories);
    },
  },
});
