import type { Progress } from '../../inspection/inspector.ts';
import type { PassedOverFile } from '../../intake/file-list.ts';
import type { VersionedInput } from '../../model/input.ts';
import type { Place } from '../../model/problem.ts';
import { type Route, routeKey } from '../../model/route.ts';
import type { View } from '../../model/view.ts';
import type { Selection } from '../../tables/selection.ts';
import type { Listing } from '../../worker/listing.ts';
import type { DocumentInfo, PageInfo } from '../../worker/page-info.ts';
import { isUnsaved, type StaleCause, type InputText } from './input-text.ts';

/** The names of the served files that differ from those that were opened. */
export type DiskNews = Record<'added' | 'changed' | 'gone' | 'edited', string[]>;

/** What a table keeps while other pages show, and no link carries. */
export interface TableMemory {
  selection: Selection;
  /** The widths that the reader has set, by column id. */
  widths: Record<string, number>;
}

export interface State {
  /** The inputs as the worker last checked them, from which the listing and the page were made. */
  checked: readonly VersionedInput[];
  /** The newest text of each, by input id. A text that is newer than its check makes what is shown stale. */
  texts: Readonly<Record<string, InputText>>;
  listing: Listing;
  /** It is absent on the start page. */
  page?: PageInfo;
  /** A page whose document an edit deleted. It returns if the document does, while `replacedBy` is still showing. */
  deletedPage?: { route: Route; replacedBy: Route };
  /** The views by route key. */
  views: Readonly<Record<string, View>>;
  /** By `tableKey`. */
  tableMemories: Readonly<Record<string, TableMemory>>;
  /** Each new object asks the page to bring the view's section, row or problem into sight. */
  scrollRequest?: { target: 'section' | 'problem' };
  isSourceOpen: boolean;
  /** Whether the pane shows the report's schema. */
  showsSchema?: boolean;
  /** Each new object asks the source pane to go to a place. */
  sourceJump?: { place: Place; takesFocus?: boolean };
  /** What is typed on the start page. */
  draft: string;
  progress?: Progress;
  alert?: string;
  /** What the Share dialog is open for, if it is open. */
  sharing?: 'link' | 'html';
  /** In an HTML file, its inputs as they were opened and the page that it opens on. */
  embedded?: { checked: readonly VersionedInput[]; route: Route };
  /** Where the command serves files: its secret, those that were opened by their numbers, and what differs on disk. */
  served?: {
    secret: string;
    opened: ReadonlyMap<number, { path: string; inputId: string }>;
    news?: DiskNews;
  };
  /** The files of the open folders and zips that were not opened. */
  passedOver: readonly PassedOverFile[];
  /** The privacy warnings that the reader has already confirmed. */
  acceptedWarnings: readonly string[];
  /** Whether a reload closed the documents, which the start page then explains. */
  wasReloaded?: boolean;
}

export const INITIAL_STATE: State = {
  checked: [],
  texts: {},
  listing: { count: 0, tabs: [], series: [], inputs: {} },
  views: {},
  tableMemories: {},
  isSourceOpen: false,
  draft: '',
  passedOver: [],
  acceptedWarnings: [],
};

const DEFAULT_VIEW: View = {};

export function viewOf({ views, page }: State, route = page?.route): View {
  return views[routeKey(route)] ?? DEFAULT_VIEW;
}

const NO_MEMORY: TableMemory = { selection: new Map(), widths: {} };

export const tableKey = (route: Route, section: string): string => `${routeKey(route)} ${section}`;

export function tableMemoryOf({ tableMemories }: State, route: Route, section: string): TableMemory {
  return tableMemories[tableKey(route, section)] ?? NO_MEMORY;
}

export function documentInPane({ page, showsSchema }: State): DocumentInfo | undefined {
  return (showsSchema && page?.document?.schema) || page?.document;
}

export function documentToSave(state: State): DocumentInfo | undefined {
  return state.isSourceOpen ? documentInPane(state) : state.page?.document;
}

/** The ids of the inputs whose newest text is not the one that was checked. */
export function uncheckedInputs({ checked, texts }: State): string[] {
  return checked.flatMap(({ id, revision }) => (texts[id]?.latest.revision === revision ? [] : [id]));
}

/** @param inputIds undefined means all inputs */
function uncheckedAmong(state: State, inputIds: readonly string[] | undefined): string[] {
  return uncheckedInputs(state).filter((id) => inputIds?.includes(id) ?? true);
}

/** Whether any of these inputs, by default the page's, has an edit that is not checked yet. */
export function isStale(state: State, inputIds = state.page?.inputIds): boolean {
  return uncheckedAmong(state, inputIds).length > 0;
}

/** Why the page is stale. Undefined if it is up to date, or only waiting for its next check. */
export function staleCauseOf(state: State, inputIds = state.page?.inputIds): StaleCause | undefined {
  return uncheckedAmong(state, inputIds)
    .map((id) => state.texts[id]?.staleCause)
    .find(Boolean);
}

export function hasUnsavedText({ texts, draft }: State): boolean {
  return draft.trim() !== '' || Object.values(texts).some(isUnsaved);
}
