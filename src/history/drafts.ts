import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { baseName, folderOf, sharedFolder } from '../lib/paths.ts';
import type { Doubt } from '../model/doubt.ts';
import type { RunUnit } from '../model/placement.ts';
import { missingPartDoubts, orderDoubts } from './doubts.ts';
import { describeGrouping } from './grouping-words.ts';
import { findJobs } from './jobs.ts';
import { findNaming, type Naming } from './naming.ts';
import { type DigestOf, type Documents, placementOf, type StampPath, toParts } from './parts.ts';
import { placeParts } from './placed-parts.ts';
import { stampedEnding } from './run-names.ts';
import { inOrder, toRuns } from './runs.ts';
import { dateOrderOf, toStampedPath, withoutExtension } from './stamps.ts';
import { type Neighbour, standingsOf } from './timeline.ts';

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

/** Gives the function that finds a path's stamps. Those of the folder that holds all the files say nothing. */
function pathStamper(paths: readonly string[]): (unit?: RunUnit) => StampPath {
  const all = [...new Set(paths)].map(withSlashes);
  const shared = sharedFolder(all.filter((path) => path.includes('/')));
  const dateOrder = dateOrderOf(all);
  return (unit) => (given, ordinal) => {
    const path = withSlashes(given).slice(withSlashes(given).startsWith(shared) ? shared.length : 0);
    if (unit !== 'folders') return { path, stamped: toStampedPath(path, dateOrder, ordinal) };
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

function holdingOf({ kind, verdict }: InspectedDocument): Neighbour['holds'] {
  if (kind?.renderer.formsSeries) return 'run';
  return verdict === 'unrecognised' ? 'nothing' : 'other';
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
  const origins = new Map(unplaced.map(({ origin }) => [origin.arrival, origin]));
  const passedOver = [...origins.values()].flatMap((origin) =>
    (origin.passedOver ?? []).map((path) => ({ path, origin })),
  );
  const stamper = pathStamper([...unplaced, ...passedOver].map(({ path }) => path));

  const grouped = families.map((family) => {
    const unit = family.findLast(({ choices }) => choices.runUnit)?.choices.runUnit;
    const parts = toParts(
      family.filter((document) => !placementOf(document)),
      digestOf,
      stamper(unit),
    );
    return { members: new Set(family), unit, parts, naming: findNaming(parts) };
  });
  // A lone report has no stamp that varies, but may lie among the runs of another kind.
  const commonNaming = grouped.find(({ naming }) => naming.runSlots.length > 0)?.naming;

  return grouped.map(({ members, unit, parts, naming: found }) => {
    const naming: Naming =
      found.runSlots.length > 0 || !commonNaming ? found : { ...commonNaming, shardSlots: found.shardSlots };
    const stamp = stamper(unit);
    const neighbours = (parts.length === 0 ? [] : unplaced)
      .filter((document) => !members.has(document))
      .map((document): Neighbour => {
        const { path, ordinal, index, label, origin } = document;
        return {
          ...stamp(path, ordinal ? index : undefined),
          label,
          folder: folderOf(path),
          origin,
          holds: holdingOf(document),
        };
      })
      .concat(
        passedOver.map(({ path, origin }) => ({
          ...stamp(path),
          label: stampedEnding(stamp(path).path),
          folder: folderOf(path),
          origin: { ...origin, root: '' },
          holds: 'nothing',
        })),
      );
    const jobs = findJobs(placeParts(parts, naming, unit), unit);
    const standingOf = standingsOf(jobs, naming, neighbours);
    const ordered = jobs.map((job) => ({ job, order: inOrder(toRuns(job.parts, unit)) }));
    const inRuns = new Set(ordered.flatMap(({ order }) => order.runs.flat().map(({ given }) => given)));
    const copies = parts.filter(({ given }) => !inRuns.has(given));
    return ordered.map(({ job, order }): Draft => {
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
    });
  });
}
