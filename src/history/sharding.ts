import { groupBy } from '../lib/lists.ts';
import { folderOf } from '../lib/paths.ts';
import { hasRunStamp } from './naming.ts';
import { ALIKE, alikePairs, overlapOf, type Part } from './parts.ts';

/** A file that is named after its class may have a date from there, as `Migration20260101Test` does. */
const isNamedAfterItsTests = ({ stamped, names }: Part): boolean =>
  stamped.stamps.some(
    ({ sort, written }) =>
      sort === 'date' && names.length > 0 && names.every((name) => name.includes(written)),
  );

/** Whether parts have nothing that shows two runs: no two are alike, and no date or number names a run. */
function couldBeOneRun(parts: readonly Part[]): boolean {
  // Nights mostly show it at once, which spares looking at all their rows.
  const [first, second] = parts;
  if (first && second && overlapOf(first.names, second.names) > ALIKE) return false;
  return !hasRunStamp(parts.filter((part) => !isNamedAfterItsTests(part))) && alikePairs(parts).length === 0;
}

/** A crashed night has nothing in common with another, and is still no shard of it. */
const hasShards = (parts: readonly Part[]): boolean =>
  parts.filter(({ names }) => names.length > 0).length > 1;

export type Sharding = 'all' | 'folders' | undefined;

/**
 * For a kind whose runs are often split into many files, as a test run is by shard or by class: whether these are all
 * one run, or else whether each folder's files belong together. The numbers in their names then mean nothing.
 */
export function shardingOf(parts: readonly Part[]): Sharding {
  if (hasShards(parts) && couldBeOneRun(parts)) return 'all';
  const folders = [...groupBy(parts, ({ path }) => folderOf(path)).values()];
  return folders.some(hasShards) && folders.every(couldBeOneRun) ? 'folders' : undefined;
}
