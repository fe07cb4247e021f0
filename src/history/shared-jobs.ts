import type { GetDigest } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { countWhere, groupBy } from '../lib/lists.ts';
import type { Origin } from '../model/input.ts';
import type { Placement } from '../model/placement.ts';
import type { Documents } from './families.ts';
import type { Job, JobRun } from './jobs.ts';
import { createNameReader } from './report-files.ts';

// A link or an HTML file says where its sender had each document, since it carries neither whole paths nor the other files.

/** Where a link's sender had a document, unless the user has since stated another layout. */
export const getPlacement = ({
  choices,
  linkData: { placement },
}: InspectedDocument): Placement | undefined =>
  placement?.layout === choices.layout ? placement : undefined;

const getSourceKey = ({ arrival, root }: Origin): string => `${arrival} ${root}`;

function readSharedJobs(family: Documents): Job[] {
  const placed = family.flatMap((document) => {
    const placement = getPlacement(document);
    return placement?.run === undefined
      ? []
      : [{ document, ...placement, place: placement.place?.toString() }];
  });
  return [
    ...groupBy(placed, ({ document, job }) => JSON.stringify([getSourceKey(document.origin), job])).values(),
  ].map((ofJob): Job => {
    const runs = [...groupBy(ofJob, ({ run = 0 }) => run)]
      .toSorted(([a], [b]) => a - b)
      .map(([, run]) => run);
    const told = runs.at(-1)?.find(({ grouping }) => grouping);
    return {
      name: ofJob[0].job ?? '',
      runs,
      lacksNewestRun: told?.lacksNewestRun === true,
      grouping: told?.grouping ?? 'Each document is a run, in the order in which they were shared.',
      pathDoubts: told?.doubts ?? [],
      copies: family.filter(({ linkData }) => linkData.placement?.isCopy),
    };
  });
}

const getOrigin = ({ runs }: Job): Origin => runs[0]?.[0]?.document.origin ?? { arrival: 0 };

/** True if a job's runs go on from those of an earlier one. On the page only single files do, since a set may repeat shared runs. */
function continues(later: Job, earlier: Job): boolean {
  const [origin, earlierOrigin] = [getOrigin(later), getOrigin(earlier)];
  const areBothShared = !later.layout && !earlier.layout;
  const isLater = areBothShared
    ? getSourceKey(origin) !== getSourceKey(earlierOrigin)
    : (!later.layout || !earlier.layout) && origin.arrival > earlierOrigin.arrival;
  return (
    isLater &&
    (origin.keepsOrder
      ? !areBothShared || later.name === earlier.name
      : later.layout !== undefined && origin.root === undefined)
  );
}

/** A family's jobs, with those that came in links and HTML files. */
export function withSharedJobs(family: Documents, fromPaths: readonly Job[], getDigest: GetDigest): Job[] {
  const shared = readSharedJobs(family);
  if (shared.length === 0) return [...fromPaths];
  const readNames = createNameReader(getDigest);
  const listNames = (run: JobRun = []): readonly string[] => readNames(run.map(({ document }) => document));
  /** The job with the later one's name is best, and then the job with most of its subjects. */
  const rate = (earlier: Job, later: Job): number => {
    const [names, laterNames] = [new Set(listNames(earlier.runs.at(-1))), listNames(later.runs[0])];
    return (
      Number(earlier.name === later.name) +
      countWhere(laterNames, (name) => names.has(name)) / (laterNames.length + 1)
    );
  };
  const jobs: Job[] = [];
  const continuedBy = new Map<Job, string>();
  for (const job of [...shared, ...fromPaths].toSorted(
    (a, b) => getOrigin(a).arrival - getOrigin(b).arrival,
  )) {
    const source = getSourceKey(getOrigin(job));
    const [earlier] = jobs
      .filter((other) => continues(job, other) && continuedBy.get(other) !== source)
      .toSorted((a, b) => rate(b, job) - rate(a, job));
    if (!earlier) {
      jobs.push(job);
      continue;
    }
    const runs = [...earlier.runs, ...job.runs];
    // A link has numbers for its places, which no later path can match. Runs of one report need no places.
    const hasOnePlace = runs.every(({ length }) => length === 1);
    Object.assign(earlier, {
      runs: hasOnePlace ? runs.map((run) => run.map((entry) => ({ ...entry, place: undefined }))) : runs,
      lacksNewestRun: job.lacksNewestRun,
      pathDoubts: [
        ...earlier.pathDoubts.filter(({ id }) => id === 'order' || id === 'layout'),
        ...job.pathDoubts,
      ],
      grouping: `${earlier.grouping} The runs that were given later follow.`,
    });
    continuedBy.set(earlier, source);
  }
  return jobs;
}
