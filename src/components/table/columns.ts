import {
  columnVisibilityFeature,
  rowSortingFeature,
  tableFeatures,
  useTable,
  type Updater,
} from '@tanstack/react-table';
import { useMemo, type CSSProperties } from 'react';
import type { TableView } from '../../model/view.ts';
import type { DisplayRow } from '../../tables/window.ts';
import { sum } from '../../lib/lists.ts';
import type { ColumnInfo } from '../../worker/report.ts';

const features = tableFeatures({ rowSortingFeature, columnVisibilityFeature });
const NO_ROWS: DisplayRow[] = [];

const resolve = <T>(updater: Updater<T>, old: T): T => (updater instanceof Function ? updater(old) : updater);

/** TanStack Table in manual mode: it has the columns and their state, and the worker has the rows. */
export function useColumns(
  infos: readonly ColumnInfo[],
  view: TableView,
  onChange: (changes: TableView) => void,
) {
  const columns = useMemo(
    () =>
      infos.map(({ id, title }) => ({ id, header: title, accessorFn: (row: DisplayRow) => row.cells[id] })),
    [infos],
  );
  const state = useMemo(
    () => ({
      sorting: view.sort ? [{ id: view.sort.column, desc: view.sort.descending }] : [],
      columnVisibility: Object.fromEntries((view.hidden ?? []).map((id) => [id, false])),
    }),
    [view.sort, view.hidden],
  );
  return useTable({
    features,
    columns,
    data: NO_ROWS,
    state,
    manualSorting: true,
    enableMultiSort: false,
    sortDescFirst: false,
    onSortingChange(updater) {
      const [sort] = resolve(updater, state.sorting);
      onChange({ sort: sort && { column: sort.id, descending: sort.desc } });
    },
    onColumnVisibilityChange(updater) {
      const visibility = resolve(updater, state.columnVisibility);
      onChange({ hidden: Object.keys(visibility).filter((id) => !visibility[id]) });
    },
  });
}

export type ColumnModel = ReturnType<typeof useColumns>;

const TOGGLE_WIDTH = 28;
const CHARACTER_WIDTH = 7.6;
const PADDING = 18;
const BADGE_PADDING = 32;
/** Past this many characters a column asks for no more room. The start of a hash is enough to know it by. */
const LONGEST: Partial<Record<ColumnInfo['type'], number>> = { status: 26, hash: 18 };
const SORT_ICON = 16;

function widthOf({ type, title, characters }: ColumnInfo, isLead: boolean): { least: number; ideal: number } {
  const header = Math.min(title.length, 20) * 6.8 + PADDING + SORT_ICON;
  const content =
    Math.min(characters, LONGEST[type] ?? 48) * (type === 'status' ? 6.8 : CHARACTER_WIDTH) + PADDING;
  const ideal = Math.max(
    header,
    type === 'score' ? 240 : type === 'status' ? content + BADGE_PADDING : content,
  );
  const canBeCut = !['status', 'number', 'time'].includes(type);
  return {
    least: Math.ceil(canBeCut ? Math.max(header, Math.min(ideal, isLead ? 240 : 110)) : ideal),
    ideal: Math.ceil(ideal),
  };
}

/** Every row is a grid of its own, so the widths are fixed up front, from a sample of the rows. */
export function gridStyle(columns: readonly ColumnInfo[]): CSSProperties {
  const widths = columns.map((column, index) => widthOf(column, index === 0));
  // What can be cut gets the room that is left, in proportion to its need.
  const tracks = widths.map(
    ({ least, ideal }) => `minmax(${least}px, ${ideal > least ? ideal * 1.5 : ideal}fr)`,
  );
  const total = TOGGLE_WIDTH + PADDING / 2 + sum(widths.map(({ least }) => least));
  return {
    '--columns': `${TOGGLE_WIDTH}px ${tracks.join(' ')}`,
    '--table-width': `${total}px`,
  } as CSSProperties;
}
