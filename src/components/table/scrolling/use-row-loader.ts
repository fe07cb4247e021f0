import { startTransition, useEffect, useRef } from 'react';
import type { TableView } from '../../../model/view.ts';
import type { RowWindow } from '../../../tables/window.ts';
import type { PageInfo } from '../../../worker/page-info.ts';
import { afterPaint } from '../../controls/after-paint.ts';
import { useApp } from '../../state/hooks.ts';
import { useTableState } from '../table-context.ts';

/** The last rows that the worker sent, and the view that they were arranged by. */
export interface LoadedRows {
  page: PageInfo;
  view: TableView;
  rows: RowWindow;
}

/** A text that changes whenever the rows are reordered or filtered. The table then scrolls back to its top. */
export const getOrderKey = ({ sort, search, filters, group }: TableView): string =>
  JSON.stringify([sort, search, filters, group]);

/**
 * Loads rows whenever `loaded` lacks those from `start` up to `end`, and returns whether it has them.
 * One request runs at a time, so fast typing never piles up work.
 */
export function useRowLoader(
  loaded: LoadedRows,
  setLoaded: (loaded: LoadedRows) => void,
  start: number,
  end: number,
) {
  const { ask, showFailure } = useApp();
  const { page, section, view } = useTableState();
  const isWaiting = useRef(false);
  const { start: loadedStart, rows: loadedRows, length } = loaded.rows;
  const hasRange = loadedStart <= start && loadedStart + loadedRows.length >= Math.min(end, length);
  const isCovered = page === loaded.page && view === loaded.view && hasRange;
  useEffect(() => {
    if (isCovered || isWaiting.current) return undefined;
    const isNewOrder = getOrderKey(view) !== getOrderKey(loaded.view);
    const load = async (draw: (change: () => void) => void): Promise<void> => {
      isWaiting.current = true;
      const range: [number, number] | undefined = isNewOrder ? undefined : [start, end];
      const rows = await ask('rows', page.ref, section.id, view, range).catch(showFailure);
      isWaiting.current = false;
      if (rows) draw(() => setLoaded({ page, view, rows }));
    };
    // These rows are below the visible ones, so they load after the page is painted.
    if (page === loaded.page && view === loaded.view && start === loaded.rows.start)
      return afterPaint(() => isWaiting.current || void load(startTransition));
    void load((change) => change());
    return undefined;
  }, [ask, showFailure, isCovered, loaded, setLoaded, page, section, view, start, end]);
  return isCovered;
}
