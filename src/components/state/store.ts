import { useSyncExternalStore } from 'react';
import type { Progress } from '../../inspection/inspector.ts';
import type { Place } from '../../inspection/inspected.ts';
import type { Route } from '../../views/page.ts';
import type { View } from '../../model/view.ts';
import { WorkerClient } from '../../worker/client.ts';
import type { Listing, OpenInput } from '../../worker/open-documents.ts';
import type { Report } from '../../worker/report.ts';

export interface PageInput extends OpenInput {
  isUnsaved?: boolean;
  /** Changes when something other than the editor replaces the text, so that the editor reloads. */
  textRevision?: number;
  beforeRepair?: Pick<PageInput, 'content' | 'isUnsaved' | 'repaired'>;
  /** The link that it was opened from, while its text is still the link's. */
  fragment?: string;
}

export interface State {
  inputs: readonly PageInput[];
  listing: Listing;
  /** Absent on the start page. */
  report?: Report;
  /** By route. */
  views: Readonly<Record<string, View>>;
  /** Each new object asks the page to bring the view's section, row or problem into sight. */
  scrollRequest?: { target: 'section' | 'problem' };
  isSourceOpen: boolean;
  /** Each new object asks the source pane to go to a place. */
  sourceJump?: { place: Place; takesFocus?: boolean };
  /** What is typed on the start page. */
  draft: string;
  progress?: Progress;
  alert?: string;
  isSharing: boolean;
  /** Reloading closed the documents, which the start page then explains. */
  wasReloaded?: boolean;
}

let state: State = {
  inputs: [],
  listing: { count: 0, tabs: [], inputs: {} },
  views: {},
  isSourceOpen: false,
  draft: '',
  isSharing: false,
};
const listeners = new Set<() => void>();

export const worker = new WorkerClient(() => state.inputs);

export function getState(): State {
  return state;
}

export function setState(changes: Partial<State>): void {
  state = { ...state, ...changes };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useStore<Slice>(select: (current: State) => Slice): Slice {
  return useSyncExternalStore(subscribe, () => select(state));
}

export function routeKey(route: Route | undefined): string {
  return route ? Object.values(route).join(' ') : 'start';
}

const DEFAULT_VIEW: View = {};

export function viewOf({ views, report }: State, route = report?.route): View {
  return views[routeKey(route)] ?? DEFAULT_VIEW;
}
