import stripAnsi from 'strip-ansi';
import type { TestResult } from '../../formats/test-run.ts';
import { shorten } from '../../lib/words.ts';

// Finds the cause of a failure in its message, which is mostly a stack trace.

const SEARCHED_LENGTH = 8000;
const CAUSE_LINES = 5;
const CAUSE_LENGTH = 240;

/** Lines that only say which test follows. */
const HEADING =
  /^(● |=== (RUN|PAUSE|CONT|NAME) |--- FAIL|Traceback \(most|thread '.*' (\(\d+\) )?panicked at \S+$|(\d+\) )?\S+::\S+( with data set .*)?$|.* › .*─+$|.*\w:\d+:\d+ › )/;
/** The first line of a stack trace, of quoted code or of a log. */
const END_OF_CAUSE =
  /^(at |❯ |>? *\d+ \||#\d+ |File "|Call log:|Stack trace|stack backtrace|note: run with|\S+:\d+(:\d+)?(: in .*)?$|.*\.rb:\d+:in )/;
/** Lines that would push the values that differ out of sight. */
const FILLER = /^([-+] (expected|received|actual)\b.*|Timeout: +\d+ms|Difference:)$/i;

const CALL_LOG = 'Call log:';
/** In a browser test's call log, the element that an action waited for, and what kept the action from it. */
const AWAITED = /^- waiting for [\w.]+\(/;
const OBSTACLE = /^- (element (is not|is outside|was detached)|.* intercepts pointer events$)/;

/** A timeout's own message says only how long it waited. An assertion names its locator and its values itself. */
function explainTimeout(cause: readonly string[], rest: readonly string[]): string[] {
  if (rest[0] !== CALL_LOG || cause.some((line) => line.startsWith('Locator:'))) return [];
  return [rest.find((line) => AWAITED.test(line)), rest.findLast((line) => OBSTACLE.test(line))].flatMap(
    (line) => line?.slice(2) ?? [],
  );
}

/** Of a diff, only the lines that differ say why a test failed. */
function keepChangedLines([first = '', ...rest]: readonly string[]): string[] {
  const changed = rest.filter((line) => /^[-+] /.test(line));
  return [first, ...(rest.length >= CAUSE_LINES && changed.length > 0 ? changed : rest)];
}

/** The start of a failure's message, on one line and without its trace. */
export function describeCause({ shortMessage, message = '' }: TestResult): string {
  // The short message of a browser test leaves out the locator and the values.
  const text = message.includes(CALL_LOG) ? message : shortMessage?.trim() || message;
  const lines = stripAnsi(text.slice(0, SEARCHED_LENGTH))
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/\s{2,}|[^\S ]/g, ' '))
    .filter((line) => line !== '' && !HEADING.test(line) && !FILLER.test(line));
  const end = lines.findIndex((line) => END_OF_CAUSE.test(line));
  // Python puts the cause after the trace.
  const last = lines.findLast((line) => /^E |^[\w.]*(Error|Exception)\b/.test(line)) ?? lines[0] ?? '';
  const isCauseLast = end === 0 || lines[0] === 'collection failure';
  const start = lines.slice(0, end === -1 ? undefined : end);
  const kept = isCauseLast
    ? [last]
    : [...keepChangedLines(start).slice(0, CAUSE_LINES), ...explainTimeout(start, lines.slice(start.length))];
  // XML turns the line breaks of an attribute into spaces.
  const cause = kept
    .join(' · ')
    .replaceAll(': · ', ': ')
    .replace(/ at \S+ ?\(\S+:\d+.*/, '');
  return shorten(cause, CAUSE_LENGTH);
}
