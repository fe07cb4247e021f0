import { escapeHtml } from './html.ts';
import { sum } from './lists.ts';
import { escapeMarkdown, formatMarkdownHeader, formatMarkdownRow } from './markdown.ts';
import { truncateWithCount, plural } from './words.ts';

// Builds Markdown that fits into a GitHub comment, by shortening its lists and tables.

/** GitHub refuses a longer comment. */
const MAX_COMMENT_LENGTH = 65_536;

/** Room for the line that counts what a list leaves out. */
const NOTE_LENGTH = 80;

/** A list or a table, whose last lines may be left out. */
export interface MarkdownList {
  /** Lines that must come before the first item, such as a table's header. */
  head?: string;
  lines: readonly string[];
  /** How many items there are, if `lines` has only the first of them. */
  total?: number;
  noun: string;
}

export type MarkdownBlock = string | MarkdownList;

/** Counts bytes, which are never fewer than the characters that any host counts. */
const measure = (text: string): number => new TextEncoder().encode(text).length + 2;

function truncateList({ head = '', lines, total = lines.length, noun }: MarkdownList, room: number): string {
  let left = room - measure(head) - NOTE_LENGTH;
  const end = lines.findIndex((line) => (left -= measure(line)) < 0);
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
    lists.map((list) => [list, NOTE_LENGTH + sum([list.head ?? '', ...list.lines].map(measure))]),
  );
  const reserved = blocks.map((block) => (typeof block === 'string' ? measure(block) : NOTE_LENGTH));
  let room = MAX_COMMENT_LENGTH - 1 - sum(reserved);
  const texts = new Map<MarkdownBlock, string>();
  for (const [done, list] of lists.toSorted((a, b) => (needs.get(a) ?? 0) - (needs.get(b) ?? 0)).entries()) {
    const text = truncateList(list, NOTE_LENGTH + room / (lists.length - done));
    texts.set(list, text);
    room -= measure(text) - NOTE_LENGTH;
  }
  const parts = blocks.map((block) => (typeof block === 'string' ? block : texts.get(block)));
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

const CELL_LENGTH = 1000;

/** Escapes a text, and truncates it so that it cannot take the room of many others. */
export function escapeAndTruncate(text: string, length = CELL_LENGTH): string {
  return escapeMarkdown(truncateWithCount(text, length));
}

/** Folds blocks away under a line of our own words. */
export const foldBlocks = (summary: string, blocks: readonly MarkdownBlock[]): MarkdownBlock[] => [
  `<details><summary>${escapeHtml(summary)}</summary>`,
  ...blocks,
  '</details>',
];

export function tableBlock(
  headers: readonly string[],
  rows: readonly (readonly string[])[],
  noun: string,
  total?: number,
): MarkdownList {
  const lines = rows.map((row) => formatMarkdownRow(row.map((cell) => truncateWithCount(cell, CELL_LENGTH))));
  return { head: formatMarkdownHeader(headers), lines, total, noun };
}
