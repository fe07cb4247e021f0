import { groupBy } from '../../lib/lists.ts';
import { baseName, findCommonFolder, withoutCopyNumbers } from '../../lib/paths.ts';
import type { Origin } from '../../model/input.ts';
import type { Comparable } from '../alike.ts';
import type { Documents } from '../families.ts';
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

/** What goes into a run whole: one document, or a file whose lines are the subjects. */
export interface ReportFile extends GivenFile, Comparable {
  documents: Documents;
  startedAt?: number;
  readBytes(): Uint8Array;
  /** The whole names of the subjects that ran, or of those that failed. */
  listSubjects(outcome?: 'failure'): string[];
}

/** `source` tells apart the folders and zips that were given. A file that was given by itself has none. */
export type Marked = GivenFile & { marks: Mark[]; source?: string };
export type Report = ReportFile & Marked;

/** On the page, a browser may have numbered a download because its name was taken. */
function tidyPath({ path, origin: { root = path, keepsOrder } }: GivenFile): string {
  const plain = !keepsOrder && /\(\d\)/.test(root) ? path.replace(root, withoutCopyNumbers) : path;
  return plain.replaceAll('\\', '/').replace(/^(\.\/)+/, '');
}

/** Gives the files paths that can be compared, and their marks. The folder that holds all the files has no marks. */
export function markFiles(reports: readonly ReportFile[], others: readonly GivenFile[]) {
  const paths = [...reports, ...others].map(tidyPath);
  const folder = findCommonFolder(paths.filter((path) => path.includes('/')));
  const dateOrder = findDateOrder(paths);
  const inFolders = reports.filter(({ origin }) => origin.root !== undefined);
  const byShape = groupBy(inFolders, (file) => getShape(tidyPath(file)));
  const byName = groupBy(byShape, ([shape]) => baseName(shape));

  function mark<File extends GivenFile>(file: File): File & Marked {
    const [given, ending] = [tidyPath(file), `/${getShape(tidyPath(file))}`];
    // A file that is added later, such as night-4.json after ci/night-3.json, belongs in the folder of the files that it is named like.
    const [only, rival] = (byName.get(baseName(ending)) ?? []).filter(
      ([shape, [like]]) => like.origin.arrival < file.origin.arrival && shape.endsWith(ending),
    );
    const like = only && !rival && ending.includes('#') ? only[1][0] : file;
    const path = [...tidyPath(like).split('/').slice(0, -given.split('/').length), given].join('/');
    const skipped = path.startsWith(folder) ? folder.length : 0;
    const marks = findMarks(path, dateOrder).filter(({ end }) => end > skipped);
    const { arrival, root } = like.origin;
    return { ...file, path, marks, source: root === undefined ? undefined : `${arrival} ${root}` };
  }
  return { reports: reports.map(mark), others: others.map(mark), folder };
}
