import { escapeHtml } from '../../lib/html.ts';
import { countWhere, sum } from '../../lib/lists.ts';
import {
  escapeAndTruncate,
  joinWithinBudget,
  type MarkdownBlock,
  tableBlock,
} from '../../lib/markdown-budget.ts';
import { escapeMarkdown, formatCodeBlock } from '../../lib/markdown.ts';
import { escapeLine } from '../../lib/visible.ts';
import { capitalise, truncateWithCount } from '../../lib/words.ts';
import type { Doubt, Failure, SharedCause, Subject } from '../../library/api.js';
import type { CheckOutput, DocumentOutput } from '../../library/check.ts';
import type { HistoryOutput, SeriesOutput } from '../../library/history.ts';
import { describeSharedCause } from '../../model/cause.ts';
import { describeAcceptance } from '../../model/known-failure.ts';
import { describeFailureReason } from '../../model/outcome.ts';
import { recordBlocks } from '../../tables/markdown.ts';
import {
  describeSeries,
  describeTotals,
  formatRecentRuns,
  formatWholeFailure,
  getRunLabel,
  selectSubjects,
} from './parts.ts';

/** No more rows than this can fit in a GitHub comment. */
const MAX_ROWS = 2000;
/** One whole failure may take a tenth of a comment. */
const MAX_FAILURE_LENGTH = 6000;

/** A title, how to read a row's cell, and whether the column is shown. */
type Column<Row> = [title: string, read: (row: Row) => string | number | null | undefined, isShown?: boolean];

/**
 * @param noun what a row is called, for "3 more failures"
 * @param total how many rows there are, of which `rows` may be only some
 */
function buildTable<Row>(
  heading: string,
  noun: string,
  rows: readonly Row[],
  total: number,
  columns: Column<Row>[],
): MarkdownBlock[] {
  const shown = columns.filter(([, , isShown = true]) => isShown);
  const titles = shown.map(([title]) => title);
  const cells = rows.slice(0, MAX_ROWS).map((row) => shown.map(([, read]) => String(read(row) ?? '')));
  return total > 0 ? [heading && `### ${heading}`, tableBlock(titles, cells, noun, total)] : [];
}

/** A doubt is a reason why a failure could be hidden. Several reports may have the same doubt, which is printed once. */
const buildDoubtBlocks = (doubts: readonly Doubt[]): MarkdownBlock[] =>
  [...new Set(doubts.map(({ message }) => message))].map(
    (message) => `> [!WARNING]\n> Doubt: ${escapeAndTruncate(message, 2000)}`,
  );

const formatSharedCauses = (causes: readonly SharedCause[]): MarkdownBlock =>
  causes.map((shared) => `- ${escapeAndTruncate(describeSharedCause(shared))}`).join('\n');

/** With `--verbose`, each failure whole, folded under its name. Only `<code>` stops a name from mentioning somebody. */
function foldWholeFailures(failures: readonly (Failure | Subject)[]): MarkdownBlock {
  const lines = failures.flatMap((failure) => {
    const text = formatWholeFailure(failure);
    if (!text) return [];
    const summary = `<summary><code>${escapeHtml(escapeLine(failure.name))}</code></summary>`;
    return `<details>${summary}\n\n${formatCodeBlock(truncateWithCount(text, MAX_FAILURE_LENGTH))}\n\n</details>`;
  });
  return { lines, noun: 'whole failure' };
}

function buildFailureTable(documents: readonly DocumentOutput[], areKnown: boolean): MarkdownBlock[] {
  const failures = documents
    .flatMap((document) => document.failures.map((failure) => ({ ...failure, label: document.label })))
    .filter(({ known = false }) => known === areKnown);
  const count = sum(
    documents.map(({ failureCount, knownCount }) => (areKnown ? knownCount : failureCount - knownCount)),
  );
  // A failure that an earlier document has listed already is `repeated`.
  const listed = failures.filter(({ repeated }) => !repeated);
  const total = count - (failures.length - listed.length);
  const table = buildTable(areKnown ? 'Known failures' : 'Failed', 'failure', listed, total, [
    ['What', ({ name }) => name],
    ['Why', ({ reason, acceptance }) => describeFailureReason({ reason, known: acceptance })],
    ['Document', ({ label }) => label],
  ]);
  return [...table, foldWholeFailures(listed)];
}

export function formatCheck(result: CheckOutput): string {
  // The worst come first, so that a report cut for length loses only the best.
  const rank = ({ mark }: DocumentOutput): number => (mark === 'bad' ? 0 : mark === 'warn' ? 1 : 2);
  const documents = result.documents.toSorted((a, b) => rank(a) - rank(b));
  const problems = documents.flatMap((document) =>
    document.problems.map((problem) => ({ ...problem, label: document.label })),
  );
  const problemCount = problems.length + sum(documents.map(({ omitted }) => omitted));
  return joinWithinBudget([
    `## ${escapeMarkdown(result.title ?? 'Tallyglass')}: ${escapeMarkdown(describeTotals(result))}`,
    ...buildDoubtBlocks(documents.flatMap(({ doubts }) => doubts)),
    formatSharedCauses(result.sharedCauses),
    ...buildFailureTable(documents, false),
    ...buildFailureTable(documents, true),
    ...buildTable('Problems', 'problem', problems, problemCount, [
      ['Document', ({ label }) => label],
      ['Line', ({ line, column }) => `${line}:${column}`],
      ['Severity', ({ severity }) => severity],
      ['Problem', ({ message }) => message],
      ['Rule', ({ rule }) => rule],
    ]),
    ...buildTable('Documents', 'document', documents, documents.length, [
      ['Document', ({ label }) => label],
      ['Kind', ({ kindLabel }) => kindLabel],
      ['What it says', ({ summary, caveats, notices }) => [summary, ...caveats, ...notices].join('\n')],
      ['Outcome', ({ outcome }) => outcome],
      ['Verdict', ({ verdict, checks }) => `${verdict} (${checks})`],
    ]),
    ...(result.record ? recordBlocks(result.record) : []),
  ]);
}

const countFailuresInARow = ({ outcomes }: Subject): number =>
  countWhere(outcomes.slice(outcomes.lastIndexOf('success') + 1), (outcome) => outcome === 'failure');

function buildSeriesBlocks(series: SeriesOutput): MarkdownBlock[] {
  // `minor` has the findings that came or went, but whose level is too low to fail.
  const { changed, minor } = selectSubjects(series);
  const noun = capitalise(series.subjectNoun);
  const { statusChanges = [] } = series;
  const hasSeveralEarlierRuns = series.runs.length > 2;
  const hasKnown = changed.some(({ known }) => known);
  return [
    `## ${escapeMarkdown(`${describeSeries(series)}: ${series.summary}`)}`,
    ...buildDoubtBlocks(series.doubts),
    formatSharedCauses(series.sharedCauses),
    ...buildTable('', 'subject', statusChanges, statusChanges.length, [
      ['Subject', ({ name }) => name],
      ['From', ({ from }) => from],
      ['To', ({ to }) => to],
      ['In', ({ run }) => getRunLabel(series, run)],
    ]),
    ...buildTable('', 'subject', changed, changed.length, [
      [noun, ({ name }) => name],
      ['Change', ({ change }) => change],
      ['Since', ({ since }) => getRunLabel(series, since), hasSeveralEarlierRuns],
      ['Failed in a row', (subject) => countFailuresInARow(subject) || '', hasSeveralEarlierRuns],
      ['Recent runs', formatRecentRuns, hasSeveralEarlierRuns],
      ['Stability', ({ unstable }) => (unstable ? 'unstable' : ''), changed.some(({ unstable }) => unstable)],
      ['Last failure', ({ reason }) => reason],
      ['Known', ({ acceptance }) => acceptance && describeAcceptance({ ...acceptance, url: '' }), hasKnown],
      ['See', ({ acceptance }) => acceptance?.url, hasKnown],
    ]),
    foldWholeFailures(changed),
    ...buildTable('', 'subject', minor, minor.length, [
      [noun, ({ name }) => name],
      ['Change', ({ belowLevel }) => belowLevel],
      ['Level', ({ level }) => level],
    ]),
    escapeAndTruncate(series.caveats.join(' '), 4000),
  ];
}

export function* formatHistory({ title, series, record, doubts = [] }: HistoryOutput): Generator<string> {
  if (series.length === 0) return;
  const heading = title ? `# ${escapeMarkdown(title)}` : '';
  yield joinWithinBudget([
    heading,
    ...buildDoubtBlocks(doubts),
    ...series.flatMap(buildSeriesBlocks),
    ...(record ? recordBlocks(record) : []),
  ]);
}
