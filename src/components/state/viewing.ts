import { areEqual } from '../../lib/json.ts';
import type { TextRange, Problem } from '../../model/problem.ts';
import { isSameRoute, routeKey, type Destination, type Route } from '../../model/route.ts';
import type { Count } from '../../model/section.ts';
import {
  filterWords,
  listOpenKeys,
  tableView,
  toggleFilterWord,
  type TableView,
  type View,
} from '../../model/view.ts';
import { navigationActions, writeHistoryEntry } from './navigation.ts';
import { findStaleCause, tableKey, type TableMemory, getTableMemory, getView } from './state.ts';
import type { Changes, Store } from './store.ts';

/** The actions that change what the reader looks at within a page. */
export function viewingActions(store: Store, { navigate }: ReturnType<typeof navigationActions>) {
  async function recordOpenRows(section: string): Promise<void> {
    const { page } = store.state;
    const rows =
      page && (await store.worker.ask('openRows', page.ref, section, getView(store.state), section));
    if (!rows || page !== store.state.page) return;
    const [key, { openRows }] = [routeKey(page.route), store.state];
    store.set({ openRows: { ...openRows, [key]: { ...openRows[key], [section]: rows } } });
  }

  function changeView(changes: View, more?: Changes): void {
    const { state } = store;
    store.set({
      views: { ...state.views, [routeKey(state.page?.route)]: { ...getView(state), ...changes } },
      ...more,
    });
    if (state.embedded) writeHistoryEntry(store, 'replace');
    const view = getView(store.state);
    if (
      view.section !== undefined &&
      !areEqual(listOpenKeys(view, view.section), listOpenKeys(getView(state), view.section))
    )
      recordOpenRows(view.section).catch(store.showFailure);
  }

  function changeTable(section: string, changes: TableView): void {
    const view = getView(store.state);
    const tables = { ...view.tables, [section]: { ...tableView(view, section), ...changes } };
    // A link should open at the table that the reader last changed.
    changeView({ tables, ...(view.section !== section && { section, row: undefined, problem: undefined }) });
  }

  function goToSection(section: string, row?: string): void {
    changeView({ section, row, problem: undefined }, { scrollRequest: { target: 'section' } });
  }

  function isStaleBySchema(): boolean {
    const inputId = store.state.page?.document?.schema?.inputId;
    return inputId !== undefined && inputId === findStaleCause(store.state)?.inputId;
  }

  function showInSource(place: TextRange, takesFocus = true): void {
    // The place of a syntax error in the schema's edited text opens the schema, not the document.
    const showsSchema = place === findStaleCause(store.state)?.fault?.place && isStaleBySchema();
    store.set({ isSourceOpen: true, showsSchema, sourceJump: { place, takesFocus } });
  }

  /** Chooses the row that shows the value at a pointer. Returns false if the page does not show it. */
  async function choosePointer(pointer: string, problem?: View['problem']): Promise<boolean> {
    const { page } = store.state;
    const found =
      page &&
      (await store.worker.ask('rowOfValue', page.ref, pointer, Boolean(problem)).catch(store.showFailure));
    changeView({ section: found?.section, row: found?.row, problem }, { scrollRequest: undefined });
    return found !== undefined;
  }

  const chooseProblem = ({ rule, target }: Problem): Promise<boolean> =>
    choosePointer(target, { rule, pointer: target });

  return {
    changeTable,
    goToSection,
    showInSource,
    chooseProblem,

    rememberTable: (route: Route, section: string, changes: Partial<TableMemory>): void => {
      const memory = { ...getTableMemory(store.state, route, section), ...changes };
      store.set({ tableMemories: { ...store.state.tableMemories, [tableKey(route, section)]: memory } });
    },

    setTitle: (title: string) => changeView({ title }),

    chooseRow: (section: string, row: string | undefined) =>
      changeView({ section, row, problem: undefined }, { scrollRequest: undefined }),

    /** Adds a count's word to its table's filters, or removes it on a second click. A count of a whole table clears them. */
    showRows: ({ section, column, word }: NonNullable<Count['rows']>): void => {
      const view = tableView(getView(store.state), section);
      const isWholeTable = column === undefined || word === undefined;
      changeTable(
        section,
        isWholeTable ? { search: '', filters: {}, unfolded: true } : toggleFilterWord(view, column, word),
      );
      if (isWholeTable || !filterWords(view, column).includes(word)) goToSection(section);
    },

    /** Opens or closes the source pane. It opens at the syntax error if there is one, or else at the document's start. */
    setSourceOpen: (isSourceOpen: boolean): void => {
      const place = findStaleCause(store.state)?.fault?.place ?? store.state.page?.document?.start;
      store.set({ isSourceOpen, showsSchema: isStaleBySchema(), sourceJump: place && { place } });
    },

    /** Opens the pane on the report's schema, at its first problem. */
    showSchema: (): void => {
      const place = store.state.page?.document?.schema?.problems[0]?.place;
      store.set({ isSourceOpen: true, showsSchema: true, sourceJump: place && { place } });
    },

    showReportSource: () => store.set({ showsSchema: false, sourceJump: undefined }),

    showValueInSource: async (pointer: string): Promise<void> => {
      const id = store.state.page?.document?.id;
      const place = id && (await store.worker.ask('valueInSource', id, pointer).catch(store.showFailure));
      if (place) showInSource(place);
    },

    /** Goes to a page, and scrolls to a section, row or problem on it. */
    goTo: async ({ route, pointer, problem, section, row }: Destination): Promise<void> => {
      await navigate(route);
      if (!isSameRoute(route, store.state.page?.route)) return;
      if (section !== undefined) goToSection(section, row);
      else if (pointer !== undefined && (await choosePointer(pointer, problem)))
        store.set({ scrollRequest: { target: 'section' } });
      else if (problem) store.set({ scrollRequest: { target: 'problem' } });
    },

    goToProblem: async (problem: Problem): Promise<void> => {
      const isShown = await chooseProblem(problem);
      if (isShown) store.set({ scrollRequest: { target: 'section' } });
      if (!isShown || store.state.isSourceOpen) showInSource(problem.place, !isShown);
    },
  };
}
