import { documentsOf } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { baseName, sharedFolder } from '../lib/paths.ts';
import type { Pages } from '../views/pages.ts';

/** The extension for a file that holds one document of this path. */
export const getExtension = (path: string): string => /\.(xml|sarif)\b/i.exec(baseName(path))?.[0] ?? '.json';

/**
 * The path of each document in a downloaded zip. Opening the zip must give the same runs, from its paths alone. So
 * a series keeps its own paths if they show its runs, and otherwise each run gets a numbered folder.
 */
export function listZipPaths(pages: Pages, documents: readonly InspectedDocument[]): string[] {
  const paths = new Map<InspectedDocument, string>();
  for (const series of pages.series) {
    const members = documentsOf(series);
    const shared = sharedFolder(members.map(({ path }) => path));
    const folder = pages.series.length > 1 ? [series.id.replace(/\W+/g, '-'), series.job] : [];
    for (const [index, run] of series.runs.entries())
      for (const document of run.documents) {
        const inRun =
          members.length > series.runs.length ? baseName(document.path) : `run${getExtension(document.path)}`;
        const path = series.isToldByPaths ? document.path.slice(shared.length) : `${index + 1}/${inRun}`;
        paths.set(document, [...folder, path].filter(Boolean).join('/').replaceAll('\\', '/'));
      }
  }
  return documents.map((document) => {
    const path = paths.get(document)?.replace(/\.gz$/i, '');
    return path === undefined ? document.label.replace(/\.gz$/i, '') : path + document.ordinal;
  });
}
