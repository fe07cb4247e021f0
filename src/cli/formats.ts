import { type Digest, digestOf } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import {
  countProblems,
  describeChecks,
  kindLabel,
  omissionNote,
  omittedProblems,
  provenanceNotices,
} from '../inspection/present.ts';
import { groupBy, sum } from '../lib/lists.ts';
import { joinWithinBudget, tableBlock, type MarkdownBlock } from '../lib/markdown-budget.ts';
import { visibleLine } from '../lib/visible.ts';
import { plural } from '../lib/words.ts';
import type { Summary } from '../model/outcome.ts';
import type { Tone } from '../model/section.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { OUTCOME_TONES, SEVERITY_TONES, VERDICT_TONES } from '../model/tones.ts';
import { setSummary } from '../views/set-summary.ts';
import type { CheckCommand } from './arguments.ts';
import { paint, toTerminalJson } from './terminal.ts';

export interface SummarisedDocument extends InspectedDocument, Pick<Digest, 'tallies'> {
  summary: Summary;
}

export function withSummary(document: InspectedDocument): SummarisedDocument {
  const { summary, tallies } = digestOf(document, DEFAULT_DISCLOSURE);
  return { ...document, summary: summary(), tallies };
}

/** The counts that its kind names, or else those of its first tally. */
function countsOf({ kind, summary, tallies }: SummarisedDocument): Record<string, number | undefined> {
  if (summary.counts || !kind) return summary.counts ?? {};
  // A tally that is only guessed from a table's shape has a colon in its id, and may change between releases.
  const first = tallies().filter(({ tally }) => tally === tallies()[0]?.tally && !tally.includes(':'));
  return Object.fromEntries(first.map(({ label, value }) => [label, value]));
}

function totals(documents: readonly SummarisedDocument[]): string {
  const { summary, caveats = [] } = setSummary(
    documents.map((document) => ({ document, summary: document.summary })),
  );
  return [
    `${plural(documents.length, 'document')}: ${summary}`,
    ...(caveats.length > 0 ? [caveats.join(' ')] : []),
  ].join('. ');
}

function summaryLines(document: SummarisedDocument): string[] {
  const { summary, caveats = [] } = document.summary;
  return [summary, ...caveats, ...Object.values(provenanceNotices(document))];
}

/** Takes from a piece of evidence the failures that its report lists too, so that a list of all failures has each once. */
function withoutRepeatedFailures(documents: readonly SummarisedDocument[]): SummarisedDocument[] {
  const reportsOf = groupBy(
    documents.flatMap(({ companions, summary }) => companions.map((id) => ({ id, summary }))),
    ({ id }) => id,
  );
  return documents.map((document) => {
    const { summary } = document;
    const listed = (reportsOf.get(document.id) ?? []).flatMap((report) => report.summary.failures);
    const failures = summary.failures.filter(
      ({ name, reason }) => !listed.some((other) => other.name === name && other.reason === reason),
    );
    const failureCount = summary.failureCount - (summary.failures.length - failures.length);
    return { ...document, summary: { ...summary, failures, failureCount } };
  });
}

function failuresText({ path, ordinal, summary: { failures, failureCount } }: SummarisedDocument): string[] {
  const where = visibleLine(path + ordinal);
  const unlisted = failureCount - failures.length;
  return [
    ...failures.map(
      ({ name, reason }) => `${where}: ${paint('bad', 'failed')}: ${visibleLine(`${name}: ${reason}`)}`,
    ),
    ...(unlisted > 0
      ? [`${where}: ${plural(unlisted, 'more failure is', 'more failures are')} not listed.`]
      : []),
  ];
}

function documentText(document: SummarisedDocument): string[] {
  const {
    path,
    ordinal,
    verdict,
    problems,
    summary: { outcome, mark },
  } = document;
  const [summary, ...caveats] = summaryLines(document);
  const verdictTone = mark === 'good' ? mark : VERDICT_TONES[verdict];
  const ending = outcome
    ? `, outcome ${paint(outcome === 'success' && mark !== 'good' ? 'neutral' : OUTCOME_TONES[outcome], outcome)}`
    : '';
  return [
    `${visibleLine(path + ordinal)}: ${paint(verdictTone, verdict)} (${describeChecks(document)})${ending}`,
    ...[`${kindLabel(document)}: ${summary}`, ...caveats].map((line) => `  ${visibleLine(line)}`),
    ...problems.map(({ place, severity, message, rule }) => {
      const where = `${visibleLine(path)}:${place.line}:${place.column}`;
      return `${where}: ${paint(SEVERITY_TONES[severity], severity)}: ${visibleLine(message)} ${paint('neutral', `[${rule}]`)}`;
    }),
    ...omissionNote(document),
  ];
}

function asText(documents: readonly SummarisedDocument[]): string {
  const paragraphs = [
    withoutRepeatedFailures(documents).flatMap(failuresText),
    ...documents.map(documentText),
    documents.length > 1 ? [totals(documents)] : [],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}

function asJson(documents: readonly SummarisedDocument[]): string {
  const entries = documents.map((document) => ({
    name: document.path,
    index: document.index,
    kind: document.kind?.id ?? null,
    variant: document.variant,
    verdict: document.verdict,
    outcome: document.summary.outcome,
    counts: countsOf(document),
    failures: document.summary.failures,
    summary: document.summary.summary,
    caveats: document.summary.caveats,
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
  }));
  return toTerminalJson({ format: 1, documents: entries });
}

/** No more rows than this can fit in a GitHub comment. */
export const MOST_ROWS = 2000;
const MARK_RANKS: Partial<Record<Tone, number>> = { bad: 0, warn: 1 };

function asMarkdown(documents: readonly SummarisedDocument[]): string {
  // The worst come first, so that a report cut for length loses only the best.
  const rank = ({ summary }: SummarisedDocument): number => MARK_RANKS[summary.mark] ?? 2;
  const listed = withoutRepeatedFailures(documents);
  const worstFirst = listed.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_ROWS);
  const list = (
    title: string,
    headers: string[],
    noun: string,
    count: (document: SummarisedDocument) => number,
    rowsOf: (document: SummarisedDocument) => string[][],
  ): MarkdownBlock[] => {
    const total = sum(listed.map(count));
    return total > 0
      ? [`### ${title}`, tableBlock(headers, worstFirst.flatMap(rowsOf).slice(0, MOST_ROWS), noun, total)]
      : [];
  };
  return joinWithinBudget([
    `## Tallyglass: ${totals(documents)}`,
    ...list(
      'Failed',
      ['What', 'Why', 'Document'],
      'failure',
      ({ summary }) => summary.failureCount,
      ({ summary, label }) => summary.failures.map(({ name, reason }) => [name, reason, label]),
    ),
    ...list(
      'Problems',
      ['Document', 'Line', 'Severity', 'Problem', 'Rule'],
      'problem',
      (document) => countProblems(document),
      ({ problems, label }) =>
        problems.map(({ place, severity, message, rule }) => [
          label,
          `${place.line}:${place.column}`,
          severity,
          message,
          rule,
        ]),
    ),
    ...list(
      'Documents',
      ['Document', 'Kind', 'What it says', 'Outcome', 'Verdict'],
      'document',
      () => 1,
      (document) => [
        [
          document.label,
          kindLabel(document),
          summaryLines(document).join('\n'),
          document.summary.outcome ?? '',
          `${document.verdict} (${describeChecks(document)})`,
        ],
      ],
    ),
  ]);
}

export const FORMATTERS: Record<
  CheckCommand['format'],
  (documents: readonly SummarisedDocument[]) => string
> = {
  text: asText,
  json: asJson,
  markdown: asMarkdown,
};
