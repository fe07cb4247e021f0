import type { InspectedDocument } from '../inspection/inspected.ts';
import {
  describeChecks,
  headlineOf,
  kindLabel,
  omissionNote,
  omittedProblems,
  provenanceNotices,
} from '../inspection/present.ts';
import { countBy } from '../lib/lists.ts';
import { escapeMarkdown, markdownTable } from '../lib/markdown.ts';
import { INVISIBLE, visibleLine } from '../lib/visible.ts';
import { nonZero, plural } from '../lib/words.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { SEVERITY_TONES, VERDICT_TONES } from '../model/tones.ts';
import type { CheckCommand } from './arguments.ts';
import { paint } from './terminal.ts';

function totals(documents: readonly InspectedDocument[]): string {
  const counts = [...countBy(documents, ({ verdict }) => verdict)].map(
    ([verdict, count]) => [count, verdict] as const,
  );
  return `${plural(documents.length, 'document')}: ${nonZero(counts).join(', ')}`;
}

function documentText(document: InspectedDocument): string {
  const { path, ordinal, verdict, problems } = document;
  const { summary, caveats = [] } = headlineOf(document, DEFAULT_DISCLOSURE);
  const lines = [
    `${visibleLine(path + ordinal)}: ${paint(VERDICT_TONES[verdict], verdict)} (${describeChecks(document)})`,
    ...[`${kindLabel(document)}: ${summary}`, ...caveats, ...Object.values(provenanceNotices(document))].map(
      (line) => `  ${visibleLine(line)}`,
    ),
    ...problems.map(({ place, severity, message, rule }) => {
      const where = `${visibleLine(path)}:${place.line}:${place.column}`;
      return `${where}: ${paint(SEVERITY_TONES[severity], severity)}: ${visibleLine(message)} ${paint('neutral', `[${rule}]`)}`;
    }),
    ...omissionNote(document),
  ];
  return `${lines.join('\n')}\n`;
}

function asText(documents: readonly InspectedDocument[]): string {
  return [...documents.map(documentText), ...(documents.length > 1 ? [`${totals(documents)}\n`] : [])].join(
    '\n',
  );
}

function asJson(documents: readonly InspectedDocument[]): string {
  const entries = documents.map((document) => {
    const { summary, caveats } = headlineOf(document, DEFAULT_DISCLOSURE);
    return {
      name: document.path,
      index: document.index,
      kind: document.kind?.id ?? null,
      variant: document.variant,
      verdict: document.verdict,
      summary,
      caveats,
      skipped: document.checks.flatMap(({ id, reason }) =>
        reason === undefined ? [] : [{ rule: id, reason }],
      ),
      omitted: omittedProblems(document),
      problems: document.problems.map(({ rule, severity, message, pointer, place: { line, column } }) => ({
        rule,
        severity,
        message,
        pointer,
        line,
        column,
      })),
    };
  });
  // JSON.stringify leaves C1 controls and direction marks raw, and this too may reach a terminal.
  const escape = (character: string): string =>
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `${JSON.stringify({ format: 1, documents: entries }, null, 2).replace(INVISIBLE, escape)}\n`;
}

function asMarkdown(documents: readonly InspectedDocument[]): string {
  const overview = documents.map((document) => {
    const { summary, caveats = [] } = headlineOf(document, DEFAULT_DISCLOSURE);
    return [
      document.label,
      kindLabel(document),
      [summary, ...caveats, ...Object.values(provenanceNotices(document))].join('\n'),
      `${document.verdict} (${describeChecks(document)})`,
    ];
  });
  const details = documents
    .filter(({ problems }) => problems.length > 0)
    .flatMap((document) => [
      `### ${escapeMarkdown(document.label)}`,
      markdownTable(
        ['Line', 'Severity', 'Problem', 'Rule'],
        document.problems.map(({ place, severity, message, rule }) => [
          `${place.line}:${place.column}`,
          severity,
          message,
          rule,
        ]),
      ),
      ...omissionNote(document),
    ]);
  const blocks = [
    `## Tallyglass: ${totals(documents)}`,
    markdownTable(['Document', 'Kind', 'What it says', 'Verdict'], overview),
    ...details,
  ];
  return `${blocks.join('\n\n')}\n`;
}

export const FORMATTERS: Record<CheckCommand['format'], (documents: readonly InspectedDocument[]) => string> =
  {
    text: asText,
    json: asJson,
    markdown: asMarkdown,
  };
