import { isList } from '../../lib/json.ts';
import { formatPointer } from '../../lib/pointer.ts';
import type { Section } from '../../model/section.ts';
import { tableOfList } from './table.ts';
import { type Leaf, leafSection, listLeaves } from './values.ts';

/** Sections are all drawn at once, so lists beyond this many are shown as values. */
const MOST_TABLES = 20;

/**
 * Sections for the parts of a document that its kind's own sections do not show. Stored links name each list here by
 * its pointer.
 */
export function remainingSections(value: unknown, sections: readonly Section[]): Section[] {
  const shown = sections
    .flatMap(({ fields = [], tally = [], table }) => [...fields, ...tally, { pointer: table?.list }])
    .flatMap(({ pointer }) => pointer ?? []);
  const tables: Section[] = [];
  const others: Leaf[] = [];
  for (const leaf of listLeaves(value, '', shown)) {
    if (isList(leaf.value) && leaf.value.length > 0 && tables.length < MOST_TABLES) {
      const title = leaf.pointer === '' ? 'Items' : formatPointer(leaf.pointer);
      tables.push({ id: `list:${leaf.pointer}`, title, table: tableOfList(leaf.value, leaf.pointer) });
    } else others.push(leaf);
  }
  return [...leafSection(others, sections), ...tables];
}
