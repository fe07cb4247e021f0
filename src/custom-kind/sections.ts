import type { Schema } from '../json-schema/graph.ts';
import { isList, isObject } from '../lib/json.ts';
import { getOrMake, lazily } from '../lib/memo.ts';
import { ancestorsOf, toPath, toPointer } from '../lib/pointer.ts';
import type { Subject } from '../model/outcome.ts';
import type { Column, Count, Section } from '../model/section.ts';
import {
  type ShapedSection,
  shapedTables,
  talliesOf,
  valuesSection,
  withoutCollection,
} from '../renderers/shape/sections.ts';
import type { Extension } from './extension.ts';
import { describer } from './hints.ts';
import { eachMatch } from './paths.ts';
import { subjectsOf } from './subjects.ts';
import { statedTotals, subjectTally } from './tallies.ts';
import { eachTerm } from './totals.ts';

/** The lists and objects that the paths' stars range over. The one with the first path's rows comes first. */
function containersOf(root: unknown, patterns: readonly string[]): Set<unknown> {
  const containers = patterns.flatMap((pattern) => {
    const ranged: unknown[] = [];
    const steps = toPath(pattern);
    for (const [depth, step] of steps.entries())
      if (step === '*') eachMatch(root, steps.slice(0, depth), (container) => ranged.push(container));
    return ranged.toReversed();
  });
  return new Set(containers.filter((container) => isList(container) || isObject(container)));
}

/** Finds the table and the row that show the value at a pointer. */
function rowFinder(
  tables: readonly ShapedSection[],
): (pointer: string) => { section: ShapedSection; row: number } | undefined {
  const rows = lazily(() => {
    const all = new Map<string | undefined, { section: ShapedSection; row: number }>();
    for (const section of tables)
      for (let row = 0; row < section.table.size; row++)
        all.set(section.table.pointer(row), { section, row });
    return all;
  });
  return (pointer) =>
    rows().get(pointer) ?? rows().get(ancestorsOf(pointer).find((ancestor) => rows().has(ancestor)) ?? '');
}

/** Lists on each row the counts that it is part of, so that a count can filter its rows whatever its conditions. */
class CountedRows {
  readonly #words = new Map<ShapedSection, Map<number, string[]>>();

  constructor(readonly rowAt: ReturnType<typeof rowFinder>) {}

  add(word: string, pointers: readonly string[]): Count['rows'] {
    const found = pointers.flatMap((pointer) => this.rowAt(pointer) ?? []);
    for (const { section, row } of found) {
      const words = getOrMake(
        getOrMake(this.#words, section, () => new Map<number, string[]>()),
        row,
        () => [],
      );
      if (!words.includes(word)) words.push(word);
    }
    return found[0] && { section: found[0].section.id, column: 'counted', word };
  }

  columnsOf(section: ShapedSection): Column[] {
    const words = this.#words.get(section);
    return words
      ? [
          {
            id: 'counted',
            title: 'Counted in',
            type: 'status',
            placement: 'details',
            keys: [],
            isUncompared: true,
            read: (row) => words.get(row),
          },
        ]
      : [];
  }
}

export function customSections(root: unknown, schema: Schema, extension: Extension): Section[] {
  const { subjects: spec, invariants = [] } = extension;
  const patterns = [spec?.at, ...invariants.map(({ counts, sums }) => counts ?? sums)].filter(
    (pattern) => pattern !== undefined,
  );
  const describe = describer(schema, extension, root);
  const tables = shapedTables(root, { tables: containersOf(root, patterns), describe });
  const rowAt = rowFinder(tables);
  const counted = new CountedRows(rowAt);

  const subjects = subjectsOf(root, spec);
  const main = subjects[0] && rowAt(subjects[0].pointer)?.section;
  const byRow = new Map<number, Subject>();
  for (const subject of subjects) {
    const found = rowAt(subject.pointer);
    if (found && found.section === main && byRow.get(found.row)?.outcome !== 'failure')
      byRow.set(found.row, subject);
  }
  const totals = statedTotals(root, extension, (invariant) => {
    const pointers: string[] = [];
    eachTerm(root, invariant, [], (_, path) => pointers.push(toPointer(path)));
    return counted.add(invariant.id, pointers);
  });
  const column = main?.table.columns.find(({ tone }) => tone);
  const byStatus = spec?.status
    ? subjectTally(root, spec, describe, {
        title: main?.title ?? 'Rows',
        rowsOf(word, isMember, isStatus) {
          const members = subjects.filter(isMember);
          if (main && column && isStatus && main.table.size === subjects.length)
            return { section: main.id, column: column.id, word: members[0]?.status ?? '' };
          return counted.add(
            word,
            members.map(({ pointer }) => pointer),
          );
        },
      })
    : tables.slice(0, 1).flatMap((table) => talliesOf(table));
  const tallies = [...byStatus, ...totals];

  const sections = tables.map((section): Section => {
    const table = { ...section.table, columns: [...section.table.columns, ...counted.columnsOf(section)] };
    if (section === main) {
      table.hasSubjectRows = true;
      table.identity = (row) => byRow.get(row)?.name ?? section.table.identity(row);
      table.emphasis = (row) => (byRow.get(row)?.outcome === 'failure' ? 'bad' : undefined);
    }
    return { ...withoutCollection(section), table };
  });
  return [...tallies, ...sections, ...valuesSection(root, tables, describe)];
}

/** The tallies among those sections. Only where the schema names no status does that take the tables. */
export function customTallies(root: unknown, schema: Schema, extension: Extension): Section[] {
  const { subjects: spec } = extension;
  if (!spec?.status) return customSections(root, schema, extension).filter(({ tally }) => tally);
  return [...subjectTally(root, spec, describer(schema, extension, root)), ...statedTotals(root, extension)];
}
