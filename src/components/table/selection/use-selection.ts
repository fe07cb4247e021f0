import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { tableView, type TableView } from '../../../model/view.ts';
import type { Selection } from '../../../tables/selection.ts';
import type { DisplayRow } from '../../../tables/window.ts';
import type { PageInfo } from '../../../worker/page-info.ts';
import { useApp, useSelector } from '../../state/hooks.ts';
import { getTableMemory, getView } from '../../state/state.ts';

const listRowKeys = ({ key, members }: DisplayRow): readonly string[] => members?.map(String) ?? [key];

function withRows(old: Selection, rows: Selection, isSelected: boolean): Selection {
  return new Map(isSelected ? [...old, ...rows] : [...old].filter(([key]) => !rows.has(key)));
}

/** The selected rows of a table. Most rows are not drawn, so the worker works out ranges and counts. */
export function useSelection(page: PageInfo, section: string, view: TableView) {
  const { ask, getState, rememberTable, showFailure } = useApp();
  const { route } = page;
  const selection = useSelector((state) => getTableMemory(state, route, section).selection);
  const keys = useMemo(() => [...selection.keys()], [selection]);
  const current = useCallback(
    () => getTableMemory(getState(), route, section).selection,
    [getState, route, section],
  );
  const replace = useCallback(
    (rows: Selection) => rememberTable(route, section, { selection: rows }),
    [rememberTable, route, section],
  );

  useEffect(() => {
    const old = current();
    if (old.size > 0)
      ask('updatedSelection', page.ref, section, old).then(
        (now) => current() === old && replace(now),
        showFailure,
      );
  }, [ask, showFailure, current, replace, page, section]);

  const [inView, setInView] = useState({ selected: 0, unselected: 0, hidden: 0 });
  useEffect(() => {
    if (keys.length > 0) ask('selectionCounts', page.ref, section, view, keys).then(setInView, showFailure);
  }, [ask, showFailure, page, section, view, keys]);

  const selectRange = useCallback(
    (isSelected: boolean, range?: [from: string, to: string]): void => {
      const latestView = tableView(getView(getState(), route), section);
      ask('rowsInRange', page.ref, section, latestView, range).then(
        (rows) => replace(withRows(current(), rows, isSelected)),
        showFailure,
      );
    },
    [ask, getState, showFailure, current, replace, page, route, section],
  );
  const anchor = useRef<string>(undefined);
  const onSelect = useCallback(
    (row: DisplayRow, isSelected: boolean, extendsRange: boolean): void => {
      // The checkbox changes at once, before the worker has answered.
      replace(withRows(current(), new Map(listRowKeys(row).map((key) => [key, undefined])), isSelected));
      selectRange(isSelected, [(extendsRange && anchor.current) || row.key, row.key]);
      anchor.current = row.key;
    },
    [current, replace, selectRange],
  );

  const isAny = keys.length > 0 && inView.selected > 0;
  return {
    keys,
    /** How much of the view is selected. */
    extent: isAny ? (inView.unselected === 0 ? 'all' : 'some') : 'none',
    /** How much of a row, or of the group that it heads, is selected. */
    getRowExtent: (row: DisplayRow) => {
      const count = keys.length > 0 ? listRowKeys(row).filter((key) => selection.has(key)).length : 0;
      return count === 0 ? 'none' : count === listRowKeys(row).length ? 'all' : 'some';
    },
    onSelect,
    selectAll: (isSelected: boolean) => selectRange(isSelected),
    clear: () => replace(new Map()),
    /** How many selected rows the view leaves out. */
    hidden: inView.hidden,
  } as const;
}

export type RowSelection = ReturnType<typeof useSelection>;
