import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useLayoutEffect, useRef, type RefObject } from 'react';

/** Rows are virtualised in blocks, which keeps the virtualiser's own lists short. */
export const BLOCK_ROWS = 10;
const ROW_HEIGHT = 37;
/** Firefox lays out nothing taller than 17 million pixels, so a longer table's unseen rows count for less. */
const TALLEST_TABLE = 12_000_000;

/** Drawing the last rows can make a table taller. A reader who scrolled to its end stays there. */
function useStayAtEnd(scroller: RefObject<HTMLElement | null>): void {
  const isAtEnd = useRef(false);
  useEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const controller = new AbortController();
    let lastTop = 0;
    const onScroll = (): void => {
      const { scrollTop, scrollHeight, clientHeight } = element;
      isAtEnd.current =
        scrollTop > 0 &&
        (scrollHeight - scrollTop - clientHeight < 2 || (isAtEnd.current && scrollTop >= lastTop));
      lastTop = scrollTop;
    };
    element.addEventListener('scroll', onScroll, controller);
    // Opening a row there is no reason to move.
    for (const type of ['click', 'keydown'])
      element.addEventListener(type, () => (isAtEnd.current = false), controller);
    return () => controller.abort();
  }, [scroller]);
  useLayoutEffect(() => {
    if (isAtEnd.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });
}

/** The blocks of rows to draw, and the heights that stand in for those before and after them. */
export function useBlocks(scroller: RefObject<HTMLDivElement | null>, rows: number, isVirtual: boolean) {
  const count = Math.ceil(rows / BLOCK_ROWS);
  const size = Math.min(BLOCK_ROWS * ROW_HEIGHT, Math.floor(TALLEST_TABLE / count));
  const virtualizer = useVirtualizer({
    count,
    enabled: isVirtual,
    getScrollElement: () => scroller.current,
    estimateSize: () => size,
    initialRect: { width: 0, height: 720 },
    overscan: 1,
    useFlushSync: false,
  });
  useStayAtEnd(scroller);
  const items = isVirtual ? virtualizer.getVirtualItems() : [];
  return {
    blocks: isVirtual ? items : Array.from({ length: count }, (_, index) => ({ index, size: 0 })),
    before: items[0]?.start ?? 0,
    after: isVirtual ? virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0) : 0,
    measure: isVirtual ? virtualizer.measureElement : undefined,
    offsetOf: (row: number): number =>
      virtualizer.getOffsetForIndex(Math.floor(row / BLOCK_ROWS), 'start')?.[0] ?? 0,
  };
}
