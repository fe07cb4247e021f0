import type { InspectedDocument } from '../inspection/inspected.ts';
import { meetsNeed, needOf } from '../inspection/open-schemas.ts';
import { outlineOf } from '../inspection/outline.ts';
import { baseName } from '../lib/paths.ts';
import { listInWords } from '../lib/words.ts';
import { inputIdOf, type NewInput } from '../model/input.ts';
import type { ListedKind } from '../model/kind.ts';
import type { Route } from '../model/route.ts';
import {
  documentsLike,
  isUnclaimed,
  newerTwinOf,
  reportsInside,
  textOfReports,
  type WrappedReport,
} from '../views/offers.ts';
import type { Pages } from '../views/pages.ts';
import type { Snapshot } from './snapshot.ts';

const MOST_SCHEMAS = 6;

/** A choice that one click makes for some documents. */
export interface SchemaOffer {
  schemaId: string;
  title: string;
  documentIds: string[];
}

export interface Offers {
  /** The open schemas, for documents that have no sure kind. */
  schemas: SchemaOffer[];
  /** A later copy of a schema that is in use. */
  twin?: SchemaOffer;
  /** The documents whose kind is a guess, and the kinds that they are taken for. */
  guessed?: { documentIds: string[]; label: string };
  wrapped?: { count: number; label: string };
  /** Whether a schema can be drafted for what the page shows. */
  canDraft: boolean;
}

const idsOf = (documents: readonly InspectedDocument[]): string[] => documents.map(({ id }) => id);

/** The documents that a page's offers are about. The lines of one file go together. */
function offeredOn(pages: Pages, route: Route): readonly InspectedDocument[] {
  const shown = pages.documentAt(route);
  return shown
    ? pages.documents.filter(({ id }) => inputIdOf(id) === inputIdOf(shown.id))
    : pages.behind(route);
}

const innerPath = ({ path }: InspectedDocument): string =>
  `${baseName(path).replace(/(\.\w+)?(\.gz)?( #\d+)?$/, '')}-reports.json`;

/** The reports inside the page's document and the other lines of its file, unless they are open already. */
function wrappedAt(pages: Pages, route: Route, kinds: readonly ListedKind[]): WrappedReport[] {
  const paths = new Set(pages.documents.map(({ path }) => path));
  const reports = offeredOn(pages, route)
    .filter(isUnclaimed)
    .flatMap((document) => reportsInside(document, kinds));
  return reports[0] && paths.has(innerPath(reports[0].document)) ? [] : reports;
}

/** The documents of one shape that a draft would describe: those like the page's own, or like a set's last unrecognised one. */
export function draftable(pages: Pages, route: Route): InspectedDocument[] {
  const isOpenToDraft = (document: InspectedDocument): boolean =>
    isUnclaimed(document) && typeof document.content?.value === 'object';
  const shown = pages.documentAt(route);
  const first = shown ?? (route.type === 'overview' ? pages.documents.findLast(isUnclaimed) : undefined);
  if (!first || !isOpenToDraft(first)) return [];
  // The lines of one file are one log, whatever keys each has.
  return [
    ...new Set([
      first,
      ...documentsLike(first, pages.documents),
      ...pages.documents.filter((other) => other.path === first.path && isUnclaimed(other)),
    ]),
  ];
}

/** The schemas that check nothing yet, and have the keys of a test run or a scan. They would win over its kind. */
function offersOverCommon(pages: Pages, shown: InspectedDocument): SchemaOffer[] {
  const used = new Set(pages.documents.flatMap(({ companions }) => companions));
  return pages.documents.flatMap(({ id, defines }) =>
    defines &&
    !defines.obstacle &&
    !used.has(id) &&
    defines.neededKeys.some((key) => outlineOf(shown).keys.includes(key))
      ? [{ schemaId: id, title: defines.title, documentIds: [shown.id] }]
      : [],
  );
}

function schemaOffers(pages: Pages, route: Route): SchemaOffer[] {
  const shown = pages.documentAt(route);
  if (shown?.basis === 'common') return offersOverCommon(pages, shown);
  const candidate =
    shown && !shown.defines ? shown : (shown ? pages.documents : pages.behind(route)).findLast(isUnclaimed);
  if (!candidate || !isUnclaimed(candidate)) return [];
  const usable = (shown?.defines ? [shown] : pages.documents).flatMap(({ defines }) =>
    defines && !defines.obstacle ? [defines] : [],
  );
  // Copies of one schema are offered once, as the newest.
  const offered = [...new Map(usable.map((definition) => [definition.title, definition])).values()].slice(
    -MOST_SCHEMAS,
  );
  const alike = new Set(offered.length > 0 ? documentsLike(candidate, pages.documents) : []);
  return offered.map((definition) => {
    const need = needOf(definition, candidate);
    const covered = pages.documents.filter(
      (document) => alike.has(document) || (isUnclaimed(document) && meetsNeed(document, need)),
    );
    return { schemaId: definition.sources[0], title: definition.title, documentIds: idsOf(covered) };
  });
}

/** For each schema in use among these documents that has a newer twin, the offer to switch to that. */
export function twinOffers({ documents }: Pages, among: readonly InspectedDocument[]): SchemaOffer[] {
  return [...new Set(among.flatMap(({ definition }) => definition ?? []))].flatMap((inUse) => {
    const twin = newerTwinOf(inUse, documents);
    const documentIds = twin && idsOf(documents.filter(({ definition }) => definition === inUse));
    return twin && documentIds ? [{ schemaId: twin.id, title: twin.label, documentIds }] : [];
  });
}

export function offersAt(pages: Pages, route: Route, kinds: readonly ListedKind[]): Offers {
  const shown = pages.documentAt(route);
  const wrapped = wrappedAt(pages, route, kinds);
  const guessed =
    shown && shown.basis !== 'partial'
      ? []
      : offeredOn(pages, route).filter(({ basis }) => basis === 'partial');
  const labelOf = (found: readonly { kind?: ListedKind }[]): string =>
    listInWords([...new Set(found.flatMap(({ kind }) => kind?.label ?? []))]);
  return {
    schemas: schemaOffers(pages, route),
    canDraft: draftable(pages, route).length > 0,
    twin: shown?.defines
      ? twinOffers(pages, pages.documents).find(({ schemaId }) => schemaId === shown.id)
      : twinOffers(pages, pages.behind(route))[0],
    guessed: guessed.length > 0 ? { documentIds: idsOf(guessed), label: labelOf(guessed) } : undefined,
    wrapped: wrapped.length > 0 ? { count: wrapped.length, label: labelOf(wrapped) } : undefined,
  };
}

/** The known reports inside a page's documents, as one new input. */
export function extractWrappedReports({ pages, inspector }: Snapshot, route: Route): NewInput[] {
  const reports = wrappedAt(pages, route, inspector.kinds);
  if (!reports[0]) return [];
  const provenances = reports.map(({ document }) => document.provenance);
  const provenance = {
    removed: [...new Set(provenances.flatMap(({ removed = [] }) => removed))],
    isRepaired: provenances.some(({ isRepaired }) => isRepaired),
  };
  return [{ path: innerPath(reports[0].document), content: new Blob([textOfReports(reports)]), provenance }];
}
