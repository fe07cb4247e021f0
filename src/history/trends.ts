import { median, sum } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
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
// there. Each time is first divided by the pace of its machine, so that a slow run or a slow shard blames no test.

const DURATION = 'duration';

/** How many times are needed on each side of a step. */
const MIN_RUNS = 3;
const MIN_RATIO = 1.4;
const MIN_MILLISECONDS = 50;
/** How many standard errors a step must be. That is rare by chance even among tens of thousands of tests. */
const MIN_SIGNIFICANCE = 5.5;
const MAX_SAMPLED_TESTS = 1000;
/** Runners round to milliseconds, so shorter times say little of a machine's pace. */
const MIN_SAMPLED_MILLISECONDS = 10;
/** With fewer times than this, a test that got slower would itself set the pace of its run. */
const MIN_TIMES_PER_RUN = 3;
/** A report with fewer times may be one class and not a shard, so it takes the pace of its run. */
const MIN_TIMES_PER_REPORT = 20;

/** A test's time in one run, and the place of the report that has it. */
interface Timing {
  run: number;
  place?: string;
  time: number;
}

const getTimes = ({ measures }: SubjectRow) => measures?.get(DURATION) ?? [];

function listTimings(subject: SubjectRow): Timing[] {
  const times = getTimes(subject);
  const timings: Timing[] = [];
  for (const { first, last, place } of subject.stretches)
    for (let run = first; run <= last; run++) {
      const time = times[run];
      if (time !== undefined) timings.push({ run, place, time });
    }
  return timings;
}

const getMedianTime = (timings: readonly Timing[]): number => median(timings.map(({ time }) => time));
const mean = (values: readonly number[]): number => sum(values) / values.length;

/** A time on a scale where equal ratios are equal distances. */
const toLevel = (time: number): number => Math.log(Math.max(time, 0) + 1);

/** The standard deviation of values around a level that may step. The median keeps outliers and steps out of it. */
const findScatter = (values: readonly number[]): number =>
  1.05 * median(values.slice(1).map((value, index) => Math.abs(value - (values[index] ?? 0))));

/** Finds, from a sample of the tests, how slow each report was as a whole, and how much the typical test scatters. */
function measureNoise(subjects: readonly SubjectRow[], runCount: number) {
  const timed = subjects.filter((subject) => (getTimes(subject).at(-1) ?? 0) >= MIN_SAMPLED_MILLISECONDS);
  const step = Math.ceil(timed.length / MAX_SAMPLED_TESTS);
  const sample = timed.filter((_, index) => index % step === 0);
  const delaysByRun = Array.from({ length: runCount }, () => new Map<string | undefined, number[]>());
  for (const subject of sample) {
    const timings = listTimings(subject);
    const usual = toLevel(getMedianTime(timings));
    for (const { run, place, time } of timings) {
      const byPlace = delaysByRun[run];
      if (byPlace) getOrCreate(byPlace, place, () => []).push(toLevel(time) - usual);
    }
  }
  const paces = delaysByRun.map((byPlace) => {
    const all = [...byPlace.values()].flat();
    const shards = [...byPlace].filter(([, { length }]) => length >= MIN_TIMES_PER_REPORT);
    return {
      ofRun: all.length >= MIN_TIMES_PER_RUN ? median(all) : 0,
      byPlace: new Map(shards.map(([place, delays]) => [place, median(delays)])),
    };
  });
  const toLevels = (timings: readonly Timing[]): number[] =>
    timings.map(
      ({ run, place, time }) => toLevel(time) - (paces[run]?.byPlace.get(place) ?? paces[run]?.ofRun ?? 0),
    );
  return { toLevels, scatter: median(sample.map((subject) => findScatter(toLevels(listTimings(subject))))) };
}

/** The index at which the levels step up most clearly, and how much the numbers on its two sides weigh together. */
function findStep(levels: readonly number[]): { at: number; weight: number; rise: number } | undefined {
  // The middle one of three neighbours takes out a single spike, and leaves a step where it is.
  const smooth = levels.map((level, index) => {
    const left = levels[Math.max(index - 1, 0)] ?? level;
    const right = levels[index + 1] ?? level;
    return Math.max(Math.min(left, level), Math.min(Math.max(left, level), right));
  });
  const [total, count] = [sum(smooth), smooth.length];
  let best: ReturnType<typeof findStep>;
  for (let at = 1, earlier = 0; at < count; at++) {
    earlier += smooth[at - 1] ?? 0;
    const rise = (total - earlier) / (count - at) - earlier / at;
    const weight = Math.sqrt((at * (count - at)) / count);
    if (!best || rise * weight > best.rise * best.weight) best = { at, weight, rise };
  }
  return best && Math.min(best.at, count - best.at) >= MIN_RUNS ? best : undefined;
}

function findSlowdown(timings: readonly Timing[], noise: ReturnType<typeof measureNoise>) {
  const levels = noise.toLevels(timings);
  const step = findStep(levels);
  if (!step || step.rise < Math.log(MIN_RATIO) / 2) return undefined;
  const { at, weight } = step;
  const [earlier, later] = [levels.slice(0, at), levels.slice(at)];
  const [low, high] = [median(earlier), median(later)];
  // A spike moves the mean, and chance moves the median of a few times, so the step must show in both.
  const rise = Math.min(high - low, mean(later) - mean(earlier));
  const [before, now] = [getMedianTime(timings.slice(0, at)), getMedianTime(timings.slice(at))];
  // A few times can be alike by chance, so a test is taken to scatter at least as much as the typical one.
  const isSlower =
    rise >= Math.log(MIN_RATIO) &&
    rise * weight >= MIN_SIGNIFICANCE * Math.max(noise.scatter, findScatter(levels)) &&
    median(levels.slice(-MIN_RUNS)) > (low + high) / 2 &&
    now >= Math.max(before * MIN_RATIO, before + MIN_MILLISECONDS);
  return isSlower
    ? { before: Math.round(before), now: Math.round(now), since: timings[at]?.run ?? 0 }
    : undefined;
}

/** The tests of the newest run that got slower. The one that lost the most time comes first. */
export function findSlowerTests(subjects: readonly SubjectRow[], newest: number): Trend[] {
  if (newest + 1 < 2 * MIN_RUNS) return [];
  const noise = measureNoise(subjects, newest + 1);
  return subjects
    .filter((subject) => subject.latest.run === newest && (getTimes(subject).at(-1) ?? 0) >= MIN_MILLISECONDS)
    .flatMap((subject) => {
      const slowdown = findSlowdown(listTimings(subject), noise);
      return slowdown ? { subject, measure: DURATION, ...slowdown } : [];
    })
    .toSorted((a, b) => b.now - b.before - (a.now - a.before));
}
