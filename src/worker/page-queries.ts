import { documentsOf, familyOf, routeOf } from '../history/series.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { choicesToRemember } from '../inspection/remembered.ts';
import { privatePathsIn } from '../inspection/schema-privacy.ts';
import { inputIdOf, type Answers } from '../model/input.ts';
import { documentRoute, isSameRoute, type Route, routeKey } from '../model/route.ts';
import type { View } from '../model/view.ts';
import { withCurrentWords } from '../sharing/linked-view.ts';
import { locate, locateSubject } from '../tables/locate.ts';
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

export const rowOfValue = ({ pages }: Snapshot, ref: PageRef, pointer: string, isProblem = false) =>
  (isProblem ? locate : locateSubject)(pages.sections(ref.route, audienceOf(ref)), pointer);

export const searchAll = ({ pages }: Snapshot, search: string, mostDocuments: number) =>
  searchDocuments(
    pages.newestFirst.map((document) => pages.ofDocument(document, 'page')),
    search,
    mostDocuments,
  );

export function readForm({ pages }: Snapshot, documentId: string, section: string, text: string): Answers {
  const forms = pages.sections(documentRoute(documentId), 'page').find(({ id }) => id === section)?.forms;
  return forms?.find((form) => form.type === 'text')?.read(text) ?? {};
}

export const unwrap = ({ pages, inspector }: Snapshot, route: Route) =>
  unwrapped(pages, route, inspector.kinds);

/** What closing an open document entails: the others that would lose private fields, and what they must remember. */
export function effectsOfClosing({ pages }: Snapshot, id: string) {
  const closed = pages.get(id);
  if (!closed) return undefined;
  const others = pages.documents.filter((document) => document !== closed);
  const kept = new Set(others.flatMap(privatePathsIn));
  const lost = privatePathsIn(closed).filter((path) => !kept.has(path));
  const exposed = others.filter(({ privateValues }) =>
    privateValues.some(({ field }) => field.isFromSchema && lost.includes(field.path ?? '')),
  );
  const choices = closed.choices.schema ? choicesToRemember(pages.documents, inputIdOf(id)) : [];
  return { exposed: exposed.map(({ label }) => label), choices };
}

/**
 * The documents that a choice of kind for this one applies to: unless its kind is sure, all in its file that were
 * classified alike.
 */
export function sharingKindChoice({ pages }: Snapshot, id: string): string[] {
  const { basis, kind } = pages.get(id) ?? {};
  if (basis === 'tag' || basis === 'shape' || basis === 'common') return [id];
  const isAlike = (other: InspectedDocument): boolean =>
    inputIdOf(other.id) === inputIdOf(id) && other.basis === basis && other.kind === kind;
  return pages.documents.filter(isAlike).map((document) => document.id);
}

/** The ids of the documents that a schema checks. */
export const checkedWith = ({ pages }: Snapshot, schemaId: string): string[] =>
  pages.documents.flatMap(({ id, definition }) => (definition?.sources[0] === schemaId ? [id] : []));

/** The ids of the documents that are, or could be, runs. */
export const possibleRuns = ({ pages }: Snapshot): string[] =>
  pages.documents.filter(familyOf).map(({ id }) => id);

/** The ids of the documents that have levels, or that came with a choice of one. */
export const withLevels = ({ pages }: Snapshot): string[] =>
  pages.documents.flatMap(({ id, kind, choices }) => (kind?.renderer.hasLevels || choices.level ? id : []));

export function runsAt({ pages }: Snapshot, route: Route) {
  const series = route.type === 'history' ? pages.seriesAt(route) : undefined;
  return { ids: series ? documentsOf(series).map(({ id }) => id) : [], isReversed: series?.isReversed };
}

/** The history that some inputs are about, if they are about one. */
export function historyOfInputs({ pages }: Snapshot, inputIds: readonly string[]): Route | undefined {
  const ids = new Set(inputIds);
  const series = pages.onlySeriesOf(pages.documents.filter(({ id }) => ids.has(inputIdOf(id))));
  return series && routeOf(series);
}
