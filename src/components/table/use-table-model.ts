import {
  columnResizingFeature,
  columnSizingFeature,
  columnVisibilityFeature,
  functionalUpdate,
  rowExpandingFeature,
  rowSortingFeature,
  tableFeatures,
  useTable,
  type ColumnDef,
  type Row,
} from '@tanstack/react-table';
import { useEffect, useMemo } from 'react';
import { isLeftOut, type TableView } from '../../model/view.ts';
import type { DisplayRow } from '../../tables/window.ts';
import type { ColumnInfo, PageInfo } from '../../worker/page-info.ts';
import { useApp } from '../state/hooks.ts';
import { getTableMemory } from '../state/state.ts';

const features = tableFeatures({
  rowSortingFeature,
  columnVisibilityFeature,
  columnSizingFeature,
  columnResizingFeature,
  rowExpandingFeature,
  columnMeta: {} as ColumnInfo,
});

export type ModelRow = Row<typeof features, DisplayRow>;
export type TableModel = ReturnType<typeof useTableModel>;

const NARROWEST_COLUMN = 56;
/** The first column also has the checkbox and the toggle. */
const NARROWEST_FIRST_COLUMN = 110;

interface ModelOptions {
  page: PageInfo;
  section: string;
  infos: readonly ColumnInfo[];
  /** The window of rows that the worker has sorted and filtered. */
  rows: DisplayRow[];
  view: TableView;
  onChange: (changes: TableView) => void;
}

/** TanStack Table keeps the column widths. Sorting, open rows and hidden columns are in the view, for links. */
export function useTableModel({ page: { route }, section, infos, rows, view, onChange }: ModelOptions) {
  const { getState, rememberTable } = useApp();
  const columns = useMemo(
    () =>
      infos.map((info, index): ColumnDef<typeof features, DisplayRow> => ({
        id: info.id,
        header: info.title,
        accessorFn: (row) => row.cells[info.id],
        minSize: index === 0 ? NARROWEST_FIRST_COLUMN : NARROWEST_COLUMN,
        meta: info,
      })),
    [infos],
  );
  const sorting = useMemo(
    () => (view.sort ? [{ id: view.sort.column, desc: view.sort.descending }] : []),
    [view.sort],
  );
  const expanded = useMemo(
    () => Object.fromEntries((view.open ?? []).map((key) => [key, true])),
    [view.open],
  );
  const columnVisibility = useMemo(() => {
    // A link may ask to hide every column, but a row needs one for its toggle.
    const hidden = [
      ...(view.hidden ?? []),
      ...infos.flatMap((info) => (isLeftOut(info, { shown: view.shown, sort: view.sort }) ? [info.id] : [])),
    ];
    const hidesAll = infos.every(({ id, placement }) => placement || hidden.includes(id));
    return Object.fromEntries(hidden.map((id) => [id, hidesAll && id === infos[0]?.id]));
  }, [infos, view.hidden, view.shown, view.sort]);

  const model = useTable({
    features,
    columns,
    data: rows,
    getRowId: ({ key }) => key,
    getRowCanExpand: () => true,
    initialState: { columnSizing: getTableMemory(getState(), route, section).widths },
    state: { sorting, expanded, columnVisibility },
    manualSorting: true,
    manualExpanding: true,
    enableMultiSort: false,
    sortDescFirst: false,
    columnResizeMode: 'onChange',
    onSortingChange(updater) {
      const [sort] = functionalUpdate(updater, sorting);
      onChange({ sort: sort && { column: sort.id, descending: sort.desc } });
    },
    onExpandedChange: (updater) => onChange({ open: Object.keys(functionalUpdate(updater, expanded)) }),
    onColumnVisibilityChange(updater) {
      const visibility = functionalUpdate(updater, columnVisibility);
      const listIds = (isSpare: boolean, isVisible: boolean): string[] =>
        infos.flatMap((info) =>
          Boolean(info.isSpare) === isSpare && (visibility[info.id] !== false) === isVisible ? [info.id] : [],
        );
      const sortedSpare = listIds(true, false).filter((id) => id === view.sort?.column);
      onChange({ hidden: [...listIds(false, false), ...sortedSpare], shown: listIds(true, true) });
    },
  });
  const { columnSizing } = model.state;
  useEffect(
    () => () => rememberTable(route, section, { widths: columnSizing }),
    [rememberTable, route, section, columnSizing],
  );
  return model;
}

/** The headers that have a column of their own, rather than a line under the row. */
export function listColumnHeaders(model: TableModel) {
  return (model.getHeaderGroups()[0]?.headers ?? []).flatMap((header) => {
    const info = header.column.columnDef.meta;
    return info && !info.placement ? [{ header, info }] : [];
  });
}
