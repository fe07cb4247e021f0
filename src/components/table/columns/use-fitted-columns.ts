import { useLayoutEffect, type RefObject } from 'react';

function fitRows(table: HTMLElement): void {
  table.style.setProperty('--fitted', getComputedStyle(table).gridTemplateColumns);
  table.toggleAttribute('data-fitted', true);
}

/**
 * Copies the column widths that the browser chose for the header to the rows. One CSS grid for header and rows
 * would need no script, but a change to any row would then lay out the whole table.
 */
export function useFittedColumns(
  scroller: RefObject<HTMLDivElement | null>,
  columns: readonly unknown[],
): void {
  useLayoutEffect(() => {
    const table = scroller.current;
    if (!table) return undefined;
    fitRows(table);
    const observer = new ResizeObserver(() => fitRows(table));
    for (const header of table.querySelectorAll('[role=columnheader]')) observer.observe(header);
    return () => observer.disconnect();
  }, [scroller, columns]);
}
