import type { InspectedDocument } from '../inspection/inspected.ts';
import { kindLabel } from '../inspection/present.ts';
import { groupBy } from '../lib/lists.ts';
import { distinctNames, numberRepeats } from '../lib/paths.ts';
import { shorten } from '../lib/words.ts';
import type { Doubt } from '../model/doubt.ts';
import type { Route } from '../model/route.ts';
import { doubtsOfContent } from './doubts.ts';
import { type Draft, draftsFromPaths } from './drafts.ts';
import { type DigestOf, type Documents, placementOf } from './parts.ts';
import { namesOfJobs, pathsOfRuns, stampedEnding } from './run-names.ts';
import { withSharedDrafts } from './shared-drafts.ts';
import { splitByTool } from './tools.ts';

export interface Run {
  /** What its documents' paths share, as they were given. */
  path: string;
  /** The shortest name that tells it from the other runs. */
  label: string;
  documents: Documents;
}

/** The runs of one job. */
export interface Series {
  /** Its kind and variant, which its `job` completes where several series have those. */
  id: string;
  job: string;
  name: string;
  /** The oldest comes first. */
  runs: [Run, ...Run[]];
  /** The documents that repeat a run, or that a later copy has replaced. */
  copies: InspectedDocument[];
  isReversed: boolean;
  /** Whether its paths alone give these runs in this order. */
  isToldByPaths: boolean;
  /** Says how the documents were grouped, and the runs ordered. */
  grouping: string;
  /** The doubts that come from paths, which a link must carry, and all of them. */
  pathDoubts: Doubt[];
  doubts: Doubt[];
}

export function seriesIdOf({ kind, variant }: InspectedDocument): string | undefined {
  return kind?.reader?.formsSeries ? `${kind.id}/${variant ?? ''}` : undefined;
}

/** What the documents of one series have in common. Copies of a schema may have different titles. */
export function familyOf(document: InspectedDocument): string | undefined {
  return seriesIdOf(document) && (document.definition?.identity ?? seriesIdOf(document));
}

function seriesNameOf(run: InspectedDocument, tool: string | undefined, job: string): string {
  const variant = run.variant ?? kindLabel(run);
  const names = [variant, job || (tool?.toLowerCase().replace(' ', '-') === variant ? '' : tool)];
  return names.flatMap((name) => (name ? shorten(name, 60) : [])).join(' · ');
}

export const newestOf = ({ runs }: Pick<Series, 'runs'>): Run => runs.at(-1) ?? runs[0];
export const documentsOf = ({ runs }: Pick<Series, 'runs'>): InspectedDocument[] =>
  runs.flatMap(({ documents }) => documents);
export const routeOf = ({ id, job }: Pick<Series, 'id' | 'job'>): Route => ({
  type: 'history',
  series: id,
  ...(job && { job }),
});

/** How many runs have followed each document's own. */
export function agesOf(allSeries: readonly Series[]): Map<InspectedDocument, number> {
  return new Map(
    allSeries.flatMap(({ runs }) =>
      runs.toReversed().flatMap(({ documents }, age) => documents.map((run) => [run, age] as const)),
    ),
  );
}

function toRuns(drafted: readonly Documents[]): Series['runs'] {
  const paths = pathsOfRuns(drafted);
  const endings = paths.map(stampedEnding);
  const labels = new Set(endings).size === endings.length ? endings : distinctNames(paths);
  return drafted.map((documents, index) => {
    const path = paths[index] ?? '';
    const isNamedByFile = documents.length === 1 && path.startsWith(documents[0].path);
    const label =
      placementOf(documents[0])?.label ?? (isNamedByFile ? undefined : labels[index]) ?? documents[0].label;
    return { documents, path, label };
  }) as Series['runs'];
}

/** Finds every series, for all who ask: the page, the command and the links. */
export function findSeries(documents: readonly InspectedDocument[], digestOf: DigestOf): Series[] {
  const byVariant = [...groupBy(documents.filter(familyOf), familyOf).values()];
  if (byVariant.every(({ length }) => length === 1) && !documents.some(placementOf)) return [];
  const families = byVariant.flatMap((family) => splitByTool(family, digestOf));
  const fromPaths = draftsFromPaths(families, documents, digestOf);
  const drafts = families
    .flatMap((family, index) => withSharedDrafts(family, fromPaths[index] ?? [], digestOf))
    .filter(({ runs, isNew, doubts }) => runs.length > 1 || isNew || doubts.length > 0);

  const newestIn = ({ runs }: Draft): InspectedDocument => (runs.at(-1) ?? runs[0])[0];
  const unreadable = documents.filter(({ verdict }) => verdict === 'unreadable');
  return [...groupBy(drafts, (draft) => seriesIdOf(newestIn(draft)) ?? '')].flatMap(([id, jobs]) => {
    const names = namesOfJobs(jobs.map(({ path }) => path));
    const tools = jobs.map(
      (draft) =>
        (newestIn(draft).kind?.reader?.isScan && digestOf(newestIn(draft)).run().tools?.join(', ')) || '',
    );
    // Two tools may write to paths that nothing tells apart.
    const toolNames = new Set(tools).size > 1 ? tools : [];
    const jobNames = numberRepeats(
      jobs.map(({ job }, index) => job ?? (names[index] || toolNames[index] || '')),
    ).map((job) => job.trim());
    return jobs.map((draft, index): Series => {
      const { copies, isReversed, isToldByPaths = false, grouping, doubts } = draft;
      const [runs, job = ''] = [toRuns(draft.runs), jobNames[index]];
      return {
        id,
        job,
        name: seriesNameOf(newestIn(draft), tools[index], job),
        runs,
        copies,
        isReversed,
        isToldByPaths,
        grouping,
        pathDoubts: doubts,
        doubts: [...doubts, ...doubtsOfContent(newestOf({ runs }).documents, unreadable, digestOf)],
      };
    });
  });
}
