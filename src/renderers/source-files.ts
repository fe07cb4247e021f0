import { getOrMake } from '../lib/memo.ts';
import { sharedFolder } from '../lib/paths.ts';

// The files that tests and findings are in, as any system writes their paths.

const isAbsolute = (path: string): boolean => /^(\/|[a-z]:\/)/i.test(path);

/** The path with forward slashes, and without `file://` or `./`. */
export const tidyPath = (path: string): string =>
  path
    .replaceAll('\\', '/')
    .replace(/^file:(\/\/)?|^(\.\/)+/i, '')
    .replace(/^\/?([a-z]):\//i, (_, drive: string) => `${drive.toUpperCase()}:/`);

export interface ShortPaths {
  /** The folder that was cut from their starts, unless it is the report's own root. */
  folder: string;
  shorten: (path: string) => string;
}

/**
 * Shortens absolute paths to start from a report's root, or else from the folder that they share.
 * @param roots the folders that the report names as its root
 * @param keptFolder the last folder of this name, and what follows it, stay in the paths
 */
export function shortPaths(
  paths: Iterable<string>,
  roots: readonly string[],
  keptFolder?: string,
): ShortPaths {
  const stated = roots
    .map((root) => tidyPath(root).replace(/\/?$/, '/'))
    .filter((root) => root.length > 1 && isAbsolute(root));
  const rootOf = (path: string): string | undefined => stated.find((root) => path.startsWith(root));
  const absolute = [...new Set(paths)].map(tidyPath).filter(isAbsolute);
  const shared = absolute.some(rootOf) ? '' : sharedFolder(absolute);
  const folder = shared.slice(0, (keptFolder && shared.lastIndexOf(`/${keptFolder}/`) + 1) || undefined);
  const known = new Map<string, string>();
  const shorten = (given: string): string => {
    const path = tidyPath(given);
    return isAbsolute(path) ? path.slice((rootOf(path) ?? folder).length) : path;
  };
  return { folder, shorten: (path) => known.get(path) ?? getOrMake(known, path, () => shorten(path)) };
}

export const placeInFile = (file: string, line: number | undefined): string | undefined =>
  (file && line ? `${file}:${line}` : file) || undefined;
