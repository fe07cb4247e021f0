import type { Status, SubjectList } from '../inspection/digest.ts';
import { getOrMake } from '../lib/memo.ts';

/**
 * Gives the function that tells how a subject stands in a run that does not list it, if reports list it only when they
 * find it. It succeeds where the run looked for it. Elsewhere it has no status.
 */
export function absencesIn(runs: readonly (readonly SubjectList[])[]) {
  const statuses = new Map<string, Status>();
  const reaches = runs.map((lists) =>
    lists
      .flatMap(({ reach }) => reach ?? [])
      .map(({ areas, files, unreadFiles, word }) => ({
        areas: new Set(areas),
        files: files && new Set(files),
        unreadFiles: new Set(unreadFiles),
        status: getOrMake(statuses, word, (): Status => ({ outcome: 'success', word })),
      })),
  );
  return (run: number, file: string | undefined, { areas = [] }: Status): Status | undefined =>
    reaches[run]?.find(
      (reach) =>
        areas.every((area) => reach.areas.has(area)) &&
        (!file || ((reach.files?.has(file) ?? true) && !reach.unreadFiles.has(file))),
    )?.status;
}
