import { documentsOf } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { baseName, sharedFolder } from '../lib/paths.ts';
import type { Pages } from '../views/pages.ts';

/** The ending for a file that holds one document of this path. */
export const extensionOf = (path: string): string => /\.(xml|sarif)\b/i.exec(baseName(path))?.[0] ?? '.json';

/**
 * The paths of a set's documents in a zip, which is grouped and ordered by nothing else. A series keeps its paths,
 * below the folder that they share, if they tell its history. Otherwise each run gets a numbered folder.
 */
export function pathsInZip(pages: Pages, documents: readonly InspectedDocument[]): string[] {
  const paths = new Map<InspectedDocument, string>();
  for (const series of pages.series) {
    const members = documentsOf(series);
    const shared = sharedFolder(members.map(({ path }) => path));
    const folder = pages.series.length > 1 ? [series.id.replace(/\W+/g, '-'), series.job] : [];
    for (const [index, run] of series.runs.entries())
      for (const document of run.documents) {
        const inRun =
          members.length > series.runs.length ? baseName(document.path) : `run${extensionOf(document.path)}`;
        const path = series.isToldByPaths ? document.path.slice(shared.length) : `${index + 1}/${inRun}`;
        paths.set(document, [...folder, path].filter(Boolean).join('/').replaceAll('\\', '/'));
      }
  }
  return documents.map((document) => {
    const path = paths.get(document)?.replace(/\.gz$/i, '');
    return path === undefined ? document.label.replace(/\.gz$/i, '') : path + document.ordinal;
  });
}
