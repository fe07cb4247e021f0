import type { Route } from '../../views/page.ts';
import { getState, routeKey, setState, viewOf, worker, type State } from './store.ts';
import { enqueue } from './tasks.ts';

/** History entries hold only ids, which mean nothing to a later load of the page. */
interface Entry {
  pageLoad: number;
  route: Route | undefined;
  /** The input whose link is in this entry's address. */
  linkedInput?: string;
}

const pageLoad = Math.random();

export function currentEntry(): Entry | undefined {
  const entry = history.state as Entry | null;
  return entry?.pageLoad === pageLoad ? entry : undefined;
}

/** Whether this entry showed a document in an earlier load of the page. */
export function hasStaleEntry(): boolean {
  return !currentEntry() && (history.state as Entry | null)?.route !== undefined;
}

/** A fragment stays in the address only while it is the text of a document that is showing. */
function record(route: Route | undefined, mode: 'push' | 'replace', linkedInput?: string): void {
  const fragment = route && getState().inputs.find(({ id }) => id === linkedInput)?.fragment;
  const address = location.pathname + location.search + (fragment ? `#${fragment}` : '');
  const entry: Entry = { pageLoad, route, linkedInput };
  history[mode === 'push' ? 'pushState' : 'replaceState'](entry, '', address);
}

interface Showing {
  /** Tried in order until one exists. After the last comes the start page. */
  routes: readonly Route[];
  history: 'push' | 'replace';
  linkedInput?: string;
  revealed?: boolean;
  /** Set together with the report, so that the page never shows half of a change. */
  changes?: Partial<State>;
}

/** Only for tasks in the queue. */
export async function show({
  routes,
  history: mode,
  linkedInput,
  revealed,
  changes,
}: Showing): Promise<void> {
  const previous = getState().report;
  let report: State['report'];
  for (const route of routes) {
    const isSame = routeKey(route) === routeKey(previous?.route);
    const ref = { route, revealed: revealed ?? (isSame && previous?.revealed === true) };
    const view = viewOf({ ...getState(), ...changes }, route);
    report = await worker.ask((workspace) => workspace.report(ref, view));
    if (report) break;
  }
  const hasMoved = routeKey(report?.route) !== routeKey(previous?.route);
  const [fault] = report?.document?.verdict === 'unreadable' ? report.document.problems : [];
  const arrival: Partial<State> = {
    scrollRequest: undefined,
    isSharing: false,
    // Unreadable text has nothing to show but itself. In a narrow window it would cover its own error.
    isSourceOpen:
      (fault !== undefined && innerWidth >= 900) ||
      (getState().isSourceOpen && previous?.document?.verdict !== 'unreadable'),
    sourceJump: fault && { place: fault.place },
  };
  setState({ ...(hasMoved && arrival), ...changes, report });
  record(
    report?.route,
    hasMoved ? mode : 'replace',
    routeKey(report?.route) === routeKey(routes[0]) ? linkedInput : undefined,
  );
  if (hasMoved && !changes?.scrollRequest) scrollTo(0, 0);
}

export function navigate(route: Route | undefined): void {
  if (routeKey(route) === routeKey(getState().report?.route)) return;
  void enqueue(() => show({ routes: route ? [route] : [], history: 'push' }));
}

/** Shows the current page again, or else the first of the fallbacks. Only for tasks in the queue. */
export function refresh(
  options: Pick<Showing, 'changes' | 'revealed'>,
  ...fallbacks: Route[]
): Promise<void> {
  const route = getState().report?.route;
  return show({
    ...options,
    routes: route ? [route, ...fallbacks] : [],
    history: 'replace',
    linkedInput: currentEntry()?.linkedInput,
  });
}

export function setRevealed(revealed: boolean): void {
  void enqueue(() => refresh({ revealed }));
}
