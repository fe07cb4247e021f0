import { escapeMarkdown, markdownCode, markdownTable } from '../lib/markdown.ts';
import type { TextReport, TextSection } from './extract.ts';

const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n');

const labelled = (pairs: readonly [string, string][]): string =>
  bullets(pairs.map(([label, text]) => `**${escapeMarkdown(label)}:** ${escapeMarkdown(text)}`));

function sectionBlocks({ title, intro = '', fields, snippets, grid, notes }: TextSection): string[] {
  return [
    `### ${escapeMarkdown(title)}`,
    escapeMarkdown(intro),
    labelled(fields),
    ...snippets.flatMap(({ label, text }) => [`${escapeMarkdown(label)}:`, markdownCode(text)]),
    grid
      ? markdownTable(
          grid.columns.map((column) => column.title),
          grid.rows,
        )
      : '',
    ...notes.map(escapeMarkdown),
  ];
}

export function toMarkdown({ title, facts, problems, sections }: TextReport): string {
  const blocks = [
    `## ${escapeMarkdown(title)}`,
    labelled(facts),
    ...(problems.length > 0 ? ['### Problems', bullets(problems.map(escapeMarkdown))] : []),
    ...sections.flatMap(sectionBlocks),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
