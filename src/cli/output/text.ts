import { escapeLine } from '../../lib/visible.ts';
import { formatCount, plural, shorten } from '../../lib/words.ts';
import type { Doubt, Failure, SharedCause, Subject } from '../../library/api.js';
import type { CheckOutput, DocumentOutput } from '../../library/check.ts';
import type { HistoryOutput } from '../../library/history.ts';
import { type AnswerRow, joinByJob, listJobs } from '../../model/answer.ts';
import { describeSharedCause } from '../../model/cause.ts';
import { describeAcceptance } from '../../model/known-failure.ts';
import { sortKnownLast } from '../../model/outcome.ts';
import { formatLocation } from '../../model/report.ts';
import type { Tone } from '../../model/section.ts';
import { OUTCOME_TONES, SEVERITY_TONES, VERDICT_TONES } from '../../model/tones.ts';
import { CHANGE_TONES } from '../../views/changes-table.ts';
import { paint } from '../terminal.ts';
import {
  describeFlakiness,
  describeHeadline,
  describeTotals,
  formatMeasure,
  formatRecentRuns,
  formatWholeFailure,
  getRunLabel,
  getShortName,
  hasEarlierRuns,
  type JobSubject,
  listCauses,
  listDoubts,
  listJobRemarks,
  MAX_TREND_ROWS,
  type Rows,
  selectRows,
} from './parts.ts';

const WORD_WIDTH = 'newly failing'.length;
const MAX_OLD_FAILURES = 20;
const SHORT_REASON_LENGTH = 80;

const formatParagraphs = (paragraphs: readonly (readonly string[])[]): string =>
  paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');

const formatDoubt = ({ id, message }: Doubt): string =>
  `${paint('warn', 'doubt:')} ${escapeLine(message)} ${paint('neutral', `[${id}]`)}`;

const formatSharedCause = (shared: SharedCause): string =>
  paint('bad', escapeLine(describeSharedCause(shared)));

/** A bar before each line shows where a failure's own text ends. */
const quoteWholeFailure = (failure: Failure | Subject): string[] =>
  formatWholeFailure(failure)
    ?.split('\n')
    .map((line) => `  │ ${line}`.trimEnd())
    .concat('') ?? [];

function formatFailures(documents: readonly DocumentOutput[]): string[] {
  const lines = documents.flatMap(({ fullName, failures, failureCount }) => {
    const where = escapeLine(fullName);
    const listed = failures
      .filter(({ repeated }) => !repeated)
      .map((failure) => {
        const { reason, acceptance: known } = failure;
        const word = known ? paint('warn', 'known') : paint('bad', 'failed');
        const why = known ? `${reason} · Known: ${describeAcceptance(known)}` : reason;
        const line = `${where}: ${word}: ${escapeLine(`${getShortName(failure)}: ${why}`)}`;
        return { known, text: [line, ...quoteWholeFailure(failure)].join('\n') };
      });
    const unlisted = failureCount - failures.length;
    const text = `${where}: ${plural(unlisted, 'more failure is', 'more failures are')} not listed.`;
    return unlisted > 0 ? [...listed, { known: listed.at(-1)?.known, text }] : listed;
  });
  return sortKnownLast(lines).map(({ text }) => text);
}

function formatDocument(document: DocumentOutput): string[] {
  const { name, fullName, kindLabel, verdict, checks, outcome, mark, summary, caveats, notices, omitted } =
    document;
  const verdictTone = mark === 'good' ? mark : VERDICT_TONES[verdict];
  const ending = outcome
    ? `, outcome ${paint(outcome === 'success' && mark !== 'good' ? 'neutral' : OUTCOME_TONES[outcome], outcome)}`
    : '';
  return [
    `${escapeLine(fullName)}: ${paint(verdictTone, verdict)} (${checks})${ending}`,
    ...[`${kindLabel}: ${summary}`, ...caveats, ...notices].map((line) => `  ${escapeLine(line)}`),
    ...document.doubts.map((doubt) => `  ${formatDoubt(doubt)}`),
    ...document.problems.map(
      ({ line, column, severity, message, rule }) =>
        `${escapeLine(name)}:${line}:${column}: ${paint(SEVERITY_TONES[severity], severity)}: ${escapeLine(message)} ${paint('neutral', `[${rule}]`)}`,
    ),
    ...(omitted > 0 ? [`${plural(omitted, 'more problem is', 'more problems are')} not listed.`] : []),
  ];
}

export function formatCheck(result: CheckOutput): string {
  const { title, documents } = result;
  return formatParagraphs([
    title ? [escapeLine(title)] : [],
    result.sharedCauses.map(formatSharedCause),
    formatFailures(documents),
    ...documents.map(formatDocument),
    documents.length > 1 ? [escapeLine(describeTotals(result))] : [],
  ]);
}

/** A line that starts with a word in a column of its own. */
const formatLine = (tone: Tone, word: string, text: string): string =>
  `${paint(tone, word.padEnd(WORD_WIDTH))}  ${escapeLine(text)}`.trimEnd();

const toOneLine = (text: string): string => text.replace(/\s*\n\s*/g, ' · ');
const joinRemarks = (...remarks: (string | false | undefined)[]): string =>
  remarks.filter(Boolean).join(' · ');

/** A row's jobs, its file and line, and how its recent runs went. */
function describeRow(row: AnswerRow<JobSubject>, hasJobs: boolean): string {
  const [first] = row;
  const { title, unstable, acceptance } = first;
  const showsRuns = hasEarlierRuns(first);
  // A new failure began in the newest run of each of its jobs, so the first job's run stands for all.
  const since = joinByJob(first.change === 'newly failing' ? [first] : row, (item) =>
    getRunLabel(item.series, item.since),
  );
  return joinRemarks(
    hasJobs && listJobs(row),
    title === undefined && formatLocation(first),
    showsRuns && formatRecentRuns(first),
    showsRuns && since && `since ${toOneLine(since)}`,
    unstable && 'unstable',
    acceptance && `known: ${describeAcceptance(acceptance)}`,
  );
}

/** A new failure has its reason on a line of its own. A fix or an older failure takes one line, unless it is printed whole. */
function formatRow(row: AnswerRow<JobSubject>, hasJobs: boolean): string[] {
  const [first] = row;
  const { change, known } = first;
  const [tone, word] = known
    ? (['warn', 'known'] as const)
    : ([change === 'none' ? 'neutral' : CHANGE_TONES[change], change] as const);
  const [name, remarks] = [getShortName(first), describeRow(row, hasJobs)];
  const reason = change === 'fixed' ? '' : toOneLine(joinByJob(row, (item) => item.reason));
  const lines =
    word === 'newly failing'
      ? [
          formatLine(tone, word, name),
          ...[reason, remarks].filter(Boolean).map((text) => formatLine(tone, '', text)),
        ]
      : [formatLine(tone, word, `${name}  ${joinRemarks(remarks, shorten(reason, SHORT_REASON_LENGTH))}`)];
  return [...lines, ...row.flatMap(quoteWholeFailure)];
}

function keepFirst(lines: readonly string[], count: number, advice: string): string[] {
  const rest = lines.length - count;
  return rest > 0
    ? [...lines.slice(0, count), formatLine('neutral', '', `and ${formatCount(rest)} more. ${advice}`)]
    : [...lines];
}

/** A paragraph for each kind of trend. */
export function formatTrends({ flakiest, slower, measures }: Rows, hasJobs: boolean): string[][] {
  const formatTrend = (word: string) => (trend: Rows['slower'][number]) => {
    const { name, measure, before, now, since, series, chart, job } = trend;
    const change = `${word === 'slower' ? '' : `${measure} `}${formatMeasure(trend, before)} → ${formatMeasure(trend, now)}`;
    return formatLine(
      'info',
      word,
      `${name}  ${joinRemarks(hasJobs && job, change, chart, `since ${getRunLabel(series, since)}`)}`,
    );
  };
  return [
    flakiest.map((row) =>
      formatLine('warn', 'flaky', `${row.name}  ${joinRemarks(hasJobs && row.job, describeFlakiness(row))}`),
    ),
    slower.map(formatTrend('slower')),
    measures.map(formatTrend('changed')),
  ].map((lines) => keepFirst(lines, MAX_TREND_ROWS, 'The JSON and the page have them all.'));
}

export function* formatHistory(result: HistoryOutput): Generator<string> {
  const { title, series: allSeries, mark } = result;
  if (allSeries.length === 0) return;
  const rows = selectRows(result);
  const hasJobs = allSeries.length > 1;
  const formatRows = (some: readonly AnswerRow<JobSubject>[], most = Infinity): string[] => [
    ...listCauses(some).map(formatSharedCause),
    ...keepFirst(
      some.map((row) => formatRow(row, hasJobs).join('\n')),
      most,
      'Give --verbose to list them all.',
    ),
  ];
  const isVerbose = rows.oldFailures.some(([{ details }]) => details !== undefined);
  yield formatParagraphs([
    title ? [escapeLine(title)] : [],
    [paint(mark, escapeLine(describeHeadline(result))), ...listDoubts(result).map(formatDoubt)],
    formatRows(rows.newFailures),
    formatRows(rows.fixes),
    formatRows(rows.oldFailures, isVerbose ? Infinity : MAX_OLD_FAILURES),
    rows.statusChanges.map(({ name, from, to, run, series, job }) =>
      escapeLine(joinRemarks(`${name}: ${from} → ${to}, in ${getRunLabel(series, run)}`, hasJobs && job)),
    ),
    rows.belowLevel.map(({ name, belowLevel, level, job }) =>
      formatLine('neutral', `${belowLevel} ${level}`, joinRemarks(name, hasJobs && job)),
    ),
    ...formatTrends(rows, hasJobs),
    listJobRemarks(result).map(escapeLine),
  ]);
}
