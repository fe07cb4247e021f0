import { groupBy } from './lists.ts';
import { naturalKey } from './natural-order.ts';

const SEPARATOR = /[/\\]/;

export function baseName(path: string): string {
  return path.split(SEPARATOR).at(-1) ?? path;
}

export function folderOf(path: string): string {
  return path.slice(0, path.length - baseName(path).length);
}

/** For each path, the shortest ending that tells it from the others. A repeat of a path gets a number. */
export function distinctNames(paths: readonly string[]): string[] {
  const names = new Map<string, string>();
  let unnamed = [...new Set(paths)];
  for (let depth = 1; unnamed.length > 0; depth++) {
    const groups = groupBy(unnamed, (path) => path.split(SEPARATOR).slice(-depth).join('/'));
    for (const [ending, sharers] of groups) {
      for (const path of sharers) {
        if (sharers.length === 1) names.set(path, ending);
        else if (path.split(SEPARATOR).length <= depth) names.set(path, path);
      }
    }
    unnamed = unnamed.filter((path) => !names.has(path));
  }
  return numberRepeats(paths.map((path) => names.get(path) ?? path));
}

export function numberRepeats(names: readonly string[]): string[] {
  const uses = new Map<string, number>();
  return names.map((name) => {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use > 1 ? `${name} (${use})` : name;
  });
}

/** Sorts as a file manager does: run-2 before run-10, and a folder's files together. */
export function inPathOrder<Item extends { path: string }>(items: readonly Item[]): Item[] {
  // Without its extension, `run.json` comes before `run (1).json` and `run-2.json`.
  const keyOf = (path: string): string =>
    naturalKey(path.replace(/\.[a-z]+(\.gz)?$/i, '\0$&')).replace(/[/\\]/g, '\0');
  return items
    .map((item) => ({ item, key: `${keyOf(item.path)}\0${item.path}` }))
    .toSorted((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
}

/** Names without the words at their start and end that all of them share. Numbers stay whole, dates included. */
export function differingParts(names: readonly string[]): string[] {
  const parts = names.map((name) => name.split(/(?<=[/\\ ])|(?=[/\\]|\.[a-z])/i));
  const [first = []] = parts;
  const shortest = parts.reduce((least, words) => Math.min(least, words.length), first.length);
  const isShared = (index: number): boolean => parts.every((words) => words.at(index) === first.at(index));
  let [head, tail] = [0, 0];
  while (tail < shortest - 1 && isShared(-1 - tail)) tail++;
  while (head + tail < shortest - 1 && isShared(head)) head++;
  return parts.map((words) => words.slice(head, words.length - tail).join(''));
}
