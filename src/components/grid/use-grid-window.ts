import { startTransition, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { TableView } from '../../model/view.ts';
import type { GridWindow, IndexRange } from '../../tables/grid-window.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { useApp } from '../state/hooks.ts';

/** Loads the wanted rows and columns of a grid. One request runs at a time. */
export function useGridWindow(
  page: PageInfo,
  section: string,
  view: TableView,
  wanted: { rows: IndexRange; columns: IndexRange } | undefined,
): { cells: GridWindow | undefined; isCurrent: boolean } {
  const { ask, showFailure } = useApp();
  const [loaded, setLoaded] = useState<{ page: PageInfo; key: string; cells: GridWindow | undefined }>();
  const isWaiting = useRef(false);
  const key = JSON.stringify([view, wanted]);
  const isCurrent = loaded?.page === page && loaded.key === key;
  useEffect(() => {
    if (!wanted || isCurrent || isWaiting.current) return;
    isWaiting.current = true;
    void ask('gridCells', page.ref, section, view, wanted)
      .catch(showFailure)
      .then((cells) => {
        // Drawing a window is spread over tasks, and the next is asked for only when it is done.
        startTransition(() => setLoaded({ page, key, cells }));
      });
  });
  useLayoutEffect(() => {
    isWaiting.current = false;
  }, [loaded]);
  return { cells: loaded?.cells, isCurrent };
}
