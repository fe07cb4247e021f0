import { Download, SlidersHorizontal } from 'lucide-react';
import { useState } from 'react';
import { escapeLine } from '../../../lib/visible.ts';
import { isNarrowed } from '../../../model/view.ts';
import type { SectionInfo } from '../../../worker/page-info.ts';
import { Button } from '../../controls/Button.tsx';
import { Menu, MenuItem } from '../../controls/Menu.tsx';
import { useApp } from '../../state/hooks.ts';
import { CopyOptions, useCopy } from './CopyOptions.tsx';
import { SearchBox } from './SearchBox.tsx';
import './table-tools.css';
import { ViewOptions } from './ViewOptions.tsx';
import { useTableState } from '../table-context.ts';

/** A table this short needs no toolbar, so its search box and CSV button move into the menu. */
const SHORT_TABLE_ROWS = 2;

/** The props of a section's CSV button. */
function useCsvButton({ id, title }: SectionInfo) {
  const { downloadTable } = useApp();
  const label = `Download ${escapeLine(title)} as CSV`;
  return { icon: Download, label, children: 'CSV', onClick: () => void downloadTable(id, 'csv') };
}

/** A grid has no View menu, only the search box and the CSV button. */
export function GridTools({ section }: { section: SectionInfo }) {
  return (
    <div className="table-tools row">
      <SearchBox id={section.id} title={section.title} />
      <Button {...useCsvButton(section)} />
    </div>
  );
}

/** The search box, View menu and CSV button beside a table's heading. */
export function TableTools() {
  const { downloadTable } = useApp();
  const { section, table, view } = useTableState();
  const copier = useCopy(section.id);
  const name = escapeLine(section.title);
  // Once shown, the search box stays, so that it cannot vanish while the reader types.
  const [wasShort] = useState(table.size <= SHORT_TABLE_ROWS && !table.hasChildren && !isNarrowed(view));
  const isShort = wasShort && table.size <= SHORT_TABLE_ROWS;
  const search = <SearchBox id={section.id} title={section.title} />;
  const csv = useCsvButton(section);
  const isArranged = isNarrowed({ filters: view.filters }) || view.group || view.hidden?.length;
  const what = view.group ? 'the rows of all groups' : 'the rows shown';
  const look = isArranged ? 'is-active' : isShort ? 'is-plain' : '';
  return (
    <div className={`table-tools row ${isShort ? 'is-short' : ''}`}>
      <output className="quiet small">{copier.confirmation}</output>
      {!isShort && search}
      <Menu button={{ icon: SlidersHorizontal, label: `View of ${name}`, children: 'View', className: look }}>
        {isShort && search}
        <div className="table-tools-options">
          <ViewOptions />
          <CopyOptions what={what} copier={copier} />
          <fieldset>
            <legend>Download {what}</legend>
            {isShort && <MenuItem {...csv} />}
            <MenuItem
              icon={Download}
              title="A spreadsheet may read 1.10 in a CSV as 1.1. A workbook keeps it."
              onClick={() => void downloadTable(section.id, 'xlsx')}
            >
              Excel workbook
            </MenuItem>
          </fieldset>
          {view.group && (
            <fieldset>
              <legend>One line for each group, with its means</legend>
              <MenuItem onClick={() => copier.copy('groups')}>Copy the groups</MenuItem>
              <MenuItem icon={Download} onClick={() => void downloadTable(section.id, 'groups.csv')}>
                Groups as CSV
              </MenuItem>
            </fieldset>
          )}
        </div>
      </Menu>
      {!isShort && <Button {...csv} />}
    </div>
  );
}
