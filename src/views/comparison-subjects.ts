import { groupBy } from '../lib/lists.ts';
import { listAncestors } from '../lib/pointer.ts';
import type { Subject } from '../model/report.ts';
import type { RowChange, RowRef } from '../tables/diff.ts';

/** A subject of either document, with its rows from all tables. */
export interface SubjectChange {
  name: string;
  change: RowChange['change'];
  /** Indexes into the comparison's rows. */
  rows: readonly number[];
  /** The row that the others are listed under. A changed row is preferred, and then the subject's own row. */
  lead: number;
  /** The rows that only show the subject once more, as a table of the failed tests does. */
  repeats: readonly number[];
}

/** Indexes one document's subjects, to find the subject that a row belongs to. */
function indexSubjects(subjects: Iterable<Subject>) {
  const byPointer = new Map<string | undefined, string>();
  // A subject that is the whole document is left out, since every changed row would belong to it.
  for (const { name, pointer } of subjects) if (pointer !== '') byPointer.set(pointer, name);
  const names = new Set(byPointer.values());
  return {
    names,
    isOwnRow: (ref: RowRef | undefined): boolean =>
      ref !== undefined && byPointer.has(ref.table.pointer(ref.row)),
    /** The subject at or above the row's pointer, or else the subject with the same name as the row. */
    findName(ref: RowRef | undefined): string | undefined {
      if (!ref) return undefined;
      const pointer = ref.table.pointer(ref.row) ?? '';
      const name =
        byPointer.get(pointer) ?? byPointer.get(listAncestors(pointer).find((above) => byPointer.has(above)));
      const identity = ref.table.identity(ref.row);
      return name ?? (names.has(identity) ? identity : undefined);
    },
  };
}

/** One change for each subject that has rows, however many tables list the subject. */
export function listSubjectChanges(
  rows: readonly RowChange[],
  subjectsBefore: Iterable<Subject>,
  subjectsAfter: Iterable<Subject>,
): SubjectChange[] {
  const [old, now] = [indexSubjects(subjectsBefore), indexSubjects(subjectsAfter)];
  const bySubject = groupBy(
    rows.entries(),
    ([, { before, after }]) => now.findName(after) ?? old.findName(before),
  );
  return [...bySubject].flatMap(([name, all]) => {
    if (name === undefined) return [];
    const changed = all.filter(([, { change }]) => change !== 'unchanged');
    const candidates = changed.length > 0 ? changed : all;
    const own = candidates.filter(([, { before, after }]) => now.isOwnRow(after) || old.isOwnRow(before));
    const paired = own.find(([, { before, after }]) => before && after);
    const [lead, leadRow] = paired ?? own[0] ?? changed[0] ?? all[0];
    const repeats = own.flatMap(([index, { before, after }]) =>
      index === lead || (before && after) ? [] : index,
    );
    const decideChange = (): SubjectChange['change'] => {
      if (changed.length === 0) return 'unchanged';
      if (!old.names.has(name)) return 'added';
      if (!now.names.has(name)) return 'removed';
      return leadRow.change === 'moved' ? 'moved' : 'changed';
    };
    return [{ name, change: decideChange(), rows: all.map(([index]) => index), lead, repeats }];
  });
}

/** The changed rows that belong to no subject. */
export function listOtherChanges(
  rows: readonly RowChange[],
  subjects: readonly SubjectChange[],
): RowChange[] {
  const counted = new Set(subjects.flatMap((subject) => subject.rows));
  return rows.filter(({ change }, index) => change !== 'unchanged' && !counted.has(index));
}
