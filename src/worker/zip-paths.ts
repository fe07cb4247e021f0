import { documentsOf } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { baseName, sharedFolder } from '../lib/paths.ts';
import type { Pages } from '../views/pages.ts';

/**
 * The paths of a set's documents in a zip, which is grouped and ordered by nothing else. A series keeps its paths,
 * below the folder that they share, if they tell its history. Otherwise each run gets a numbered folder.
 */
export function pathsInZip(pages: Pages, documents: readonly InspectedDocument[]): string[] {
  const shared = sharedFolder(
    documents.flatMap((document) => (pages.seriesOf(document) ? document.path : [])),
  );
  const numbers = new Map(
    pages.series.flatMap(({ runs }) =>
      runs.flatMap((run, index) => run.documents.map((document) => [document, index + 1] as const)),
    ),
  );
  return documents.map((document) => {
    const { path, ordinal, label } = document;
    const series = pages.seriesOf(document);
    if (!series) return label.replace(/\.gz$/i, '');
    const name = series.isToldByPaths
      ? path.slice(shared.length).replaceAll('\\', '/')
      : `${series.job}/${numbers.get(document)}/${series.runs.length === documentsOf(series).length ? `${series.id.replace(/\W+/g, '-')}.json` : baseName(path)}`;
    return name.replace(/\.gz$/i, '') + ordinal;
  });
}
