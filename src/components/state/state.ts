import type { Progress } from '../../inspection/inspector.ts';
import type { PassedOverFile } from '../../intake/file-list.ts';
import type { AttachmentFile, RemoteFile } from '../../model/attachment-file.ts';
import type { VersionedInput } from '../../model/input.ts';
import type { TextRange } from '../../model/problem.ts';
import { type Route, routeKey } from '../../model/route.ts';
import type { View } from '../../model/view.ts';
import type { Selection } from '../../tables/selection.ts';
import type { Listing } from '../../worker/listing.ts';
import type { DocumentInfo, PageInfo } from '../../worker/page-info.ts';
import { isUnsaved, type StaleCause, type InputText } from './input-text.ts';

/** The names of the served files that differ from those that were opened. */
export type DiskChanges = Record<'added' | 'changed' | 'gone' | 'edited', string[]>;

/** A table's state that lasts while the reader visits other pages, but is not put into links. */
export interface TableMemory {
  selection: Selection;
  /** The widths that the reader has set, by column id. */
  widths: Record<string, number>;
}

export interface State {
  /** The inputs as the worker last checked them, from which the listing and the page were made. */
  checked: readonly VersionedInput[];
  /** Each input's newest text, by input id. The page is stale while a text is newer than its entry in `checked`. */
  texts: Readonly<Record<string, InputText>>;
  listing: Listing;
  /** Undefined on the start page. */
  page?: PageInfo;
  /** The page whose document an edit deleted. If a later edit restores the document, the app goes back to that page. */
  deletedPage?: { route: Route; replacedBy: Route };
  /** The views by route key. */
  views: Readonly<Record<string, View>>;
  /** By route key and section id, what the open rows of each view are, so that they can be found again if they move. */
  openRows: Readonly<Record<string, PageInfo['openRows']>>;
  /** The keys come from `tableKey`. */
  tableMemories: Readonly<Record<string, TableMemory>>;
  /** Each new object asks the page to bring the view's section, row or problem into sight. */
  scrollRequest?: { target: 'section' | 'problem' };
  isSourceOpen: boolean;
  /** Whether the pane shows the report's schema. */
  showsSchema?: boolean;
  /** Each new object asks the source pane to go to a place. */
  sourceJump?: { place: TextRange; takesFocus?: boolean };
  /** What is typed on the start page. */
  typedText: string;
  progress?: Progress;
  alert?: string;
  /** How often failures were accepted as known. Each time gets a brief message. */
  timesAccepted?: number;
  /** What the Share dialog is open for, if it is open. */
  sharing?: 'link' | 'html';
  /** Set in an HTML file: its inputs as they were opened, and its first page. */
  embedded?: { checked: readonly VersionedInput[]; route: Route };
  /**
   * Set if the `tallyglass` command serves the files. `opened` is keyed by the number that the command gave each
   * file.
   */
  served?: {
    secret: string;
    opened: ReadonlyMap<number, { path: string; inputId: string }>;
    diskChanges?: DiskChanges;
    /** True once the command no longer answers. */
    hasStopped?: boolean;
  };
  /** The files of the open folders and zips that were not opened. */
  passedOver: readonly PassedOverFile[];
  /** The files that the open reports may name as attachments. */
  attachmentFiles: readonly (AttachmentFile | RemoteFile)[];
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
  openRows: {},
  tableMemories: {},
  isSourceOpen: false,
  typedText: '',
  passedOver: [],
  attachmentFiles: [],
  acceptedWarnings: [],
};

const DEFAULT_VIEW: View = {};

export function getView({ views, page }: State, route = page?.route): View {
  return views[routeKey(route)] ?? DEFAULT_VIEW;
}

const NO_MEMORY: TableMemory = { selection: new Map(), widths: {} };

export const tableKey = (route: Route, section: string): string => `${routeKey(route)} ${section}`;

export function getTableMemory({ tableMemories }: State, route: Route, section: string): TableMemory {
  return tableMemories[tableKey(route, section)] ?? NO_MEMORY;
}

export function getDocumentInPane({ page, showsSchema }: State): DocumentInfo | undefined {
  return (showsSchema && page?.document?.schema) || page?.document;
}

export function getDocumentToSave(state: State): DocumentInfo | undefined {
  return state.isSourceOpen ? getDocumentInPane(state) : state.page?.document;
}

/** The ids of the inputs whose newest text is not the one that was checked, among these inputs or else among all. */
export function listUncheckedInputs({ checked, texts }: State, among?: readonly string[]): string[] {
  const unchecked = checked.filter(({ id, revision }) => texts[id]?.latest.revision !== revision);
  return unchecked.map(({ id }) => id).filter((id) => among?.includes(id) ?? true);
}

/** Whether any of these inputs, by default the page's, has an edit that is not checked yet. */
export function isStale(state: State, inputIds = state.page?.inputIds): boolean {
  return listUncheckedInputs(state, inputIds).length > 0;
}

/** Why the page is stale. Undefined if it is up to date, or only waiting for its next check. */
export function findStaleCause(state: State, inputIds = state.page?.inputIds): StaleCause | undefined {
  return listUncheckedInputs(state, inputIds)
    .map((id) => state.texts[id]?.staleCause)
    .find(Boolean);
}

export function hasUnsavedText({ texts, typedText }: State): boolean {
  return typedText.trim() !== '' || Object.values(texts).some(isUnsaved);
}
