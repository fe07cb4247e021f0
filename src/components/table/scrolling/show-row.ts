/** A row to bring into sight and to focus. */
export interface RowTarget {
  /** The row's index in the sorted and filtered table. */
  index: number;
  block: 'center' | 'nearest';
  /** Whether the focus goes to its checkbox, rather than to its toggle. */
  isCheckbox?: boolean;
}

/** The height of the page's top bar, plus a margin. */
const COVERED_HEIGHT = 100;

/** Scrolls to a row and focuses it. Returns false if the row is not drawn. */
export function showRow(table: HTMLElement, { index, block, isCheckbox }: RowTarget): boolean {
  const row = table.querySelector<HTMLElement>(`[aria-rowindex="${index + 2}"]`);
  if (!row) return false;
  // The header stays above the rows, and in a narrow table it has several lines.
  const headHeight = table.querySelector('.table-head')?.clientHeight ?? 0;
  table.style.scrollPaddingTop = `${headHeight}px`;
  row.querySelector<HTMLElement>(isCheckbox ? 'input' : 'button')?.focus({ preventScroll: true });
  // A row that does not fit must show its top, where its name is.
  const fits = row.offsetHeight <= Math.min(table.clientHeight - headHeight, innerHeight - COVERED_HEIGHT);
  row.scrollIntoView({ block: fits ? block : 'start' });
  return true;
}
