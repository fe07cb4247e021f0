/** A row to bring into sight and to focus. */
export interface RowTarget {
  /** The row's index in the sorted and filtered table. */
  index: number;
  block: 'center' | 'nearest';
  /** Whether the focus goes to its checkbox, rather than to its toggle. */
  isCheckbox?: boolean;
}

const findRow = (table: HTMLElement, index: number) =>
  table.querySelector<HTMLElement>(`[aria-rowindex="${index + 2}"]`);

/** The part of the window in which a table's rows can be seen: below the page's top bar and the table's header. */
function getVisibleArea(table: HTMLElement): { top: number; bottom: number } {
  const barBottom = Number.parseFloat(getComputedStyle(table).getPropertyValue('--bar-height'));
  const headBottom = table.querySelector('.table-head')?.getBoundingClientRect().bottom ?? 0;
  return {
    top: Math.max(barBottom, headBottom),
    bottom: Math.min(innerHeight, table.getBoundingClientRect().bottom),
  };
}

/** Scrolls to a row and focuses it. Returns false if the row is not drawn. */
export function showRow(table: HTMLElement, { index, block, isCheckbox }: RowTarget): boolean {
  const row = findRow(table, index);
  if (!row) return false;
  // The header stays above the rows, and in a narrow table it has several lines.
  table.style.scrollPaddingTop = `${table.querySelector('.table-head')?.clientHeight ?? 0}px`;
  row.querySelector<HTMLElement>(isCheckbox ? 'input' : 'button')?.focus({ preventScroll: true });
  row.scrollIntoView({ block });
  // A tall row must show its top, where its name is.
  if (row.getBoundingClientRect().top < getVisibleArea(table).top - 1) row.scrollIntoView({ block: 'start' });
  return true;
}

/** True if a row is partly in sight, and has more to read above (for a negative direction) or below. */
export function hasMoreToRead(table: HTMLElement, index: number, direction: number): boolean {
  const row = findRow(table, index)?.getBoundingClientRect();
  const { top, bottom } = getVisibleArea(table);
  if (!row || row.bottom <= top || row.top >= bottom) return false;
  return direction < 0 ? row.top < top - 2 : row.bottom > bottom + 2;
}
