import stripAnsi from 'strip-ansi';
import { decodeUri } from '../../formats/reading.ts';
import type { TestResult } from '../../formats/test-run.ts';
import { LIBRARY_PATH } from '../../lib/library-path.ts';
import { baseName } from '../../lib/paths.ts';
import type { Location } from '../../model/report.ts';

// Finds the file and line of a failure in its stack trace.

/**
 * A file's extension and a line number. A path can have any character, so it is found from its end.
 * .NET puts the word for "line" between the two, in the language of its machine.
 */
const END_OF_PATH = /(\.[a-z]{1,7})(:|:[^\s\d:]{1,8} |", line )(\d+)/g;
const MAX_FRAME_LENGTH = 600;

/** How tools print a frame. Each pattern matches a line up to the end of its path, and the first that fits is used. */
const STACK_FRAMES = [
  // .NET and Mono in English, and .NET in any language
  /^\s*at .*?[)\]] in (.+)/,
  /^\s*\S+ [^\s(]+\([^()]*\) \S+ ((?:[/\\]|\w:\\).+)/,
  // JavaScript, with the name of a function and without it
  /^\s*at (?![/\\]|file:|\w:).*? \((.+)/,
  /^\s*at (?:async )?((?:[/\\]|file:|\w:).+)/,
  // Java
  /^\s*at [^\s(]+\(([^/\\]+)$/,
  // JavaScript, with an arrow for each frame
  /^\s*❯ (?:[\w$.<>]+ (?=\S*\/))?(.+)/,
  /^\s*at (.+)/,
];
/** Python's `File "…"`, Rust's panic, or a line that starts with its path, as in pytest, Go, Ruby and PHP. */
const OTHER_FRAME = /^\s*(?:File "|.* panicked at |#\d* |from |Error Trace:\s+)?(.+)/;
/** A path within a sentence cannot be told from the words before it if it has spaces. */
const LAST_WORD = /[^\s("'[]*$/;
/** Node's own modules, and scripts that a browser loaded. */
const NO_FILE = /^node:|:\/\//;
const TEST_FILE = /(^|[._ -])(test|spec)s?[._]|(Tests?|Spec)\./;

interface Frame {
  file: string;
  line: number;
}

const toPath = (printed: string): string =>
  (printed.startsWith('file:') ? decodeUri(printed.replace(/^file:(\/\/)?/, '')) : printed).replaceAll(
    '\\',
    '/',
  );

/**
 * The places that a trace names, starting with the one that is nearest to the failure.
 * @param ending what a path must end in. Most frames are in other files, and reading one is slow.
 */
function listFrames(trace: string, ending: string): Frame[] {
  const innermostFirst: Frame[] = [];
  // Python's traces and Go's logs end with the failure, also where one error led to another.
  const innermostLast: Frame[] = [];
  const mentions: Frame[] = [];
  for (const { index, 0: found, 1: extension, 2: separator, 3: line } of trace.matchAll(END_OF_PATH)) {
    if (!trace.endsWith(ending, index + (extension?.length ?? 0))) continue;
    const before = trace.slice(Math.max(0, index - MAX_FRAME_LENGTH), index);
    const start = before.slice(before.lastIndexOf('\n') + 1) + extension;
    const after = trace.slice(index + found.length, index + found.length + 12);
    // Some runners start with the test's name and the line that declares it.
    if (/^:\d+ › /.test(after)) continue;
    const add = (frames: Frame[], path: string) => frames.push({ file: toPath(path), line: Number(line) });
    const stacked = STACK_FRAMES.find((pattern) => pattern.test(start))?.exec(start)?.[1];
    const leading = OTHER_FRAME.exec(start)?.[1] ?? '';
    const path = /: |\s[("'[]?(\.?\/|\w:[/\\]|\w+:\/\/)/.test(leading) ? undefined : leading;
    if (stacked) add(innermostFirst, stacked);
    else if (path && (separator === '", line ' || /^:(\s|$)/.test(after))) add(innermostLast, path);
    else if (path && /^(:in | \+0x|(:\d+)?:?[\r\n]|$)/.test(after)) add(innermostFirst, path);
    else add(mentions, LAST_WORD.exec(start.slice(start.lastIndexOf(' ') + 1))?.[0] ?? '');
  }
  return [...innermostFirst, ...innermostLast.toReversed(), ...mentions];
}

/** Puts a dot around each word, so that a file's name can be looked for in the name of a class or a module. */
const markWords = (text: string): string => `.${text}.`.replace(/[^\p{L}\p{N}_]+/gu, '.');

/** For a report that names no file: a file that is named like the suite or like a file of tests, or else any of the project's. */
function findTestFrame(frames: readonly Frame[], suite: string): Frame | undefined {
  const own = frames.filter(({ file }) => !LIBRARY_PATH.test(file) && !NO_FILE.test(file));
  const suiteWords = markWords(suite);
  const likeSuite = own.filter(({ file }) =>
    suiteWords.includes(markWords(baseName(file).replace(/(?!^)\..*/, ''))),
  );
  const isTestFile = ({ file }: Frame): boolean => TEST_FILE.test(baseName(file));
  return (
    likeSuite.find(isTestFile) ??
    likeSuite[0] ??
    own.find(isTestFile) ??
    own.find(({ file }) => file.includes('/'))
  );
}

/** Where a test failed: the line of its own file that the stack trace names, or else the line that declares the test. */
export function findFailureLocation({
  file = '',
  line,
  suite = '',
  message = '',
  trace = message,
}: TestResult): Location | undefined {
  // A URL may escape any other character of the file's name.
  const ending = file.split(/[^\w.-]/).at(-1) ?? '';
  const frames = listFrames(stripAnsi(trace), ending).filter((frame) => frame.line > 0);
  if (!file) return findTestFrame(frames, suite);
  const own =
    frames.find((frame) => `/${frame.file}`.endsWith(`/${file}`)) ??
    frames.find((frame) => ` ${baseName(frame.file)}`.endsWith(` ${baseName(file)}`));
  return { file, line: own?.line ?? line };
}
