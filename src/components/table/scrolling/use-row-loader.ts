import { startTransition, useEffect, useRef } from 'react';
import type { TableView } from '../../../model/view.ts';
import type { RowWindow } from '../../../tables/window.ts';
import type { PageInfo } from '../../../worker/page-info.ts';
import { afterPaint } from '../../controls/after-paint.ts';
import { useApp } from '../../state/hooks.ts';

/** The last rows that the worker sent, and the view that they were arranged by. */
export interface Loaded {
  page: PageInfo;
  view: TableView;
  rows: RowWindow;
}

interface Wanted {
  page: PageInfo;
  section: string;
  view: TableView;
  start: number;
  end: number;
}

/** A table goes back to its top whenever this changes. */
export const orderOf = ({ sort, search, filters, group }: TableView): string =>
  JSON.stringify([sort, search, filters, group]);

function covers({ page, view, rows }: Loaded, wanted: Wanted): boolean {
  const hasRange =
    rows.start <= wanted.start && rows.start + rows.rows.length >= Math.min(wanted.end, rows.length);
  return page === wanted.page && view === wanted.view && hasRange;
}

/**
 * Loads rows whenever `loaded` lacks the wanted ones, and returns whether it has them.
 * One request runs at a time, so fast typing never piles up work.
 */
export function useRowLoader(loaded: Loaded, setLoaded: (loaded: Loaded) => void, wanted: Wanted): boolean {
  const { ask, showFailure } = useApp();
  const isWaiting = useRef(false);
  const isCovered = covers(loaded, wanted);
  const { page, section, view, start, end } = wanted;
  useEffect(() => {
    if (isCovered || isWaiting.current) return undefined;
    const isNewOrder = orderOf(view) !== orderOf(loaded.view);
    const load = async (draw: (change: () => void) => void): Promise<void> => {
      isWaiting.current = true;
      const range: [number, number] | undefined = isNewOrder ? undefined : [start, end];
      const rows = await ask('rows', page.ref, section, view, range).catch(showFailure);
      isWaiting.current = false;
      if (rows) draw(() => setLoaded({ page, view, rows }));
    };
    // Rows that only fill the window up are out of sight, so they must not hold up the page.
    if (page === loaded.page && view === loaded.view && start === loaded.rows.start)
      return afterPaint(() => isWaiting.current || void load(startTransition));
    void load((change) => change());
    return undefined;
  }, [ask, showFailure, isCovered, loaded, setLoaded, page, section, view, start, end]);
  return isCovered;
}
