import { useCallback, useEffect, useRef } from 'react';
import type { TableView } from '../../model/view.ts';
import type { PageInfo } from '../../worker/page-info.ts';
import { useApp } from '../state/hooks.ts';
import { refOf } from '../state/viewing.ts';
import type { ModelRow, TableModel } from './use-table-model.ts';

/** Selects rows by key. A range may run past the rows that are drawn, so the worker says which keys are in it. */
export function useSelection(model: TableModel, page: PageInfo, section: string, view: TableView) {
  const { ask, showFailure } = useApp();
  const { setRowSelection } = model;
  const anchor = useRef<number>(undefined);
  // Keys are row indexes. After an edit or a new filter they could select other rows, or hidden ones.
  useEffect(() => {
    setRowSelection((old) => (Object.keys(old).length > 0 ? {} : old));
  }, [setRowSelection, page, view.search, view.filters, view.unfolded]);
  useEffect(() => {
    anchor.current = undefined;
  }, [view.sort, view.search, view.filters, view.unfolded]);

  const latestView = useRef(view);
  useEffect(() => {
    latestView.current = view;
  });
  const selectRange = useCallback(
    (start: number, end: number, isSelected: boolean): void => {
      ask('rowKeys', refOf(page), section, latestView.current, [start, end]).then((keys) => {
        setRowSelection((old) => {
          const selection = { ...old };
          for (const key of keys) {
            if (isSelected) selection[key] = true;
            else delete selection[key];
          }
          return selection;
        });
      }, showFailure);
    },
    [ask, showFailure, setRowSelection, page, section],
  );
  const onSelect = useCallback(
    (row: ModelRow, index: number, extendsRange: boolean): void => {
      const from = anchor.current;
      const isSelected = !row.getIsSelected();
      row.toggleSelected(isSelected);
      if (extendsRange && from !== undefined)
        selectRange(Math.min(from, index), Math.max(from, index) + 1, isSelected);
      anchor.current = index;
    },
    [selectRange],
  );
  return { onSelect, selectAll: () => selectRange(0, Infinity, true) };
}

export type Selection = ReturnType<typeof useSelection>;
