import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { baseName, folderOf, sharedFolder } from '../lib/paths.ts';
import type { Doubt } from '../model/doubt.ts';
import type { RunUnit } from '../model/placement.ts';
import { missingPartDoubts, orderDoubts } from './doubts.ts';
import { describeGrouping } from './grouping-words.ts';
import { findJobs, type Job } from './jobs.ts';
import { findNaming, type Naming } from './naming.ts';
import { passedOverBeside, toNeighbours } from './neighbours.ts';
import { type DigestOf, type Documents, type Part, placementOf, type StampPath, toParts } from './parts.ts';
import { placeParts } from './placed-parts.ts';
import { inOrder, type Order, toRuns } from './runs.ts';
import { type Sharding, shardingOf } from './sharding.ts';
import { dateOrderOf, toStampedPath, withoutExtension } from './stamps.ts';
import { standingsOf } from './timeline.ts';

/** The runs of one job, before they are named. */
export interface Draft {
  /** What the job is to be named after, unless a link has named it. */
  path: string;
  job?: string;
  runs: [Documents, ...Documents[]];
  /** Whether its only run is news, since other jobs have earlier ones. */
  isNew: boolean;
  copies: InspectedDocument[];
  isReversed: boolean;
  isToldByPaths?: boolean;
  grouping: string;
  doubts: Doubt[];
}

const withSlashes = (path: string): string => path.replaceAll('\\', '/');

/** @param ignoresFileNames whether only the stamps of a path's folders count */
type Stamper = (ignoresFileNames: boolean) => StampPath;

/** Gives the function that finds a path's stamps. Those of the folder that holds all the files say nothing. */
function pathStamper(paths: readonly string[]): Stamper {
  const all = [...new Set(paths)].map(withSlashes);
  const shared = sharedFolder(all.filter((path) => path.includes('/')));
  const dateOrder = dateOrderOf(all);
  return (ignoresFileNames) => (given, ordinal) => {
    const path = withSlashes(given).slice(withSlashes(given).startsWith(shared) ? shared.length : 0);
    if (!ignoresFileNames) return { path, stamped: toStampedPath(path, dateOrder, ordinal) };
    const { texts, ...stamped } = toStampedPath(folderOf(path), dateOrder);
    return {
      path,
      stamped: { ...stamped, texts: texts.with(-1, texts.at(-1) + withoutExtension(baseName(path))) },
    };
  };
}

/** A run that is opened after a reversal is still the newest. */
export function asChosen<Run>(runs: readonly Run[], firstOf: (run: Run) => InspectedDocument): Run[] {
  const byChoice = groupBy(runs, (run) => firstOf(run).choices.reversesSeries === true);
  return [...(byChoice.get(true) ?? []).toReversed(), ...(byChoice.get(false) ?? [])];
}

/** A family's documents as parts, with what their paths mean. */
interface ReadFamily {
  members: Documents;
  unit: RunUnit | undefined;
  stamp: StampPath;
  parts: Part[];
  naming: Naming;
  sharding: Sharding;
}

function readFamily(members: Documents, stamper: Stamper, digestOf: DigestOf): ReadFamily {
  const unit = members.findLast(({ choices }) => choices.runUnit)?.choices.runUnit;
  const unplaced = members.filter((document) => !placementOf(document));
  let stamp = stamper(unit === 'folders');
  let parts = toParts(unplaced, digestOf, stamp);
  const sharding = !unit && members[0].kind?.reader?.isOftenSharded ? shardingOf(parts) : undefined;
  if (sharding === 'folders') parts = toParts(unplaced, digestOf, (stamp = stamper(true)));
  return { members, unit, stamp, parts, sharding, naming: findNaming(sharding === 'all' ? [] : parts) };
}

function toDraft(
  job: Job,
  order: Order,
  unit: RunUnit | undefined,
  copies: readonly Part[],
  standingOf: ReturnType<typeof standingsOf>,
): Draft {
  const runs = asChosen(order.runs, ([part]) => part.documents[0]);
  const { missingRun, hasEnded, isNew } = standingOf(job, runs.at(-1) ?? job.parts);
  const reversed = runs.filter(([part]) => part.documents[0].choices.reversesSeries).length;
  return {
    path: job.path,
    runs: runs.map((run) => run.flatMap((part) => part.documents)) as Draft['runs'],
    isNew,
    copies: copies.flatMap((part) => part.documents),
    isReversed: reversed === runs.length,
    isToldByPaths:
      !unit &&
      !order.isOverruled &&
      reversed === 0 &&
      job.parts.every(
        ({ moment, prefix, time }) => (moment ?? time) !== undefined && prefix === job.parts[0].prefix,
      ),
    grouping: describeGrouping(order, { reversed, copies: copies.length, hasEnded }),
    doubts: [
      ...orderDoubts(order),
      ...(missingRun ? [{ id: 'missing-run', message: missingRun } as const] : []),
      ...(unit === 'files' ? [] : missingPartDoubts(runs)),
    ],
  };
}

/** Groups each family's documents into jobs and runs by their paths. A link's documents are grouped already. */
export function draftsFromPaths(
  families: readonly Documents[],
  documents: readonly InspectedDocument[],
  digestOf: DigestOf,
): Draft[][] {
  const unplaced = documents.filter(
    (document) => !placementOf(document) && document.verdict !== 'unreadable',
  );
  const passedOver = passedOverBeside(unplaced);
  const stamper = pathStamper([...unplaced, ...passedOver].map(({ path }) => path));
  const read = families.map((family) => readFamily(family, stamper, digestOf));
  // A lone report has no stamp that varies, but may lie among the runs of another kind.
  const commonNaming = read.find(({ naming }) => naming.runSlots.length > 0)?.naming;

  return read.map(({ members, unit, stamp, parts, sharding, naming: found }) => {
    if (parts.length === 0) return [];
    const naming =
      found.runSlots.length > 0 || !commonNaming ? found : { ...commonNaming, shardSlots: found.shardSlots };
    const ofFamily = new Set(members);
    const neighbours = toNeighbours(
      unplaced.filter((document) => !ofFamily.has(document)),
      passedOver,
      stamp,
    );
    const jobs = findJobs(placeParts(parts, naming, unit, sharding), unit);
    const standingOf = standingsOf(jobs, naming, neighbours);
    const ordered = jobs.map((job) => ({ job, order: inOrder(toRuns(job.parts, unit)) }));
    const inRuns = new Set(ordered.flatMap(({ order }) => order.runs.flat().map(({ given }) => given)));
    const copies = parts.filter(({ given }) => !inRuns.has(given));
    return ordered.map(({ job, order }) => toDraft(job, order, unit, copies, standingOf));
  });
}
