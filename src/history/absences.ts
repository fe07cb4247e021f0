import type { SubjectStatus, SubjectList } from '../inspection/digest.ts';
import { getOrCreate } from '../lib/memo.ts';

/**
 * Some subjects, such as findings, are listed only when found. Returns a function that gives the status of such a
 * subject in a run that does not list it: a success if the run looked for the subject, and otherwise no status.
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
        checks.every((check) => scope.checks.has(check)) &&
        (!file || ((scope.files?.has(file) ?? true) && !scope.unreadFiles.has(file))),
    )?.status;
}
