import { useLayoutEffect, useMemo, useRef, useState, type RefObject } from 'react';
import { WINDOW_ROWS } from '../../../tables/window.ts';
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
  const isScrolled = useRef(false);
  useLayoutEffect(() => {
    if (isScrolled.current) scroller.current?.scrollTo({ top: 0 });
    isAtEnd.current = false;
  }, [scroller, order]);
  const firstFor = (top: number): number => Math.max(0, Math.min(top - 1, heights.count - DRAWN_BLOCKS));
  const first = firstFor(topBlock);
  const end = Math.min(heights.count, first + DRAWN_BLOCKS);

  /** Records the heights of the drawn blocks, and returns by how much those above the top one have grown. */
  const measure = (): number => {
    let growth = 0;
    for (const drawn of scroller.current?.querySelectorAll<HTMLElement>('[data-block]') ?? []) {
      const block = Number(drawn.dataset['block']);
      if (block < topBlock) growth += drawn.offsetHeight - heights.of(block);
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
    if (isAtEnd.current || growth !== 0)
      element.scrollBy({ top: isAtEnd.current ? element.scrollHeight : growth });
  });

  return {
    blocks: Array.from({ length: end - first }, (_, offset) => ({
      index: first + offset,
      height: heights.of(first + offset),
    })),
    before: heights.offsetOf(first),
    after: heights.offsetOf(heights.count) - heights.offsetOf(end),
    scrollNear: (row: number): void => {
      measure();
      scroller.current?.scrollTo({ top: heights.offsetOf(Math.floor(row / BLOCK_ROWS)) });
    },
    /** Stops keeping the table scrolled to its end, so that a row opened there does not move. */
    leaveEnd: (): void => void (isAtEnd.current = false),
    /** Draws the blocks for the place that the table is scrolled to. Returns false if they are drawn already. */
    followScroll: (): boolean => {
      if (!scroller.current) return false;
      const { scrollTop, scrollHeight, clientHeight } = scroller.current;
      measure();
      isScrolled.current = scrollTop > 0;
      isAtEnd.current = scrollTop > 0 && scrollHeight - scrollTop - clientHeight < 2;
      const top = heights.blockAt(scrollTop);
      setTopBlock(top);
      return firstFor(top) !== first;
    },
  };
}
