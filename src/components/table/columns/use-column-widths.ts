import { useLayoutEffect, type RefObject } from 'react';
import { isNumeric } from '../../../model/section.ts';
import { useSelector } from '../../state/hooks.ts';
import { getTableMemory } from '../../state/state.ts';
import { useTableState } from '../table-context.ts';

/** The least width that a reader can give a column. The first column also has the checkbox and the toggle. */
const NARROWEST = { first: 110, other: 56 };

/**
 * Copies the column widths that the browser chose for the header to the rows. One CSS grid for header and rows
 * would need no script, but a change to any row would then lay out the whole table.
 */
function fitRows(table: HTMLElement): void {
  table.style.setProperty('--fitted', getComputedStyle(table).gridTemplateColumns);
  table.toggleAttribute('data-fitted', true);
}

/** Returns the CSS grid tracks of a table's header, and keeps the cells of its rows as wide as their headers. */
export function useColumnWidths(scroller: RefObject<HTMLDivElement | null>): string {
  const { page, section, table, columns } = useTableState();
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    fitRows(element);
    const observer = new ResizeObserver(() => fitRows(element));
    for (const header of element.querySelectorAll('[role=columnheader]')) observer.observe(header);
    return () => observer.disconnect();
  }, [scroller, columns]);

  const widths = useSelector((state) => getTableMemory(state, page.route, section.id).widths);
  const tracks = columns.map(({ id, type }) => {
    const wanted = widths.get(id);
    if (wanted === undefined) return 'auto';
    const width = `${Math.max(wanted, NARROWEST[id === table.columns[0]?.id ? 'first' : 'other'])}px`;
    // A badge or a number must not break, so its column gets no narrower than that.
    return type === 'status' || isNumeric(type) ? `minmax(min-content, ${width})` : width;
  });
  return `${tracks.join(' ')} ${columns.some(({ id }) => widths.has(id)) ? 'minmax(0, 1fr)' : ''}`;
}
