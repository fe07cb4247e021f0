import { asObject, isList } from '../../lib/json.ts';
import { formatPattern, toPath, toPointer } from '../../lib/pointer.ts';
import { formatList } from '../../lib/words.ts';
import type { Section, Table } from '../../model/section.ts';
import { type Collection, getPath, findParentRow } from './collections.ts';
import type { Describe } from './columns.ts';
import { findCollections, joinWithMain } from './find-collections.ts';
import type { Nesting } from './slots.ts';
import { buildTable } from './table.ts';
import { buildTallies, withOtherAlarms } from './tallies.ts';
import { leafSection, listLeaves } from './values.ts';
import { isBlob, isFindingsKey, isMessageKey, isScoreKey, isSettingsKey, isStatusKey } from './words.ts';

// Sections for JSON that no renderer knows. This file loads when the first such document is opened.

export { buildTallies };

/** Sections are all drawn at once, so lists beyond this many are shown as values. */
const MOST_TABLES = 30;

interface ShapeHints {
  /** Lists and objects that are tables whatever their shape. The first is the main one. */
  tables?: ReadonlySet<unknown>;
  describe?: Describe;
}

export interface ShapedSection extends Section {
  table: Table;
  collection: Collection;
  nesting: Nesting;
}

/**
 * True if every outer row contains exactly one of these rows, whose values then also become columns of the outer
 * row.
 */
function isInlined({ containers, rows, isKeyed }: Collection): boolean {
  const owner = containers[0] && findParentRow(containers[0])?.collection;
  return (
    !isKeyed &&
    containers.length > 1 &&
    rows.length === containers.length &&
    containers.length === owner?.rows.length &&
    containers.every(({ value }) => isList(value) && value.length === 1)
  );
}

/** How likely a collection is to be the table that the reader came for. */
function scoreAsMainTable(collection: Collection): number {
  const { rows, keys, name, pattern } = collection;
  const has = (test: (key: string) => boolean): number => Number([...keys].some(test));
  return (
    Math.min(8, Math.log2(rows.length + 1)) +
    pattern.split('*').length / 4 +
    4 * has(isStatusKey) +
    4 * has(isScoreKey) +
    2 * has(isMessageKey) +
    3 * Number(isFindingsKey(name)) -
    4 * Number(keys.size === 0) -
    4 * Number([rows[0]?.value, ...Object.values(asObject(rows[0]?.value))].some(isBlob)) -
    9 * Number(isInlined(collection)) -
    12 * Number(toPath(pattern).some(isSettingsKey))
  );
}

/** The tables of a value, the likeliest main one first. */
export function findTables(value: unknown, { tables, describe }: ShapeHints = {}): ShapedSection[] {
  const [main] = tables ?? [];
  const rank = (collection: Collection): number =>
    scoreAsMainTable(collection) +
    (collection.containers.some((container) => tables?.has(container.value)) ? 50 : 0) +
    (collection.containers.some((container) => container.value === main) ? 100 : 0);
  const collections = findCollections(value, tables)
    .map((collection) => ({ collection, score: rank(collection) }))
    .toSorted((a, b) => b.score - a.score)
    .slice(0, MOST_TABLES)
    .map(({ collection }) => collection);
  const collectContainers = (some: readonly Collection[]): Set<unknown> =>
    new Set(some.flatMap(({ containers }) => containers.map((container) => container.value)));
  const nesting = {
    containers: collectContainers(collections),
    inlined: collectContainers(collections.filter(isInlined)),
  };
  const ids = new Set<string>();
  return collections.map((collection) => {
    const {
      pattern,
      name,
      containers: [container],
      isKeyed,
    } = collection;
    const hint = container && pattern !== '' ? describe?.(getPath(container)) : undefined;
    const path = formatPattern(pattern);
    const isNameUnique =
      name !== '' && collections.every((other) => other === collection || other.name !== name);
    const title = hint?.title ?? (pattern === '' ? 'Items' : isNameUnique ? name : path);
    // One path can have a list in some rows and a map in others, and their two tables need different ids.
    const id = `${isKeyed && ids.has(`list:${pattern}`) ? 'map' : 'list'}:${pattern}`;
    ids.add(id);
    return {
      id,
      title,
      intro: hint?.help ?? (hint?.title || pattern === '' || title === path ? undefined : `At ${path}`),
      table: buildTable(collection, nesting, describe),
      collection,
      nesting,
    };
  });
}

export const withoutCollection = ({ id, title, intro, table }: ShapedSection): Section => ({
  id,
  title,
  intro,
  table,
});

/** The values that are in none of these tables. */
export function valuesSection(
  value: unknown,
  tables: readonly ShapedSection[],
  describe?: Describe,
): Section[] {
  const outermost = tables.flatMap(({ collection }) =>
    collection.containers.filter((container) => !container.collection && !findParentRow(container)),
  );
  const shown = outermost.map((container) => toPointer(getPath(container)));
  return leafSection(listLeaves(value, '', shown), tables, describe);
}

/** @param joinsLists is false for a comparison, since the other document may not have the same lists to join */
export function shapeSections(value: unknown, joinsLists = true): Section[] {
  const tables = findTables(value);
  const { parts = [], joined } =
    (joinsLists && joinWithMain(tables.map(({ collection }) => collection))) || {};
  const title = formatList([...new Set(parts.map(({ name }) => name))].toSorted());
  const main = joined &&
    tables[0] && {
      ...tables[0],
      id: 'joined',
      title,
      intro: undefined,
      table: buildTable(joined, tables[0].nesting),
    };
  const shown = [...(main ? [main] : []), ...tables.filter(({ collection }) => !parts.includes(collection))];
  const tallies = shown.flatMap((table) => buildTallies(table, tables.indexOf(table)));
  return [
    ...tallies.map((tally, index) => (index === 0 ? withOtherAlarms(tally, shown) : tally)),
    ...shown.map(withoutCollection),
    ...valuesSection(value, tables),
  ];
}
