import {
  countProblems,
  describeChecks,
  kindLabel,
  omissionNote,
  provenanceNotices,
} from '../inspection/present.ts';
import { countWhere, groupBy, sum } from '../lib/lists.ts';
import { joinWithinBudget, tableBlock, type MarkdownBlock } from '../lib/markdown-budget.ts';
import { escapeMarkdown } from '../lib/markdown.ts';
import { visibleLine } from '../lib/visible.ts';
import { plural } from '../lib/words.ts';
import { type SummarisedDocument, toCheckJson } from '../library/check.ts';
import type { Format } from '../library/options.ts';
import { describeAcceptance } from '../model/known-failure.ts';
import { newFirst, reasonsOf } from '../model/outcome.ts';
import type { Tone } from '../model/section.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { OUTCOME_TONES, SEVERITY_TONES, VERDICT_TONES } from '../model/tones.ts';
import { recordOf } from '../sharing/record.ts';
import { recordBlocks } from '../tables/markdown.ts';
import { setSummary } from '../views/set-summary.ts';
import { paint, toTerminalJson } from './terminal.ts';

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
    const repeated = summary.failures.filter((failure) => !failures.includes(failure));
    const failureCount = summary.failureCount - repeated.length;
    const knownCount = (summary.knownCount ?? 0) - countWhere(repeated, ({ known }) => known);
    return { ...document, summary: { ...summary, failures, failureCount, knownCount } };
  });
}

function failuresText(documents: readonly SummarisedDocument[]): string[] {
  const lines = documents.flatMap(({ path, ordinal, summary: { failures, failureCount } }) => {
    const where = visibleLine(path + ordinal);
    const unlisted = failureCount - failures.length;
    const listed = failures.map(({ name, reason, known }) => {
      const [word, why] = known
        ? [paint('warn', 'known'), ` Known: ${describeAcceptance(known)}`]
        : [paint('bad', 'failed'), ''];
      return { known, text: `${where}: ${word}: ${visibleLine(`${name}: ${reason}${why}`)}` };
    });
    const rest = {
      known: listed.at(-1)?.known,
      text: `${where}: ${plural(unlisted, 'more failure is', 'more failures are')} not listed.`,
    };
    return unlisted > 0 ? [...listed, rest] : listed;
  });
  return newFirst(lines).map(({ text }) => text);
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

function asText(documents: readonly SummarisedDocument[], title?: string): string {
  const paragraphs = [
    title ? [visibleLine(title)] : [],
    failuresText(withoutRepeatedFailures(documents)),
    ...documents.map(documentText),
    documents.length > 1 ? [totals(documents)] : [],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}

/** No more rows than this can fit in a GitHub comment. */
export const MOST_ROWS = 2000;
const MARK_RANKS: Partial<Record<Tone, number>> = { bad: 0, warn: 1 };

async function asMarkdown(documents: readonly SummarisedDocument[], heading?: string): Promise<string> {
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
  const failureList = (title: string, areKnown: boolean): MarkdownBlock[] =>
    list(
      title,
      ['What', 'Why', 'Document'],
      'failure',
      ({ summary: { failureCount, knownCount = 0 } }) => (areKnown ? knownCount : failureCount - knownCount),
      ({ summary, label }) =>
        summary.failures
          .filter(({ known }) => Boolean(known) === areKnown)
          .map((failure) => [failure.name, reasonsOf(failure), label]),
    );
  return joinWithinBudget([
    `## ${escapeMarkdown(heading ?? 'Tallyglass')}: ${totals(documents)}`,
    ...failureList('Failed', false),
    ...failureList('Known failures', true),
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
    ...recordBlocks(await recordOf(documents, DEFAULT_DISCLOSURE, true)),
  ]);
}

export const FORMATTERS: Record<
  Format,
  (documents: readonly SummarisedDocument[], title?: string) => Promise<string> | string
> = {
  text: asText,
  json: async (documents, title) => toTerminalJson(await toCheckJson(documents, title)),
  markdown: asMarkdown,
};
