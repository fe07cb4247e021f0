import { useLayoutEffect, useMemo, useRef, useState, type RefObject } from 'react';
import { WINDOW_ROWS } from '../../../tables/window.ts';
import { BLOCK_ROWS, BlockHeights } from './block-heights.ts';

/** One block above the visible ones, and enough below to fill the tallest table. */
const DRAWN_BLOCKS = WINDOW_ROWS / BLOCK_ROWS;

/**
 * Virtual scrolling: returns the blocks of rows to draw, and the heights of the spacers before and after them.
 * When `order` changes, the table scrolls back to the top.
 */
export function useVisibleBlocks(scroller: RefObject<HTMLDivElement | null>, rows: number, order: string) {
  const [measured] = useState(() => new Map<number, number>());
  const heights = useMemo(() => new BlockHeights(rows, measured), [rows, measured]);
  const [topBlock, setTopBlock] = useState(0);
  const isPinnedToEnd = useRef(false);
  const isScrolled = useRef(false);
  useLayoutEffect(() => {
    if (isScrolled.current) scroller.current?.scrollTo({ top: 0 });
    isPinnedToEnd.current = false;
  }, [scroller, order]);
  const firstDrawnBlock = (top: number): number =>
    Math.max(0, Math.min(top - 1, heights.count - DRAWN_BLOCKS));
  const first = firstDrawnBlock(topBlock);
  const end = Math.min(heights.count, first + DRAWN_BLOCKS);

  /** Records the heights of the drawn blocks, and returns by how much those above the top one have grown. */
  const measure = (): number => {
    let growth = 0;
    for (const drawn of scroller.current?.querySelectorAll<HTMLElement>('[data-block]') ?? []) {
      const block = Number(drawn.dataset['block']);
      if (block < topBlock) growth += drawn.offsetHeight - heights.get(block);
      heights.set(block, drawn.offsetHeight);
    }
    return growth;
  };

  useLayoutEffect(() => {
    const element = scroller.current;
    // Measuring forces a layout, which a table that is at its top can do without.
    if (!element || !isScrolled.current) return;
    // A block that turns out taller than estimated must not move the rows in sight, nor push the end away.
    const growth = measure();
    if (isPinnedToEnd.current || growth !== 0)
      element.scrollBy({ top: isPinnedToEnd.current ? element.scrollHeight : growth });
  });

  return {
    blocks: Array.from({ length: end - first }, (_, offset) => ({
      index: first + offset,
      height: heights.get(first + offset),
    })),
    before: heights.getOffset(first),
    after: heights.getOffset(heights.count) - heights.getOffset(end),
    scrollNear: (row: number): void => {
      measure();
      scroller.current?.scrollTo({ top: heights.getOffset(Math.floor(row / BLOCK_ROWS)) });
    },
    /** Stops keeping the table scrolled to its end, so that a row opened there does not move. */
    unpinFromEnd: (): void => void (isPinnedToEnd.current = false),
    /** Draws the blocks at the current scroll position. Returns false if they are drawn already. */
    followScroll: (): boolean => {
      if (!scroller.current) return false;
      const { scrollTop, scrollHeight, clientHeight } = scroller.current;
      measure();
      isScrolled.current = scrollTop > 0;
      isPinnedToEnd.current = scrollTop > 0 && scrollHeight - scrollTop - clientHeight < 2;
      const top = heights.findBlock(scrollTop);
      setTopBlock(top);
      return firstDrawnBlock(top) !== first;
    },
  };
}
