import { groupBy } from '../../lib/lists.ts';
import { formatList } from '../../lib/words.ts';
import type { Doubt } from '../../model/doubt.ts';
import { findAlikePair } from '../alike.ts';
import { type GivenFile, type Marked, markFiles, type Report, type ReportFile } from './files.ts';
import { type OrderedBy, orderRuns } from './order.ts';
import { derivePattern } from './pattern.ts';
import { applyReading, placeReports, type Run } from './places.ts';
import { findReadings, type Reading, readMarks, readStated } from './readings.ts';
import { findEmptyRun, findUnsharedPlaces, splitTimelines, withoutCopies } from './timelines.ts';

// Finds the runs of a set of reports. The layout is decided once for the whole set. Where the paths can be read in two
// ways, the answer is a doubt with a pattern for each. A new odd layout should get that doubt, and no new rule.

export type Timeline = { runs: Run[]; orderedBy: OrderedBy; doubts: Doubt[] };

export interface Layout {
  timelines: Timeline[];
  basis: Reading['basis'];
  /** The value of `--runs` that gives these runs, and after it the others that a doubt offers. */
  patterns: string[];
}

const listLabels = (files: readonly (GivenFile | undefined)[]) =>
  formatList(files.map((file) => file?.label ?? ''));

const toDoubts = (id: Doubt['id'], message: string | false | undefined): Doubt[] =>
  message ? [{ id, message }] : [];

/** The pattern of a reading. Where its places could be one job or several, further patterns say that they are one. */
function listPatterns(reports: readonly Report[], reading: Reading): string[] {
  const placed = placeReports(reports, reading).filter(({ template }) => template.includes('{run}'));
  const pattern = placed.length > 0 ? derivePattern(placed.map(({ template }) => template)) : 'files';
  const jobs = findUnsharedPlaces(placed) ? [...pattern.matchAll(/\{job\}/g)] : [];
  return [
    pattern,
    ...jobs.map(({ index }) => pattern.slice(0, index) + pattern.slice(index).replace('{job}', '*')),
  ];
}

/** Says what is unclear about the runs that a reading gives, and which other readings could apply. */
function findAmbiguity(reports: readonly Report[], runs: readonly Run[], rivals: Reading[]) {
  if (rivals.length > 0) return { rivals, problem: 'The paths can be read in more than one way.' };
  const places = runs.flatMap((run) => [...groupBy(run, ({ place }) => place).values()]);
  const pair = findAlikePair(places.find((same) => findAlikePair(same)) ?? []);
  const ofMarks = (['date', 'run number', 'number'] as const).flatMap((type) => readMarks(type, reports));
  const problem = pair && `${listLabels(pair)} could be two jobs of one run, or two runs.`;
  if (problem) return { rivals: [...ofMarks, readStated('files')], problem };
  const unshared = findUnsharedPlaces(runs.flat());
  return { rivals, problem: unshared && `${listLabels(unshared)} could be runs of one job, or of two.` };
}

/** Puts a timeline's runs in order, and adds its own doubts to those of the layout. */
function toTimeline(given: Run[], others: readonly Marked[], reading: Reading, ofLayout: Doubt[]): Timeline {
  const { runs, orderedBy, unordered, laterDated } = orderRuns(given);
  const unclear = laterDated
    ? `${laterDated[0]?.label} has a later date than ${runs.at(-1)?.[0]?.label}, but states an earlier time. Leave a stale report out with --ignore`
    : unordered.length > 0 &&
      `Nothing tells the order of ${listLabels(unordered.map(([first]) => first))}. Put a date or a number in each path`;
  const ofOrder = toDoubts('order', unclear && `${unclear}, or give the runs one by one, the newest last.`);
  const { label, advice = '' } = findEmptyRun(runs, others, reading) ?? {};
  const empty = label && `${label} may be a later run, but holds no report. ${advice}`.trim();
  const doubts = [...(ofLayout.length > 0 ? ofLayout : ofOrder), ...toDoubts('missing-run', empty)];
  return { runs, orderedBy, doubts };
}

/** The first reading that finds several runs holds, and otherwise the last. */
function chooseReading(steps: Iterable<Reading[]>, reports: readonly Report[], others: readonly Marked[]) {
  let chosen = { reading: readStated('files'), rivals: [] as Reading[], runs: [] as Run[] };
  for (const [reading, ...rivals] of steps) {
    if (reading) chosen = { reading, rivals, runs: withoutCopies(applyReading(reports, reading)) };
    if (chosen.runs.length > 1 || findEmptyRun(chosen.runs, others, chosen.reading)) break;
  }
  return chosen;
}

/**
 * @param givenOthers the files and empty folders that hold no report
 * @param stated the user's value of `--runs`
 */
export function findLayout(given: ReportFile[], givenOthers: GivenFile[], stated?: string): Layout {
  const { reports, others, folder } = markFiles(given, givenOthers);
  const steps = stated ? [[readStated(stated, folder)]] : findReadings(reports, others);
  const { reading, rivals, runs } = chooseReading(steps, reports, others);
  const { problem, rivals: offered = [] } = stated ? {} : findAmbiguity(reports, runs, rivals);
  const patterns = stated
    ? [stated]
    : [...new Set([reading, ...offered].flatMap((one) => listPatterns(reports, one)))];
  const flags = patterns.map((pattern) => `--runs '${pattern}'`).join(' or ');
  const misfits = listLabels(runs.flat().filter(({ isMisfit }) => isMisfit));
  const misfit = `The runs are named by ${patterns[0]}, which does not fit ${misfits}. Give --runs a pattern that fits every report, or leave files out with --ignore.`;
  const doubts = [
    ...toDoubts('layout', problem && `${problem} Say how the paths name the runs, with ${flags}.`),
    ...toDoubts('layout', misfits && misfit),
  ];
  const timelines = splitTimelines(runs, reading).map((some) => toTimeline(some, others, reading, doubts));
  return { timelines, basis: reading.basis, patterns };
}
