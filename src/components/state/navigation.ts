import type { VersionedInput } from '../../model/input.ts';
import { isSameRoute, routeKey, type Route } from '../../model/route.ts';
import { type View, withNewKeys } from '../../model/view.ts';
import { toShortFragment } from '../../sharing/short-link.ts';
import type { Listing } from '../../worker/listing.ts';
import { findNearestRoute } from '../../worker/nearest-route.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import type { PageRequest } from '../../worker/page-queries.ts';
import type { HistoryEntry } from './host.ts';
import { getView, type State } from './state.ts';
import type { Changes, Store } from './store.ts';

export function getHistoryEntry({ host, pageLoad }: Store): HistoryEntry | undefined {
  const { entry } = host.readHistory();
  return entry?.pageLoad === pageLoad ? entry : undefined;
}

/**
 * Writes the current page into the browser's history. A link stays in the address only while its text is unedited.
 */
export function writeHistoryEntry(
  store: Store,
  mode: 'push' | 'replace',
  linkedInputs?: readonly string[],
): void {
  const { page, texts, embedded, served } = store.state;
  const linked = (linkedInputs ?? []).map((id) => texts[id]);
  const link = linked.every((text) => text?.latest.revision === 0) ? linked[0]?.fragment : undefined;
  // In an HTML file the address names the page, so that a reload comes back to it.
  const ofPage = page && (embedded ? toShortFragment(page.route, getView(store.state)) : link);
  // The secret stays in the address, so that a reload reads the command's files again.
  const fragment = ofPage ?? (served && `open=${served.secret}`);
  store.host.writeHistory({ pageLoad: store.pageLoad, route: page?.route, linkedInputs }, fragment, mode);
}

/** Asks for the first of these pages that exists. Private fields stay revealed only on the page that is showing. */
export function buildPageRequest({ page, views, openRows }: State, routes: readonly Route[]): PageRequest {
  return { routes, views, openRows, revealed: page?.revealed ? page.route : undefined };
}

/** Resolves to undefined, which means the start page, if none of the routes exists. */
export function fetchPage({ state, worker }: Store, routes: readonly Route[], more?: Partial<PageRequest>) {
  return worker.ask('page', { ...buildPageRequest(state, routes), ...more });
}

interface ShowOptions {
  history: 'push' | 'replace';
  linkedInputs?: readonly string[];
  /** The inputs to commit, if the page was made from new ones. */
  checked?: readonly VersionedInput[];
  changes?: Changes;
}

export function toScrollRequest({ section, row, problem }: View): State['scrollRequest'] {
  if (problem && !row) return { target: 'problem' };
  return section === undefined ? undefined : { target: 'section' };
}

/** Fetches the first of these pages that exists, and the changes to the state that apply a link's view to it. */
export async function fetchLinkedPage(
  store: Store,
  routes: readonly Route[],
  linkedView: View | undefined,
): Promise<{ page: PageInfo | undefined; changes: Changes }> {
  const page = await fetchPage(store, routes, { linkedView });
  if (!page?.linkedView) return { page, changes: {} };
  const view = { title: getView(store.state, page.route).title, ...page.linkedView };
  const views = { ...store.state.views, [routeKey(page.route)]: view };
  return { page, changes: { views, scrollRequest: toScrollRequest(view) } };
}

/** The changes that keep a page's open rows on their subjects. The reader may have changed the view since the request. */
function followOpenRows(state: State, { route, newKeys, openRows }: PageInfo): Changes {
  const key = routeKey(route);
  return {
    openRows: { ...state.openRows, [key]: openRows },
    ...(newKeys.length > 0 && {
      views: { ...state.views, [key]: newKeys.reduce(withNewKeys, getView(state, route)) },
    }),
  };
}

/** Puts a fetched page on screen and into the browser's history. A move to another page also resets the source pane. */
export function showPage(
  store: Store,
  page: PageInfo | undefined,
  { history, linkedInputs, checked, changes }: ShowOptions,
): void {
  const { page: previous, isSourceOpen, showsSchema } = store.state;
  const hasMoved = !isSameRoute(page?.route, previous?.route);
  const [fault] = page?.document?.verdict === 'unreadable' ? page.document.problems : [];
  const place = fault?.place ?? page?.document?.start;
  const forNewPage: Changes = {
    scrollRequest: undefined,
    sharing: undefined,
    // The source pane opens for unreadable text, unless the window is so narrow that it would cover the error.
    isSourceOpen:
      (fault !== undefined && store.host.isWide()) ||
      (isSourceOpen && previous?.document?.verdict !== 'unreadable'),
    sourceJump: place && { place },
  };
  // Close a pane whose schema is gone. If it switched to the document, the next keystrokes would edit that instead.
  const lostSchema = showsSchema && !page?.document?.schema;
  const pane = lostSchema && { showsSchema: false, ...(!hasMoved && { isSourceOpen: false }) };
  const all = {
    ...(hasMoved && forNewPage),
    ...(page && followOpenRows(store.state, page)),
    ...changes,
    ...pane,
    page,
  };
  if (checked) store.commit(checked, all);
  else store.set(all);
  writeHistoryEntry(store, hasMoved ? history : 'replace', linkedInputs);
  if (hasMoved && !changes?.scrollRequest) store.host.scrollToTop();
}

/** The routes to try after the open documents change: the current one, then the nearest that still exists. */
export function listFallbackRoutes({ state: { page } }: Store, listing: Listing): Route[] {
  return page ? [page.route, findNearestRoute(listing)] : [];
}

/** Shows a page without adding a history entry. */
export function replacePage(
  store: Store,
  page: PageInfo | undefined,
  update?: Pick<ShowOptions, 'checked' | 'changes'>,
): void {
  const isSame = isSameRoute(page?.route, store.state.page?.route);
  const linkedInputs = isSame ? getHistoryEntry(store)?.linkedInputs : undefined;
  showPage(store, page, { ...update, history: 'replace', linkedInputs });
}

export function navigationActions(store: Store) {
  return {
    /** Goes to a page. Without a route it goes to the start page, or in an HTML file to the file's first page. */
    navigate: (route = store.state.embedded?.route) =>
      store.enqueue(async () => {
        if (isSameRoute(route, store.state.page?.route)) return;
        showPage(store, await fetchPage(store, route ? [route] : []), { history: 'push' });
      }),

    setRevealed: (revealed: boolean) =>
      store.enqueue(async () => {
        const routes = listFallbackRoutes(store, store.state.listing);
        replacePage(store, await fetchPage(store, routes, { revealed: revealed ? routes[0] : undefined }));
      }),
  };
}
