import { useState } from 'react';
import { escapeLine } from '../../../lib/visible.ts';
import { filterWords } from '../../../model/view.ts';
import type { ColumnInfo } from '../../../worker/page-info.ts';
import { CheckRow } from '../../controls/Menu.tsx';
import { Text } from '../../controls/Text.tsx';
import { useQuery } from '../../state/hooks.ts';
import { useTableState } from '../table-context.ts';
import { ColumnFilter } from './ColumnFilter.tsx';

type NamedColumn = Pick<ColumnInfo, 'id' | 'title' | 'type'>;

/** The filter of a status column starts open, and so does one that is in use. */
function FilterOption({ id, title, type }: NamedColumn) {
  const { page, section, view } = useTableState();
  const [isOpen, setOpen] = useState(type === 'status' || filterWords(view, id).length > 0);
  return (
    <details
      className="filter-column"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        Filter by <Text>{title}</Text>
      </summary>
      {isOpen && <ColumnFilter page={page} section={section.id} column={id} />}
    </details>
  );
}

function ColumnOptions() {
  const { model } = useTableState();
  const columns = model
    .getAllLeafColumns()
    .filter(({ columnDef }) => columnDef.meta?.placement !== 'details');
  return (
    <fieldset className="menu-chips">
      <legend>Columns shown</legend>
      {columns.map((column) => (
        <CheckRow
          key={column.id}
          checked={column.getIsVisible()}
          onChange={(isVisible) => column.toggleVisibility(isVisible)}
        >
          <Text>{column.columnDef.meta?.title ?? ''}</Text>
        </CheckRow>
      ))}
    </fieldset>
  );
}

/** Rows can be grouped by any column on screen, and by any other column that has a filter. */
function GroupOption({ filterable }: { filterable: readonly NamedColumn[] }) {
  const { table, view, onChange } = useTableState();
  const onScreen = table.columns.filter(({ placement, type }) => placement !== 'details' && type !== 'trend');
  const columns = [...onScreen, ...filterable.filter(({ id }) => !onScreen.some((other) => other.id === id))];
  return (
    <label className="field">
      <span className="quiet small">Group by, with counts and means</span>
      <select
        value={view.group ?? ''}
        onChange={({ target }) => onChange({ group: target.value || undefined, open: [] })}
      >
        <option value="">No groups</option>
        {columns.map(({ id, title }) => (
          <option key={id} value={id}>
            {escapeLine(title)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The part of the View menu that groups a table, hides its columns and filters it. */
export function ViewOptions() {
  const { page, section } = useTableState();
  const filterable = useQuery('filterableColumns', page.ref, section.id) ?? [];
  return (
    <>
      <GroupOption filterable={filterable} />
      <ColumnOptions />
      {filterable.map((column) => (
        <FilterOption key={column.id} {...column} />
      ))}
    </>
  );
}
