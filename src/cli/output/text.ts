import { escapeLine } from '../../lib/visible.ts';
import { plural } from '../../lib/words.ts';
import type { Doubt, Failure, SharedCause, Subject } from '../../library/api.js';
import type { CheckOutput, DocumentOutput } from '../../library/check.ts';
import type { HistoryOutput, SeriesOutput } from '../../library/history.ts';
import { describeSharedCause } from '../../model/cause.ts';
import { describeAcceptance } from '../../model/known-failure.ts';
import { sortKnownLast } from '../../model/outcome.ts';
import { OUTCOME_TONES, SEVERITY_TONES, VERDICT_TONES } from '../../model/tones.ts';
import { CHANGE_TONES } from '../../views/changes-table.ts';
import { paint } from '../terminal.ts';
import {
  describeSeries,
  describeTotals,
  formatRecentRuns,
  formatWholeFailure,
  getRunLabel,
  selectSubjects,
} from './parts.ts';

const CHANGE_WIDTH = 'newly failing'.length;
const MAX_NAME_WIDTH = 48;

const formatDoubt = ({ id, message }: Doubt, word = 'doubt:'): string =>
  `${paint('warn', word)} ${escapeLine(message)} ${paint('neutral', `[${id}]`)}`;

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
        const { name, reason, acceptance: known } = failure;
        const word = known ? paint('warn', 'known') : paint('bad', 'failed');
        const why = known ? `${reason} Known: ${describeAcceptance(known)}` : reason;
        const line = `${where}: ${word}: ${escapeLine(`${name}: ${why}`)}`;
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
  const paragraphs = [
    title ? [escapeLine(title)] : [],
    result.sharedCauses.map(formatSharedCause),
    formatFailures(documents),
    ...documents.map(formatDocument),
    documents.length > 1 ? [escapeLine(describeTotals(result))] : [],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}

function formatSeries(series: SeriesOutput): string {
  const { changed, minor } = selectSubjects(series);
  const longestName = changed.reduce((longest, { name }) => Math.max(longest, name.length), 0);
  const subjectLines = changed.flatMap((subject) => {
    const { name, change, since, unstable, reason, acceptance } = subject;
    const word = (change === 'none' ? 'unstable' : change).padEnd(CHANGE_WIDTH);
    const remarks = [
      since !== null && `since ${getRunLabel(series, since)}`,
      unstable && change !== 'none' && 'unstable',
      acceptance && `known: ${describeAcceptance(acceptance)}`,
    ];
    const details = `${name.padEnd(Math.min(MAX_NAME_WIDTH, longestName))}  ${formatRecentRuns(subject)}  ${remarks.filter(Boolean).join(', ')}`;
    return [
      `  ${paint(acceptance || change === 'none' ? 'warn' : CHANGE_TONES[change], word)}  ${escapeLine(details).trimEnd()}`,
      `${' '.repeat(CHANGE_WIDTH + 4)}${paint('neutral', escapeLine(reason?.replace(/\s*\n\s*/g, ' · ') ?? ''))}`,
      ...quoteWholeFailure(subject),
    ];
  });
  return [
    `${escapeLine(describeSeries(series))}: ${paint(series.mark, series.summary)}`,
    ...series.doubts.map((doubt) => `  ${formatDoubt(doubt, 'doubt'.padEnd(CHANGE_WIDTH + 1))}`),
    ...series.sharedCauses.map((shared) => `  ${formatSharedCause(shared)}`),
    ...subjectLines,
    ...(series.statusChanges ?? []).map(
      ({ name, from, to, run }) =>
        `  ${escapeLine(`${name}: ${from} → ${to}, in ${getRunLabel(series, run)}`)}`,
    ),
    ...minor.map(
      ({ name, belowLevel, level }) =>
        `  ${paint('neutral', `${belowLevel} ${level}`.padEnd(CHANGE_WIDTH))}  ${escapeLine(name)}`,
    ),
    escapeLine(series.caveats.join(' ')),
    '',
  ].join('\n');
}

export function* formatHistory({ title, series, doubts = [] }: HistoryOutput): Generator<string> {
  yield [
    ...(title ? [`${escapeLine(title)}\n`] : []),
    ...series.map(formatSeries),
    ...doubts.map((doubt) => `${formatDoubt(doubt)}\n`),
  ].join('\n');
}
