import { NAME_SEPARATOR } from '../../formats/reading.ts';
import { countWhere } from '../../lib/lists.ts';
import { capitalise, formatCount, formatDuration, formatNonZeroCounts, plural } from '../../lib/words.ts';
import type { Renderer } from '../../model/kind.ts';
import type { Fact } from '../../model/overview.ts';
import type { Reader, Scope, Subject } from '../../model/report.ts';
import { describeCause } from './failure-text.ts';
import { type NamedResult, type NamedRun, readTestRun } from './read.ts';
import { buildSections, buildTally, STATUS_TONES, STATUSES } from './sections.ts';

const OUTCOMES = { failed: 'failure', flaky: 'success', passed: 'success', skipped: 'other' } as const;

const hasRun = ({ counts }: NamedRun): boolean => counts.passed + counts.flaky + counts.failed > 0;
const hasFinished = (run: NamedRun): boolean => hasRun(run) && !run.isInterrupted && !run.whyIncomplete;
const isSuccess = (run: NamedRun): boolean => run.counts.failed === 0 && hasFinished(run);

function summariseResults(run: NamedRun): string {
  const { results, counts, duration } = run;
  const outside = countWhere(results, ({ isSuiteError }) => isSuiteError);
  const tests = results.length - outside;
  const failed = counts.failed - outside;
  const passed = counts.passed + counts.flaky;
  const outsideText = outside > 0 && `${plural(outside, 'failure')} outside the tests`;
  const testsText = failed > 0 && `${formatCount(failed)} of ${plural(tests, 'test')} failed`;
  if (testsText || outsideText) return [testsText, outsideText].filter(Boolean).join(', and ');
  if (passed === 0) return tests > 0 ? `No test ran: ${formatCount(tests)} skipped` : 'No test ran';
  if (run.isInterrupted) return `Stopped early, after ${plural(passed, 'test')} had passed`;
  if (run.whyIncomplete) return `Incomplete, with ${plural(passed, 'test')} passed`;
  const time = duration === undefined ? '' : ` in ${formatDuration(duration)}`;
  return [
    `${plural(passed, 'test')} passed${time}`,
    ...formatNonZeroCounts([
      [counts.flaky, 'only on a retry'],
      [counts.skipped, 'skipped'],
    ]),
  ].join(', ');
}

function summarise(run: NamedRun): string {
  const { statedTests, results } = run;
  if (statedTests === undefined) return summariseResults(run);
  const listed = countWhere(results, ({ isSuiteError }) => !isSuiteError);
  const counted = `counts ${plural(statedTests, 'test')}, but lists ${listed > 0 ? `only ${formatCount(listed)}` : 'none'}`;
  return results.length > 0 ? `${summariseResults(run)}. The report ${counted}` : `The report ${counted}`;
}

/** Released versions read all XML as UTF-8, which garbled the letters of a file in another encoding. */
function listFormerNames({ name, formerNames, status }: NamedResult): string[] | undefined {
  const garbled = status === 'failed' ? name.replace(/[^ -~›]/g, '\ufffd') : name;
  return garbled === name ? formerNames : [...(formerNames ?? []), garbled];
}

function toSubject(result: NamedResult): Subject {
  const { name, status, pointer, file, line, suite, duration, isSuiteError, enclosingSuite = suite } = result;
  return {
    name,
    formerNames: listFormerNames(result),
    status,
    pointer,
    line,
    file: file || undefined,
    outcome: OUTCOMES[status],
    tone: STATUS_TONES[status],
    reason: status === 'failed' ? describeCause(result) : undefined,
    location: result.attempts && result.location,
    isFlaky: status === 'flaky',
    // A failure may have ended early or timed out, and a flaky test's time is that of all its attempts.
    measures: status === 'passed' && duration !== undefined ? { duration } : undefined,
    succeedsIfAbsent: isSuiteError,
    isWholeRun: isSuiteError && !file && !suite,
    checks: isSuiteError && !file && enclosingSuite ? [enclosingSuite] : undefined,
    message: status === 'failed' ? result.message : undefined,
    attempts: result.attempts,
  };
}

const withOuterSuites = (suite: string): string[] =>
  suite.split(NAME_SEPARATOR).map((_, index, names) => names.slice(0, index + 1).join(NAME_SEPARATOR));

/** A file or a suite that can fail outside its tests has passed if any of its tests ran. */
function findScope({ results }: NamedRun): Scope | undefined {
  const ran = results.filter(({ status }) => status !== 'skipped');
  const distinct = (key: 'file' | 'suite'): string[] =>
    [...new Set(ran.map((result) => result[key] ?? ''))].filter(Boolean);
  return ran.length > 0
    ? {
        checks: [...new Set(distinct('suite').flatMap(withOuterSuites))],
        files: distinct('file'),
        absentStatus: 'passed',
      }
    : undefined;
}

const listFacts = ({ counts, duration }: NamedRun): Fact[] => [
  ...STATUSES.map((word): Fact => ({
    id: `count:${word}`,
    title: capitalise(word),
    type: 'number',
    value: counts[word] || undefined,
  })),
  { id: 'duration', title: 'Duration', type: 'duration', value: duration },
];

export const reader: Reader = {
  formsSeries: true,
  exactNameParts: 0,
  subjectNoun: 'test',
  overview: { id: 'tests', title: 'Test reports' },

  read(value) {
    const run = readTestRun(value);
    return {
      tools: run.runner ? [run.runner] : [],
      startedAt: run.startTime,
      commit: run.commit,
      counts: run.counts,
      isUnfinished: run.isInterrupted || run.whyIncomplete !== undefined,
      isEmpty: !hasRun(run),
      incomplete:
        run.statedTests && !hasRun(run) ? 'The report counts tests that it does not list.' : undefined,
      subjects: run.results.map(toSubject),
      outcomeWithoutFailures: hasFinished(run) ? 'success' : 'incomplete',
      scope: findScope(run),
      folder: run.folder,
      facts: listFacts(run),
      tallies: () => [buildTally(run)],
    };
  },
};

export const renderer: Renderer = {
  showsEverything: true,

  headline(value) {
    const run = readTestRun(value);
    const { runner = 'Test', title = `${runner} run`, shard, omittedFailures } = run;
    const caveats = [
      run.whyIncomplete,
      shard && `This is shard ${shard}, and says nothing of the others.`,
      omittedFailures &&
        isSuccess(run) &&
        `This format leaves out ${omittedFailures}, so see ${runner}’s exit status too.`,
    ];
    return {
      title,
      summary: summarise(run),
      caveats: caveats.filter((caveat) => typeof caveat === 'string'),
    };
  },

  sections: (value) => buildSections(readTestRun(value)),
};
