import { countLaterRuns, listDocuments } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { baseName, toUniqueNames, findCommonFolder } from '../lib/paths.ts';
import type { Pages } from '../views/pages.ts';

/** The extension for a file that holds one document of this path. */
export const getExtension = (path: string): string =>
  /\.(xml|trx|sarif|jsonl)\b/i.exec(baseName(path))?.[0] ?? '.json';

/**
 * The path of each document in a downloaded zip. Opening the zip must give the same runs, from its paths alone. So the
 * runs keep their own paths if those show the runs, and otherwise each run gets a numbered folder.
 */
export function listZipPaths(pages: Pages, documents: readonly InspectedDocument[]): string[] {
  const members = pages.series.flatMap(listDocuments);
  const keepsPaths =
    new Set(members.map(({ origin }) => origin.root)).size === 1 &&
    pages.series.every(
      ({ layout, isReversed, pathDoubts }) =>
        // Numbered folders would hide that the layout or the order is in doubt.
        pathDoubts.some(({ id }) => id === 'layout' || id === 'order') ||
        (layout?.basis === 'marks' &&
          layout.orderedBy !== 'arguments' &&
          layout.orderedBy !== 'given' &&
          !isReversed),
    );
  const shared = findCommonFolder(members.map(({ path }) => path));
  const ages = countLaterRuns(pages.series);
  const oldest = [...ages.values()].reduce((a, b) => Math.max(a, b), 0);
  const paths = new Map<InspectedDocument, string>();
  for (const { runs, job } of pages.series)
    for (const { documents: ofRun } of runs) {
      const names =
        ofRun.length > 1
          ? toUniqueNames(ofRun.map(({ path }) => path))
          : [`report${getExtension(ofRun[0].path)}`];
      for (const [at, document] of ofRun.entries()) {
        const numbered = [`run-${oldest - (ages.get(document) ?? 0) + 1}`, job, names[at]]
          .filter(Boolean)
          .join('/');
        paths.set(
          document,
          (keepsPaths ? document.path.slice(shared.length) : numbered).replaceAll('\\', '/'),
        );
      }
    }
  return documents.map((document) => {
    const path = paths.get(document)?.replace(/\.gz$/i, '');
    return path === undefined ? document.label.replace(/\.gz$/i, '') : path + document.ordinal;
  });
}
