import { groupBy } from '../../lib/lists.ts';
import { formatList } from '../../lib/words.ts';
import type { Doubt } from '../../model/doubt.ts';
import { findAlikePair } from '../alike.ts';
import { createMarker, type GivenFile, type Marked, type ReportFile } from './files.ts';
import { type Order, orderRuns } from './order.ts';
import { derivePattern } from './pattern.ts';
import { applyReading, type Placed, placeReports } from './places.ts';
import { type Reading, readMarks, readStated } from './readings.ts';
import { findReadings } from './steps.ts';
import { findEmptyRun, findUnsharedPlaces, splitTimelines, withoutCopies } from './timelines.ts';

// Finds the runs of a set of reports. The layout is decided once for the whole set. Where the paths can be read in two
// ways, the answer is a doubt with a pattern for each. A new odd layout should get that doubt, and no new rule.

export type Timeline<Report> = Order<Placed<Report>[]> & { doubts: Doubt[] };

export interface Layout<Report> {
  timelines: Timeline<Report>[];
  basis: Reading['basis'];
  /** The value of `--runs` that gives these runs, and after it the others that a doubt offers. */
  patterns: string[];
}

const listLabels = (files: readonly (GivenFile | undefined)[]): string =>
  formatList(files.map((file) => file?.label ?? ''));

/** The pattern of a reading. Where its places could be one job or several, further patterns say that they are one. */
function listPatterns(reports: readonly Marked<ReportFile>[], reading: Reading): string[] {
  const placed = placeReports(reports, reading).filter(({ run }) => run?.end);
  const pattern = placed.length > 0 ? derivePattern(placed.map(({ template }) => template)) : 'files';
  const jobs = findUnsharedPlaces(placed).length > 0 ? [...pattern.matchAll(/\{job\}/g)] : [];
  return [
    pattern,
    ...jobs.map(({ index }) => `${pattern.slice(0, index)}*${pattern.slice(index + '{job}'.length)}`),
  ];
}

/** Says what is unclear about the runs that the first reading gives, and which other readings could apply. */
function findAmbiguity(
  reports: readonly Marked<ReportFile>[],
  runs: readonly Placed[][],
  readings: readonly Reading[],
) {
  if (readings.length > 1)
    return { problem: 'The paths can be read in more than one way.', rivals: readings };
  const places = runs.flatMap((run) => [...groupBy(run, ({ place }) => place).values()]);
  const pair = findAlikePair(places.find((same) => findAlikePair(same)) ?? []);
  const rivals = pair
    ? (['date', 'run number', 'number'] as const).flatMap((type) => readMarks(type, reports))
    : [];
  if (pair)
    return {
      problem: `${listLabels(pair)} could be two jobs of one run, or two runs.`,
      rivals: [...rivals, readStated('files', [], '')],
    };
  const unshared = findUnsharedPlaces(runs.flat()).slice(0, 2);
  return unshared.length > 0
    ? { problem: `${listLabels(unshared)} could be runs of one job, or of two.`, rivals }
    : undefined;
}

/**
 * @param givenOthers the files and empty folders that hold no report
 * @param stated the user's value of `--runs`
 */
export function findLayout<Report extends ReportFile>(
  given: readonly Report[],
  givenOthers: readonly GivenFile[],
  stated?: string,
): Layout<Report> {
  const { mark, folder } = createMarker(given, givenOthers);
  const [reports, others] = [given.map(mark), givenOthers.map(mark)];
  // A file without a report need only fit a stated pattern as far as its run, since its name may be any.
  const ofOthers =
    stated?.includes('{run}') &&
    readStated(
      stated.replace(/(?<=\{run\}[^/]*\/).*|(?<=\{run\}[^/.]*\.)[^/]*$/, (_, at: number) =>
        stated[at - 1] === '/' ? '' : '*',
      ),
      [],
      folder,
    );
  let found;
  for (const readings of stated ? [[readStated(stated, reports, folder)]] : findReadings(reports, others)) {
    const [reading] = readings;
    found = reading && { readings, reading, runs: withoutCopies(applyReading(reports, reading)) };
    if (found && (found.runs.length > 1 || findEmptyRun(found.runs, others, found.reading))) break;
  }
  if (!found) return { timelines: [], basis: 'files', patterns: [] };

  const { reading, readings, runs } = found;
  const misfits = runs.flat().filter(({ isMisfit }) => isMisfit);
  const { problem, rivals = [] } = (!stated && findAmbiguity(reports, runs, readings)) || {};
  const patterns = stated
    ? [stated]
    : [...new Set([reading, ...rivals].flatMap((one) => listPatterns(reports, one)))];
  const flags = patterns.map((pattern) => `--runs '${pattern}'`).join(' or ');
  const unclear = [
    problem && `${problem} Say how the paths name the runs, with ${flags}.`,
    misfits.length > 0 &&
      `The runs are named by ${patterns[0]}, which does not fit ${listLabels(misfits)}. Give --runs a pattern that fits every report, or leave files out with --ignore.`,
  ].flatMap((message): Doubt[] => (message ? [{ id: 'layout', message }] : []));

  const timelines = splitTimelines(runs, reading).map((ofTimeline): Timeline<Report> => {
    const [order, doubts] = [orderRuns(ofTimeline), [...unclear]];
    const unordered = listLabels(order.unordered.map(([first]) => first));
    if (unordered && unclear.length === 0)
      doubts.push({
        id: 'order',
        message: `Nothing tells the order of ${unordered}. Put a date or a number in each path, or give the runs one by one, the newest last.`,
      });
    const { label, advice = '' } = findEmptyRun(order.runs, others, ofOthers || reading) ?? {};
    if (label)
      doubts.push({
        id: 'missing-run',
        message: `${label} may be a later run, but holds no report. ${advice}`.trim(),
      });
    return { ...order, doubts };
  });
  return { timelines, basis: reading.basis, patterns };
}
