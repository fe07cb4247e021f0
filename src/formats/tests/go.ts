import { asList, asNumber, asObject, getMember, type JsonObject } from '../../lib/json.ts';
import { getOrCreate } from '../../lib/memo.ts';
import type { FormatReader } from '../format.ts';
import type { JsonLinesFormat } from '../json-lines.ts';
import { hasKeys, terminalHint } from '../matching.ts';
import { joinParagraphs, parseTime, toText } from '../reading.ts';
import * as s from '../schema.ts';
import {
  hasFailed,
  readStatusWord,
  suiteError,
  type SuiteOutput,
  type TestResult,
  type TestRun,
} from '../test-run.ts';

// The events of `go test -json`, as `go doc test2json` describes them.

/** Older versions of Go say only in this line of plain text that a package did not build. */
const BUILD_FAILED = /(?:^|\s)FAIL\s+(\S+) \[(?:build|setup) failed\]\s*$/;

const isEvent = (value: unknown): boolean =>
  typeof getMember(value, 'Action') === 'string' &&
  (hasKeys(value, 'Package') || hasKeys(value, 'ImportPath'));

export const format: JsonLinesFormat = {
  names: ['go test'],
  jsonLines: {
    eventMark: /"Action"\s*:/,
    failureMark: /"Action"\s*:\s*"(build-)?fail\b/,
    isEvent,
    // Before Go 1.24 the compiler's errors are plain text too, under a line with the package's name.
    keepsText: (line) => BUILD_FAILED.test(line) || /^# \S+( \[\S+\])?$|^\S+\.go:\d+:\d+: /.test(line),
  },
  matches: (value) => isEvent(asList(value).find((line) => !hasKeys(line, '#text'))),
  privateFields: [
    { holds: 'output', at: '/*/Output /*/Value /*/Path' },
    { holds: 'output', at: '/*/#text', applies: ({ value }) => !BUILD_FAILED.test(String(value)) },
  ],
  textHints: [
    terminalHint(/^(=== RUN|--- (FAIL|PASS):) |^(ok {2}|FAIL)\t\S+[\t ]/m, 'go test', 'go test -json'),
  ],
  describeOtherJson: (value) =>
    isEvent(value)
      ? 'This is one event of go test -json. Open the whole file, with each event on a line of its own.'
      : undefined,
};

export const schema = s.list(
  s.object({
    Time: s.maybeText,
    Action: s.maybeText,
    Package: s.maybeText,
    ImportPath: s.maybeText,
    FailedBuild: s.maybeText,
    Test: s.maybeText,
    Elapsed: s.maybeNumber,
    Output: s.maybeText,
    '#text': s.maybeText,
  }),
);

const ENDINGS = { pass: 'passed', bench: 'passed', skip: 'skipped', fail: 'failed' } as const;
const PROGRESS = new Set(['start', 'run', 'pause', 'cont']);
const REMARKS = new Set(['output', 'build-output', 'attr', 'artifacts']);
/** Lines that only repeat an event. */
const FRAMING =
  /^(=== [A-Z]+ .*|[ \t]*--- (PASS|FAIL|SKIP): .*|PASS|FAIL|(FAIL|ok  )\t\S+\t([\d.]+s|\(cached\))|\? .*\[no test files\])\r?\n/gm;
const CRASH = /^(panic|fatal error): /m;

/** What the events say of a test, of a package or of a build. */
interface Progress {
  pointer: string;
  output: string[];
  /** Its last action of `PROGRESS`, until it ends. */
  state?: string;
  ending?: Pick<TestResult, 'status' | 'unknownStatus'>;
  duration?: number;
}

interface Package extends Progress {
  tests: Map<string, Progress>;
  failedBuild?: string;
}

function applyEvent(progress: Progress, event: JsonObject, pointer: string): void {
  const action = toText(event['Action']);
  if ('Output' in event) progress.output.push(toText(event['Output']));
  if (PROGRESS.has(action)) progress.state = action;
  else if (!REMARKS.has(action)) {
    progress.state = undefined;
    // Under -count a test ends several times, and Go fails if it failed once.
    if (progress.ending?.status === 'failed') return;
    const elapsed = asNumber(event['Elapsed']);
    progress.ending = readStatusWord(action === 'build-fail' ? 'fail' : action, ENDINGS);
    progress.pointer = pointer;
    progress.duration = elapsed && elapsed * 1000;
  }
}

function groupEvents(lines: readonly unknown[]) {
  const packages = new Map<string, Package>();
  const builds = new Map<string, Progress>();
  let compiling = '';
  for (const [index, line] of lines.entries()) {
    const [event, pointer] = [asObject(line), `/${index}`];
    const begin = (): Progress => ({ pointer, output: [] });
    const getPackage = (name: string): Package =>
      getOrCreate(packages, name, () => ({ ...begin(), tests: new Map() }));
    if ('#text' in event) {
      const text = toText(event['#text']);
      const [, failed] = BUILD_FAILED.exec(text) ?? [];
      compiling = /^# (\S+)/.exec(text)?.[1] ?? compiling;
      if (failed) applyEvent(getPackage(failed), { Action: 'fail', Output: text }, pointer);
      else getOrCreate(builds, compiling, begin).output.push(`${text}\n`);
    } else if ('Package' in event) {
      const owner = getPackage(toText(event['Package']));
      const test = toText(event['Test']);
      owner.failedBuild ||= toText(event['FailedBuild']);
      applyEvent(test ? getOrCreate(owner.tests, test, begin) : owner, event, pointer);
    } else applyEvent(getOrCreate(builds, toText(event['ImportPath']), begin), event, pointer);
  }
  return { packages, builds };
}

const joinOutput = (progress: Progress | undefined): string =>
  (progress?.output ?? []).join('').replace(FRAMING, '').trimEnd();

/** The start of what `t.Log`, `t.Error` or a crash printed. Go does not say which entry is the failure. */
const ENTRY = /^(?: +[^\s:][^\n:]*\.go:\d+|panic|fatal error): /gm;
const ENTRIES_IN_CAUSE = 3;

/** A failure's last entries, without the compiler's headings, the package's last line, and the stacks of goroutines. */
function findCause(output: string): string {
  const text = output.replace(/^(# .*\n)+|\nFAIL\t.*$|\ngoroutine \d+ \[[^]*/g, '');
  return text.slice([...text.matchAll(ENTRY)].slice(-ENTRIES_IN_CAUSE)[0]?.index);
}

/** A benchmark that passes has no event for its end. */
const isCutOff = (name: string, { state, ending }: Progress): boolean =>
  (state !== undefined || !ending) && !name.startsWith('Benchmark');

function readTest(title: string, test: Progress, suite: string, owner: Package): TestResult {
  let { ending = { status: 'passed' } } = test;
  let remark = ending.status === 'failed' ? 'A subtest failed, or the test gave no reason.' : '';
  if (isCutOff(title, test) && ending.status !== 'failed') {
    // A test that was running when its package failed is the one that timed out, crashed or called os.Exit.
    ending = { status: owner.ending?.status === 'failed' && test.state !== 'pause' ? 'failed' : 'skipped' };
    remark = 'The test never ended.';
  }
  const output = joinOutput(test);
  const text =
    ending.status === 'passed' ? { output } : { message: output || remark, shortMessage: findCause(output) };
  return { ...ending, pointer: test.pointer, suite, title, duration: test.duration, ...text };
}

function toPackageError(suite: string, { pointer, ending }: Progress, text: string): TestResult {
  const message = text || 'The package failed, but none of its tests did.';
  return { ...suiteError(pointer, message), ...ending, suite, title: '', shortMessage: findCause(message) };
}

function read(value: unknown): TestRun {
  const lines = asList(value);
  const { packages, builds } = groupEvents(lines);
  const results: TestResult[] = [];
  const suiteOutputs: SuiteOutput[] = [];
  const usedBuilds = new Set<Progress | undefined>();
  let isInterrupted = false;

  for (const [name, owner] of packages) {
    const tests = [...owner.tests].map(([title, test]) => readTest(title, test, name, owner));
    const failures = tests.filter(hasFailed);
    const ownOutput = joinOutput(owner);
    const hasPackageFailed = owner.ending?.status === 'failed';
    for (const test of tests) results.push(test);
    if (hasPackageFailed && failures.length === 0) {
      const build = builds.get(owner.failedBuild || name);
      usedBuilds.add(build);
      results.push(toPackageError(name, owner, joinParagraphs(joinOutput(build), ownOutput)));
    } else if (ownOutput) suiteOutputs.push({ pointer: owner.pointer, suite: name, output: ownOutput });
    // A crash ends the package, and its remaining tests have no events at all.
    const hasCrashed = [ownOutput, ...failures.map(({ message = '' }) => message)].some((text) =>
      CRASH.test(text),
    );
    isInterrupted ||=
      !owner.ending ||
      owner.state !== undefined ||
      (hasPackageFailed && hasCrashed) ||
      [...owner.tests].some(([title, test]) => isCutOff(title, test));
  }
  for (const [name, build] of builds)
    if (build.ending?.status === 'failed' && !usedBuilds.has(build))
      results.push(toPackageError(name.replace(/ \[.*/, ''), build, joinOutput(build)));

  const hasTime = (line: unknown): boolean => hasKeys(line, 'Time');
  const [start, end] = [lines.find(hasTime), lines.findLast(hasTime)].map((line) =>
    parseTime(getMember(line, 'Time')),
  );
  return {
    runner: 'Go',
    title: 'Go test run',
    results,
    suiteOutputs,
    startTime: start,
    duration: start && end && end >= start ? end - start : undefined,
    isInterrupted,
    omittedFailures: 'an interruption between two packages',
  };
}

export const reader: FormatReader<TestRun> = { read };
