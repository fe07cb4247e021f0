import { isWithin } from '../lib/pointer.ts';
import type { Section, Table } from '../model/section.ts';

function findRowContaining(table: Table, pointer: string): { key: string; pointer: string } | undefined {
  if (table.list !== undefined && !isWithin(pointer, table.list)) return undefined;
  for (let row = 0; row < table.size; row++) {
    const rowPointer = table.pointer(row);
    if (rowPointer === undefined || !isWithin(pointer, rowPointer)) continue;
    const children = table.children?.(row);
    const child = children && findRowContaining(children, pointer);
    return child
      ? { key: `${row}.${child.key}`, pointer: child.pointer }
      : { key: String(row), pointer: rowPointer };
  }
  return undefined;
}

/** Finds where the page shows the value at a pointer: the innermost row that contains it, or else its section. */
export function locateOnPage(sections: readonly Section[], pointer: string) {
  if (pointer === '') return undefined;
  const rows = sections.flatMap(({ id, table }) => {
    const row = table && findRowContaining(table, pointer);
    return row ? [{ section: id, row }] : [];
  });
  const innermost = rows.toSorted((a, b) => b.row.pointer.length - a.row.pointer.length)[0];
  if (innermost) return { section: innermost.section, row: innermost.row.key };

  const touches = (shown: string | undefined): boolean =>
    shown !== undefined && (isWithin(pointer, shown) || isWithin(shown, pointer));
  const section = sections.find(
    ({ fields = [], tally = [], table }) =>
      touches(table?.list) || [...fields, ...tally].some((shown) => touches(shown.pointer)),
  );
  return section && { section: section.id };
}

/** Finds the row of a failed subject. Otherwise it finds the pointer like any other value. */
export function locateSubject(sections: readonly Section[], pointer: string) {
  for (const { id, table } of sections)
    for (let row = 0; table?.failurePointer && row < table.size; row++)
      if (table.failurePointer(row) === pointer) return { section: id, row: String(row) };
  return locateOnPage(sections, pointer);
}
