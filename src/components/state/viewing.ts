import type { Place, Problem } from '../../inspection/inspected.ts';
import type { Count } from '../../model/section.ts';
import { tableView, type TableView, type View } from '../../model/view.ts';
import type { Report } from '../../worker/report.ts';
import type { PageRef } from '../../worker/workspace.ts';
import { getState, routeKey, setState, viewOf, worker, type State } from './store.ts';
import { enqueue, reportFailure } from './tasks.ts';

export const refOf = ({ route, revealed }: Report): PageRef => ({ route, revealed });

function changeView(changes: View, more?: Partial<State>): void {
  const state = getState();
  setState({
    views: { ...state.views, [routeKey(state.report?.route)]: { ...viewOf(state), ...changes } },
    ...more,
  });
}

export function changeTable(section: string, changes: TableView): void {
  const view = viewOf(getState());
  const tables = { ...view.tables, [section]: { ...tableView(view, section), ...changes } };
  // The table being arranged is what a link should open at.
  changeView({ tables, ...(view.section !== section && { section, row: undefined, problem: undefined }) });
}

export function chooseRow(section: string, row: string | undefined): void {
  changeView({ section, row, problem: undefined }, { scrollRequest: undefined });
}

export function goToSection(section: string): void {
  changeView({ section, row: undefined, problem: undefined }, { scrollRequest: { target: 'section' } });
}

export function isFilteredTo(view: View, { section, column, word }: NonNullable<Count['rows']>): boolean {
  const words = column === undefined ? undefined : tableView(view, section).filters?.[column];
  return words?.length === 1 && words[0] === word;
}

/** Shows the rows behind a count, or all rows again if it was showing them. */
export function showRows(rows: NonNullable<Count['rows']>): void {
  const { section, column, word } = rows;
  if (isFilteredTo(viewOf(getState()), rows)) return changeTable(section, { filters: {} });
  changeTable(
    section,
    column === undefined || word === undefined
      ? { search: '', filters: {}, unfolded: true }
      : { search: '', filters: { [column]: [word] } },
  );
  return goToSection(section);
}

export function showPlace(place: Place, takesFocus = true): void {
  setState({ isSourceOpen: true, sourceJump: { place, takesFocus } });
}

/** In the queue, so that the link has the last edit. */
export function openShare(): void {
  void enqueue(() => setState({ isSharing: true }));
}

export function linkToRow(section: string, row: string): void {
  chooseRow(section, row);
  openShare();
}

export function showSourceOf(pointer: string): void {
  const id = getState().report?.document?.id;
  if (id)
    worker
      .ask((workspace) => workspace.placeOf(id, pointer))
      .then((place) => place && showPlace(place), reportFailure);
}

/** Makes a problem, and the row that it is in, the chosen ones. Gives whether the page shows its value. */
export async function chooseProblem({ rule, target }: Problem): Promise<boolean> {
  const { report } = getState();
  const found =
    report && (await worker.ask((workspace) => workspace.locate(refOf(report), target)).catch(reportFailure));
  changeView(
    { section: found?.section, row: found?.row, problem: { rule, pointer: target } },
    { scrollRequest: undefined },
  );
  return found !== undefined;
}

export async function goToProblem(problem: Problem): Promise<void> {
  const isShown = await chooseProblem(problem);
  if (isShown) setState({ scrollRequest: { target: 'section' } });
  if (!isShown || getState().isSourceOpen) showPlace(problem.place, !isShown);
}
