import { createContext, use } from 'react';
import type { TableView } from '../../model/view.ts';
import type { PageInfo, SectionInfo, TableInfo } from '../../worker/page-info.ts';
import type { RowSelection } from './selection/use-selection.ts';
import type { TableModel } from './use-table-model.ts';

/** What the parts of one table share. A row does not read it, so that a row is redrawn only when it changes. */
export interface TableState {
  page: PageInfo;
  section: SectionInfo;
  table: TableInfo;
  view: TableView;
  model: TableModel;
  selection: RowSelection;
  onChange: (changes: TableView) => void;
}

export const TableContext = createContext<TableState | undefined>(undefined);

export function useTableState(): TableState {
  const state = use(TableContext);
  if (!state) throw new Error('This component needs a TableContext above it.');
  return state;
}
