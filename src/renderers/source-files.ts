import { getOrCreate } from '../lib/memo.ts';
import { findCommonFolder } from '../lib/paths.ts';

// The paths of the files that tests and findings are in, which may come from any operating system.

const isAbsolute = (path: string): boolean => /^(\/|[a-z]:\/)/i.test(path);

/** The path with forward slashes, and without `file://` or `./`. */
const normalisePath = (path: string): string =>
  path
    .replaceAll('\\', '/')
    .replace(/^file:(\/\/)?|^(\.\/)+/i, '')
    .replace(/^\/?([a-z]):\//i, (_, drive: string) => `${drive.toUpperCase()}:/`);

export interface PathShortener {
  /** The folder that is cut from the start of each path. It is empty if the report's own root is cut. */
  folder: string;
  shorten: (path: string) => string;
  /** Makes a path absolute, if the report names a root. */
  resolve: (path: string) => string;
}

/**
 * Shortens absolute paths to start from a report's root, or else from the folder that they share.
 * @param roots the folders that the report names as its root
 * @param keptFolder the last folder of this name, and what follows it, stay in the paths
 */
export function createPathShortener(
  paths: Iterable<string>,
  roots: readonly string[],
  keptFolder?: string,
): PathShortener {
  const stated = roots
    .map((root) => normalisePath(root).replace(/\/?$/, '/'))
    .filter((root) => root.length > 1 && isAbsolute(root));
  const findRoot = (path: string): string | undefined => stated.find((root) => path.startsWith(root));
  const absolute = [...new Set(paths)].map(normalisePath).filter(isAbsolute);
  const shared = absolute.some(findRoot) ? '' : findCommonFolder(absolute);
  const folder = shared.slice(0, (keptFolder && shared.lastIndexOf(`/${keptFolder}/`) + 1) || undefined);
  const known = new Map<string, string>();
  const shorten = (given: string): string => {
    const path = normalisePath(given);
    return isAbsolute(path) ? path.slice((findRoot(path) ?? folder).length) : path;
  };
  const resolve = (given: string): string => {
    const path = normalisePath(given);
    return isAbsolute(path) ? path : (stated[0] ?? '') + path;
  };
  return {
    folder,
    resolve,
    shorten: (path) => known.get(path) ?? getOrCreate(known, path, () => shorten(path)),
  };
}
