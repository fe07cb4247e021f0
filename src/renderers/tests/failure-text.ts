import stripAnsi from 'strip-ansi';
import type { TestResult } from '../../formats/test-run.ts';
import { baseName } from '../../lib/paths.ts';
import { shorten } from '../../lib/words.ts';
import type { Location } from '../../model/report.ts';

// Finds the cause and the location of a failure in its message, which is mostly a stack trace.

const SEARCHED_LENGTH = 8000;
const CAUSE_LINES = 5;
const CAUSE_LENGTH = 240;

/** Lines that only say which test follows. */
const HEADING =
  /^(● |=== (RUN|PAUSE|CONT|NAME) |--- FAIL|Traceback \(most|thread '.*' (\(\d+\) )?panicked at \S+$|(\d+\) )?\S+::\S+( with data set .*)?$|.* › .*─+$|.*\w:\d+:\d+ › )/;
/** The first line of a stack trace, of quoted code or of a log. */
const END_OF_CAUSE =
  /^(at |❯ |>? *\d+ \||#\d+ |File "|Call log:|Stack trace|stack backtrace|note: run with|\S+:\d+(:\d+)?(: in .*)?$)/;
/** Lines that would push the values that differ out of sight. */
const FILLER = /^([-+] (expected|received|actual)\b.*|Timeout: +\d+ms|Difference:)$/i;

/** Of a diff, only the lines that differ say why a test failed. */
function keepChangedLines([first = '', ...rest]: readonly string[]): string[] {
  const changed = rest.filter((line) => /^[-+] /.test(line));
  return [first, ...(rest.length >= CAUSE_LINES && changed.length > 0 ? changed : rest)];
}

/** The start of a failure's message, on one line and without its trace. */
export function describeCause({ shortMessage, message = '' }: TestResult): string {
  const lines = stripAnsi((shortMessage?.trim() || message).slice(0, SEARCHED_LENGTH))
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/\s+/g, ' '))
    .filter((line) => line !== '' && !HEADING.test(line) && !FILLER.test(line));
  const end = lines.findIndex((line) => END_OF_CAUSE.test(line));
  // Python puts the cause after the trace.
  const last = lines.findLast((line) => /^E |^[\w.]*(Error|Exception)\b/.test(line)) ?? lines[0] ?? '';
  const isCauseLast = end === 0 || lines[0] === 'collection failure';
  const kept = isCauseLast
    ? [last]
    : keepChangedLines(lines.slice(0, end === -1 ? undefined : end)).slice(0, CAUSE_LINES);
  // XML turns the line breaks of an attribute into spaces.
  const cause = kept
    .join(' · ')
    .replaceAll(': · ', ': ')
    .replace(/ at \S+ ?\(\S+:\d+.*/, '');
  return shorten(cause, CAUSE_LENGTH);
}

const FILE_AND_LINE = /(?<![\w.@-])([\w.@-]{1,100}\.[a-z]{1,5})(?::|:line |", line )(\d+)/g;

/** Where a test failed: the line of its own file that the stack trace names, or else the line that declares the test. */
export function findFailureLocation({
  file = '',
  line,
  suite = '',
  message,
}: TestResult): Location | undefined {
  const mentions = message
    ? [
        ...stripAnsi(message.slice(0, SEARCHED_LENGTH))
          .replace(/^.* › .*$/gm, '')
          .matchAll(FILE_AND_LINE),
      ]
    : [];
  if (file) return { file, line: Number(mentions.find(([, name]) => name === baseName(file))?.[2]) || line };
  // The report names no file, so look for one that is named like the suite, or like a file of tests.
  const words = new Set(suite.split(/\W+/));
  const [, name, at] =
    mentions.find((mention) => words.has(mention[1]?.split('.')[0] ?? '')) ??
    mentions.find((mention) => /(^|[._])(test|spec)[._]/.test(mention[1] ?? '')) ??
    [];
  return name ? { file: name, line: Number(at) || undefined } : undefined;
}
