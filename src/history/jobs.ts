import { countWhere, groupBy } from '../lib/lists.ts';
import { baseName } from '../lib/paths.ts';
import { sharedPrefixLength } from '../lib/words.ts';
import type { RunUnit } from '../model/placement.ts';
import { ALIKE, alikePairs, namesIn, overlapOf } from './parts.ts';
import { originOf, type PlacedPart, sourceOf } from './placed-parts.ts';
import { withoutExtension } from './stamps.ts';

export type Parts = [PlacedPart, ...PlacedPart[]];

/** The parts that one job wrote, and what their paths have that those of other jobs have not. */
export interface Job {
  path: string;
  parts: Parts;
}

const stampsOf = (parts: Parts): Set<string> => new Set(parts.map(({ stamp }) => stamp));

function lastNames(parts: Parts): readonly string[] {
  const last = parts.at(-1)?.stamp;
  return namesIn(parts.filter(({ stamp }) => stamp === last));
}

/** Whether parts with another prefix may go on a job, as tonight's file does that is given beside a folder of nights. */
function mayJoin(parts: Parts, job: Parts, overlap: number, unit: RunUnit | undefined): boolean {
  const [{ isStamped, prefix }] = parts;
  if (!isStamped) return true;
  const sources = new Set(job.map(sourceOf));
  const isApart = !parts.some((part) => sourceOf(part) !== undefined && sources.has(sourceOf(part)));
  // A browser does not tell the folder of a file that is dropped by itself.
  const isDropped = (part: PlacedPart): boolean => sourceOf(part) === undefined && !originOf(part).keepsOrder;
  if (parts.every(isDropped) && job[0].prefix.endsWith(prefix)) return true;
  const stamps = stampsOf(job);
  if (parts.some(({ stamp }) => stamps.has(stamp))) return false;
  // Two jobs would share days, though they may not share numbers. So these differ only in a word such as the month's.
  const isDated = parts[0].stamped.stamps.some(
    ({ sort, value }) => sort === 'date' && value === parts[0].stamp,
  );
  if (unit === 'files' || (isDated && overlap > ALIKE)) return true;
  return isApart && stampsOf(parts).size === 1 && (overlap > ALIKE || stamps.size === 1);
}

/** The job that parts go on from: the one that their path names, else the one most alike. Between equals none is guessed. */
function jobToJoin(parts: Parts, jobs: readonly Parts[], unit: RunUnit | undefined): Parts | undefined {
  const wordsOf = (path: string): string[] => path.split(/[^\p{L}\d]+/u).filter(Boolean);
  const words = new Set(wordsOf(withoutExtension(parts[0].path)));
  const [best, next] = jobs
    .map((job) => ({
      job,
      named: countWhere(wordsOf(job[0].prefix), (word) => words.has(word)),
      overlap: overlapOf(lastNames(parts), lastNames(job)),
    }))
    .filter(({ job, overlap }) => mayJoin(parts, job, overlap, unit))
    .toSorted((a, b) => b.named - a.named || b.overlap - a.overlap);
  const isTie = next && best?.named === next.named && best.overlap - next.overlap < ALIKE;
  return isTie && !parts[0].isStamped ? undefined : best?.job;
}

/** Paths that differ before the run's stamp are different jobs. */
function byPrefix(all: readonly PlacedPart[], unit: RunUnit | undefined): Parts[] {
  if (!all.some(({ isStamped }) => isStamped)) return all.length > 0 ? [all as Parts] : [];
  const groups = [
    ...groupBy(all, ({ isStamped, prefix, stamp }) => (isStamped ? prefix : `\0${stamp}`)).values(),
  ];
  const rank = (parts: Parts): number => (parts[0].isStamped ? stampsOf(parts).size : 0);
  const jobs: Parts[] = [];
  for (const parts of groups.toSorted((a, b) => rank(b) - rank(a))) {
    const job = jobToJoin(parts, jobs, unit);
    if (job) for (const part of parts) job.push(part.isStamped ? part : { ...part, prefix: job[0].prefix });
    else jobs.push(parts);
  }
  return jobs;
}

/** A suffix up to the end of the folder or file name in which it first differs from another. */
function distinctStart(suffix: string, other: string): string {
  const end = suffix.indexOf('/', sharedPrefixLength(suffix, other));
  return end === -1 ? suffix : suffix.slice(0, end);
}

/** Names after the stamp that are alike within a run are jobs too, such as linux and macos. All others are parts. */
function bySuffix(parts: Parts, unit: RunUnit | undefined): Map<string, Parts> {
  const uses = groupBy(parts, ({ suffix }) => suffix);
  const counts = ({ suffix }: PlacedPart): boolean =>
    unit !== 'folders' || (uses.get(suffix)?.length ?? 0) > 1;
  const starts = new Set<string>();
  for (const run of unit === 'files' ? [] : groupBy(parts, ({ stamp }) => stamp).values()) {
    const hasSeveralNames = run.some(({ suffix }) => suffix !== run[0].suffix);
    for (const [a, b] of hasSeveralNames ? alikePairs(run) : [])
      if (a.suffix !== b.suffix && (counts(a) || counts(b)))
        starts.add(distinctStart(a.suffix, b.suffix)).add(distinctStart(b.suffix, a.suffix));
  }
  const startOf = (suffix: string): string =>
    suffix === '' || starts.has(suffix)
      ? suffix
      : startOf(suffix.slice(0, Math.max(0, suffix.lastIndexOf('/'))));
  return groupBy(parts, ({ suffix }) => startOf(suffix));
}

export function findJobs(parts: readonly PlacedPart[], unit: RunUnit | undefined): Job[] {
  return byPrefix(parts, unit)
    .flatMap((ofPrefix) =>
      [...bySuffix(ofPrefix, unit)].map(([suffix, ofJob]) => ({
        path: `${ofPrefix[0].isStamped || ofPrefix.length === parts.length ? ofPrefix[0].prefix : baseName(ofPrefix[0].stamp)}*${suffix}`,
        parts: ofJob,
      })),
    )
    .toSorted((a, b) => a.parts[0].given - b.parts[0].given);
}
