// Finds the file that a report names in the repository that the command runs in.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { listPathEndings } from '../history/file-names.ts';
import { countWhere, groupBy } from '../lib/lists.ts';
import { getOrCreate, lazily } from '../lib/memo.ts';
import { baseName } from '../lib/paths.ts';

interface ReportedFile {
  /** The path as the page shows it. Without `report`, it is a path that the command was given. */
  file: string;
  /** The path as the report has it, which may be that of another machine. */
  fullPath?: string;
  /** The path of the report that names the file. */
  report?: string;
}

export type FileFinder = (reported: ReportedFile) => string | undefined;

const UNSEARCHED = new Set(['.git', 'node_modules']);

/** The folder and all those above it, the nearest first. */
const listFoldersUp = (folder: string): string[] => [
  folder,
  ...(dirname(folder) === folder ? [] : listFoldersUp(dirname(folder))),
];

function findRoot(): string {
  const workspace = process.env['GITHUB_WORKSPACE'] && resolve(process.env['GITHUB_WORKSPACE']);
  const isRoot = (folder: string): boolean => folder === workspace || existsSync(join(folder, '.git'));
  return listFoldersUp(process.cwd()).find(isRoot) ?? (workspace || process.cwd());
}

/** The paths of all files below a folder. A folder that cannot be read has none. */
function listFiles(root: string, folder = ''): string[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      if (UNSEARCHED.has(entry.name)) return [];
      return entry.isDirectory() ? listFiles(root, `${folder}${entry.name}/`) : folder + entry.name;
    });
  } catch {
    return [];
  }
}

const listWords = (path: string): string[] => path.toLowerCase().split(/[^\p{L}\p{N}]+/u);

/** The items with the highest score. */
function keepBest<Item>(items: readonly Item[], getScore: (item: Item) => number): Item[] {
  const byScore = groupBy(items, getScore);
  return byScore.get(Math.max(...byScore.keys())) ?? [];
}

/**
 * Makes the function that gives a file's path from the repository's root. It gives nothing if several files fit
 * equally well, since an annotation on the wrong file would mislead, and the report's own path if none does.
 */
export function createFileFinder(): FileFinder {
  const root = findRoot();
  const fromRoot = (path: string): string => relative(root, resolve(path)).replaceAll(sep, '/');
  const getFilesByName = lazily(() => groupBy(listFiles(root), baseName));

  const find: FileFinder = ({ file, fullPath = file, report }) => {
    const namesakes: readonly string[] = getFilesByName().get(baseName(fullPath)) ?? [];
    const findExact = (paths: readonly string[]) =>
      paths.map(fromRoot).find((path) => namesakes.includes(path));
    if (report === undefined) return findExact([file]);

    // A relative path starts at the folder that the tool ran in, which often holds the report too.
    const folders = listFoldersUp(dirname(resolve(report))).filter((folder) => folder.startsWith(root + sep));
    const exact = findExact([...folders, process.cwd(), root].map((folder) => resolve(folder, fullPath)));
    if (exact) return exact;

    // Otherwise the longest common ending decides, and then the words of the report's path, as in `reports/api.xml`.
    const endings = listPathEndings(fullPath);
    const reportWords = new Set(listWords(fromRoot(report)));
    const fitting = namesakes.filter((path) => endings.includes(path) || `/${path}`.endsWith(`/${file}`));
    const [best = file, rival] = keepBest(
      keepBest(fitting, (path) => countWhere(endings, (ending) => `/${path}`.endsWith(`/${ending}`))),
      (path) => countWhere([...new Set(listWords(path))], (word) => reportWords.has(word)),
    );
    return rival === undefined ? best : undefined;
  };
  // Many failures are in one file.
  const found = new Map<string, string | undefined>();
  return (reported) => getOrCreate(found, JSON.stringify(reported), () => find(reported));
}
