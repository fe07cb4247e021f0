import { useLayoutEffect, type RefObject } from 'react';

function fitRows(table: HTMLElement): void {
  table.style.setProperty('--fitted', getComputedStyle(table).gridTemplateColumns);
  table.toggleAttribute('data-fitted', true);
}

/**
 * Gives the rows the widths that the browser has fitted to the header and the sizer. Rows in one grid with those
 * would need no script, but each change to a row would then lay out the whole table.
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
