import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import type { ColumnInfo } from '../../worker/report.ts';
import { Text } from '../controls/Text.tsx';
import type { ColumnModel } from './columns.ts';

const SORTS = {
  none: { state: undefined, icon: ChevronsUpDown, next: 'Sort ascending' },
  asc: { state: 'ascending', icon: ArrowUp, next: 'Sort descending' },
  desc: { state: 'descending', icon: ArrowDown, next: 'Back to document order' },
} as const;

export function TableHead({ columns, model }: { columns: readonly ColumnInfo[]; model: ColumnModel }) {
  return (
    <div role="rowgroup" className="table-head">
      <div role="row" className="row" aria-rowindex={1}>
        {columns.map(({ id, title, type }, index) => {
          const column = model.getColumn(id);
          const { state, icon: Icon, next } = SORTS[column?.getIsSorted() || 'none'];
          return (
            <div
              key={id}
              role="columnheader"
              aria-sort={state}
              className={type === 'number' && index > 0 ? 'numeric' : undefined}
            >
              <button type="button" title={next} onClick={() => column?.toggleSorting()}>
                <span>
                  <Text>{title}</Text>
                </span>
                <Icon />
              </button>
            </div>
          );
        })}
      </div>
    </div>
  );
}
