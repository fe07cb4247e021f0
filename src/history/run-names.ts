import { groupBy } from '../lib/lists.ts';
import { baseName, findCommonFolder, splitCommonEnds } from '../lib/paths.ts';
import type { Documents } from './families.ts';

/** Keeps a path from its last segment that has a digit, or else its last segment, to reveal as few folders as possible. */
export const shortenPath = (path: string): string => /[^/\\]*\d\D*$/.exec(path)?.[0] ?? baseName(path);

const WORD_BOUNDARY = /(?<=[^a-z\d])|(?=[^a-z\d])/i;

/** Merges paths into one pattern, with a star where they differ. */
function mergePaths(paths: readonly string[]): string {
  const { head, tail } = splitCommonEnds(paths.map((path) => path.split(WORD_BOUNDARY)));
  return `${head}*${tail}`;
}

/** Names each run by what its documents' paths share: a folder that no other run is in, a pattern, or their one file. */
export function findRunPaths(runs: readonly Documents[]): string[] {
  const paths = runs.map((documents) => [...new Set(documents.map(({ path }) => path))]);
  const hasSeveralFiles = paths.some(({ length }) => length > 1);
  const folders = paths.map(findCommonFolder);
  const uses = groupBy(folders, (folder) => folder);
  return runs.map(([{ path, ordinal }, ...others], index) => {
    const [runPaths = [], folder = ''] = [paths[index], folders[index]];
    if (hasSeveralFiles && folder && uses.get(folder)?.length === 1) return folder.slice(0, -1);
    return runPaths.length > 1 ? mergePaths(runPaths) : others.length === 0 ? path + ordinal : path;
  });
}
