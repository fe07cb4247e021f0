import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { escapeLine } from '../../lib/visible.ts';
import { tableView } from '../../model/view.ts';
import { Button } from '../controls/Button.tsx';
import { useApp, useSelector } from '../state/hooks.ts';
import { getView } from '../state/state.ts';
import { SearchBox } from '../table/toolbar/SearchBox.tsx';
import '../table/toolbar/table-tools.css';
import { SubjectGrid, type SubjectGridProps } from './SubjectGrid.tsx';

type GridSectionProps = Omit<SubjectGridProps, 'view'> & { heading: ReactNode };

export function GridSection({ heading, ...props }: GridSectionProps) {
  const { changeTable, downloadTable } = useApp();
  const { id, title } = props.section;
  const view = useSelector((state) => tableView(getView(state), id));
  return (
    <>
      <div className="section-head">
        {heading}
        <div className="table-tools cluster">
          <SearchBox title={title} view={view} onChange={(changes) => changeTable(id, changes)} />
          <Button
            icon={Download}
            label={`Download ${escapeLine(title)} as CSV`}
            onClick={() => void downloadTable(id, 'csv')}
          >
            CSV
          </Button>
        </div>
      </div>
      <div className="table-frame card">
        <SubjectGrid {...props} view={view} />
      </div>
    </>
  );
}
