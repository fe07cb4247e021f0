import { median, sum } from '../lib/lists.ts';
import type { SubjectRow } from './changes.ts';

/** A measure of a subject that has changed. `since` is the first run with the new value. */
export interface Trend {
  subject: SubjectRow;
  measure: string;
  before: number;
  now: number;
  since: number;
}

/** A user's measures are exact, so any difference from the last run that had the measure is a change. */
export function findChangedMeasures(subjects: readonly SubjectRow[], newest: number): Trend[] {
  return subjects.flatMap((subject) =>
    [...(subject.measures ?? [])].flatMap(([measure, values]) => {
      const now = values[newest];
      const before = values.findLast((value, run) => run < newest && value !== undefined);
      return now === undefined || before === undefined || now === before
        ? []
        : { subject, measure, before, now, since: newest };
    }),
  );
}

// Durations are noisy. A test has got slower if its times step up at some run, by far more than they scatter, and stay
// there. Each time is first divided by its run's pace, so that a slow machine blames no test.

export const DURATION = 'duration';

/** How many times are needed on each side of a step. */
const MIN_RUNS = 3;
const MIN_RATIO = 1.4;
const MIN_MILLISECONDS = 50;
/** How many standard errors a step must be. That is rare by chance even among tens of thousands of tests. */
const MIN_SIGNIFICANCE = 5;
const MAX_SAMPLED_TESTS = 200;
/** Runners round to milliseconds, so shorter times say little of a run's pace. */
const MIN_SAMPLED_MILLISECONDS = 10;

type Times = readonly (number | undefined)[];

const listKnown = (times: Times): number[] => times.filter((time) => time !== undefined);

/** The standard deviation of values around a level that may step. The median keeps outliers and steps out of it. */
const findScatter = (values: readonly number[]): number =>
  1.05 * median(values.slice(1).map((value, index) => Math.abs(value - (values[index] ?? 0))));

/** A test's times on a scale where equal ratios are equal distances, less the pace of each run. */
const toLevels = (times: Times, paces: readonly number[]): number[] =>
  times.flatMap((time, run) => (time === undefined ? [] : Math.log(time + 1) - (paces[run] ?? 0)));

/** Finds, from a sample of the tests, how slow each run was as a whole, and how much the typical test scatters. */
function measureNoise(allTimes: readonly Times[], runCount: number) {
  const timed = allTimes.filter((times) => (times.at(-1) ?? 0) >= MIN_SAMPLED_MILLISECONDS);
  const step = Math.ceil(timed.length / MAX_SAMPLED_TESTS);
  const sample = timed
    .filter((_, index) => index % step === 0)
    .map((times) => ({ times, usual: median(listKnown(times)) }));
  const paces = Array.from({ length: runCount }, (_, run) =>
    median(
      sample.flatMap(({ times: { [run]: time }, usual }) =>
        time === undefined ? [] : Math.log((time + 1) / (usual + 1)),
      ),
    ),
  );
  return { paces, scatter: median(sample.map(({ times }) => findScatter(toLevels(times, paces)))) };
}

/** The index at which the levels step up most clearly, and how much the numbers on its two sides weigh together. */
function findStep(levels: readonly number[]): { at: number; weight: number; rise: number } | undefined {
  // The middle one of three neighbours takes out a single spike, and leaves a step where it is.
  const smooth = levels.map((level, index) => {
    const [left = level, right = level] = [levels[index - 1], levels[index + 1]];
    return Math.max(Math.min(left, level), Math.min(Math.max(left, level), right));
  });
  const [total, count] = [sum(smooth), smooth.length];
  let best: ReturnType<typeof findStep>;
  for (let at = 1, earlier = 0; at < count; at++) {
    earlier += smooth[at - 1] ?? 0;
    const [rise, weight] = [
      (total - earlier) / (count - at) - earlier / at,
      Math.sqrt((at * (count - at)) / count),
    ];
    if (!best || rise * weight > best.rise * best.weight) best = { at, weight, rise };
  }
  return best && Math.min(best.at, count - best.at) >= MIN_RUNS ? best : undefined;
}

function findSlowdown(times: Times, noise: ReturnType<typeof measureNoise>) {
  const levels = toLevels(times, noise.paces);
  const step = findStep(levels);
  if (!step || step.rise < Math.log(MIN_RATIO) / 2) return undefined;
  const { at, weight } = step;
  const [low, high] = [median(levels.slice(0, at)), median(levels.slice(at))];
  const known = listKnown(times);
  const [before, now] = [median(known.slice(0, at)), median(known.slice(at))];
  // A few times can be alike by chance, so a test is taken to scatter at least as much as the typical one.
  const isSlower =
    high - low >= Math.log(MIN_RATIO) &&
    (high - low) * weight >= MIN_SIGNIFICANCE * Math.max(noise.scatter, findScatter(levels)) &&
    median(levels.slice(-MIN_RUNS)) > (low + high) / 2 &&
    now >= Math.max(before * MIN_RATIO, before + MIN_MILLISECONDS);
  const runs = times.flatMap((time, run) => (time === undefined ? [] : run));
  return isSlower ? { before: Math.round(before), now: Math.round(now), since: runs[at] ?? 0 } : undefined;
}

/** The tests of the newest run that got slower. The one that lost the most time comes first. */
export function findSlowerTests(subjects: readonly SubjectRow[], newest: number): Trend[] {
  if (newest + 1 < 2 * MIN_RUNS) return [];
  const getTimes = ({ measures }: SubjectRow): Times => measures?.get(DURATION) ?? [];
  const noise = measureNoise(subjects.map(getTimes), newest + 1);
  return subjects
    .filter((subject) => subject.latest.run === newest && (getTimes(subject).at(-1) ?? 0) >= MIN_MILLISECONDS)
    .flatMap((subject) => {
      const slowdown = findSlowdown(getTimes(subject), noise);
      return slowdown ? { subject, measure: DURATION, ...slowdown } : [];
    })
    .toSorted((a, b) => b.now - b.before - (a.now - a.before));
}
