import type { SubjectStatus, SubjectList } from '../inspection/digest.ts';
import { getOrCreate } from '../lib/memo.ts';

/**
 * Gives the function that tells how a subject stands in a run that does not list it, if reports list it only when they
 * find it. It succeeds where the run looked for it. Elsewhere it has no status.
 */
export function createAbsenceLookup(runs: readonly (readonly SubjectList[])[]) {
  const statuses = new Map<string, SubjectStatus>();
  const scopes = runs.map((lists) =>
    lists
      .flatMap(({ scope }) => scope ?? [])
      .map(({ checks, files, unreadFiles, absentStatus: word }) => ({
        checks: new Set(checks),
        files: files && new Set(files),
        unreadFiles: new Set(unreadFiles),
        status: getOrCreate(statuses, word, (): SubjectStatus => ({ outcome: 'success', word })),
      })),
  );
  return (run: number, file: string | undefined, { checks = [] }: SubjectStatus): SubjectStatus | undefined =>
    scopes[run]?.find(
      (scope) =>
        checks.every((area) => scope.checks.has(area)) &&
        (!file || ((scope.files?.has(file) ?? true) && !scope.unreadFiles.has(file))),
    )?.status;
}
