import { countWhere } from '../../lib/lists.ts';
import { capitalise, formatCount, formatDuration, nonZero, plural } from '../../lib/words.ts';
import type { Renderer } from '../../model/kind.ts';
import type { Fact } from '../../model/overview.ts';
import type { Reader, Scope, Subject } from '../../model/report.ts';
import { testsValidator } from '../../validators/tests/index.ts';
import { causeOf, locateFailure } from './failure-text.ts';
import { type NamedRow, type NamedRun, readRun } from './read.ts';
import { sectionsOf, STATUS_TONES, tallySection } from './sections.ts';

const OUTCOMES = { failed: 'failure', flaky: 'success', passed: 'success', skipped: 'other' } as const;

const hasRun = ({ counts }: NamedRun): boolean => counts.passed + counts.flaky + counts.failed > 0;
const hasFinished = (run: NamedRun): boolean => hasRun(run) && !run.isInterrupted;
const isSuccess = (run: NamedRun): boolean => run.counts.failed === 0 && hasFinished(run);

function summaryOf(run: NamedRun): string {
  const { rows, counts, duration } = run;
  const outside = countWhere(rows, ({ isOutside }) => isOutside);
  const [tests, failed, passed] = [
    rows.length - outside,
    counts.failed - outside,
    counts.passed + counts.flaky,
  ];
  const ofOutside = outside > 0 && `${plural(outside, 'failure')} outside the tests`;
  if (failed > 0)
    return [`${formatCount(failed)} of ${plural(tests, 'test')} failed`, ofOutside]
      .filter(Boolean)
      .join(', and ');
  if (ofOutside) return ofOutside;
  if (passed === 0) return tests > 0 ? `No test ran: ${formatCount(tests)} skipped` : 'No test ran';
  if (run.isInterrupted) return `Stopped early, after ${plural(passed, 'test')} had passed`;
  const time = duration === undefined ? '' : ` in ${formatDuration(duration)}`;
  return [
    `${plural(passed, 'test')} passed${time}`,
    ...nonZero([
      [counts.flaky, 'only on a retry'],
      [counts.skipped, 'skipped'],
    ]),
  ].join(', ');
}

function toSubject(row: NamedRow): Subject {
  const { name, status, pointer, file, suite, isOutside } = row;
  return {
    name,
    status,
    pointer,
    file: (!row.id && file) || undefined,
    outcome: OUTCOMES[status],
    tone: STATUS_TONES[status],
    reason: status === 'failed' ? causeOf(row) : undefined,
    location: status === 'failed' ? locateFailure(row) : undefined,
    succeedsIfAbsent: isOutside,
    isWholeRun: isOutside && !file && !suite,
    checks: isOutside && !file && suite ? [suite] : undefined,
  };
}

/** A file or a suite that can fail outside its tests has passed if any of its tests ran. */
function findScope({ rows }: NamedRun): Scope | undefined {
  const ran = rows.filter(({ status }) => status !== 'skipped');
  const distinct = (key: 'file' | 'suite'): string[] =>
    [...new Set(ran.map((row) => row[key] ?? ''))].filter(Boolean);
  return ran.length > 0
    ? { checks: distinct('suite'), files: distinct('file'), absentStatus: 'passed' }
    : undefined;
}

const listFacts = ({ counts, duration }: NamedRun): Fact[] => [
  ...Object.keys(STATUS_TONES).map((word): Fact => ({
    id: `count:${word}`,
    title: capitalise(word),
    type: 'number',
    value: counts[word as keyof typeof counts] || undefined,
  })),
  { id: 'duration', title: 'Duration', type: 'duration', value: duration },
];

const reader: Reader = {
  formsSeries: true,
  isOftenSharded: true,
  subjectNoun: 'test',
  overview: { id: 'tests', title: 'Test reports' },

  read(value) {
    const run = readRun(value);
    return {
      tools: ['JUnit', 'Test'].includes(run.runner) ? [] : [run.runner],
      startedAt: run.start,
      counts: run.counts,
      isInterrupted: run.isInterrupted,
      isEmpty: !hasRun(run),
      subjects: run.rows.map(toSubject),
      outcomeWithoutFailures: hasFinished(run) ? 'success' : 'incomplete',
      scope: findScope(run),
      folder: run.folder,
      facts: listFacts(run),
      tallies: () => [tallySection(run)],
    };
  },
};

const renderer: Renderer = {
  showsEverything: true,

  headline(value) {
    const run = readRun(value);
    const { runner, isInterrupted, shard, unseen } = run;
    const caveats = [
      isInterrupted && 'The run stopped early, so some tests never finished.',
      shard && `This is shard ${shard}, and says nothing of the others.`,
      unseen && isSuccess(run) && `This format leaves out ${unseen}, so see ${runner}’s exit status too.`,
    ];
    return {
      title: `${runner} run`,
      summary: summaryOf(run),
      caveats: caveats.filter((caveat) => typeof caveat === 'string'),
    };
  },

  sections: (value) => sectionsOf(readRun(value)),
};

export const testsKind = { validator: testsValidator, reader, renderer };
