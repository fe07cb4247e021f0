import { groupBy } from './lists.ts';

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
  const uses = new Map<string, number>();
  return paths.map((path) => {
    const use = (uses.get(path) ?? 0) + 1;
    uses.set(path, use);
    return `${names.get(path)}${use > 1 ? ` (${use})` : ''}`;
  });
}
