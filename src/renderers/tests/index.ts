import { countWhere } from '../../lib/lists.ts';
import { capitalise, formatCount, formatDuration, nonZero, plural } from '../../lib/words.ts';
import type { Renderer } from '../../model/kind.ts';
import type { Subject } from '../../model/outcome.ts';
import type { Fact } from '../../model/overview.ts';
import { testsValidator } from '../../validators/tests/index.ts';
import { causeOf } from './failure-text.ts';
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
    succeedsIfAbsent: isOutside,
    isWholeRun: isOutside && !file && !suite,
    areas: isOutside && !file && suite ? [suite] : undefined,
  };
}

const renderer: Renderer = {
  formsSeries: true,
  isSharded: 'often',
  subjectNoun: 'test',
  showsEverything: true,

  headline(value) {
    const run = readRun(value);
    const { runner, counts, isInterrupted, shard, unseen } = run;
    const caveats = [
      isInterrupted && 'The run stopped early, so some tests never finished.',
      shard && `This is shard ${shard}, and says nothing of the others.`,
      unseen && isSuccess(run) && `This format leaves out ${unseen}, so see ${runner}’s exit status too.`,
    ];
    return {
      title: `${runner} run`,
      summary: summaryOf(run),
      caveats: caveats.filter((caveat) => typeof caveat === 'string'),
      isInterrupted,
      isEmpty: !hasRun(run),
      counts,
    };
  },

  subjects: (value) => readRun(value).rows.map(toSubject),
  outcome: (value) => (hasFinished(readRun(value)) ? 'success' : 'incomplete'),
  time: (value) => readRun(value).start,
  folder: (value) => readRun(value).folder,

  reach(value) {
    const ran = readRun(value).rows.filter(({ status }) => status !== 'skipped');
    const distinct = (key: 'file' | 'suite'): string[] =>
      [...new Set(ran.map((row) => row[key] ?? ''))].filter(Boolean);
    return ran.length > 0 ? { areas: distinct('suite'), files: distinct('file'), word: 'passed' } : undefined;
  },

  tallies: (value) => [tallySection(readRun(value))],
  sections: (value) => sectionsOf(readRun(value)),

  overview: {
    id: 'tests',
    title: 'Test reports',
    facts(value) {
      const { counts, duration } = readRun(value);
      return [
        ...Object.keys(STATUS_TONES).map((word): Fact => ({
          id: `count:${word}`,
          title: capitalise(word),
          type: 'number',
          value: counts[word as keyof typeof counts] || undefined,
        })),
        { id: 'duration', title: 'Duration', type: 'duration', value: duration },
      ];
    },
  },
};

export const testsKind = { validator: testsValidator, renderer };
