import type { Schema } from '../json-schema/graph.ts';
import { asNumber, isList, isObject } from '../lib/json.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrMake, lazily } from '../lib/memo.ts';
import { ancestorsOf, toPointer } from '../lib/pointer.ts';
import { visibleLine } from '../lib/visible.ts';
import type { Subject } from '../model/outcome.ts';
import type { Column, Count, Section, Tone } from '../model/section.ts';
import {
  type ShapedSection,
  shapedTables,
  talliesOf,
  valuesSection,
  withoutCollection,
} from '../renderers/shape/sections.ts';
import { type Extension, find, type Invariant, isAmong, type Match, termsOf } from './extension.ts';
import { describer } from './hints.ts';
import { readsWithheld } from './invariants.ts';
import { subjectsOf } from './subjects.ts';
import { totalOf } from './totals.ts';

const OUTCOME_TONES: Record<Subject['outcome'], Tone> = { failure: 'bad', success: 'good', other: 'neutral' };
const MOST_STATUSES = 12;

/** The lists and objects that the paths' stars range over. The one with the first path's rows comes first. */
function containersOf(root: unknown, patterns: readonly string[]): Set<unknown> {
  const containers = patterns.flatMap((pattern) => {
    const ranged: unknown[] = [];
    find(root, pattern, [], (container) => ranged.push(container));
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

function subjectTally(
  subjects: readonly Subject[],
  main: ShapedSection | undefined,
  counted: CountedRows,
): Section[] {
  const byStatus = groupBy(subjects, ({ status = 'without a status' }) => status);
  const groups =
    byStatus.size > MOST_STATUSES ? groupBy(subjects, ({ outcome }): string => outcome) : byStatus;
  const column = main?.table.columns.find(({ tone }) => tone);
  const order = Object.keys(OUTCOME_TONES);
  const tally = [...groups]
    .toSorted(([, [a]], [, [b]]) => order.indexOf(a.outcome) - order.indexOf(b.outcome))
    .map(([word, members]): Count => ({
      label: visibleLine(
        /^(true|false|-?\d+)$/.test(word) ? `with ${column?.title ?? 'status'} ${word}` : word,
      ),
      tone: OUTCOME_TONES[members[0].outcome],
      value: members.length,
      rows:
        main && column && groups === byStatus && main.table.size === subjects.length
          ? { section: main.id, column: column.id, word: members[0].status ?? '' }
          : counted.add(
              word,
              members.map(({ pointer }) => pointer),
            ),
    }));
  return tally.length > 0 ? [{ id: 'tally', title: `${main?.title ?? 'Rows'} by status`, tally }] : [];
}

/** The count for an invariant whose `at` has no star: the stated number, beside the one recomputed from the rows. */
function statedCount(
  root: unknown,
  invariant: Invariant,
  { subjects }: Extension,
  counted: CountedRows,
): Count[] {
  const [stated]: Match[] = invariant.at && !invariant.at.includes('/*') ? find(root, invariant.at) : [];
  if (!stated || asNumber(stated.value) === undefined || readsWithheld(root, invariant)) return [];
  const terms = termsOf(root, invariant, []);
  const total = totalOf(invariant.counts ? [terms.length] : terms.map(({ value }) => value));
  const statuses = [invariant.where?.[subjects?.status ?? ''] ?? []].flat();
  const isFailures = statuses.length > 0 && statuses.every((word) => isAmong(word, subjects?.failure ?? []));
  return [
    {
      label: visibleLine(invariant.id),
      tone: isFailures ? 'bad' : 'neutral',
      value: stated.value,
      recount: total.isStatedBy(stated.value) ? asNumber(stated.value) : total.value,
      pointer: toPointer(stated.path),
      rows: counted.add(
        invariant.id,
        terms.map(({ path }) => toPointer(path)),
      ),
    },
  ];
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
  const stated = invariants.flatMap((invariant) => statedCount(root, invariant, extension, counted));
  const tallies: Section[] = [
    ...(spec?.status
      ? subjectTally(subjects, main, counted)
      : tables.slice(0, 1).flatMap((table) => talliesOf(table))),
    ...(stated.length > 0
      ? [{ id: 'totals', title: 'Stated totals', tally: stated, tallyOverlaps: true }]
      : []),
  ];

  const sections = tables.map((section): Section => {
    const table = { ...section.table, columns: [...section.table.columns, ...counted.columnsOf(section)] };
    if (section === main) {
      table.identity = (row) => byRow.get(row)?.name ?? section.table.identity(row);
      table.emphasis = (row) => (byRow.get(row)?.outcome === 'failure' ? 'bad' : undefined);
    }
    return { ...withoutCollection(section), table };
  });
  return [...tallies, ...sections, ...valuesSection(root, tables, describe)];
}
