import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { plural } from '../lib/words.ts';
import type { Doubt } from '../model/doubt.ts';
import { findAlikePairs } from './alike.ts';
import type { ReportFile } from './runs/files.ts';
import type { Layout, Timeline } from './runs/layout.ts';
import type { Placed } from './runs/places.ts';

// Splits the runs of a layout among jobs. Places whose reports are alike within a run belong to different jobs.

export type JobRun = readonly { document: InspectedDocument; place: string | undefined }[];

/** The runs of one job, before they are named. */
export interface Job {
  name: string;
  /** The oldest comes first. */
  runs: JobRun[];
  /** True if the set has a later run, in which this job has no report. */
  lacksNewestRun: boolean;
  /** Says how the reports were grouped, and the runs ordered. */
  grouping: string;
  /** The doubts that come from paths. A link must carry those, since it does not carry the paths. */
  pathDoubts: Doubt[];
  /** The documents of the job's family that repeat a run, or that a later attempt or copy has replaced. */
  copies: InspectedDocument[];
  /** How the runs were found. A job that came in a link has no layout. */
  layout?: Pick<Layout, 'basis' | 'patterns'> & { orderedBy: Timeline['orderedBy'] };
}

/** A number stays with the word before it, as in `node-20`. */
const listWords = ({ place }: Placed): string[] =>
  place
    .replace(/\{run\}|\.[a-z]+$/gi, '/')
    .match(/\p{L}+[-_ ]?\d+(\.\d+)*(?![\p{L}\d])|[\p{L}\d]+(\.\d+)*/gu) ?? [];

/** The words in which the places of different jobs differ, such as `linux` and `macos`. */
function findJobWords(timelines: readonly Placed[][][]): Set<string> {
  const firsts = timelines.flatMap((runs) => runs[0]?.[0] ?? []);
  const pairs = [
    ...timelines.flat().flatMap((run) => [...findAlikePairs(run)]),
    ...firsts.flatMap((part, at) => (firsts[at - 1] ? [[part, firsts[at - 1] as Placed]] : [])),
  ];
  return new Set(
    pairs.flatMap((pair) => {
      const [a = [], b = []] = pair.map(listWords);
      const words = [...a, ...b].filter((word) => !a.includes(word) || !b.includes(word));
      // Tests move between shards, so a shard's number names a job only if nothing else does.
      const ofJobs = words.filter((word) => !/^(shard|chunk)/i.test(word));
      return ofJobs.length > 0 ? ofJobs : words;
    }),
  );
}

/**
 * Gives each report of a run a place of its own, which it takes over from a report of the run before: the only one in
 * the same place, else an alike one, as when files are named by hashes, else any that was in the same place. A report
 * whose path shows another place is another package's, however alike.
 */
function withLastingPlaces(runs: readonly Placed[][]): JobRun[] {
  const places = new Map<Placed, string>();
  return runs.map((run, at) => {
    const [free, open] = [new Set(runs[at - 1]), new Set(run)];
    const takeOver = (earlier: Placed | undefined, later: Placed): void => {
      if (earlier && free.has(earlier) && open.delete(later) && free.delete(earlier))
        places.set(later, places.get(earlier) ?? '');
    };
    const [before, now] = [free, open].map((parts) => groupBy(parts, ({ place }) => place));
    for (const [place, [only, other]] of now ?? [])
      if (!other && before?.get(place)?.length === 1) takeOver(before.get(place)?.[0], only);
    for (const pair of open.size > 0 && free.size > 0 ? [...findAlikePairs([...free, ...open])] : [])
      if (pair[0].place === pair[1].place || pair.some(({ place }) => !place.includes('{run}')))
        takeOver(...pair);
    for (const part of open)
      takeOver(
        before?.get(part.place)?.find((earlier) => free.has(earlier)),
        part,
      );
    const taken = new Set(run.map((part) => places.get(part)));
    for (const part of open) {
      places.set(part, taken.has(part.place) ? `${part.path} ${part.index}` : part.place);
      taken.add(part.place);
    }
    return run.flatMap((part) => part.documents.map((document) => ({ document, place: places.get(part) })));
  });
}

const ORDERS: Record<Timeline['orderedBy'], string> = {
  arguments: 'of the arguments',
  sides: 'of their sides',
  times: 'of the times that they state',
  marks: 'of the dates or numbers in their paths',
  given: 'in which they were given',
};

function describeGrouping(
  { basis, patterns: [pattern] }: Layout,
  { runs, orderedBy }: Timeline,
  copies: number,
): string {
  const noun = runs.some(([first]) => first?.index !== undefined) ? 'document' : 'file';
  const ofFiles = runs.some(({ length }) => length > 1)
    ? `${noun === 'file' ? 'Files' : 'Documents'} that are not alike are one run`
    : `Each ${noun} is a run`;
  const plain = {
    files: ofFiles,
    arguments: 'Each argument or drop is a run',
    folders: pattern === 'folders' && 'Each folder is a run',
  };
  const unit = plain[basis as keyof typeof plain] || `The runs are named by ${pattern}`;
  const replaced = `${plural(copies, 'file is a copy or was replaced, and is', 'files are copies or were replaced, and are')} in no run.`;
  return `${unit}, in the order ${ORDERS[orderedBy]}.${copies > 0 ? ` ${replaced}` : ''}`;
}

/** The jobs of one family, whose reports are `parts`. */
export function findJobs(layout: Layout, parts: readonly ReportFile[]): Job[] {
  const ofFamily = layout.timelines.map(({ runs }) =>
    runs.map((run) => run.filter(({ family }) => family === parts[0]?.family)),
  );
  const jobWords =
    layout.basis === 'files'
      ? new Set()
      : findJobWords(ofFamily.map((runs) => runs.filter(({ length }) => length > 0)));
  const inRuns = new Set(ofFamily.flat(2).map(({ documents }) => documents));
  const copies = parts.flatMap(({ documents }) => (inRuns.has(documents) ? [] : documents));

  return layout.timelines.flatMap((timeline, at) => {
    const entries = (ofFamily[at] ?? []).flatMap((run, index) => run.map((part) => ({ part, index })));
    const byName = groupBy(entries, ({ part }) =>
      jobWords.size > 0
        ? listWords(part)
            .filter((word) => jobWords.has(word))
            .join(' ')
        : '',
    );
    return [...byName].map(([name, ofJob]): Job => {
      const runs = [...groupBy(ofJob, ({ index }) => index).values()].map((run) =>
        run.map(({ part }) => part),
      );
      const behind = timeline.runs.length - 1 - (ofJob.at(-1)?.index ?? 0);
      // A job that is absent while others go on raises its doubt once, and from then on counts as ended.
      const message = `The newest run has ${timeline.runs.at(-1)?.[0]?.label}, but nothing in place of ${runs.at(-1)?.[0]?.label}.`;
      return {
        // The words further left are folders, which may be private.
        name: name.split(' ').slice(-2).join(' '),
        runs: withLastingPlaces(runs),
        lacksNewestRun: behind > 0,
        grouping:
          describeGrouping(layout, timeline, copies.length) +
          (behind > 1 ? ' Other jobs have gone on since its newest run.' : ''),
        pathDoubts: [...timeline.doubts, ...(behind === 1 ? [{ id: 'missing-run', message } as const] : [])],
        copies,
        layout: { basis: layout.basis, patterns: layout.patterns, orderedBy: timeline.orderedBy },
      };
    });
  });
}
