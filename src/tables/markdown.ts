import {
  escapeAndTruncate,
  foldBlocks,
  joinWithinBudget,
  tableBlock,
  type MarkdownBlock,
  type MarkdownList,
} from '../lib/markdown-budget.ts';
import { escapeMarkdown, formatCodeBlock } from '../lib/markdown.ts';
import { shorten } from '../lib/words.ts';
import { describeRecorded, type FiledRecord, RECORD_TITLE } from '../model/record.ts';
import type { TextPage, TextSection } from './text-sections.ts';

const HEADING_LENGTH = 200;

const bullets = (items: readonly string[], noun: string, total?: number): MarkdownList => ({
  lines: items.map((item) => `- ${item}`),
  noun,
  total,
});

const labelled = (pairs: readonly [string, string][], noun: string, total?: number): MarkdownList =>
  bullets(
    pairs.map(
      ([label, text]) => `**${escapeAndTruncate(label, HEADING_LENGTH)}:** ${escapeAndTruncate(text, 2000)}`,
    ),
    noun,
    total,
  );

function sectionBlocks(section: TextSection): MarkdownBlock[] {
  const { title, intro = '', fields, snippets, sheet, notes, isFolded } = section;
  const headers = sheet?.columns.map((column) => shorten(column.title, HEADING_LENGTH)) ?? [];
  const blocks = [
    escapeAndTruncate(intro),
    labelled(fields, 'field'),
    ...snippets.map(({ label, text }) => ({
      head: `${escapeMarkdown(label)}:\n`,
      lines: [formatCodeBlock(text)],
      noun: 'command',
    })),
    sheet ? tableBlock(headers, sheet.rows, 'row', sheet.total) : '',
    ...notes.map((note) => escapeAndTruncate(note)),
  ];
  return isFolded
    ? foldBlocks(title, blocks)
    : [`### ${escapeAndTruncate(title, HEADING_LENGTH)}`, ...blocks];
}

export const recordBlocks = ({ intro, documents }: FiledRecord): MarkdownBlock[] => [
  `### ${RECORD_TITLE}`,
  intro,
  labelled(
    documents.map((document) => [document.name, describeRecorded(document)]),
    'document',
  ),
];

export function toMarkdown(page: TextPage): string {
  const { title, facts, failures, failureCount, problems, sections, record } = page;
  const problemLines = problems.map((problem) => escapeAndTruncate(problem));
  return joinWithinBudget([
    `## ${escapeMarkdown(title)}`,
    labelled(facts, 'fact'),
    ...(failures.length > 0 ? ['### Failed', labelled(failures, 'failure', failureCount)] : []),
    ...(problems.length > 0 ? ['### Problems', bullets(problemLines, 'problem')] : []),
    ...sections.flatMap(sectionBlocks),
    ...(record ? recordBlocks(record) : []),
  ]);
}
