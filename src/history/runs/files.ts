import { groupBy } from '../../lib/lists.ts';
import { baseName, findCommonFolder, withoutCopyNumbers } from '../../lib/paths.ts';
import type { Origin } from '../../model/input.ts';
import type { Comparable } from '../alike.ts';
import { findDateOrder, findMarks, getShape, type Mark } from './marks.ts';

export interface GivenFile {
  path: string;
  origin: Origin;
  /** The name to use in messages. */
  label: string;
  /** The position of a document in a file that holds several. */
  index?: number;
  /** For a file that holds no report, how to get a report in its place. */
  advice?: string;
}

export interface ReportFile extends GivenFile, Comparable {
  startedAt?: number;
  readBytes(): Uint8Array;
  /** The whole names of the subjects that ran, or of those that failed. */
  listSubjects(outcome?: 'failure'): string[];
}

export type Marked<File = GivenFile> = File & {
  marks: Mark[];
  /** Tells apart the folders and zips that were given. A file that was given by itself has no source. */
  source?: string;
};

/** Makes the function that gives a file a path that can be compared with the others, and the marks in that path. */
export function createMarker(reports: readonly GivenFile[], others: readonly GivenFile[]) {
  /** On the page, a browser may have numbered a download because its name was taken. A higher number, as in `tests (20)`, is a job's. */
  function tidyPath({ path, origin: { root = path, keepsOrder } }: GivenFile): string {
    const isNumbered = !keepsOrder && /\(\d\)/.test(root);
    return (isNumbered ? path.replace(root, withoutCopyNumbers) : path)
      .replaceAll('\\', '/')
      .replace(/^(\.\/)+/, '');
  }
  const paths = [...reports, ...others].map(tidyPath);
  const folder = findCommonFolder(paths.filter((path) => path.includes('/')));
  const dateOrder = findDateOrder(paths);
  const inFolders = reports.filter(({ origin }) => origin.root !== undefined);
  const shapes = [...groupBy(inFolders, (file) => getShape(tidyPath(file)))];
  const byName = groupBy(shapes, ([shape]) => baseName(shape));

  /** A file that is added later, such as night-4.json after ci/night-3.json, belongs in the folder of the files that it is named like. */
  function findLike(path: string, arrival: number): GivenFile | undefined {
    const ending = `/${getShape(path)}`;
    const likes = (ending.includes('#') && byName.get(baseName(ending))) || [];
    const [only, rival] = likes.filter(
      ([shape, [like]]) => like.origin.arrival < arrival && shape.endsWith(ending),
    );
    return rival ? undefined : only?.[1][0];
  }

  function mark<File extends GivenFile>(file: File): Marked<File> {
    const [given, { arrival, root }] = [tidyPath(file), file.origin];
    const like = findLike(given, arrival);
    const above = like ? tidyPath(like).split('/').slice(0, -given.split('/').length) : [];
    const path = [...above, given].join('/');
    const origin = like?.origin ?? { arrival, root };
    const source = origin.root === undefined ? undefined : `${origin.arrival} ${origin.root}`;
    return {
      ...file,
      path,
      source,
      marks: findMarks(path, dateOrder, path.startsWith(folder) ? folder.length : 0),
    };
  }
  return { mark, folder };
}
