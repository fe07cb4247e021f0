import type { InspectedDocument } from '../inspection/inspected.ts';
import { groupBy } from '../lib/lists.ts';
import { plural } from '../lib/words.ts';
import type { Doubt } from '../model/doubt.ts';
import { findAlikePairs } from './alike.ts';
import type { RunPart } from './report-files.ts';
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
  layout?: Pick<Layout<RunPart>, 'basis' | 'patterns'> & { orderedBy: Timeline<RunPart>['orderedBy'] };
}

type Part = Placed<RunPart>;

/** A number stays with the word before it, as in `node-20`. */
const listWords = ({ place }: Part): string[] =>
  place
    .replace(/\{run\}|\.[a-z]+$/gi, '/')
    .match(/\p{L}+[-_ ]?\d+(\.\d+)*(?![\p{L}\d])|[\p{L}\d]+(\.\d+)*/gu) ?? [];

/** The words in which the places of different jobs differ, such as `linux` and `macos`. */
function findJobWords(timelines: readonly Part[][][]): Set<string> {
  const firsts = timelines.flatMap((runs) => runs[0]?.[0] ?? []);
  const pairs = [
    ...timelines.flat().flatMap((run) => [...findAlikePairs(run)]),
    ...firsts.flatMap((part, at) => (firsts[at - 1] ? [[part, firsts[at - 1] as Part]] : [])),
  ];
  return new Set(
    pairs.flatMap((pair) => {
      const [a = [], b = []] = pair.map(listWords);
      return [...a, ...b].filter((word) => !a.includes(word) || !b.includes(word));
    }),
  );
}

/** A place that comes as another goes, with an alike report, is that place under a new name. */
function withLastingPlaces(runs: readonly Part[][]): JobRun[] {
  const firstNames = new Map<string, string>();
  return runs.map((run, at) => {
    const before = runs[at - 1] ?? [];
    const [oldPlaces, newPlaces] = [before, run].map((parts) => new Set(parts.map(({ place }) => place)));
    const gone = new Set(before.filter(({ place }) => !newPlaces?.has(place)));
    const added = run.filter(({ place }) => !oldPlaces?.has(place));
    const renames = gone.size > 0 && added.length > 0 ? [...findAlikePairs([...gone, ...added])] : [];
    const taken = new Set(run.map(({ place }) => firstNames.get(place) ?? place));
    for (const [earlier, later] of renames) {
      const name = firstNames.get(earlier.place) ?? earlier.place;
      if (gone.has(earlier) && !gone.has(later) && !taken.has(name)) firstNames.set(later.place, name);
      taken.add(name);
    }
    return run.flatMap(({ documents, place }) =>
      documents.map((document) => ({ document, place: firstNames.get(place) ?? place })),
    );
  });
}

const ORDERS: Record<Timeline<RunPart>['orderedBy'], string> = {
  arguments: 'of the arguments',
  sides: 'of their sides',
  times: 'of the times that they state',
  marks: 'of the dates or numbers in their paths',
  given: 'in which they were given',
};

function describeGrouping(
  { patterns: [pattern] }: Layout<RunPart>,
  { runs, orderedBy }: Timeline<RunPart>,
  copies: number,
): string {
  const noun = runs.some(([first]) => first?.index !== undefined) ? 'document' : 'file';
  const ofFiles = runs.some(({ length }) => length > 1)
    ? `${noun === 'file' ? 'Files' : 'Documents'} that are not alike are one run`
    : `Each ${noun} is a run`;
  const unit =
    pattern === 'files'
      ? ofFiles
      : pattern === 'folders'
        ? 'Each folder is a run'
        : `The runs are named by ${pattern}`;
  const replaced = `${plural(copies, 'file is a copy or was replaced, and is', 'files are copies or were replaced, and are')} in no run.`;
  return `${unit}, in the order ${ORDERS[orderedBy]}.${copies > 0 ? ` ${replaced}` : ''}`;
}

/** The jobs of one family, whose reports are `parts`. */
export function findJobs(layout: Layout<RunPart>, parts: readonly RunPart[]): Job[] {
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
        name,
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
