import type { CSSProperties, ReactNode } from 'react';
import { useCallback, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { tableView, type TableView } from '../../model/view.ts';
import { SearchContext, searchPattern } from '../controls/Text.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { getView } from '../state/state.ts';
import { SelectionBar } from './selection/SelectionBar.tsx';
import type { RowTarget } from './scrolling/show-row.ts';
import './table.css';
import './table.narrow.css';
import { TableFoot } from './TableFoot.tsx';
import { TableRows } from './rows/TableRows.tsx';
import { getCardBreakpoint } from './columns/TableSizer.tsx';
import { TableTools } from './toolbar/TableTools.tsx';
import { useCopy } from './toolbar/CopyOptions.tsx';
import type { LoadedRows } from './scrolling/use-row-loader.ts';
import { useSelection } from './selection/use-selection.ts';
import { listColumnHeaders, useTableModel, type ModelRow } from './use-table-model.ts';
import { TallyChart } from '../sections/TallyChart.tsx';
import { TableContext, type TableState } from './table-context.ts';

type DataTableProps = Pick<TableState, 'page' | 'section' | 'table'> & { heading: ReactNode };

/** Draws any section's table, with its tools. */
export function DataTable({ page, section, table, heading }: DataTableProps) {
  const { ask, showFailure, changeTable, chooseRow } = useApp();
  const { id } = section;
  const view = useSelector((state) => tableView(getView(state), id));
  const chosen = useSelector((state) => (getView(state).section === id ? getView(state).row : undefined));
  const scrollRequest = useSelector((state) => (chosen === undefined ? undefined : state.scrollRequest));
  const onChange = useCallback((changes: TableView) => changeTable(id, changes), [changeTable, id]);

  const [loaded, setLoaded] = useState<LoadedRows>({ page, view, rows: table.first });
  const [target, setTarget] = useState<RowTarget>();
  const { rows } = loaded.rows;
  const model = useTableModel({ page, section: id, infos: table.columns, rows, view, onChange });
  const selection = useSelection(page, id, view);
  const hasSelection = selection.keys.length > 0;
  const copier = useCopy(id, selection.keys);

  const onToggle = useCallback(
    (row: ModelRow, index: number) => {
      if (row.original.isHeldOpen) return;
      const opens = !row.getIsExpanded();
      row.toggleExpanded(opens);
      chooseRow(id, opens ? row.id : undefined);
      // Opening a group can give the table a scroll bar of its own, which must not take the row out of sight.
      if (row.original.hasChildren) setTarget({ index, block: 'nearest' });
    },
    [chooseRow, id],
  );

  const goToChosen = useEffectEvent(async () => {
    if (chosen === undefined) return;
    const open = [...new Set([...(view.open ?? []), chosen.split('.')[0] ?? chosen, chosen])];
    // If a search, filter, fold or grouping hides the row, the second try clears them.
    for (const changes of [{ open }, { open, search: '', filters: {}, unfolded: true, group: undefined }]) {
      const index = await ask('indexOfRow', page.ref, id, { ...view, ...changes }, chosen);
      if (index === -1) continue;
      // A font that comes later would change the heights of the rows above.
      await document.fonts.ready;
      onChange(changes);
      setTarget({ index, block: 'center' });
      return;
    }
  });
  useEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- state is set only after the worker has answered
    if (scrollRequest) goToChosen().catch(showFailure);
  }, [scrollRequest, showFailure]);

  const cardBreakpoint = getCardBreakpoint(listColumnHeaders(model).map(({ info }) => info));
  const search = useMemo(() => searchPattern(loaded.view.search), [loaded.view.search]);
  return (
    <TableContext value={{ page, section, table, view, model, selection, onChange }}>
      <div className="section-head cluster">
        {heading}
        <TableTools />
      </div>
      {section.chart && <TallyChart chart={section.chart} />}
      <div className="table-frame card" style={{ '--cards-below': `${cardBreakpoint}px` } as CSSProperties}>
        <SearchContext value={search}>
          <TableRows
            {...{ loaded, chosen, target, onToggle }}
            onCopy={hasSelection ? () => copier.copy('cells') : undefined}
            onLoad={setLoaded}
            onTarget={setTarget}
          />
        </SearchContext>
        <TableFoot loaded={loaded} />
        {hasSelection && <SelectionBar copier={copier} />}
      </div>
    </TableContext>
  );
}
