import type { SubjectList } from '../inspection/digest.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { toUniqueNames, findCommonFolder } from '../lib/paths.ts';

// A report's file paths are relative to their common folder, which changes with the checkout, the shard and the files
// listed. This module gives each file one name in all the runs of a history.

/** A file, with its paths in the latest run that lists it. */
interface KnownFile {
  whole: string;
  /** `short` is the path in the report. `shown` is relative to the common folder of all the run's reports. */
  short: string;
  shown: string;
}

export const listPathEndings = (path: string): string[] =>
  path.split('/').map((_, at, names) => names.slice(at).join('/'));

/** Finds the files whose short path ends with a given path, or is an ending of it, without scanning all files. */
class FilesByEnding {
  readonly #byShort = new Map<string, KnownFile[]>();
  readonly #byEnding = new Map<string, KnownFile[]>();

  add(file: KnownFile): void {
    getOrCreate(this.#byShort, file.short, () => []).push(file);
    for (const ending of listPathEndings(file.short).slice(1))
      getOrCreate(this.#byEnding, ending, () => []).push(file);
  }

  find(short: string): KnownFile[] {
    const shorter = listPathEndings(short).flatMap((ending) => this.#byShort.get(ending) ?? []);
    return [...shorter, ...(this.#byEnding.get(short) ?? [])];
  }
}

function countCommonEnd(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}

function listFiles({ files = [], scope }: SubjectList): string[] {
  return [...new Set([...files, ...(scope?.files ?? []), ...(scope?.unreadFiles ?? [])])].filter(Boolean);
}

/** For each list, the file that each of its paths means. */
function matchFiles(runs: readonly (readonly SubjectList[])[]): Map<SubjectList, Map<string, KnownFile>> {
  const matches = new Map<SubjectList, Map<string, KnownFile>>();
  const byWhole = new Map<string, KnownFile>();
  const filesByEnding = new FilesByEnding();
  for (const lists of runs) {
    const runFolder = findCommonFolder(lists.flatMap(({ folder }) => folder || []));
    const listed = lists.map((list) => ({ list, folder: list.folder ?? '', paths: listFiles(list) }));
    const taken = new Set(
      listed.flatMap(({ folder, paths }) => paths.map((path) => byWhole.get(folder + path))),
    );
    for (const { list, folder, paths } of listed) {
      // If any path was seen before, the checkout has not moved, so a new path means a new file.
      const hasMoved = !paths.some((path) => byWhole.has(folder + path));
      const match = (short: string): [string, KnownFile] => {
        const whole = folder + short;
        const [moved] = (hasMoved ? filesByEnding.find(short) : [])
          .filter((file) => !taken.has(file))
          .toSorted((a, b) => countCommonEnd(b.whole, whole) - countCommonEnd(a.whole, whole));
        const known = byWhole.get(whole) ?? moved;
        const isNewPath = known?.short !== short;
        const file = Object.assign(known ?? {}, {
          whole,
          short,
          shown: folder.slice(runFolder.length) + short,
        });
        if (isNewPath) filesByEnding.add(file);
        byWhole.set(whole, file);
        taken.add(file);
        return [short, file];
      };
      matches.set(list, new Map(paths.map(match)));
    }
  }
  for (const same of groupBy([...new Set(byWhole.values())], ({ shown }) => shown).values())
    if (same.length > 1)
      toUniqueNames(same.map(({ whole }) => whole)).forEach((shown, index) =>
        Object.assign(same[index] ?? {}, { shown }),
      );
  return matches;
}

function renameFiles(list: SubjectList, known: ReadonlyMap<string, KnownFile>): SubjectList {
  if ([...known].every(([path, { shown }]) => path === shown)) return list;
  const { names, shownNames, files = [], scope } = list;
  const rename = (path: string): string => known.get(path)?.shown ?? path;
  const renameSubject = (name: string, row: number): string =>
    files[row] ? name.replace(files[row], rename) : name;
  return {
    ...list,
    names: names.map(renameSubject),
    shownNames: shownNames?.map(renameSubject),
    files: files.map(rename),
    scope: scope && {
      ...scope,
      files: scope.files?.map(rename),
      unreadFiles: scope.unreadFiles?.map(rename),
    },
  };
}

/** Rewrites the lists of some runs so that each file has the same path in all of them. */
export function withMatchedFiles(runs: readonly (readonly SubjectList[])[]): SubjectList[][] {
  const matches = matchFiles(runs);
  return runs.map((lists) => lists.map((list) => renameFiles(list, matches.get(list) ?? new Map())));
}
