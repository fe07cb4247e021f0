import type { Schema } from '../json-schema/graph.ts';
import { isList, isObject } from '../lib/json.ts';
import { getOrCreate, lazily } from '../lib/memo.ts';
import { listAncestors, toPath, toPointer } from '../lib/pointer.ts';
import type { Subject } from '../model/report.ts';
import type { Column, Count, Section, Tone } from '../model/section.ts';
import {
  type ShapedSection,
  findTables,
  buildTallies,
  valuesSection,
  withoutCollection,
} from '../renderers/shape/sections.ts';
import { type Extension, isJudged } from './extension.ts';
import { buildColumnHints } from './hints.ts';
import { eachMatch } from './paths.ts';
import { isParentKey } from './row-keys.ts';
import { readSubjects } from './subjects.ts';
import { OUTCOME_TONES, buildStatedTotals, buildSubjectTally } from './tallies.ts';
import { eachTerm } from './totals.ts';

/**
 * The lists and objects whose items a `*` in these paths stands for. The container of the first path's rows comes
 * first.
 */
function findContainers(root: unknown, patterns: readonly string[]): Set<unknown> {
  const containers = patterns.flatMap((pattern) => {
    const ranged: unknown[] = [];
    const steps = toPath(pattern);
    for (const [depth, step] of steps.entries())
      if (step === '*') eachMatch(root, steps.slice(0, depth), (container) => ranged.push(container));
    return ranged.toReversed();
  });
  return new Set(containers.filter((container) => isList(container) || isObject(container)));
}

/** What the schema adds to the rows of one table, by row. */
interface RowNotes {
  section: ShapedSection;
  subjects: Map<number, Subject>;
  /** The words of the counts that include the row. */
  countedIn: Map<number, string[]>;
  /** True if the rows have a status that none of their own keys shows. */
  lacksStatus?: boolean;
}

/** Returns a function that finds the table and the row that show the value at a pointer. */
function createRowFinder(tables: readonly RowNotes[]) {
  const rows = lazily(() => {
    const all = new Map<string | undefined, { notes: RowNotes; row: number }>();
    for (const notes of tables)
      for (let row = 0; row < notes.section.table.size; row++)
        all.set(notes.section.table.pointer(row), { notes, row });
    return all;
  });
  return (pointer: string) =>
    rows().get(pointer) ?? rows().get(listAncestors(pointer).find((ancestor) => rows().has(ancestor)) ?? '');
}

/** A column with each row's status, for rows that have no status key of their own. */
function buildOutcomeColumn(byRow: ReadonlyMap<number, Subject>): Column {
  const tones = new Map([...byRow.values()].map(({ status, outcome }) => [status, OUTCOME_TONES[outcome]]));
  const tone = (word: string): Tone => tones.get(word) ?? 'neutral';
  return {
    id: 'outcome',
    title: 'Outcome',
    type: 'status',
    tone,
    keys: [],
    read: (row) => byRow.get(row)?.status,
  };
}

function applyNotes({ section, subjects, countedIn, lacksStatus }: RowNotes): Section {
  const table = { ...section.table, columns: [...section.table.columns] };
  // Clicking a count filters the table by this column.
  if (countedIn.size > 0)
    table.columns.push({
      id: 'counted',
      title: 'Counted in',
      type: 'status',
      placement: 'details',
      keys: [],
      isUncompared: true,
      read: (row) => countedIn.get(row),
    });
  if (subjects.size > 0) {
    table.hasSubjectRows = true;
    table.identity = (row) => subjects.get(row)?.name ?? section.table.identity(row);
    table.emphasis = (row) => (subjects.get(row)?.outcome === 'failure' ? 'bad' : undefined);
  }
  if (lacksStatus)
    table.columns.splice(1, 0, { ...buildOutcomeColumn(subjects), rank: table.columns[0]?.rank });
  return { ...withoutCollection(section), table };
}

export function customSections(root: unknown, schema: Schema, extension: Extension): Section[] {
  const { subjects: specs, invariants } = extension;
  const patterns = [
    ...specs.map(({ at }) => at),
    ...invariants.flatMap(({ counts, sums }) => counts ?? sums ?? []),
  ];
  const describe = buildColumnHints(schema, extension, root);
  const tables = findTables(root, { tables: findContainers(root, patterns), describe });
  const noted = tables.map((section): RowNotes => ({ section, subjects: new Map(), countedIn: new Map() }));
  const rowAt = createRowFinder(noted);
  const markCounted = (word: string, pointers: readonly string[]): Count['rows'] => {
    const found = pointers.flatMap((pointer) => rowAt(pointer) ?? []);
    for (const { notes, row } of found) {
      const words = getOrCreate(notes.countedIn, row, () => []);
      if (!words.includes(word)) words.push(word);
    }
    return found[0] && { section: found[0].notes.section.id, column: 'counted', word };
  };
  const byStatus = specs.flatMap((spec) => {
    const subjects = readSubjects(root, spec);
    const main = subjects[0] && rowAt(subjects[0].pointer)?.notes.section;
    const hasOwnStatus = spec.status !== undefined && !isParentKey(spec.status);
    for (const subject of subjects) {
      const { notes, row = 0 } = rowAt(subject.pointer) ?? {};
      if (!notes) continue;
      if (notes.subjects.get(row)?.outcome !== 'failure') notes.subjects.set(row, subject);
      if (!hasOwnStatus && (spec.status ?? spec.fails)) notes.lacksStatus = true;
    }
    const column = hasOwnStatus ? main?.table.columns.find(({ tone }) => tone) : undefined;
    if (!isJudged(spec)) return [];
    return buildSubjectTally(root, extension, spec, describe, {
      title: main?.title ?? 'Rows',
      filterRows(word, isMember, isStatus) {
        const members = subjects.filter(isMember);
        if (main && column && isStatus && main.table.size === subjects.length)
          return { section: main.id, column: column.id, word: members[0]?.status ?? '' };
        return markCounted(
          word,
          members.map(({ pointer }) => pointer),
        );
      },
    });
  });
  const totals = buildStatedTotals(root, extension, (invariant) => {
    const pointers: string[] = [];
    eachTerm(root, invariant, [], (_, path) => pointers.push(toPointer(path)));
    return markCounted(invariant.id, pointers);
  });
  const guessed = specs.some(isJudged) ? [] : tables.slice(0, 1).flatMap((table) => buildTallies(table));

  return [
    ...byStatus,
    ...guessed,
    ...totals,
    ...noted.map(applyNotes),
    ...valuesSection(root, tables, describe),
  ];
}

/**
 * Only the tallies of the page. The tables are built only if the schema names no status, since tallies are then
 * guessed from them.
 */
export function customTallies(root: unknown, schema: Schema, extension: Extension): Section[] {
  const judged = extension.subjects.filter(isJudged);
  if (judged.length === 0) return customSections(root, schema, extension).filter(({ tally }) => tally);
  const describe = buildColumnHints(schema, extension, root);
  return [
    ...judged.flatMap((spec) => buildSubjectTally(root, extension, spec, describe)),
    ...buildStatedTotals(root, extension),
  ];
}
