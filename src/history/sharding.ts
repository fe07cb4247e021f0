import { groupBy } from '../lib/lists.ts';
import { folderOf } from '../lib/paths.ts';
import { hasRunStamp } from './naming.ts';
import { ALIKE, alikePairs, overlapOf, type Part } from './parts.ts';

/** Whether parts have nothing that shows two runs: no two are alike, and no date or number names a run. */
function couldBeOneRun(parts: readonly Part[]): boolean {
  // Nights mostly show it at once, which spares looking at all their rows.
  const [first, second] = parts;
  if (first && second && overlapOf(first.names, second.names) > ALIKE) return false;
  return !hasRunStamp(parts) && alikePairs(parts).length === 0;
}

/** A crashed night has nothing in common with another, and is still no shard of it. */
const hasShards = (parts: readonly Part[]): boolean =>
  parts.filter(({ names }) => names.length > 0).length > 1;

/**
 * For a kind whose runs are often split into many files, as a test run is by shard or by class: whether these are all
 * one run, or else whether each folder's files belong together. The numbers in their names then mean nothing.
 */
export function shardingOf(parts: readonly Part[]): 'all' | 'folders' | undefined {
  if (hasShards(parts) && couldBeOneRun(parts)) return 'all';
  const folders = [...groupBy(parts, ({ path }) => folderOf(path)).values()];
  return folders.some(hasShards) && folders.every(couldBeOneRun) ? 'folders' : undefined;
}
