import { sum } from './lists.ts';
import { escapeMarkdown, markdownHead, markdownRow } from './markdown.ts';
import { cutWithCount, plural } from './words.ts';

/** GitHub refuses a longer comment. */
const MARKDOWN_LENGTH = 65_536;

/** Room for the line that counts what a list leaves out. */
const NOTE_LENGTH = 80;

/** Lines of which the last may be left out, such as a table's rows. */
export interface MarkdownList {
  /** Lines that must stand before the first item, such as a table's header. */
  head?: string;
  lines: readonly string[];
  /** How many items there are, if `lines` has only the first of them. */
  total?: number;
  noun: string;
}

export type MarkdownBlock = string | MarkdownList;

/** Counts bytes, which are never fewer than the characters that any host counts. */
const sizeOf = (text: string): number => new TextEncoder().encode(text).length + 2;

function cut({ head = '', lines, total = lines.length, noun }: MarkdownList, room: number): string {
  let left = room - sizeOf(head) - NOTE_LENGTH;
  const end = lines.findIndex((line) => (left -= sizeOf(line)) < 0);
  const kept = end === -1 ? lines : lines.slice(0, end);
  const note =
    kept.length < total
      ? `${plural(total - kept.length, `more ${noun} is`, `more ${noun}s are`)} left out.`
      : '';
  return [kept.length > 0 && [head, ...kept].filter(Boolean).join('\n'), note].filter(Boolean).join('\n\n');
}

/** Joins blocks into a text that fits a comment. Short lists stay whole, and long ones share what is left. */
export function joinWithinBudget(blocks: readonly MarkdownBlock[]): string {
  const lists = blocks.filter((block) => typeof block !== 'string');
  const needs = new Map(
    lists.map((list) => [list, NOTE_LENGTH + sum([list.head ?? '', ...list.lines].map(sizeOf))]),
  );
  let room =
    MARKDOWN_LENGTH -
    1 -
    sum(blocks.map((block) => (typeof block === 'string' ? sizeOf(block) : NOTE_LENGTH)));
  const texts = new Map<MarkdownBlock, string>();
  for (const [done, list] of lists.toSorted((a, b) => (needs.get(a) ?? 0) - (needs.get(b) ?? 0)).entries()) {
    const text = cut(list, NOTE_LENGTH + room / (lists.length - done));
    texts.set(list, text);
    room -= sizeOf(text) - NOTE_LENGTH;
  }
  return `${blocks
    .map((block) => (typeof block === 'string' ? block : texts.get(block)))
    .filter(Boolean)
    .join('\n\n')}\n`;
}

const CELL_LENGTH = 1000;

/** Escapes a text, and cuts one that would take the room of many others. */
export function boundedMarkdown(text: string, length = CELL_LENGTH): string {
  return escapeMarkdown(cutWithCount(text, length));
}

export function tableBlock(
  headers: readonly string[],
  rows: readonly (readonly string[])[],
  noun: string,
  total?: number,
): MarkdownList {
  const lines = rows.map((row) => markdownRow(row.map((cell) => cutWithCount(cell, CELL_LENGTH))));
  return { head: markdownHead(headers), lines, total, noun };
}
