import type { CSSProperties, ReactNode } from 'react';
import { useMemo, useState } from 'react';
import { tableView, type TableView } from '../../model/view.ts';
import { SearchContext, searchPattern } from '../controls/Text.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { getView } from '../state/state.ts';
import { SelectionBar } from './selection/SelectionBar.tsx';
import './table.css';
import './table.narrow.css';
import { TableFoot } from './TableFoot.tsx';
import { TableRows } from './rows/TableRows.tsx';
import { getCardBreakpoint } from './columns/TableSizer.tsx';
import { listVisibleColumns } from './columns/visible-columns.ts';
import { TableTools } from './toolbar/TableTools.tsx';
import { useCopy } from './toolbar/CopyOptions.tsx';
import type { LoadedRows } from './scrolling/use-row-loader.ts';
import { useSelection } from './selection/use-selection.ts';
import { TallyChart } from '../sections/TallyChart.tsx';
import { TableContext, type TableState } from './table-context.ts';

type DataTableProps = Pick<TableState, 'page' | 'section' | 'table'> & { heading: ReactNode };

/** Draws any section's table, with its tools. */
export function DataTable({ page, section, table, heading }: DataTableProps) {
  const { changeTable } = useApp();
  const { id } = section;
  const view = useSelector((state) => tableView(getView(state), id));
  const onChange = (changes: TableView) => changeTable(id, changes);

  const [loaded, setLoaded] = useState<LoadedRows>({ page, view, rows: table.first });
  const { hidden, shown, sort } = view;
  const visibleColumns = useMemo(
    () => listVisibleColumns(table.columns, { hidden, shown, sort }),
    [table.columns, hidden, shown, sort],
  );
  const columns = useMemo(() => visibleColumns.filter(({ placement }) => !placement), [visibleColumns]);
  const selection = useSelection(page, id, view);
  const hasSelection = selection.keys.length > 0;
  const copier = useCopy(id, selection.keys);

  const cardBreakpoint = getCardBreakpoint(columns);
  const search = useMemo(() => searchPattern(loaded.view.search), [loaded.view.search]);
  return (
    <TableContext value={{ page, section, table, view, visibleColumns, columns, selection, onChange }}>
      <div className="section-head cluster">
        {heading}
        <TableTools />
      </div>
      {section.chart && <TallyChart chart={section.chart} />}
      <div className="table-frame card" style={{ '--cards-below': `${cardBreakpoint}px` } as CSSProperties}>
        <SearchContext value={search}>
          <TableRows loaded={loaded} onLoad={setLoaded} onCopy={() => hasSelection && copier.copy('cells')} />
        </SearchContext>
        <TableFoot loaded={loaded} />
        {hasSelection && <SelectionBar copier={copier} />}
      </div>
    </TableContext>
  );
}
