import type { GetDigest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { describeKind } from '../inspection/describe.ts';
import { countBy, groupBy, groupConnected } from '../lib/lists.ts';
import { toUniqueNames, numberRepeats } from '../lib/paths.ts';
import { shorten } from '../lib/words.ts';
import type { Route } from '../model/route.ts';
import { type Documents, findFamilies, getFormatKey, getSeriesId } from './families.ts';
import { findJobs, type Job, type JobRun } from './jobs.ts';
import { listOtherFiles, toReportFiles, withoutRepeats } from './report-files.ts';
import { findRunPaths, shortenPath } from './run-names.ts';
import type { ReportFile } from './runs/files.ts';
import { findLayout } from './runs/layout.ts';
import { getPlacement, withSharedJobs } from './shared-jobs.ts';

export interface Run {
  /** What its documents' paths share, as they were given. */
  path: string;
  /** The shortest name that tells it from the other runs. */
  label: string;
  documents: Documents;
  /** Each document's place in the run. */
  places: (string | undefined)[];
}

/** The runs of one job. */
export interface Series extends Omit<Job, 'runs'> {
  /** Its kind and variant. Where several series have the same id, `job` tells them apart. */
  id: string;
  job: string;
  /** What people call it, such as "Vitest · linux". Programs rely on `name`, which has the format instead. */
  title: string;
  /** The oldest comes first. */
  runs: [Run, ...Run[]];
  isReversed: boolean;
}

function nameSeries(newest: InspectedDocument, tool: string | undefined, job: string): string {
  const variant = newest.variant ?? describeKind(newest);
  const names = [variant, job || (tool?.toLowerCase().replace(' ', '-') === variant ? '' : tool)];
  return names.flatMap((name) => (name ? shorten(name, 60) : [])).join(' · ');
}

/** A test run or a scan is called after its tools, if each report names one. Two series never get the same title. */
function withTitles(allSeries: readonly Omit<Series, 'title'>[], getDigest: GetDigest): Series[] {
  const titles = allSeries.map(({ name, job, runs }) => {
    const toolsByReport = getNewestRun({ runs }).documents.map((report) =>
      report.kind?.reader?.subjectNoun ? (getDigest(report).run().tools ?? []) : [],
    );
    const tool =
      toolsByReport.every(({ length }) => length > 0) && [...new Set(toolsByReport.flat())].join(', ');
    return tool ? [...new Set([tool, job || tool])].map((part) => shorten(part, 60)).join(' · ') : name;
  });
  const uses = countBy(titles, (title) => title);
  return allSeries.map((series, index) => {
    const title = titles[index] ?? '';
    return {
      ...series,
      title: uses.get(title) === 1 || title === series.name ? title : `${title} (${series.name})`,
    };
  });
}

export const getNewestRun = ({ runs }: Pick<Series, 'runs'>): Run => runs.at(-1) ?? runs[0];
export const listDocuments = ({ runs }: Pick<Series, 'runs'>): InspectedDocument[] =>
  runs.flatMap(({ documents }) => documents);
export const getHistoryRoute = ({ id, job }: Pick<Series, 'id' | 'job'>): Route => ({
  type: 'history',
  series: id,
  ...(job && { job }),
});

/** How many runs have followed each document's own. */
export function countLaterRuns(allSeries: readonly Series[]): Map<InspectedDocument, number> {
  return new Map(
    allSeries.flatMap(({ runs, lacksNewestRun }) =>
      runs
        .toReversed()
        .flatMap(({ documents }, age) =>
          documents.map((run) => [run, age + Number(lacksNewestRun)] as const),
        ),
    ),
  );
}

function nameRuns(runs: readonly JobRun[]): Series['runs'] {
  const members = runs.map((run) => run.map(({ document }) => document) as Documents);
  const paths = findRunPaths(members);
  const endings = paths.map(shortenPath);
  const labels = new Set(endings).size === endings.length ? endings : toUniqueNames(paths);
  return members.map((documents, index) => {
    const path = paths[index] ?? '';
    const isNamedByFile = documents.length === 1 && path.startsWith(documents[0].path);
    const label =
      getPlacement(documents[0])?.label ?? (isNamedByFile ? undefined : labels[index]) ?? documents[0].label;
    return { documents, path, label, places: runs[index]?.map(({ place }) => place) ?? [] };
  }) as Series['runs'];
}

/** Applies the user's choice to reverse a job's runs. A run that is opened after the reversal is still the newest. */
function inChosenOrder(job: Job): Job & { isReversed: boolean } {
  const byChoice = groupBy(job.runs, ([first]) => first?.document.choices.reversesSeries === true);
  const [reversed = [], later = []] = [byChoice.get(true), byChoice.get(false)];
  const isReversed = later.length === 0;
  if (reversed.length === 0) return { ...job, isReversed };
  const grouping = `${job.grouping} ${isReversed ? 'That order is reversed.' : 'The order of the earlier runs is reversed.'}`;
  return { ...job, isReversed, grouping, runs: [...reversed.toReversed(), ...later] };
}

/** Finds each family's jobs from the paths. `hasHistory` is false for the jobs of a set that has only one run. */
function findJobsByPaths(
  families: readonly Documents[],
  documents: readonly InspectedDocument[],
  getDigest: GetDigest,
) {
  const unplaced = documents.filter((document) => !getPlacement(document));
  const positions = new Map(unplaced.map((document, position) => [document, position]));
  const getPosition = ({ documents: [first] }: ReportFile): number => positions.get(first) ?? -1;
  const parts = families
    .flatMap((family) => toReportFiles(family, getDigest))
    .filter((part) => getPosition(part) !== -1)
    .toSorted((a, b) => getPosition(a) - getPosition(b));
  // All of the command's arguments are one set. On the page, drops that have no family in common have nothing to do with each other.
  const sets = groupConnected(parts, ({ family, origin }) => [family, origin.keepsOrder ?? origin.arrival]);
  const stated = documents.findLast(({ choices }) => choices.layout)?.choices.layout;
  return new Map(
    sets.flatMap((set) => {
      const [ownArrivals, arrivals] = [set, parts].map(
        (some) => new Set(some.map(({ origin }) => origin.arrival)),
      );
      const others = listOtherFiles(unplaced).filter(
        ({ origin }) => ownArrivals?.has(origin.arrival) || !arrivals?.has(origin.arrival),
      );
      const layout = findLayout(withoutRepeats(set), others, stated);
      const hasHistory = layout.timelines.some(({ runs, doubts }) => runs.length > 1 || doubts.length > 0);
      return [...groupBy(set, ({ family }) => family)].map(
        ([family, ofFamily]) => [family, { jobs: findJobs(layout, ofFamily), hasHistory }] as const,
      );
    }),
  );
}

/** Finds every series, for all who ask: the page, the command and the links. */
export function findSeries(documents: readonly InspectedDocument[], getDigest: GetDigest): Series[] {
  const hasOthers = documents.length > 1 || documents.some(({ origin }) => origin.passedOver?.length);
  if (!documents.some((document) => getFormatKey(document) && (hasOthers || getPlacement(document))))
    return [];
  const families = findFamilies(documents, getDigest);
  const fromPaths = findJobsByPaths(families, documents, getDigest);
  const jobs = families.flatMap((family) => {
    const { jobs: found = [], hasHistory = false } = fromPaths.get(family) ?? {};
    const hasSharedHistory = family.some((document) => getPlacement(document)?.grouping);
    return withSharedJobs(family, found, getDigest).filter(
      ({ runs, layout }) => runs.length > 1 || (layout ? hasHistory : hasSharedHistory),
    );
  });

  // The order of the documents is the same for a link's recipient, and so is then the order of the series.
  const positions = new Map<unknown, number>(documents.map((document, position) => [document, position]));
  const getPosition = ({ runs }: Job): number =>
    runs.flat().reduce((first, { document }) => Math.min(first, positions.get(document) ?? 0), Infinity);
  const named = jobs
    .toSorted((a, b) => getPosition(a) - getPosition(b))
    .map(inChosenOrder)
    .map((job) => {
      const runs = nameRuns(job.runs);
      const [newest] = getNewestRun({ runs }).documents;
      const tool = (newest.kind?.reader?.isScan && getDigest(newest).run().tools?.join(', ')) || '';
      return { ...job, runs, newest, tool };
    });
  const allSeries = [...groupBy(named, ({ newest }) => getSeriesId(newest) ?? '')].flatMap(([id, ofId]) => {
    // Two tools may write to paths that nothing tells apart.
    const hasSeveralTools = new Set(ofId.map(({ tool }) => tool)).size > 1;
    const jobNames = numberRepeats(
      ofId.map(({ name, tool, layout }) => name || (layout && hasSeveralTools ? tool : '')),
    );
    return ofId.map(({ newest, tool, ...series }, index) => {
      const job = jobNames[index]?.trim() ?? '';
      return { ...series, id, job, name: nameSeries(newest, tool, job) };
    });
  });
  return withTitles(allSeries, getDigest);
}
