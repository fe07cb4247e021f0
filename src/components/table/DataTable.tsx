import { useCallback, useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { isNarrowed, tableView, type TableView } from '../../model/view.ts';
import type { Report, SectionInfo, TableInfo } from '../../worker/report.ts';
import { usePage, useSlice } from '../state/hooks.ts';
import { viewOf } from '../state/state.ts';
import { refOf } from '../state/viewing.ts';
import { useColumns } from './columns.ts';
import './table.css';
import './table.narrow.css';
import { TableFoot } from './TableFoot.tsx';
import { TableGrid, type RowTarget } from './TableGrid.tsx';
import { TableTools } from './TableTools.tsx';
import type { Loaded } from './use-rows.ts';

interface DataTableProps {
  report: Report;
  section: SectionInfo;
  table: TableInfo;
  heading: ReactNode;
}

/** The one table: any section's rows, with their tools. */
export function DataTable({ report, section, table, heading }: DataTableProps) {
  const { ask, reportFailure, changeTable, chooseRow } = usePage();
  const { id } = section;
  const view = useSlice((state) => tableView(viewOf(state), id));
  const chosen = useSlice((state) => (viewOf(state).section === id ? viewOf(state).row : undefined));
  const scrollRequest = useSlice((state) => (chosen === undefined ? undefined : state.scrollRequest));
  const onChange = useCallback((changes: TableView) => changeTable(id, changes), [changeTable, id]);
  const model = useColumns(table.columns, view, onChange);

  const [open, setOpen] = useState<readonly string[]>([]);
  const query = useMemo(() => ({ view, open }), [view, open]);
  const [loaded, setLoaded] = useState<Loaded>({ report, query, rows: table.first });
  const [target, setTarget] = useState<RowTarget>();

  const onToggle = useCallback(
    (key: string, isOpen: boolean) => {
      setOpen((keys) => (isOpen ? [...keys, key] : keys.filter((other) => other !== key)));
      chooseRow(id, isOpen ? key : undefined);
    },
    [chooseRow, id],
  );

  const goToChosen = useEffectEvent(async () => {
    if (chosen === undefined) return;
    const keys = [...new Set([...open, chosen.split('.')[0] ?? chosen, chosen])];
    const positionIn = (arranged: TableView): Promise<number> =>
      ask((workspace) => workspace.rowPosition(refOf(report), id, { view: arranged, open: keys }, chosen));
    let index = await positionIn(view);
    if (index === -1) {
      // The row is filtered or folded away, so the view gives way.
      const wider = isNarrowed(view) ? { search: '', filters: {}, unfolded: true } : { unfolded: true };
      index = await positionIn({ ...view, ...wider });
      if (index !== -1) onChange(wider);
    }
    setOpen(keys);
    if (index !== -1) setTarget({ index, block: 'center' });
  });
  useEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- state is set only after the worker has answered
    if (scrollRequest) goToChosen().catch(reportFailure);
  }, [scrollRequest, reportFailure]);

  return (
    <>
      <div className="section-head">
        {heading}
        <TableTools
          report={report}
          section={section}
          table={table}
          view={view}
          model={model}
          onChange={onChange}
        />
      </div>
      <div className="table-frame card">
        <TableGrid
          {...{ report, section, table, model, query, loaded, chosen, target }}
          onLoad={setLoaded}
          onTarget={setTarget}
          onToggle={onToggle}
        />
        <TableFoot
          report={report}
          section={id}
          table={table}
          view={loaded.query.view}
          rows={loaded.rows}
          onChange={onChange}
        />
      </div>
    </>
  );
}
