import { groupBy } from './lists.ts';
import { compareKeys, naturalKey } from './natural-order.ts';

const SEPARATOR = /[/\\]/;

export function baseName(path: string): string {
  return path.split(SEPARATOR).at(-1) ?? path;
}

export function folderName(path: string): string {
  return path.slice(0, path.length - baseName(path).length);
}

/** What a browser adds to the name of a file that is saved again, as in `run (1).json`. */
const COPY_NUMBER = / ?\((\d+)\)(?=(?:\.[a-z]+)*(?:\/|$))/gi;

export const withoutCopyNumbers = (path: string): string => path.replace(COPY_NUMBER, '');

/** The deepest folder that holds all the paths, with its last separator. */
export function findCommonFolder(paths: readonly string[]): string {
  let folder = folderName(paths[0] ?? '');
  for (const path of paths) while (!path.startsWith(folder)) folder = folderName(folder.slice(0, -1));
  return folder;
}

/** Names each path by the shortest ending that no other path has. A repeated path gets a number. */
export function toUniqueNames(paths: readonly string[]): string[] {
  const names = new Map<string, string>();
  let unnamed = [...new Set(paths)];
  for (let depth = 1; unnamed.length > 0; depth++) {
    const groups = groupBy(unnamed, (path) => path.split(SEPARATOR).slice(-depth).join('/'));
    for (const [ending, samePaths] of groups) {
      for (const path of samePaths) {
        if (samePaths.length === 1) names.set(path, ending);
        else if (path.split(SEPARATOR).length <= depth) names.set(path, path);
      }
    }
    unnamed = unnamed.filter((path) => !names.has(path));
  }
  return numberRepeats(paths.map((path) => names.get(path) ?? path));
}

let lastDistinct: readonly string[] = [];

/** A run mostly has the names of the run before, and comparing two lists is several times quicker than filling a set. */
export function areDistinct(names: readonly string[]): boolean {
  const isDistinct =
    names.every((name, at) => name === lastDistinct[at]) || new Set(names).size === names.length;
  if (isDistinct) lastDistinct = names;
  return isDistinct;
}

/** Adds " (2)", " (3)" and so on to the repeats of a name. */
export function numberRepeats(names: readonly string[]): string[] {
  const uses = new Map<string, number>();
  return names.map((name) => {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use > 1 ? `${name} (${use})` : name;
  });
}

/** Sorts as a file manager does: run-2 before run-10, and a folder's files together. */
export function sortByPath<Item extends { path: string }>(items: readonly Item[]): Item[] {
  // Without its extension, `run.json` comes before `run (1).json` and `run-2.json`.
  const getKey = (path: string): string =>
    naturalKey(path.replace(/\.[a-z]+(\.gz)?$/i, '\0$&')).replace(/[/\\]/g, '\0');
  return items
    .map((item) => ({ item, key: `${getKey(item.path)}\0${item.path}` }))
    .toSorted((a, b) => compareKeys(a.key, b.key))
    .map(({ item }) => item);
}

/** Longer names are also split at hyphens and the like. Shorter ones, such as `night-12`, read better whole. */
const SHORT_NAME_LENGTH = 16;
/** A date, a time of day, a word, a number with its dots, or any other character. */
const PIECE =
  /\d{4}[-_.]?\d\d[-_.]?\d\d(?![\da-f])|T(?=\d)|\d\d(?:[-_:]\d\d){1,2}(?!\d)|[\p{L}\d]+(?:\.\d+)*|./gsu;

function trimCommonEnds(parts: readonly (readonly string[])[]): string[] {
  const [first = []] = parts;
  const shortest = parts.reduce((least, words) => Math.min(least, words.length), first.length);
  const isShared = (index: number): boolean => parts.every((words) => words.at(index) === first.at(index));
  let [head, tail] = [0, 0];
  while (tail < shortest - 1 && isShared(-1 - tail)) tail++;
  while (head + tail < shortest - 1 && isShared(head)) head++;
  return parts.map((words) => words.slice(head, words.length - tail).join(''));
}

/** Removes the words that all the names share at their start and end. Numbers and dates are never split. */
export function trimCommonParts(names: readonly string[]): string[] {
  const parts = trimCommonEnds(names.map((name) => name.split(/(?<=[/\\ ])|(?=[/\\]|\.[a-z])/i)));
  return parts.length > 1 && parts.some(({ length }) => length > SHORT_NAME_LENGTH)
    ? trimCommonEnds(parts.map((part) => part.match(PIECE) ?? []))
    : parts;
}

/** Splits lists of words into the start that they all share, what differs in each, and the end that they all share. */
export function splitCommonEnds(lists: readonly (readonly string[])[]): {
  head: string;
  middles: string[];
  tail: string;
} {
  const [first = []] = lists;
  const shortest = lists.reduce((least, { length }) => Math.min(least, length), first.length);
  const isShared = (index: number): boolean => lists.every((words) => words.at(index) === first.at(index));
  let [head, tail] = [0, 0];
  while (head < shortest && isShared(head)) head++;
  while (head + tail < shortest && isShared(-1 - tail)) tail++;
  return {
    head: first.slice(0, head).join(''),
    middles: lists.map((words) => words.slice(head, words.length - tail).join('')),
    tail: first.slice(first.length - tail).join(''),
  };
}
