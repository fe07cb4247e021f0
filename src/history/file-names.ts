import type { SubjectList } from '../inspection/digest.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { toUniqueNames, findCommonFolder } from '../lib/paths.ts';

// A report names its files from the folder that they share, which changes with the checkout, the shard and the files
// themselves. A history gives each file one name in all its runs.

/** A file as the latest run that has it writes it. */
interface KnownFile {
  whole: string;
  /** Its path in its report, and from the folder that the run's reports share. */
  short: string;
  shown: string;
}

export const listPathEndings = (path: string): string[] =>
  path.split('/').map((_, at, names) => names.slice(at).join('/'));

/** Finds the files whose short paths end in a path, or that it ends in, without going through every `index.js`. */
class Namesakes {
  readonly #byShort = new Map<string, KnownFile[]>();
  readonly #byEnding = new Map<string, KnownFile[]>();

  add(file: KnownFile): void {
    getOrCreate(this.#byShort, file.short, () => []).push(file);
    for (const ending of listPathEndings(file.short).slice(1))
      getOrCreate(this.#byEnding, ending, () => []).push(file);
  }

  of(short: string): KnownFile[] {
    const shorter = listPathEndings(short).flatMap((ending) => this.#byShort.get(ending) ?? []);
    return [...shorter, ...(this.#byEnding.get(short) ?? [])];
  }
}

function sharedEndLength(a: string, b: string): number {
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
  const namesakes = new Namesakes();
  for (const lists of runs) {
    const runFolder = findCommonFolder(lists.flatMap(({ folder }) => folder || []));
    const listed = lists.map((list) => ({ list, folder: list.folder ?? '', paths: listFiles(list) }));
    const taken = new Set(
      listed.flatMap(({ folder, paths }) => paths.map((path) => byWhole.get(folder + path))),
    );
    for (const { list, folder, paths } of listed) {
      // A path that was seen before shows the same checkout, in which another path is another file.
      const hasMoved = !paths.some((path) => byWhole.has(folder + path));
      const match = (short: string): [string, KnownFile] => {
        const whole = folder + short;
        const [moved] = (hasMoved ? namesakes.of(short) : [])
          .filter((file) => !taken.has(file))
          .toSorted((a, b) => sharedEndLength(b.whole, whole) - sharedEndLength(a.whole, whole));
        const known = byWhole.get(whole) ?? moved;
        const isNewPath = known?.short !== short;
        const file = Object.assign(known ?? {}, {
          whole,
          short,
          shown: folder.slice(runFolder.length) + short,
        });
        if (isNewPath) namesakes.add(file);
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

function renamed(list: SubjectList, known: ReadonlyMap<string, KnownFile>): SubjectList {
  if ([...known].every(([path, { shown }]) => path === shown)) return list;
  const { names, shownNames, files = [], scope } = list;
  const rename = (path: string): string => known.get(path)?.shown ?? path;
  const renameIn = (name: string, row: number): string =>
    files[row] ? name.replace(files[row], rename) : name;
  return {
    ...list,
    names: names.map(renameIn),
    shownNames: shownNames?.map(renameIn),
    files: files.map(rename),
    scope: scope && {
      ...scope,
      files: scope.files?.map(rename),
      unreadFiles: scope.unreadFiles?.map(rename),
    },
  };
}

/** The lists of some runs, with one path for each file. */
export function withMatchedFiles(runs: readonly (readonly SubjectList[])[]): SubjectList[][] {
  const matches = matchFiles(runs);
  return runs.map((lists) => lists.map((list) => renamed(list, matches.get(list) ?? new Map())));
}
