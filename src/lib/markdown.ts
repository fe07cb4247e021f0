import { escapeInvisible } from './visible.ts';

/** Escapes a text for GitHub's Markdown, in a paragraph or in a table's cell. */
export function escapeMarkdown(text: string): string {
  return (
    escapeInvisible(text)
      // Beside markup, this stops `://` and `www.` from making links, and `:word:` from making an emoji.
      .replace(/[\\*_[\]|#~$!]|:(?=\/\/|[\w+-]+:)|(?<=www)\./gi, '\\$&')
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;')
      .replaceAll('`', '&#96;')
      // Only a code span stops a mention from notifying somebody, and an email address or `#123` from becoming a link.
      .replace(/(?:@[a-z\d][a-z\d-]*|\\#\d+|\bGH-\d+)+/gi, (linked) => `\`${linked.replaceAll('\\', '')}\``)
      // At the start of a line, spaces would make a code block, and these signs a list or a heading.
      .replace(/^\s+/, '')
      .replace(/^(\d*)([-+=.)])(?=\s|$|[-=])/, '$1\\$2')
      // Markdown would draw a run of spaces as one.
      .replace(/(?<= ) /g, '&nbsp;')
      .replaceAll('\n', '<br>')
  );
}

export function formatMarkdownRow(cells: readonly string[]): string {
  return `| ${cells.map(escapeMarkdown).join(' | ')} |`;
}

export function formatMarkdownHeader(headers: readonly string[]): string {
  return `${formatMarkdownRow(headers)}\n|${' --- |'.repeat(headers.length)}`;
}

export function formatCodeBlock(text: string): string {
  const longestRun = Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}\n${text}\n${fence}`;
}
