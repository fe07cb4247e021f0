import { asList, asObjects, type JsonObject } from '../../../lib/json.ts';
import { baseName } from '../../../lib/paths.ts';
import { plural } from '../../../lib/words.ts';
import { eachIn, joinNames, paragraphs, SEPARATOR, textOf, timeOf } from '../../reading.ts';
import { hasFailed, MOCHA_HOOK, runFailure, type TestRow, type TestRun, WHOLE_RUN } from '../test-run.ts';
import { faultText, hasFault, millisecondsOf, toRow } from './junit-case.ts';

/** The writers that can be told by their root, and the failures that each leaves out. */
const WRITERS: readonly (Pick<TestRun, 'runner' | 'unseen'> & { wrote(root: JsonObject): boolean })[] = [
  {
    runner: 'Jest',
    unseen: 'files that fail to load, coverage thresholds and obsolete snapshots',
    wrote: (root) => root['@name'] === 'jest tests',
  },
  {
    runner: 'Vitest',
    unseen: 'unhandled errors and coverage thresholds',
    wrote: (root) => root['@name'] === 'vitest tests',
  },
  {
    runner: 'Playwright',
    unseen: 'errors outside tests, and an interruption',
    wrote: (root) => root['#tag'] === 'testsuites' && '@id' in root && '@name' in root && '@skipped' in root,
  },
  {
    runner: 'Node',
    unseen: 'a failing after hook',
    wrote: (root) => commentedCount(root, 'duration_ms') !== undefined,
  },
  {
    runner: 'pytest',
    wrote: (root) => [root, ...asObjects(root['testsuite'])].some((suite) => suite['@name'] === 'pytest'),
  },
];

/** Node writes its totals as comments. */
function commentedCount(root: JsonObject, word: string): number | undefined {
  const [, count] =
    asList(root['#comment'])
      .map((comment) => textOf(comment).trim().split(' '))
      .findLast(([first]) => first === word) ?? [];
  return count === undefined ? undefined : Number(count);
}

/** What writers put where they have no name. */
const NO_NAMES = new Set(['undefined', '(empty)', 'pytest', 'Mocha Tests', 'Root Suite', 'test']);
const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;
const ABSOLUTE_PATH = /^(\/|[a-z]:\\)\S+$/i;
/** How writers title a class, file or hook that failed outside its tests. */
const OUTSIDE_TITLE =
  /^(|classMethod|initializationError|executionError|TestMain|Test execution failure:.*|Test suite failed to run)$/;

/** What a suite hands down to its tests. */
interface Place {
  suites: readonly string[];
  file: string;
  project: string;
  isPytest: boolean;
}

function placeIn(suite: JsonObject, outer: Place, hasProjects: boolean): Place {
  const name = suite['#tag'] === 'testsuites' ? '' : textOf(suite['@name']).trim();
  const isFile = SCRIPT_FILE.test(name) && /[./\\](spec|test|cy)\b|[/\\]/.test(name);
  const shortName = ABSOLUTE_PATH.test(name) ? baseName(name) : name;
  return {
    suites: isFile || name === '' || NO_NAMES.has(name) ? outer.suites : [...outer.suites, shortName],
    file: textOf(suite['@file']) || (isFile ? name : outer.file),
    project: hasProjects ? textOf(suite['@hostname']) : '',
    isPytest: name === 'pytest',
  };
}

/** A test's class often repeats its suite, its file or its own title. */
function suiteOf({ suites }: Place, className: string, file: string): string {
  const isRepeat =
    NO_NAMES.has(className) ||
    className === file ||
    suites.some((name) => name.replaceAll('\\', '.') === className);
  return joinNames(...suites.filter((name) => !className.startsWith(`${name}.`)), isRepeat ? '' : className);
}

/** pytest writes a test again for each rerun, and for an error in its teardown. */
function mergeAttempts(earlier: TestRow, later: TestRow): TestRow {
  const failed = [earlier, later].filter(hasFailed);
  const status = failed.length > 0 ? 'failed' : later.status === 'passed' ? 'flaky' : later.status;
  return { ...(failed[0] ?? later), status, message: paragraphs(earlier.message, later.message) };
}

function isOutside(row: TestRow, test: JsonObject): boolean {
  const isUncollected = asObjects(test['error'])[0] && test['@classname'] === '' && !row.file;
  const isWholeClass = test['@classname'] === row.title && row.suite === row.title;
  return (
    Boolean(isUncollected) || isWholeClass || OUTSIDE_TITLE.test(row.title) || MOCHA_HOOK.test(row.title)
  );
}

export function readJunit(root: JsonObject): TestRun {
  const { runner = 'JUnit', unseen } = WRITERS.find((writer) => writer.wrote(root)) ?? {};
  const rows: TestRow[] = [];
  const starts: number[] = [];
  let isInterrupted = false;
  let faults = 0;

  const readCases = (suite: JsonObject, at: string, place: Place): void => {
    let last = { className: SEPARATOR, file: '', suite: '' };
    eachIn(suite, at, 'testcase', (test, pointer) => {
      const name = textOf(test['@name']).trim();
      const stated = textOf(test['@classname']).trim();
      const className = stated === name && name !== place.file ? '' : stated;
      const isFile = name === place.file || (ABSOLUTE_PATH.test(name) && SCRIPT_FILE.test(name));
      const file = isFile ? name : textOf(test['@file']) || place.file;
      if (className !== last.className || file !== last.file)
        last = { className, file, suite: suiteOf(place, className, file) };
      const row = toRow(test, pointer, {
        title: isFile ? '' : name,
        suite: last.suite,
        file,
        project: place.project,
      });
      if (hasFailed(row) || (row.status !== 'passed' && hasFault(test))) faults++;
      if (hasFailed(row)) row.isOutside = isOutside(row, test);

      const previous = rows.at(-1);
      if (place.isPytest && name === '' && !hasFailed(row)) isInterrupted = true;
      else if (place.isPytest && previous?.title === row.title && previous.suite === row.suite)
        rows[rows.length - 1] = mergeAttempts(previous, row);
      else rows.push(row);
      if ('testcase' in test || 'testsuite' in test) readInside(test, pointer, placeIn(test, place, false));
    });
  };

  /** Tests may be at any depth: in suites, in other tests, or in a writer's own elements. */
  const readInside = (element: JsonObject, at: string, place: Place): void => {
    readCases(element, at, place);
    for (const tag of Object.keys(element).filter((key) => !/^[@#]|^testcase$/.test(key)))
      eachIn(element, at, tag, (inner, innerAt) =>
        (tag.startsWith('testsuite') ? readSuite : readInside)(inner, innerAt, place),
      );
  };

  const readSuite = (suite: JsonObject, at: string, outer: Place): void => {
    const place = placeIn(suite, outer, runner === 'Playwright');
    const faultsBefore = faults;
    const start = timeOf(suite['@timestamp']);
    if (start) starts.push(start);
    readInside(suite, at, place);

    const fail = (pointer: string, message: string): void => {
      const [{ file, project }, name] = [place, joinNames(...place.suites)];
      rows.push({
        ...runFailure(pointer, message),
        file,
        project,
        suite: name,
        title: name || file ? '' : WHOLE_RUN,
      });
      faults++;
    };
    for (const tag of ['error', 'failure'])
      eachIn(suite, at, tag, (fault, pointer) => fail(pointer, faultText(fault)));
    const counted = (Number(suite['@failures']) || 0) + (Number(suite['@errors']) || 0);
    if (counted > 0 && faults === faultsBefore)
      fail(
        `${at}/${Number(suite['@errors']) ? '@errors' : '@failures'}`,
        `The report counts ${plural(counted, 'failure')} here, but lists none. Something may have failed to build or load.`,
      );
  };
  readSuite(root, '', { suites: [], file: '', project: '', isPytest: false });

  const commented = commentedCount(root, 'fail');
  if (commented && !rows.some(hasFailed))
    rows.push(
      runFailure(
        '/#comment',
        `The report counts ${plural(commented, 'failure')}, but lists none. A test may have failed after its subtests passed.`,
      ),
    );
  const [only = {}, ...others] = asObjects(root['testsuite']);
  const top = '@time' in root || others.length > 0 ? root : only;
  return {
    runner,
    rows,
    start: starts.length > 0 ? starts.reduce((a, b) => Math.min(a, b)) : undefined,
    duration: commentedCount(root, 'duration_ms') ?? millisecondsOf(top['@time']),
    isInterrupted,
    unseen,
    fields: [{ label: 'Properties', type: 'code', value: root['properties'] ?? only['properties'] }],
  };
}
