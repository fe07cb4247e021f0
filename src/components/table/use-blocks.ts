import { useLayoutEffect, useMemo, useRef, useState, type RefObject, type UIEvent } from 'react';
import { WINDOW_ROWS } from '../../tables/window.ts';
import { BLOCK_ROWS, BlockHeights } from './block-heights.ts';

/** One before the block at the top, and enough after it to fill the tallest table. */
const DRAWN_BLOCKS = WINDOW_ROWS / BLOCK_ROWS;

/**
 * The blocks of rows to draw, and the heights that stand in for those before and after them.
 * A new `order` of the rows starts again from the top.
 */
export function useBlocks(scroller: RefObject<HTMLDivElement | null>, rows: number, order: string) {
  const [measured] = useState(() => new Map<number, number>());
  const heights = useMemo(() => new BlockHeights(rows, measured), [rows, measured]);
  const [topBlock, setTopBlock] = useState(0);
  const isAtEnd = useRef(false);
  const hasScrolled = useRef(false);
  useLayoutEffect(() => {
    if (hasScrolled.current) scroller.current?.scrollTo({ top: 0 });
  }, [scroller, order]);
  const first = Math.max(0, Math.min(topBlock - 1, heights.count - DRAWN_BLOCKS));
  const end = Math.min(heights.count, first + DRAWN_BLOCKS);

  useLayoutEffect(() => {
    const element = scroller.current;
    // Measuring forces a layout, which a table that was never scrolled can do without.
    if (!element || !hasScrolled.current) return;
    for (const drawn of element.querySelectorAll<HTMLElement>('[data-block]')) {
      const block = Number(drawn.dataset['block']);
      const growth = drawn.offsetHeight - heights.of(block);
      heights.set(block, drawn.offsetHeight);
      // A block that turns out taller than estimated must not move the rows in sight, nor push the end away.
      if (growth !== 0 && (block < topBlock || isAtEnd.current))
        element.scrollBy({ top: isAtEnd.current ? element.scrollHeight : growth });
    }
  });

  return {
    blocks: Array.from({ length: end - first }, (_, offset) => ({
      index: first + offset,
      height: heights.of(first + offset),
    })),
    before: heights.offsetOf(first),
    after: heights.offsetOf(heights.count) - heights.offsetOf(end),
    offsetOf: (row: number): number => heights.offsetOf(Math.floor(row / BLOCK_ROWS)),
    /** Stops keeping the table scrolled to its end, so that a row opened there does not move. */
    leaveEnd: (): void => void (isAtEnd.current = false),
    onScroll: ({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent): void => {
      hasScrolled.current = true;
      isAtEnd.current = scrollTop > 0 && scrollHeight - scrollTop - clientHeight < 2;
      setTopBlock(heights.blockAt(scrollTop));
    },
  };
}
