import type { Line } from './lines.ts';

/** Lines that are drawn together. Those of a block with a `fold` are hidden until the user asks for them. */
export interface Block {
  lines: Line[];
  fold?: 'library' | 'middle';
}

/** How many lines a long text shows of its start, and of its end. */
const KEPT_LINES = 30;
const KEPT_LOG_LINES = 3;

function foldMiddle(blocks: Block[], kept: number): Block[] {
  if (blocks.length <= 3 * kept) return blocks;
  const lines = blocks.slice(kept, -kept).flatMap((block) => block.lines);
  return [...blocks.slice(0, kept), { lines, fold: 'middle' }, ...blocks.slice(-kept)];
}

/** Folds the frames of libraries and the middle of a call log, and then the middle of a text that is still long. */
export function foldLines(all: readonly Line[]): Block[] {
  const runs: Line[][] = [];
  for (const line of all) {
    const last = runs.at(-1);
    if (last && last[0]?.role === line.role) last.push(line);
    else runs.push([line]);
  }
  const blocks = runs.flatMap((lines): Block[] => {
    const role = lines[0]?.role;
    if (role === 'library' && lines.length > 1) return [{ lines, fold: 'library' }];
    const singles = lines.map((line) => ({ lines: [line] }));
    return role === 'log' ? foldMiddle(singles, KEPT_LOG_LINES) : singles;
  });
  return foldMiddle(blocks, KEPT_LINES);
}
