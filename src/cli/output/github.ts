// GitHub Actions' workflow commands, which annotate a pull request at a file and line.
import { groupBy, sum } from '../../lib/lists.ts';
import { escapeInvisible, escapeLine } from '../../lib/visible.ts';
import { formatNonZeroCounts, shorten, truncateWithCount } from '../../lib/words.ts';
import type { Doubt, Failure, Subject } from '../../library/api.js';
import type { CheckOutput } from '../../library/check.ts';
import type { HistoryOutput } from '../../library/history.ts';
import type { Options } from '../../library/options.ts';
import type { FailureSource } from '../../library/result.ts';
import { joinByJob, listJobs } from '../../model/answer.ts';
import { formatLocation } from '../../model/report.ts';
import { createFileFinder, type ReportedFile } from '../repository.ts';
import { escapeRunnerCommands } from '../terminal.ts';
import { describeHeadline, describeTotals, listDoubts, selectRows } from './parts.ts';
import { formatTrends } from './text.ts';

/** GitHub shows this many annotations of each level for a step, and drops the rest without a word. */
const MAX_PER_LEVEL = 10;
const MAX_MESSAGE_LENGTH = 4000;
const MAX_TITLE_LENGTH = 250;

const LEVELS = { error: 'error', warning: 'warning', note: 'notice' } as const;

interface Annotation {
  level: (typeof LEVELS)[keyof typeof LEVELS];
  title: string;
  message: string;
  place?: ReportedFile & { line?: number; col?: number };
  /** If there are too many annotations, each job and then each cause gets one before any gets another. */
  job: string;
  cause?: string;
}

const percentEncode = (text: string, characters: RegExp): string =>
  escapeInvisible(text).replace(characters, encodeURIComponent);

function formatCommand({ level, title, message, place }: Annotation, file: string | undefined): string {
  const properties = Object.entries({
    ...(file && { file, line: place?.line, col: place?.col }),
    title: shorten(title, MAX_TITLE_LENGTH),
  }).flatMap(([key, value]) => (value ? `${key}=${percentEncode(String(value), /[%\n:,]/g)}` : []));
  const where = place && !file ? `\n${formatLocation(place)}` : '';
  const text = percentEncode(truncateWithCount(message, MAX_MESSAGE_LENGTH) + where, /[%\n]/g);
  return `::${escapeRunnerCommands(`${level} ${properties.join(',')}::${text}`)}`;
}

/** Takes the first item of each group, then the second of each, and so on. */
const takeInTurn = <Item>(groups: Iterable<readonly Item[]>): Item[] =>
  [...groups]
    .flatMap((items) => items.map((item, turn) => ({ item, turn })))
    .toSorted((a, b) => a.turn - b.turn)
    .map(({ item }) => item);

const inOrderOfUse = (annotations: readonly Annotation[]): Annotation[] =>
  takeInTurn(
    [...groupBy(annotations, ({ job }) => job).values()].map((ofJob) =>
      takeInTurn(groupBy(ofJob, ({ cause }) => cause).values()),
    ),
  );

/** @param unlisted how many more errors there are than `annotations` has */
function formatAnnotations(annotations: readonly Annotation[], unlisted = 0): string[] {
  const byLevel = groupBy(annotations, ({ level }) => level);
  const levels = Object.values(LEVELS).map((level) => {
    const all = inOrderOfUse(byLevel.get(level) ?? []);
    // One notice is kept for counting the rest.
    const shown = all.slice(0, MAX_PER_LEVEL - Number(level === 'notice'));
    return { level, shown, rest: all.length - shown.length + (level === 'error' ? unlisted : 0) };
  });
  const counts = formatNonZeroCounts(
    levels.map(({ level, rest }) => [rest, `more ${level}${rest > 1 ? 's' : ''}`]),
  );
  const message = `Not annotated, since GitHub shows only ten of each level: ${counts.join(', ')}.`;
  const findFile = createFileFinder();
  return [
    ...levels.flatMap(({ shown }) => shown),
    ...(counts.length > 0 ? [{ level: 'notice', title: 'Tallyglass', message, job: '' } as const] : []),
  ].map((annotation: Annotation) =>
    formatCommand(annotation, annotation.place && findFile(annotation.place)),
  );
}

function annotateFailure(
  failure: (Failure | Subject) & FailureSource,
  job: string,
  reason: string,
): Annotation {
  const { name, title, file, line, fullPath, report = '', cause, details } = failure;
  return {
    level: 'error',
    title: `${job}: ${title ?? name}`,
    // The job's log shows only the message, so it has the name too.
    message: `${title ?? name}\n${details || reason}`,
    place: file === undefined ? undefined : { file, line, fullPath, report },
    job,
    cause,
  };
}

/** Several reports may have the same doubt, which is annotated once. */
const annotateDoubts = (doubts: readonly Doubt[]): Annotation[] =>
  [...groupBy(doubts, ({ message }) => message).values()].map(([{ id, message }]) => ({
    level: 'warning',
    title: `Doubt: ${id}`,
    message,
    job: id,
  }));

/** @param log plain lines for the job's log, which follow the commands */
const joinLines = (commands: readonly string[], log: readonly string[]): string =>
  `${[...commands, escapeRunnerCommands(log.join('\n'))].join('\n')}\n`;

export function formatCheck(result: CheckOutput): string {
  const { documents } = result;
  const failures = documents.flatMap(({ failures: listed, label }) =>
    listed.flatMap((failure) =>
      failure.known || failure.repeated ? [] : annotateFailure(failure, label, failure.reason),
    ),
  );
  const problems = documents.flatMap(({ name, label, problems: listed }) =>
    listed.map(({ severity, rule, message, line, column }): Annotation => ({
      level: LEVELS[severity],
      title: `${label}: ${rule}`,
      message,
      place: { file: name, line, col: column },
      job: `problems of ${label}`,
      cause: rule,
    })),
  );
  const unlisted = sum(
    documents.map(
      ({ failureCount, knownCount, failures: listed }) =>
        failureCount - knownCount - listed.filter(({ known }) => !known).length,
    ),
  );
  const doubts = annotateDoubts(documents.flatMap((document) => document.doubts));
  return joinLines(formatAnnotations([...doubts, ...failures, ...problems], unlisted), [
    escapeLine(describeTotals(result)),
  ]);
}

export function* formatHistory(result: HistoryOutput, { ignoreUnstable }: Options): Generator<string> {
  if (result.series.length === 0) return;
  const rows = selectRows(result);
  const failures = rows.newFailures.flatMap((row) => {
    const red = row.find(({ unstable }) => !(ignoreUnstable && unstable));
    return red
      ? annotateFailure(
          red,
          listJobs(row),
          joinByJob(row, ({ reason }) => reason),
        )
      : [];
  });
  yield joinLines(formatAnnotations([...annotateDoubts(listDoubts(result)), ...failures]), [
    escapeLine(describeHeadline(result)),
    ...formatTrends(rows, result.series.length > 1).flat(),
  ]);
}
