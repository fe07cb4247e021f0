import { asList, asObject, asObjects, type JsonObject } from '../../../lib/json.ts';
import { sum } from '../../../lib/lists.ts';
import { baseName } from '../../../lib/paths.ts';
import type { FormatReader } from '../../format.ts';
import { forEachItem, joinNames, joinParagraphs, NAME_SEPARATOR, parseTime, toText } from '../../reading.ts';
import {
  hasFailed,
  MOCHA_HOOK,
  type StatedFailure,
  suiteError,
  type SuiteOutput,
  type TestResult,
  type TestRun,
  WHOLE_RUN,
} from '../../test-run.ts';
import { formatFault, hasFault, parseSeconds, readOutput, readTestCase } from './test-case.ts';

/** The writers that can be recognised by the root element, and the failures that each leaves out. */
const WRITERS: readonly (Pick<TestRun, 'runner' | 'omittedFailures'> & {
  wrote(root: JsonObject): boolean;
})[] = [
  {
    runner: 'Jest',
    omittedFailures: 'files that fail to load, coverage thresholds and obsolete snapshots',
    wrote: (root) => root['@name'] === 'jest tests',
  },
  {
    runner: 'Vitest',
    omittedFailures: 'unhandled errors and coverage thresholds',
    wrote: (root) => root['@name'] === 'vitest tests',
  },
  {
    runner: 'Playwright',
    omittedFailures: 'errors outside tests, and an interruption',
    wrote: (root) => root['#tag'] === 'testsuites' && '@id' in root && '@name' in root && '@skipped' in root,
  },
  {
    runner: 'Node',
    omittedFailures: 'a failing after hook',
    wrote: (root) => readCommentedTotal(root, 'duration_ms') !== undefined,
  },
  {
    runner: 'pytest',
    wrote: (root) => [root, ...asObjects(root['testsuite'])].some((suite) => suite['@name'] === 'pytest'),
  },
];

/** Node writes its totals as comments. */
function readCommentedTotal(root: JsonObject, word: string): number | undefined {
  const [, count] =
    asList(root['#comment'])
      .map((comment) => toText(comment).trim().split(' '))
      .findLast(([first]) => first === word) ?? [];
  return count === undefined ? undefined : Number(count);
}

/** What writers put where they have no name. */
const PLACEHOLDER_NAMES = new Set(['undefined', '(empty)', 'pytest', 'Mocha Tests', 'Root Suite', 'test']);
const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;
const ABSOLUTE_PATH = /^(\/|[a-z]:\\)\S+$/i;
/** How writers title a class, file or hook that failed outside its tests. */
const SUITE_ERROR_TITLE =
  /^(|classMethod|initializationError|executionError|TestMain|Test execution failure:.*|Test suite failed to run)$/;

/** What a suite hands down to its tests. */
interface SuiteContext {
  suites: readonly string[];
  file: string;
  project: string;
  isPytest: boolean;
}

function enterSuite(suite: JsonObject, outer: SuiteContext, hasProjects: boolean): SuiteContext {
  const name = suite['#tag'] === 'testsuites' ? '' : toText(suite['@name']).trim();
  const isFile = SCRIPT_FILE.test(name) && /[./\\](spec|test|cy)\b|[/\\]/.test(name);
  const shortName = ABSOLUTE_PATH.test(name) ? baseName(name) : name;
  return {
    suites:
      isFile || name === '' || PLACEHOLDER_NAMES.has(name) ? outer.suites : [...outer.suites, shortName],
    file: toText(suite['@file']) || (isFile ? name : outer.file),
    project: hasProjects ? toText(suite['@hostname']) : '',
    isPytest: name === 'pytest',
  };
}

/** Joins a test's suites and its class, but leaves out the class where it only repeats a suite or the file. */
function buildSuiteName({ suites }: SuiteContext, className: string, file: string): string {
  const isRepeat =
    PLACEHOLDER_NAMES.has(className) ||
    className === file ||
    suites.some((name) => name.replaceAll('\\', '.') === className);
  return joinNames(...suites.filter((name) => !className.startsWith(`${name}.`)), isRepeat ? '' : className);
}

/** pytest writes a test again for each rerun, and for an error in its teardown. */
function mergeAttempts(earlier: TestResult, later: TestResult): TestResult {
  const failed = [earlier, later].filter(hasFailed);
  const status = failed.length > 0 ? 'failed' : later.status === 'passed' ? 'flaky' : later.status;
  const kept = failed[0] ?? later;
  const message = joinParagraphs(earlier.message, later.message);
  return {
    ...kept,
    status,
    message,
    // A rerun that was not the last has no details, so all that is known makes one attempt.
    attempts: kept.attempts?.map((attempt) => ({ ...attempt, message })),
    trace: failed[0]?.trace ?? failed[0]?.message,
  };
}

/** True if a failed `testcase` stands for a class, a file or a hook. */
function isNoTest(result: TestResult, test: JsonObject): boolean {
  const isUncollected = asObjects(test['error'])[0] && test['@classname'] === '' && !result.file;
  const isWholeClass = test['@classname'] === result.title && result.suite === result.title;
  return (
    Boolean(isUncollected) ||
    isWholeClass ||
    SUITE_ERROR_TITLE.test(result.title) ||
    MOCHA_HOOK.test(result.title)
  );
}

/** jest-junit writes a file that fails to load as an error, and then again as a failure. */
const isRepeatedLoadError = (
  test: JsonObject,
  result: TestResult,
  previous: TestResult | undefined,
): boolean =>
  test['@classname'] === 'Test suite failed to run' &&
  previous?.isSuiteError === true &&
  previous.file === result.file &&
  previous.suite === result.suite;

const readCount = (element: JsonObject, key: string): number => Math.max(0, Number(element[key]) || 0);

/** Writers also count attempts and hooks as tests, but those never make a total this many times the rows. */
const MANY_TIMES = 5;

/** The number of tests that the report counts, if it lists only a few of them. */
function findStatedTests(root: JsonObject, results: readonly TestResult[]): number | undefined {
  const stated =
    readCount(root, '@tests') || sum(asObjects(root['testsuite']).map((suite) => readCount(suite, '@tests')));
  return stated > MANY_TIMES * results.length ? stated : undefined;
}

function read(value: unknown): TestRun {
  const root = asObject(value);
  const { runner, omittedFailures } = WRITERS.find((writer) => writer.wrote(root)) ?? {};
  const results: TestResult[] = [];
  const starts: number[] = [];
  let isInterrupted = false;
  const statedFailures: StatedFailure[] = [];
  const suiteOutputs: SuiteOutput[] = [];
  // Suites also count the failed attempts of flaky tests, and the failures of tests that may fail.
  let excusedFaults = 0;

  const readCases = (suite: JsonObject, at: string, context: SuiteContext): void => {
    let last = { className: NAME_SEPARATOR, file: '', suite: '' };
    forEachItem(suite, at, 'testcase', (test, pointer) => {
      const name = toText(test['@name']).trim();
      const stated = toText(test['@classname']).trim();
      const className = stated === name && name !== context.file ? '' : stated;
      const isFile = name === context.file || (ABSOLUTE_PATH.test(name) && SCRIPT_FILE.test(name));
      const file = isFile ? name : toText(test['@file']) || context.file;
      if (className !== last.className || file !== last.file)
        last = { className, file, suite: buildSuiteName(context, className, file) };
      const result = readTestCase(test, pointer, {
        title: isFile ? '' : name,
        suite: last.suite,
        file,
        project: context.project,
      });
      if (result.status !== 'passed' && !hasFailed(result) && hasFault(test)) excusedFaults++;
      if (hasFailed(result)) result.isSuiteError = isNoTest(result, test);
      // Mocha puts a hook's title in place of a class, which no later run has.
      if (result.isSuiteError && MOCHA_HOOK.test(className))
        result.enclosingSuite = joinNames(...context.suites);

      const previous = results.at(-1);
      if (context.isPytest && name === '' && !hasFailed(result)) isInterrupted = true;
      else if (context.isPytest && previous?.title === result.title && previous.suite === result.suite)
        results[results.length - 1] = mergeAttempts(previous, result);
      else if (!isRepeatedLoadError(test, result, previous)) results.push(result);
      if ('testcase' in test || 'testsuite' in test)
        readInside(test, pointer, enterSuite(test, context, false));
    });
  };

  /** Tests may be at any depth: in suites, in other tests, or in a writer's own elements. */
  const readInside = (element: JsonObject, at: string, context: SuiteContext): void => {
    readCases(element, at, context);
    for (const tag of Object.keys(element).filter((key) => !/^[@#]|^testcase$/.test(key)))
      forEachItem(element, at, tag, (inner, innerAt) =>
        (tag.startsWith('testsuite') ? readSuite : readInside)(inner, innerAt, context),
      );
  };

  const readSuite = (suite: JsonObject, at: string, outer: SuiteContext): void => {
    const context = enterSuite(suite, outer, runner === 'Playwright');
    const excusedBefore = excusedFaults;
    const start = parseTime(suite['@timestamp']);
    if (start) starts.push(start);
    readInside(suite, at, context);

    const owner = { file: context.file, project: context.project, suite: joinNames(...context.suites) };
    const title = owner.suite || owner.file ? '' : WHOLE_RUN;
    for (const tag of ['error', 'failure'])
      forEachItem(suite, at, tag, (fault, pointer) =>
        results.push({ ...suiteError(pointer, formatFault(fault)), ...owner, title }),
      );
    const [failures, errors] = [readCount(suite, '@failures'), readCount(suite, '@errors')];
    if (failures + errors > 0 && excusedFaults === excusedBefore)
      statedFailures.push({
        ...owner,
        pointer: `${at}/${errors ? '@errors' : '@failures'}`,
        within: at,
        count: failures + errors,
        hint: 'Something may have failed to build or load.',
      });
    const output = readOutput(suite);
    if (output)
      suiteOutputs.push({
        pointer: `${at}/${'system-out' in suite ? 'system-out' : 'system-err'}/0`,
        suite: joinNames(owner.project, owner.file, owner.suite) || WHOLE_RUN,
        output,
      });
  };
  readSuite(root, '', { suites: [], file: '', project: '', isPytest: false });

  statedFailures.push({
    pointer: '/#comment',
    count: readCommentedTotal(root, 'fail'),
    hint: 'A test may have failed after its subtests passed.',
  });
  const [only = {}, ...others] = asObjects(root['testsuite']);
  const top = '@time' in root || others.length > 0 ? root : only;
  return {
    runner,
    title: runner ? undefined : 'JUnit run',
    results,
    statedFailures,
    // pytest counts subtests, of which a test can have any number.
    statedTests: runner === 'pytest' && results.length > 0 ? undefined : findStatedTests(root, results),
    suiteOutputs,
    startTime: starts.length > 0 ? starts.reduce((a, b) => Math.min(a, b)) : undefined,
    duration: readCommentedTotal(root, 'duration_ms') ?? parseSeconds(top['@time']),
    isInterrupted,
    omittedFailures,
    fields: [{ label: 'Properties', type: 'code', value: root['properties'] ?? only['properties'] }],
  };
}

/** It has no rules, since there is no total that all writers of JUnit count alike. */
export const reader: FormatReader<TestRun> = { read };
