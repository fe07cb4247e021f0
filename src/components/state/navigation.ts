import { toShortFragment } from '../../sharing/short-link.ts';
import { routeKey, type Route } from '../../model/route.ts';
import type { View } from '../../model/view.ts';
import type { Listing } from '../../worker/inspected-set.ts';
import type { Report } from '../../worker/report.ts';
import type { HistoryEntry } from './host.ts';
import { viewOf, type State } from './state.ts';
import { Store } from './store.ts';

export function currentEntry({ host, pageLoad }: Store): HistoryEntry | undefined {
  const { entry } = host.readHistory();
  return entry?.pageLoad === pageLoad ? entry : undefined;
}

/** Writes the page that is showing into the history. A link stays in the address only while its text is unedited. */
export function recordPage(store: Store, mode: 'push' | 'replace', linkedInputs?: readonly string[]): void {
  const { report, texts, own } = store.state;
  const linked = (linkedInputs ?? []).map((id) => texts[id]);
  const link = linked.every((text) => text?.latest.revision === 0) ? linked[0]?.fragment : undefined;
  // In an HTML file the address names the page, so that a reload comes back to it.
  const fragment = report && (own ? toShortFragment(report.route, viewOf(store.state)) : link);
  store.host.writeHistory({ pageLoad: store.pageLoad, route: report?.route, linkedInputs }, fragment, mode);
}

/** The report of the first route that exists. Where none does, the start page is next. */
export async function fetchReport(
  { state, worker }: Store,
  routes: readonly Route[],
  { revealed, view }: { revealed?: boolean; view?: View } = {},
): Promise<Report | undefined> {
  for (const route of routes) {
    const isSame = routeKey(route) === routeKey(state.report?.route);
    const ref = { route, revealed: revealed ?? (isSame && state.report?.revealed === true) };
    const report = await worker.ask((workspace) => workspace.report(ref, view ?? viewOf(state, route)));
    if (report) return report;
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
export async function fetchLinkedReport(
  store: Store,
  routes: readonly Route[],
  linked: View | undefined,
): Promise<{ report: Report | undefined; changes: Partial<State> }> {
  const [route] = routes;
  const view =
    route && linked && (await store.worker.ask((workspace) => workspace.currentView(route, linked)));
  const report = await fetchReport(store, routes, { view });
  const views = view && { ...store.state.views, [routeKey(report?.route)]: view };
  return { report, changes: view ? { views, scrollRequest: scrollRequestFor(view) } : {} };
}

export function showReport(
  store: Store,
  report: Report | undefined,
  { history, linkedInputs, changes }: Showing,
): void {
  const { report: previous, isSourceOpen } = store.state;
  const hasMoved = routeKey(report?.route) !== routeKey(previous?.route);
  const [fault] = report?.document?.verdict === 'unreadable' ? report.document.problems : [];
  const place = fault?.place ?? report?.document?.start;
  const arrival: Partial<State> = {
    scrollRequest: undefined,
    sharing: undefined,
    // Unreadable text has nothing to show but itself. In a narrow window it would cover its own error.
    isSourceOpen:
      (fault !== undefined && store.host.isWide()) ||
      (isSourceOpen && previous?.document?.verdict !== 'unreadable'),
    sourceJump: place && { place },
  };
  store.set({ ...(hasMoved && arrival), ...changes, report });
  recordPage(store, hasMoved ? history : 'replace', linkedInputs);
  if (hasMoved && !changes?.scrollRequest) store.host.scrollToTop();
}

/** The routes to try after a change to an input: the present one, then the nearest that is left. */
export function routesAfterChange({ state }: Store, listing: Listing, inputId?: string): Route[] {
  const { report } = state;
  const nearest =
    listing.inputs[inputId ?? '']?.firstId ?? (listing.count === 1 ? listing.tabs[0]?.id : undefined);
  const fallback: Route = nearest ? { page: 'document', id: nearest } : { page: 'overview' };
  return report ? [report.route, fallback] : [];
}

/** Shows a report in place of the present one, which leaves the history as long as it was. */
export function replaceReport(store: Store, report: Report | undefined, changes?: Partial<State>): void {
  const isSame = routeKey(report?.route) === routeKey(store.state.report?.route);
  showReport(store, report, {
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
        if (routeKey(route) === routeKey(store.state.report?.route)) return;
        showReport(store, await fetchReport(store, route ? [route] : []), { history: 'push' });
      }),

    setRevealed: (revealed: boolean) =>
      store.enqueue(async () => {
        const routes = routesAfterChange(store, store.state.listing);
        replaceReport(store, await fetchReport(store, routes, { revealed }));
      }),
  };
}
