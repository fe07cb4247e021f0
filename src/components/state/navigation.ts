import { toShortFragment } from '../../sharing/short-link.ts';
import { routeKey, type Route } from '../../model/route.ts';
import type { View } from '../../model/view.ts';
import type { Listing } from '../../worker/inspected-set.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import type { HistoryEntry } from './host.ts';
import { viewOf, type State } from './state.ts';
import { Store } from './store.ts';

export function currentEntry({ host, pageLoad }: Store): HistoryEntry | undefined {
  const { entry } = host.readHistory();
  return entry?.pageLoad === pageLoad ? entry : undefined;
}

/** Writes the page that is showing into the history. A link stays in the address only while its text is unedited. */
export function recordPage(store: Store, mode: 'push' | 'replace', linkedInputs?: readonly string[]): void {
  const { page, texts, own } = store.state;
  const linked = (linkedInputs ?? []).map((id) => texts[id]);
  const link = linked.every((text) => text?.latest.revision === 0) ? linked[0]?.fragment : undefined;
  // In an HTML file the address names the page, so that a reload comes back to it.
  const fragment = page && (own ? toShortFragment(page.route, viewOf(store.state)) : link);
  store.host.writeHistory({ pageLoad: store.pageLoad, route: page?.route, linkedInputs }, fragment, mode);
}

/** The report of the first route that exists. Where none does, the start page is next. */
export async function fetchPage(
  { state, worker }: Store,
  routes: readonly Route[],
  { revealed, view }: { revealed?: boolean; view?: View } = {},
): Promise<PageInfo | undefined> {
  for (const route of routes) {
    const isSame = routeKey(route) === routeKey(state.page?.route);
    const ref = { route, revealed: revealed ?? (isSame && state.page?.revealed === true) };
    const page = await worker.ask((workspace) => workspace.report(ref, view ?? viewOf(state, route)));
    if (page) return page;
  }
  return undefined;
}

interface Showing {
  history: 'push' | 'replace';
  linkedInputs?: readonly string[];
  /** They are set together with the report, so that the page never shows half of a change. */
  changes?: Partial<State>;
}

export function scrollRequestFor({ section, row, problem }: View): State['scrollRequest'] {
  if (problem && !row) return { target: 'problem' };
  return section === undefined ? undefined : { target: 'section' };
}

/** The first of these pages that exists, arranged as a link says. */
export async function fetchLinkedPage(
  store: Store,
  routes: readonly Route[],
  linked: View | undefined,
): Promise<{ page: PageInfo | undefined; changes: Partial<State> }> {
  const [route] = routes;
  const view =
    route && linked && (await store.worker.ask((workspace) => workspace.currentView(route, linked)));
  const page = await fetchPage(store, routes, { view });
  const views = view && { ...store.state.views, [routeKey(page?.route)]: view };
  return { page, changes: view ? { views, scrollRequest: scrollRequestFor(view) } : {} };
}

export function showPage(
  store: Store,
  page: PageInfo | undefined,
  { history, linkedInputs, changes }: Showing,
): void {
  const { page: previous, isSourceOpen } = store.state;
  const hasMoved = routeKey(page?.route) !== routeKey(previous?.route);
  const [fault] = page?.document?.verdict === 'unreadable' ? page.document.problems : [];
  const place = fault?.place ?? page?.document?.start;
  const arrival: Partial<State> = {
    scrollRequest: undefined,
    sharing: undefined,
    // Unreadable text has nothing to show but itself. In a narrow window it would cover its own error.
    isSourceOpen:
      (fault !== undefined && store.host.isWide()) ||
      (isSourceOpen && previous?.document?.verdict !== 'unreadable'),
    sourceJump: place && { place },
  };
  store.set({ ...(hasMoved && arrival), ...changes, page });
  recordPage(store, hasMoved ? history : 'replace', linkedInputs);
  if (hasMoved && !changes?.scrollRequest) store.host.scrollToTop();
}

/** The routes to try after a change to an input: the present one, then the nearest that is left. */
export function routesAfterChange({ state }: Store, listing: Listing, inputId?: string): Route[] {
  const { page } = state;
  const nearest =
    listing.inputs[inputId ?? '']?.firstId ?? (listing.count === 1 ? listing.tabs[0]?.id : undefined);
  const fallback: Route = nearest ? { type: 'document', id: nearest } : { type: 'overview' };
  return page ? [page.route, fallback] : [];
}

/** Shows a report in place of the present one, which leaves the history as long as it was. */
export function replacePage(store: Store, page: PageInfo | undefined, changes?: Partial<State>): void {
  const isSame = routeKey(page?.route) === routeKey(store.state.page?.route);
  showPage(store, page, {
    history: 'replace',
    changes,
    linkedInputs: isSame ? currentEntry(store)?.linkedInputs : undefined,
  });
}

export function navigationActions(store: Store) {
  return {
    /** Goes to a page, or without a route to the start page, which in an HTML file is its first. */
    navigate: (route = store.state.own?.route) =>
      store.enqueue(async () => {
        if (routeKey(route) === routeKey(store.state.page?.route)) return;
        showPage(store, await fetchPage(store, route ? [route] : []), { history: 'push' });
      }),

    setRevealed: (revealed: boolean) =>
      store.enqueue(async () => {
        const routes = routesAfterChange(store, store.state.listing);
        replacePage(store, await fetchPage(store, routes, { revealed }));
      }),
  };
}
