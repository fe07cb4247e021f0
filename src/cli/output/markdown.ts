import { escapeHtml } from '../../lib/html.ts';
import { sum } from '../../lib/lists.ts';
import {
  escapeAndTruncate,
  foldBlocks,
  joinWithinBudget,
  type MarkdownBlock,
  tableBlock,
} from '../../lib/markdown-budget.ts';
import { escapeMarkdown, formatCodeBlock } from '../../lib/markdown.ts';
import { escapeLine } from '../../lib/visible.ts';
import { truncateWithCount } from '../../lib/words.ts';
import type { Doubt, Failure, SharedCause, Subject } from '../../library/api.js';
import type { CheckOutput, DocumentOutput } from '../../library/check.ts';
import type { HistoryOutput, SeriesOutput } from '../../library/history.ts';
import {
  ANSWER_TITLES,
  type AnswerRow,
  describeRows,
  getChangeWord,
  joinByJob,
  listJobs,
  nameSubjectColumn,
} from '../../model/answer.ts';
import { describeSharedCause } from '../../model/cause.ts';
import { describeAcceptance } from '../../model/known-failure.ts';
import { describeFailureReason } from '../../model/outcome.ts';
import { formatLocation } from '../../model/report.ts';
import { TREND_TITLES } from '../../model/trend.ts';
import { recordBlocks } from '../../tables/markdown.ts';
import {
  describeFlakiness,
  describeHeadline,
  describeTotals,
  formatMeasure,
  formatRecentRuns,
  formatWholeFailure,
  getRunLabel,
  hasEarlierRuns,
  type JobSubject,
  listCauses,
  listCheckDoubts,
  listDoubts,
  listJobRemarks,
  MAX_TREND_ROWS,
  type Rows,
  selectRows,
} from './parts.ts';

/** No more rows than this can fit in a GitHub comment. */
const MAX_ROWS = 2000;
/** One whole failure may take a tenth of a comment. */
const MAX_FAILURE_LENGTH = 6000;

/** A title, how to read a row's cell, and whether the column is shown. A column without any text never is. */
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
  const listed = rows.slice(0, MAX_ROWS);
  const shown = columns.filter(
    ([, read, isShown = true]) => isShown && listed.some((row) => (read(row) ?? '') !== ''),
  );
  const titles = shown.map(([title]) => title);
  const cells = listed.map((row) => shown.map(([, read]) => String(read(row) ?? '')));
  return total > 0 ? [heading && `### ${heading}`, tableBlock(titles, cells, noun, total)] : [];
}

/** A blank line makes each doubt an alert of its own. */
const formatDoubts = (doubts: readonly Doubt[]): MarkdownBlock => ({
  lines: doubts.map(
    ({ message }, index) =>
      `${index > 0 ? '\n' : ''}> [!WARNING]\n> Doubt: ${escapeAndTruncate(message, 2000)}`,
  ),
  noun: 'doubt',
});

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
    ['What', ({ name, title = name }) => title],
    ['Where', formatLocation],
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
    result.title ? `# ${escapeMarkdown(result.title)}` : '',
    `## Tallyglass: ${escapeMarkdown(describeTotals(result))}`,
    formatDoubts(listCheckDoubts(result)),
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

type ChangedRow = AnswerRow<JobSubject>;

const getNoun = ({ series }: { series: SeriesOutput }): string => series.subjectNoun;

function buildAnswerBlocks({ newFailures, fixes, oldFailures }: Rows, hasJobs: boolean): MarkdownBlock[] {
  const buildAnswerTable = (
    heading: string,
    noun: string,
    rows: readonly ChangedRow[],
    columns: Column<ChangedRow>[],
  ) => [
    heading && rows.length > 0 ? `### ${heading}` : '',
    formatSharedCauses(listCauses(rows)),
    ...buildTable('', noun, rows, rows.length, [
      [nameSubjectColumn(rows.flat().map(getNoun)), ([{ name, title = name }]) => title],
      ['Job', listJobs, hasJobs],
      ['Where', (row) => joinByJob(row, formatLocation)],
      ...columns,
    ]),
    foldWholeFailures(rows.flat()),
  ];
  const cause: Column<ChangedRow> = ['Cause', (row) => joinByJob(row, ({ reason }) => reason)];
  const recent: Column<ChangedRow> = [
    'Recent runs',
    ([first]) => (hasEarlierRuns(first) ? formatRecentRuns(first) + (first.unstable ? ' unstable' : '') : ''),
  ];
  const old = buildAnswerTable('', 'failure', oldFailures, [
    ['Change', ([first]) => getChangeWord(first)],
    [
      'Since',
      (row) => joinByJob(row, (item) => (hasEarlierRuns(item) ? getRunLabel(item.series, item.since) : '')),
    ],
    recent,
    cause,
    ['Known', ([{ acceptance }]) => acceptance && describeAcceptance({ ...acceptance, url: '' })],
    ['See', ([{ acceptance }]) => acceptance?.url],
  ]);
  return [
    ...buildAnswerTable(ANSWER_TITLES.newFailures, 'new failure', newFailures, [cause, recent]),
    ...buildAnswerTable(ANSWER_TITLES.fixes, 'fixed failure', fixes, [recent]),
    ...(oldFailures.length > 0
      ? foldBlocks(`${ANSWER_TITLES.oldFailures}: ${describeRows(oldFailures)}`, old)
      : []),
  ];
}

/** The tables that follow the answer: other changes, and then the trends. */
function buildOtherBlocks(rows: Rows, hasJobs: boolean): MarkdownBlock[] {
  const build = <Item extends { name: string; job: string; series: SeriesOutput }>(
    heading: string,
    items: readonly Item[],
    columns: Column<Item>[],
    most = Infinity,
  ) =>
    buildTable(heading, 'row', items.slice(0, most), items.length, [
      [nameSubjectColumn(items.map(getNoun)), ({ name }) => name],
      ['Job', ({ job }) => job, hasJobs],
      ...columns,
    ]);
  const trendColumns: Column<Rows['slower'][number]>[] = [
    ['Before', (trend) => formatMeasure(trend, trend.before)],
    ['Now', (trend) => formatMeasure(trend, trend.now)],
    ['Since', ({ series, since }) => getRunLabel(series, since)],
    ['Chart', ({ chart }) => chart],
  ];
  return [
    ...build('Status changes', rows.statusChanges, [
      ['From', ({ from }) => from],
      ['To', ({ to }) => to],
      ['In', ({ series, run }) => getRunLabel(series, run)],
    ]),
    ...build('Below the failing level', rows.belowLevel, [
      ['Change', ({ belowLevel }) => belowLevel],
      ['Level', ({ level }) => level],
    ]),
    ...build(TREND_TITLES.flakiest, rows.flakiest, [['How flaky', describeFlakiness]], MAX_TREND_ROWS),
    ...build(TREND_TITLES.slower, rows.slower, trendColumns, MAX_TREND_ROWS),
    ...build(TREND_TITLES.measures, rows.measures, [['Measure', ({ measure }) => measure], ...trendColumns]),
  ];
}

export function* formatHistory(result: HistoryOutput): Generator<string> {
  const { title, series: allSeries, record } = result;
  if (allSeries.length === 0) return;
  const rows = selectRows(result);
  const hasJobs = allSeries.length > 1;
  yield joinWithinBudget([
    title ? `# ${escapeMarkdown(title)}` : '',
    `## ${escapeMarkdown(describeHeadline(result))}`,
    formatDoubts(listDoubts(result)),
    ...buildAnswerBlocks(rows, hasJobs),
    ...buildOtherBlocks(rows, hasJobs),
    hasJobs ? '### Jobs' : '',
    {
      lines: listJobRemarks(result).map((line) => (hasJobs ? '- ' : '') + escapeAndTruncate(line, 4000)),
      noun: 'job',
    },
    ...(record ? recordBlocks(record) : []),
  ]);
}
