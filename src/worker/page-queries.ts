import { getFormatKey } from '../history/families.ts';
import { listDocuments, getHistoryRoute } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { rememberBeforeEdit } from '../inspection/edit-memory.ts';
import { listAllPrivatePaths } from '../inspection/schema-privacy.ts';
import { upgradeView } from '../intake/old-links.ts';
import { getInputId } from '../model/input.ts';
import { documentRoute, isSameRoute, isSetPage, type Route, routeKey } from '../model/route.ts';
import { tableView, type View, withNewKeys } from '../model/view.ts';
import { locateOnPage, locateSubject } from '../tables/locate.ts';
import { findNewKeys, type OpenRows, recordOpenRows } from '../tables/open-rows.ts';
import { searchDocuments } from '../views/search.ts';
import { getAudience, type PageInfo, type PageRef, toPageInfo } from './page-info.ts';
import type { Snapshot } from './snapshot.ts';

export interface PageRequest {
  /** The first of these pages that exists is the answer. */
  routes: readonly Route[];
  /** The views by route key. */
  views: Readonly<Record<string, View>>;
  /** By route key and section id, what the open rows of those views were when they were last shown. */
  openRows?: Readonly<Record<string, Readonly<Record<string, OpenRows>>>>;
  /** The page whose private fields the user has asked to see. */
  revealed?: Route;
  /** The view that a link gives for the first route. It takes the place of that route's view. */
  linkedView?: View;
}

/** Finds the open rows of a view again, since their page may have changed, and records what they are now. */
function followOpenRows(
  { pages }: Snapshot,
  ref: PageRef,
  oldView: View,
  old: Readonly<Record<string, OpenRows>> = {},
) {
  const sections = pages.sections(ref.route, getAudience(ref));
  const newKeys = Object.entries(old).flatMap(([id, rows]) => {
    const table = sections.find((section) => section.id === id)?.table;
    const keys = table
      ? findNewKeys(table, rows, tableView(oldView, id).group, !isSetPage(ref.route))
      : new Map([...rows.fingerprints.keys()].map((key) => [key, undefined]));
    return keys.size > 0 ? [[id, keys] as const] : [];
  });
  const view = newKeys.reduce(withNewKeys, oldView);
  const recorded = sections.flatMap(({ id, table }) =>
    table ? [[id, recordOpenRows(table, view, id)] as const] : [],
  );
  return { view, newKeys, openRows: Object.fromEntries(recorded) };
}

export function buildPage(snapshot: Snapshot, request: PageRequest): PageInfo | undefined {
  const { routes, views, revealed } = request;
  const [first] = routes;
  const linkedView =
    first && request.linkedView && upgradeView(request.linkedView, snapshot.pages.sections(first, 'page'));
  for (const route of routes) {
    const ref = { route, revealed: isSameRoute(route, revealed) };
    const linked = route === first ? linkedView : undefined;
    const view = linked ?? views[routeKey(route)] ?? {};
    const followed = followOpenRows(snapshot, ref, view, linked ? {} : request.openRows?.[routeKey(route)]);
    const info = toPageInfo(snapshot, ref, followed.view);
    if (info) return { ...info, linkedView, newKeys: followed.newKeys, openRows: followed.openRows };
  }
  return undefined;
}

/** The section and row that show the value at a pointer. */
export const findRowOfValue = ({ pages }: Snapshot, ref: PageRef, pointer: string, isProblem = false) =>
  (isProblem ? locateOnPage : locateSubject)(pages.sections(ref.route, getAudience(ref)), pointer);

export const searchAllDocuments = ({ pages }: Snapshot, search: string, maxDocuments: number) =>
  searchDocuments(
    pages.newestFirst.map((document) => pages.getDocumentPage(document, 'page')),
    search,
    maxDocuments,
  );

/** Parses what the user typed into a section's text form. */
export function readFormAnswers({ pages }: Snapshot, documentId: string, section: string, text: string) {
  const forms = pages.sections(documentRoute(documentId), 'page').find(({ id }) => id === section)?.forms;
  return forms?.find((form) => form.type === 'text')?.read(text) ?? {};
}

/** The names of the documents whose private fields would show if this one closed, and the choices to store first. */
export function previewClosing({ pages }: Snapshot, id: string) {
  const closed = pages.get(id);
  if (!closed) return undefined;
  const others = pages.documents.filter((document) => document !== closed);
  const kept = new Set(others.flatMap(listAllPrivatePaths));
  const lost = listAllPrivatePaths(closed).filter((path) => !kept.has(path));
  const exposed = others.filter(({ privateValues }) =>
    privateValues.some(({ field }) => field.isFromSchema && lost.includes(field.path ?? '')),
  );
  const updates = closed.choices.schema ? rememberBeforeEdit(pages.documents, getInputId(id)) : [];
  return { exposed: exposed.map(({ label }) => label), updates };
}

/** What a choice is about. `id` is a document's id, and for `schema` the schema's. */
export type ChoiceScope =
  | { about: 'kind' | 'schema'; id: string }
  | { about: 'order'; history: Route }
  | { about: 'runs' | 'level' };

/** The ids of the documents that a choice applies to, and for `order` whether their series is reversed now. */
export function findChoiceTargets(
  { pages }: Snapshot,
  scope: ChoiceScope,
): { ids: string[]; isReversed?: boolean } {
  const where = (test: (document: InspectedDocument) => unknown) => ({
    ids: pages.documents.filter(test).map(({ id }) => id),
  });
  switch (scope.about) {
    case 'kind': {
      // Unless the document's kind is certain, the choice covers all in its file that were classified alike.
      const { basis, kind } = pages.get(scope.id) ?? {};
      if (basis === 'tag' || basis === 'shape' || basis === 'common') return { ids: [scope.id] };
      const inputId = getInputId(scope.id);
      return where(
        (other) => getInputId(other.id) === inputId && other.basis === basis && other.kind === kind,
      );
    }
    case 'schema':
      return where(({ definition }) => definition?.sources[0] === scope.id);
    case 'order': {
      const series = scope.history.type === 'history' ? pages.findSeriesByRoute(scope.history) : undefined;
      return { ids: series ? listDocuments(series).map(({ id }) => id) : [], isReversed: series?.isReversed };
    }
    case 'runs':
      return where(getFormatKey);
    case 'level':
      return where(({ kind, choices }) => kind?.reader?.hasLevels || choices.level);
  }
}

/** The route of the history that these inputs belong to, if they belong to exactly one. */
export function findHistoryOfInputs({ pages }: Snapshot, inputIds: readonly string[]): Route | undefined {
  const ids = new Set(inputIds);
  const series = pages.findOnlySeries(pages.documents.filter(({ id }) => ids.has(getInputId(id))));
  return series && getHistoryRoute(series);
}
