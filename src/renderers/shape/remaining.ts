import { isList } from '../../lib/json.ts';
import { readablePath } from '../../lib/pointer.ts';
import type { Section } from '../../model/section.ts';
import { tableOfList } from './table.ts';
import { type Leaf, leafSection, leavesOf } from './values.ts';

/** Every section is drawn, so further lists show as values. */
const MOST_TABLES = 20;

/** Sections for whatever a known kind's own sections do not point to. Links name each list there by its pointer. */
export function remainingSections(value: unknown, sections: readonly Section[]): Section[] {
  const shown = sections
    .flatMap(({ fields = [], tally = [], table }) => [...fields, ...tally, { pointer: table?.list }])
    .flatMap(({ pointer }) => pointer ?? []);
  const tables: Section[] = [];
  const others: Leaf[] = [];
  for (const leaf of leavesOf(value, '', shown)) {
    if (isList(leaf.value) && leaf.value.length > 0 && tables.length < MOST_TABLES) {
      const title = leaf.pointer === '' ? 'Items' : readablePath(leaf.pointer);
      tables.push({ id: `list:${leaf.pointer}`, title, table: tableOfList(leaf.value, leaf.pointer) });
    } else others.push(leaf);
  }
  return [...leafSection(others, sections), ...tables];
}
