import type { Line } from './lines.ts';

/** Lines that are drawn together. Those of a block with a `fold` are hidden until the user asks for them. */
export interface Block {
  lines: Line[];
  fold?: 'library' | 'repeated' | 'middle';
}

/** How many lines a long text shows of its start, and of its end. */
const KEPT_LINES = 30;

function foldMiddle(blocks: Block[]): Block[] {
  if (blocks.length <= 3 * KEPT_LINES) return blocks;
  const lines = blocks.slice(KEPT_LINES, -KEPT_LINES).flatMap((block) => block.lines);
  return [...blocks.slice(0, KEPT_LINES), { lines, fold: 'middle' }, ...blocks.slice(-KEPT_LINES)];
}

/** A call log repeats its lines for each retry, with other counts and delays. Any line that is new may be the cause. */
const toLogEntry = ({ text }: Line): string =>
  text.replace(/^\s*(?:-|\d+ ×) /, '').replace(/^waiting \d+ms$/, 'waiting');

/** Folds the frames of libraries and the repeats of a call log, and then the middle of a text that is still long. */
export function foldLines(all: readonly Line[]): Block[] {
  const logged = new Set<string>();
  const runs: Block[] = [];
  for (const line of all) {
    const isRepeated = line.role === 'log' && logged.has(toLogEntry(line));
    if (line.role === 'log') logged.add(toLogEntry(line));
    else logged.clear();
    const fold = line.role === 'library' ? 'library' : isRepeated ? 'repeated' : undefined;
    const last = runs.at(-1);
    if (fold && last?.fold === fold) last.lines.push(line);
    else runs.push({ lines: [line], fold });
  }
  // A fold's button takes as much room as one line.
  return foldMiddle(runs.map((run) => (run.lines.length > 1 ? run : { lines: run.lines })));
}
