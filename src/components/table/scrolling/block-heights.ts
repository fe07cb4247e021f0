import { findLastIndexAtMost } from '../../../lib/lists.ts';

/** Rows are drawn in blocks, which keeps the list of measured heights short. */
export const BLOCK_ROWS = 4;
const ROW_HEIGHT = 29;
/** Firefox lays out nothing taller than 17 million pixels, so a longer table's unseen rows count for less. */
const TALLEST_TABLE = 12_000_000;

/** The heights of a table's blocks: as measured for those that have been drawn, and estimated for the rest. */
export class BlockHeights {
  readonly count: number;
  readonly #estimate: number;
  readonly #measured: Map<number, number>;

  /** @param measured the heights measured so far. Keeping them when the number of rows changes stops the rows in sight from jumping. */
  constructor(rows: number, measured: Map<number, number>) {
    this.#measured = measured;
    this.count = Math.ceil(rows / BLOCK_ROWS);
    this.#estimate = Math.min(BLOCK_ROWS * ROW_HEIGHT, Math.floor(TALLEST_TABLE / this.count));
  }

  get(block: number): number {
    return this.#measured.get(block) ?? this.#estimate;
  }

  set(block: number, height: number): void {
    this.#measured.set(block, height);
  }

  getOffset(block: number): number {
    let offset = block * this.#estimate;
    for (const [measured, height] of this.#measured) if (measured < block) offset += height - this.#estimate;
    return offset;
  }

  findBlock(offset: number): number {
    return findLastIndexAtMost(this.count, (block) => this.getOffset(block), offset);
  }
}
