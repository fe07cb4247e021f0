// GitHub Actions' workflow commands, which annotate a pull request at a file and line.
import { groupBy, sum } from '../../lib/lists.ts';
import { escapeInvisible, escapeLine } from '../../lib/visible.ts';
import { formatNonZeroCounts, shorten, truncateWithCount } from '../../lib/words.ts';
import type { Doubt, Failure, Subject } from '../../library/api.js';
import type { CheckOutput, DocumentOutput } from '../../library/check.ts';
import type { HistoryOutput } from '../../library/history.ts';
import type { Options } from '../../library/options.ts';
import type { FailureSource } from '../../library/result.ts';
import { joinByJob, listJobs } from '../../model/answer.ts';
import { formatLocation } from '../../model/report.ts';
import { createFileFinder, type FileFinder } from '../repository.ts';
import { escapeRunnerCommands } from '../terminal.ts';
import { describeHeadline, describeTotals, listCheckDoubts, listDoubts, selectRows } from './parts.ts';
import { formatTrends } from './text.ts';

/** GitHub shows this many annotations of each level for a step, and drops the rest without a word. */
const MAX_PER_LEVEL = 10;
const MAX_MESSAGE_LENGTH = 4000;
const MAX_TITLE_LENGTH = 250;

const UNRECOGNISED =
  'Of no known kind, so perhaps a broken report. Give a --schema, or leave it out with --ignore.';

const LEVELS = { error: 'error', warning: 'warning', note: 'notice' } as const;

interface Annotation {
  level: (typeof LEVELS)[keyof typeof LEVELS];
  title: string;
  message: string;
  /** `path` is the file's path in the repository, if that is known, and `file` is the path that the page shows. */
  place?: { path?: string; file: string; line?: number; col?: number };
  /** If there are too many annotations, each job and then each cause gets one before any gets another. */
  job: string;
  cause?: string;
}

const percentEncode = (text: string, characters: RegExp): string =>
  escapeInvisible(text).replace(characters, encodeURIComponent);

function formatCommand({ level, title, message, place }: Annotation): string {
  const file = place?.path;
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

const spreadOverJobsAndCauses = (annotations: readonly Annotation[]): Annotation[] =>
  takeInTurn(
    [...groupBy(annotations, ({ job }) => job).values()].map((ofJob) =>
      takeInTurn(groupBy(ofJob, ({ cause }) => cause).values()),
    ),
  );

/** @param unlisted how many more errors there are than `annotations` has */
function formatAnnotations(annotations: readonly Annotation[], unlisted = 0): string[] {
  const byLevel = groupBy(annotations, ({ level }) => level);
  const levels = Object.values(LEVELS).map((level) => {
    const all = spreadOverJobsAndCauses(byLevel.get(level) ?? []);
    // One notice is kept for counting the rest.
    const shown = all.slice(0, MAX_PER_LEVEL - Number(level === 'notice'));
    return { level, shown, rest: all.length - shown.length + (level === 'error' ? unlisted : 0) };
  });
  const counts = formatNonZeroCounts(
    levels.map(({ level, rest }) => [rest, `more ${level}${rest > 1 ? 's' : ''}`]),
  );
  const message = `Not annotated, since GitHub shows only ten of each level: ${counts.join(', ')}.`;
  return [
    ...levels.flatMap(({ shown }) => shown),
    ...(counts.length > 0 ? [{ level: 'notice', title: 'Tallyglass', message, job: '' } as const] : []),
  ].map(formatCommand);
}

/**
 * A failure that several jobs have at one line of the repository is annotated once. Two packages' failures stay apart,
 * even if their reports give the same name and path.
 */
function annotateFailures(
  failures: readonly ((Failure | Subject) & FailureSource & { job: string })[],
  findFile: FileFinder,
): Annotation[] {
  const placed = failures.map((failure) => {
    const { file, line, fullPath, report = '' } = failure;
    const place = file === undefined ? undefined : { path: findFile({ file, fullPath, report }), file, line };
    return { ...failure, place };
  });
  const rows = groupBy(placed, ({ name, place }) =>
    JSON.stringify([name, place?.path ?? place?.file, place?.line]),
  );
  return Array.from(rows.values(), (row) => {
    const [{ name, title = name, place, job, cause }] = row;
    // The job's log shows only the message, so it has the name too.
    const message = `${title}\n${joinByJob(row, ({ details, reason }) => details || reason)}`;
    return { level: 'error', title: `${listJobs(row)}: ${title}`, message, place, job, cause };
  });
}

/** A document's own problems, and anything else about the whole document that can turn the gate red. */
function annotateDocument(document: DocumentOutput, findFile: FileFinder): Annotation[] {
  const { name: file, label, verdict, outcome, summary, doubts, problems } = document;
  const annotate = (
    level: Annotation['level'],
    cause: string,
    message: string,
    line?: number,
    col?: number,
  ) => ({
    level,
    title: `${label}: ${cause}`,
    message,
    place: { path: findFile({ file }), file, line, col },
    job: `problems of ${label}`,
    cause,
  });
  return [
    ...(verdict === 'unrecognised' ? [annotate('error', verdict, UNRECOGNISED)] : []),
    ...(outcome === 'incomplete' && doubts.length === 0 ? [annotate('warning', outcome, summary)] : []),
    ...problems.map(({ severity, rule, message, line, column }) =>
      annotate(LEVELS[severity], rule, message, line, column),
    ),
  ];
}

const annotateDoubts = (doubts: readonly Doubt[]): Annotation[] =>
  doubts.map(({ id, message }) => ({ level: 'warning', title: `Doubt: ${id}`, message, job: id }));

/** @param log plain lines for the job's log, which follow the commands */
const formatOutput = (commands: readonly string[], log: readonly string[]): string =>
  `${[...commands, escapeRunnerCommands(log.join('\n'))].join('\n')}\n`;

export function formatCheck(result: CheckOutput): string {
  const { documents } = result;
  const findFile = createFileFinder();
  const failures = documents.flatMap(({ failures: listed, label }) =>
    listed.flatMap((failure) => (failure.known || failure.repeated ? [] : { ...failure, job: label })),
  );
  const annotations = [
    ...annotateDoubts(listCheckDoubts(result)),
    ...annotateFailures(failures, findFile),
    ...documents.flatMap((document) => annotateDocument(document, findFile)),
  ];
  const unlisted = sum(
    documents.map(
      ({ failureCount, knownCount, failures: listed }) =>
        failureCount - knownCount - listed.filter(({ known }) => !known).length,
    ),
  );
  return formatOutput(formatAnnotations(annotations, unlisted), [escapeLine(describeTotals(result))]);
}

export function* formatHistory(result: HistoryOutput, { ignoreUnstable }: Options): Generator<string> {
  if (result.series.length === 0) return;
  const rows = selectRows(result);
  const failures = annotateFailures(
    rows.newFailures.flat().filter(({ unstable }) => !(ignoreUnstable && unstable)),
    createFileFinder(),
  );
  yield formatOutput(formatAnnotations([...annotateDoubts(listDoubts(result)), ...failures]), [
    escapeLine(describeHeadline(result)),
    ...formatTrends(rows, result.series.length > 1).flat(),
  ]);
}
