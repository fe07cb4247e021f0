import { listInWords } from '../lib/words.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { baseName } from '../lib/paths.ts';
import { inputIdOf, type NewInput } from '../model/input.ts';
import type { Kind } from '../model/kind.ts';
import type { Route } from '../model/route.ts';
import {
  documentsLike,
  isUnclaimed,
  reportsInside,
  textOfReports,
  type WrappedReport,
} from '../views/offers.ts';
import type { Pages } from '../views/pages.ts';

const MOST_SCHEMAS = 6;

export interface Offers {
  /** The open definitions, and the documents that one click would give one to. */
  definitions: { id: string; title: string }[];
  documentIds: string[];
  wrapped?: { count: number; label: string };
}

const innerPath = ({ path }: InspectedDocument): string =>
  `${baseName(path).replace(/(\.\w+)?(\.gz)?( #\d+)?$/, '')}-reports.json`;

/** The reports inside the page's document and the other lines of its file, unless they are open already. */
function wrappedAt(pages: Pages, route: Route, kinds: readonly Kind[]): WrappedReport[] {
  const paths = new Set(pages.documents.map(({ path }) => path));
  const isOnPage = ({ id }: InspectedDocument): boolean =>
    route.type === 'overview' || (route.type === 'document' && inputIdOf(id) === inputIdOf(route.id));
  const reports = pages.documents
    .filter((document) => isUnclaimed(document) && isOnPage(document))
    .flatMap((document) => reportsInside(document, kinds));
  return reports[0] && paths.has(innerPath(reports[0].document)) ? [] : reports;
}

export function offersAt(pages: Pages, route: Route, kinds: readonly Kind[]): Offers {
  const shown = pages.documentAt(route);
  const candidate =
    route.type === 'overview' || shown?.defines ? pages.documents.findLast(isUnclaimed) : shown;
  const definers = (shown?.defines ? [shown] : pages.documents).filter(
    ({ defines }) => defines && !defines.obstacle,
  );
  // Copies of one schema are offered once, as the newest.
  const byTitle = new Map(definers.map(({ id, defines }) => [defines?.title ?? '', id]));
  const documentIds =
    candidate && byTitle.size > 0 && isUnclaimed(candidate)
      ? documentsLike(candidate, pages.documents).map(({ id }) => id)
      : [];
  const wrapped = wrappedAt(pages, route, kinds);
  const labels = new Set(wrapped.map(({ kind }) => kind.label));
  return {
    definitions:
      documentIds.length > 0 ? [...byTitle].slice(-MOST_SCHEMAS).map(([title, id]) => ({ id, title })) : [],
    documentIds,
    wrapped: wrapped.length > 0 ? { count: wrapped.length, label: listInWords([...labels]) } : undefined,
  };
}

export function unwrapped(pages: Pages, route: Route, kinds: readonly Kind[]): NewInput[] {
  const reports = wrappedAt(pages, route, kinds);
  if (!reports[0]) return [];
  const provenances = reports.map(({ document }) => document.provenance);
  const provenance = {
    removed: [...new Set(provenances.flatMap(({ removed = [] }) => removed))],
    isRepaired: provenances.some(({ isRepaired }) => isRepaired),
  };
  return [{ path: innerPath(reports[0].document), content: new Blob([textOfReports(reports)]), provenance }];
}
