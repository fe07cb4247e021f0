import type { Inspected } from '../inspection/model.ts';
import {
  describeChecks,
  headlineOf,
  kindLabel,
  omissionNote,
  omittedProblems,
} from '../inspection/present.ts';
import { SEVERITY_TONES, VERDICT_TONES } from '../pages/verdicts.ts';
import { SAFE } from '../sharing/sensitive.ts';
import { escapeMarkdown, markdownTable } from '../text/markdown.ts';
import { INVISIBLE, visibleLine } from '../text/visible.ts';
import { nonZero, plural } from '../text/words.ts';
import { countBy } from '../validators/lists.ts';
import type { CheckCommand } from './arguments.ts';
import { paint } from './terminal.ts';

function totals(documents: readonly Inspected[]): string {
  const counts = [...countBy(documents, ({ verdict }) => verdict)].map(
    ([verdict, count]) => [count, verdict] as const,
  );
  return `${plural(documents.length, 'document')}: ${nonZero(counts).join(', ')}`;
}

function documentText(document: Inspected): string {
  const { input, label, verdict, problems } = document;
  const { summary, caveats = [] } = headlineOf(document, SAFE);
  const lines = [
    `${visibleLine(label)}: ${paint(VERDICT_TONES[verdict], verdict)} (${describeChecks(document)})`,
    ...[`${kindLabel(document)}: ${summary}`, ...caveats].map((line) => `  ${visibleLine(line)}`),
    ...problems.map(({ place, severity, message, rule }) => {
      const where = `${visibleLine(input.name)}:${place.line}:${place.column}`;
      return `${where}: ${paint(SEVERITY_TONES[severity], severity)}: ${visibleLine(message)} ${paint('neutral', `[${rule}]`)}`;
    }),
    ...omissionNote(document),
  ];
  return `${lines.join('\n')}\n`;
}

function asText(documents: readonly Inspected[]): string {
  return [...documents.map(documentText), ...(documents.length > 1 ? [`${totals(documents)}\n`] : [])].join(
    '\n',
  );
}

function asJson(documents: readonly Inspected[]): string {
  const entries = documents.map((document) => {
    const { summary, caveats } = headlineOf(document, SAFE);
    return {
      name: document.input.name,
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

function asMarkdown(documents: readonly Inspected[]): string {
  const overview = documents.map((document) => {
    const { summary, caveats = [] } = headlineOf(document, SAFE);
    return [
      document.label,
      kindLabel(document),
      [summary, ...caveats].join('\n'),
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

export const FORMATTERS: Record<CheckCommand['format'], (documents: readonly Inspected[]) => string> = {
  text: asText,
  json: asJson,
  markdown: asMarkdown,
};
