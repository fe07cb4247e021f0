import type { InspectedDocument } from '../inspection/inspected.ts';
import { hasRequiredShape, getRequiredShape } from '../inspection/open-schemas.ts';
import { getOutline } from '../inspection/outline.ts';
import { baseName } from '../lib/paths.ts';
import { formatList } from '../lib/words.ts';
import { getInputId, type NewInput } from '../model/input.ts';
import type { ListedKind } from '../model/kind.ts';
import type { Route } from '../model/route.ts';
import {
  findSimilarDocuments,
  lacksSureKind,
  findNewerSchema,
  findWrappedReports,
  extractReportsText,
  type WrappedReport,
} from '../views/offers.ts';
import type { Pages } from '../views/pages.ts';
import type { Snapshot } from './snapshot.ts';

const MAX_SCHEMAS = 6;

/** An offer to check some documents with a schema. */
export interface SchemaOffer {
  schemaId: string;
  title: string;
  documentIds: string[];
}

const listIds = (documents: readonly InspectedDocument[]): string[] => documents.map(({ id }) => id);

/** The documents that a page's offers apply to. On a document's page, these are all the documents of its file. */
function listOfferedDocuments(pages: Pages, route: Route): readonly InspectedDocument[] {
  const shown = pages.documentAt(route);
  return shown
    ? pages.documents.filter(({ id }) => getInputId(id) === getInputId(shown.id))
    : pages.listSources(route);
}

const pathForWrappedReports = ({ path }: InspectedDocument): string =>
  `${baseName(path).replace(/(\.\w+)?(\.gz)?( #\d+)?$/, '')}-reports.json`;

/** The reports of a known kind that are nested in the page's documents, unless they are open already. */
function listWrappedReports(pages: Pages, route: Route, kinds: readonly ListedKind[]): WrappedReport[] {
  const paths = new Set(pages.documents.map(({ path }) => path));
  const reports = listOfferedDocuments(pages, route)
    .filter(lacksSureKind)
    .flatMap((document) => findWrappedReports(document, kinds));
  return reports[0] && paths.has(pathForWrappedReports(reports[0].document)) ? [] : reports;
}

/**
 * The documents that a drafted schema would describe: those shaped like the page's document, or on the overview
 * like the last unrecognised one.
 */
export function listDraftableDocuments(pages: Pages, route: Route): InspectedDocument[] {
  const isOpenToDraft = (document: InspectedDocument): boolean =>
    lacksSureKind(document) && typeof document.content?.value === 'object';
  const shown = pages.documentAt(route);
  const first = shown ?? (route.type === 'overview' ? pages.documents.findLast(lacksSureKind) : undefined);
  if (!first || !isOpenToDraft(first)) return [];
  // The lines of one file are one log, whatever keys each has.
  return [
    ...new Set([
      first,
      ...findSimilarDocuments(first, pages.documents),
      ...pages.documents.filter((other) => other.path === first.path && lacksSureKind(other)),
    ]),
  ];
}

/**
 * For a test run or a scan: the unused schemas that need one of its keys, since the user may have meant one for
 * it.
 */
function listOffersForKnownFormat(pages: Pages, shown: InspectedDocument): SchemaOffer[] {
  const used = new Set(pages.documents.flatMap(({ companions }) => companions));
  return pages.documents.flatMap(({ id, defines }) =>
    defines &&
    !defines.obstacle &&
    !used.has(id) &&
    defines.neededKeys.some((key) => getOutline(shown).keys.includes(key))
      ? [{ schemaId: id, title: defines.title, documentIds: [shown.id] }]
      : [],
  );
}

function listSchemaOffers(pages: Pages, route: Route): SchemaOffer[] {
  const shown = pages.documentAt(route);
  if (shown?.basis === 'common') return listOffersForKnownFormat(pages, shown);
  const candidate =
    shown && !shown.defines
      ? shown
      : (shown ? pages.documents : pages.listSources(route)).findLast(lacksSureKind);
  if (!candidate || !lacksSureKind(candidate)) return [];
  const usable = (shown?.defines ? [shown] : pages.documents).flatMap(({ defines }) =>
    defines && !defines.obstacle ? [defines] : [],
  );
  // Copies of one schema are offered once, as the newest.
  const offered = [...new Map(usable.map((definition) => [definition.title, definition])).values()].slice(
    -MAX_SCHEMAS,
  );
  const alike = new Set(offered.length > 0 ? findSimilarDocuments(candidate, pages.documents) : []);
  return offered.map((definition) => {
    const need = getRequiredShape(definition, candidate);
    const covered = pages.documents.filter(
      (document) => alike.has(document) || (lacksSureKind(document) && hasRequiredShape(document, need)),
    );
    return { schemaId: definition.sources[0], title: definition.title, documentIds: listIds(covered) };
  });
}

/** For each schema that checks one of these documents and has a newer copy open, the offer to switch to that copy. */
export function listTwinOffers({ documents }: Pages, among: readonly InspectedDocument[]): SchemaOffer[] {
  return [...new Set(among.flatMap(({ definition }) => definition ?? []))].flatMap((inUse) => {
    const twin = findNewerSchema(inUse, documents);
    const documentIds = twin && listIds(documents.filter(({ definition }) => definition === inUse));
    return twin && documentIds ? [{ schemaId: twin.id, title: twin.label, documentIds }] : [];
  });
}

/** Other ways to read a page's documents, which the page offers in notices. */
export function buildOffers(pages: Pages, route: Route, kinds: readonly ListedKind[]) {
  const shown = pages.documentAt(route);
  const wrapped = listWrappedReports(pages, route, kinds);
  const guessed =
    shown && shown.basis !== 'partial'
      ? []
      : listOfferedDocuments(pages, route).filter(({ basis }) => basis === 'partial');
  const listLabels = (found: readonly { kind?: ListedKind }[]): string =>
    formatList([...new Set(found.flatMap(({ kind }) => kind?.label ?? []))]);
  return {
    /** The open schemas, for documents that have no sure kind. */
    schemas: listSchemaOffers(pages, route),
    /** The name of the first document that a schema can be drafted for. */
    nameToDraftFor: listDraftableDocuments(pages, route)[0]?.name,
    /** A newer copy of a schema that is in use, and that differs from it. */
    twin: shown?.defines
      ? listTwinOffers(pages, pages.documents).find(({ schemaId }) => schemaId === shown.id)
      : listTwinOffers(pages, pages.listSources(route))[0],
    /** The documents whose kind is a guess, and the kinds that they are taken for. */
    guessed: guessed.length > 0 ? { documentIds: listIds(guessed), label: listLabels(guessed) } : undefined,
    /** Reports of a known kind that are nested in unrecognised JSON. */
    wrapped: wrapped.length > 0 ? { count: wrapped.length, label: listLabels(wrapped) } : undefined,
  };
}

/** The known reports inside a page's documents, as one new input. */
export function extractWrappedReports({ pages, inspector }: Snapshot, route: Route): NewInput[] {
  const reports = listWrappedReports(pages, route, inspector.kinds);
  if (!reports[0]) return [];
  const provenances = reports.map(({ document }) => document.provenance);
  const provenance = {
    removed: [...new Set(provenances.flatMap(({ removed = [] }) => removed))],
    isRepaired: provenances.some(({ isRepaired }) => isRepaired),
  };
  const content = new Blob([extractReportsText(reports)]);
  return [{ path: pathForWrappedReports(reports[0].document), content, provenance }];
}
