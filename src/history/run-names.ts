import { groupBy } from '../lib/lists.ts';
import { baseName, distinctNames, sharedFolder } from '../lib/paths.ts';
import type { Documents } from './parts.ts';

/** The shortest end of a path that has a digit, or else its last name. It names no more folders than it must. */
export const stampedEnding = (path: string): string => /[^/\\]*\d\D*$/.exec(path)?.[0] ?? baseName(path);

const WORDS = /(?<=[^a-z\d])|(?=[^a-z\d])/i;

/** The words that all these lists start with, and of the rest those that they all end with. */
function sharedEnds(lists: readonly string[][]): [head: number, tail: number] {
  const [first = []] = lists;
  const shortest = lists.reduce((least, { length }) => Math.min(least, length), first.length);
  const isShared = (index: number): boolean => lists.every((words) => words.at(index) === first.at(index));
  let [head, tail] = [0, 0];
  while (head < shortest && isShared(head)) head++;
  while (head + tail < shortest && isShared(-1 - tail)) tail++;
  return [head, tail];
}

/** The paths as one, with a star where they differ. */
function patternOf(paths: readonly string[]): string {
  const lists = paths.map((path) => path.split(WORDS));
  const [head, tail] = sharedEnds(lists);
  const [first = []] = lists;
  return `${first.slice(0, head).join('')}*${first.slice(first.length - tail).join('')}`;
}

/** Names each run by what its documents' paths share: a folder that no other run is in, a pattern, or their one file. */
export function pathsOfRuns(runs: readonly Documents[]): string[] {
  const paths = runs.map((documents) => [...new Set(documents.map(({ path }) => path))]);
  const hasSeveralFiles = paths.some(({ length }) => length > 1);
  const folders = paths.map(sharedFolder);
  const uses = groupBy(folders, (folder) => folder);
  return runs.map(([{ path, ordinal }, ...others], index) => {
    const [ofRun = [], folder = ''] = [paths[index], folders[index]];
    if (hasSeveralFiles && folder && uses.get(folder)?.length === 1) return folder.slice(0, -1);
    return ofRun.length > 1 ? patternOf(ofRun) : others.length === 0 ? path + ordinal : path;
  });
}

/** Names jobs by the folders or words in which their paths differ. An only job needs no name. */
export function namesOfJobs(paths: readonly string[]): string[] {
  const lists = paths.map((path) => path.split(/(?<=[/*])|(?=[/*])/));
  const [head, tail] = sharedEnds(lists);
  const names = lists.map((words) =>
    words
      .slice(head, words.length - tail)
      .join('')
      .replace(/(^|\/)[^/]*\*[^/]*(?=\/)/g, '$1')
      .replace(/[-_. ]?\*|\/(?=\/)/g, '')
      .replace(/^[-_./ ]+|[-_./ ]+$/g, ''),
  );
  // Jobs in unrelated places would otherwise be named by every folder above them.
  const unique = [...new Set(names)];
  const endings = distinctNames(unique);
  return names.map((name) => endings[unique.indexOf(name)] ?? name);
}
