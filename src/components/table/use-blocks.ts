import { useLayoutEffect, useMemo, useRef, useState, type RefObject, type UIEvent } from 'react';
import { BLOCK_ROWS, BlockHeights } from './block-heights.ts';

/** One before the block at the top, and enough after it to fill the tallest table. */
const DRAWN_BLOCKS = 5;

/** The blocks of rows to draw, and the heights that stand in for those before and after them. */
export function useBlocks(scroller: RefObject<HTMLDivElement | null>, rows: number) {
  const heights = useMemo(() => new BlockHeights(rows), [rows]);
  const [topBlock, setTopBlock] = useState(0);
  const isAtEnd = useRef(false);
  const first = Math.max(0, Math.min(topBlock - 1, heights.count - DRAWN_BLOCKS));
  const end = Math.min(heights.count, first + DRAWN_BLOCKS);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || heights.count <= DRAWN_BLOCKS) return;
    for (const drawn of element.querySelectorAll<HTMLElement>('[data-block]')) {
      const block = Number(drawn.dataset['block']);
      const growth = drawn.offsetHeight - heights.of(block);
      heights.set(block, drawn.offsetHeight);
      // A block that turns out taller than estimated must not move the rows in sight, nor push the end away.
      if (growth !== 0 && (block < topBlock || isAtEnd.current))
        element.scrollTop = isAtEnd.current ? element.scrollHeight : element.scrollTop + growth;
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
    onScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent): void {
      isAtEnd.current = scrollTop > 0 && scrollHeight - scrollTop - clientHeight < 2;
      setTopBlock(heights.blockAt(scrollTop));
    },
  };
}
