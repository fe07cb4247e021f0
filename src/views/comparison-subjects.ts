import { groupBy } from '../lib/lists.ts';
import { listAncestors } from '../lib/pointer.ts';
import type { Subject } from '../model/report.ts';
import type { RowChange, RowRef } from '../tables/diff.ts';

/** A subject of either document, with the rows that are about it in any table. */
export interface SubjectChange {
  name: string;
  change: RowChange['change'];
  /** Indexes into the comparison's rows. */
  rows: readonly number[];
  /** The row that the others are listed under: a changed one if there is any, and its own before others. */
  lead: number;
}

/** Tells which of one document's subjects a row is about. */
function subjectIndex(subjects: Iterable<Subject>) {
  const byPointer = new Map<string | undefined, string>();
  // A subject that is the whole document would make all changes one.
  for (const { name, pointer } of subjects) if (pointer !== '') byPointer.set(pointer, name);
  const names = new Set(byPointer.values());
  return {
    names,
    isOwnRow: (ref: RowRef | undefined): boolean =>
      ref !== undefined && byPointer.has(ref.table.pointer(ref.row)),
    /** A row is about the subject that it is or lies in, or else about the one whose name it has. */
    nameOf(ref: RowRef | undefined): string | undefined {
      if (!ref) return undefined;
      const pointer = ref.table.pointer(ref.row) ?? '';
      const name =
        byPointer.get(pointer) ?? byPointer.get(listAncestors(pointer).find((above) => byPointer.has(above)));
      const identity = ref.table.identity(ref.row);
      return name ?? (names.has(identity) ? identity : undefined);
    },
  };
}

/** One change for each subject that has rows, however many tables list it. */
export function subjectChanges(
  rows: readonly RowChange[],
  subjectsBefore: Iterable<Subject>,
  subjectsAfter: Iterable<Subject>,
): SubjectChange[] {
  const [old, now] = [subjectIndex(subjectsBefore), subjectIndex(subjectsAfter)];
  const bySubject = groupBy(
    rows.entries(),
    ([, { before, after }]) => now.nameOf(after) ?? old.nameOf(before),
  );
  return [...bySubject].flatMap(([name, all]) => {
    if (name === undefined) return [];
    const changed = all.filter(([, { change }]) => change !== 'unchanged');
    const candidates = changed.length > 0 ? changed : all;
    const [lead, leadRow] =
      candidates.find(([, { before, after }]) => now.isOwnRow(after) || old.isOwnRow(before)) ??
      changed[0] ??
      all[0];
    const changeOf = (): SubjectChange['change'] => {
      if (changed.length === 0) return 'unchanged';
      if (!old.names.has(name)) return 'added';
      if (!now.names.has(name)) return 'removed';
      return leadRow.change === 'moved' ? 'moved' : 'changed';
    };
    return [{ name, change: changeOf(), rows: all.map(([index]) => index), lead }];
  });
}

/** The changed rows that are about no subject. */
export function otherChanges(rows: readonly RowChange[], subjects: readonly SubjectChange[]): RowChange[] {
  const counted = new Set(subjects.flatMap((subject) => subject.rows));
  return rows.filter(({ change }, index) => change !== 'unchanged' && !counted.has(index));
}
