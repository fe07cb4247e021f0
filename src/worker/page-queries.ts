import type { Answers } from '../model/input.ts';
import { documentRoute, isSameRoute, type Route, routeKey } from '../model/route.ts';
import type { View } from '../model/view.ts';
import { withCurrentWords } from '../sharing/linked-view.ts';
import { locate } from '../tables/locate.ts';
import { searchDocuments } from '../views/search.ts';
import { unwrapped } from './offers.ts';
import { audienceOf, type PageInfo, type PageRef, toPageInfo } from './page-info.ts';
import type { Snapshot } from './snapshot.ts';

export interface PageRequest {
  /** The first of these pages that exists is the answer. */
  routes: readonly Route[];
  /** The views by route key. */
  views: Readonly<Record<string, View>>;
  /** The page whose private fields the reader has asked to see. */
  revealed?: Route;
}

export function page(snapshot: Snapshot, { routes, views, revealed }: PageRequest): PageInfo | undefined {
  for (const route of routes) {
    const ref = { route, revealed: isSameRoute(route, revealed) };
    const info = toPageInfo(snapshot, ref, views[routeKey(route)] ?? {});
    if (info) return info;
  }
  return undefined;
}

/** The view of a link, which an earlier release may have written, as today's tables need it. */
export const currentView = ({ pages }: Snapshot, route: Route, view: View) =>
  withCurrentWords(view, pages.sections(route, 'page'));

export const rowOfValue = ({ pages }: Snapshot, ref: PageRef, pointer: string) =>
  locate(pages.sections(ref.route, audienceOf(ref)), pointer);

export const searchAll = ({ pages }: Snapshot, search: string, mostDocuments: number) =>
  searchDocuments(
    pages.documents.map((document) => pages.ofDocument(document, 'page')),
    search,
    mostDocuments,
  );

export function readForm({ pages }: Snapshot, documentId: string, section: string, text: string): Answers {
  const forms = pages.sections(documentRoute(documentId), 'page').find(({ id }) => id === section)?.forms;
  return forms?.find((form) => form.type === 'text')?.read(text) ?? {};
}

export const unwrap = ({ pages, inspector }: Snapshot, route: Route) =>
  unwrapped(pages, route, inspector.kinds);

/** The names of the documents whose private fields are known only through this one, unless it is closed. */
export const guardedBy = ({ pages }: Snapshot, id: string) =>
  pages.get(id) &&
  pages.documents
    .filter(
      ({ definition, privateValues }) =>
        definition?.sources.includes(id) &&
        privateValues.some(({ field }) => definition.kind.validator.sensitiveFields?.includes(field)),
    )
    .map(({ label }) => label);
