import type { ColumnInfo } from '../../worker/report.ts';
import { Text } from '../controls/Text.tsx';
import type { ColumnModel } from './columns.ts';

const SORTS = {
  none: { state: undefined, next: 'Sort ascending' },
  asc: { state: 'ascending', next: 'Sort descending' },
  desc: { state: 'descending', next: 'Back to document order' },
} as const;

export function TableHead({ columns, model }: { columns: readonly ColumnInfo[]; model: ColumnModel }) {
  return (
    <div role="rowgroup" className="table-head">
      <div role="row" className="table-row" aria-rowindex={1}>
        {columns.map(({ id, title, type }, index) => {
          const column = model.getColumn(id);
          const { state, next } = SORTS[column?.getIsSorted() || 'none'];
          return (
            <div
              key={id}
              role="columnheader"
              aria-sort={state}
              className={type === 'number' && index > 0 ? 'is-numeric' : undefined}
            >
              <button type="button" title={next} onClick={() => column?.toggleSorting()}>
                <span>
                  <Text>{title}</Text>
                </span>
                <span className="icon icon-arrow" />
              </button>
            </div>
          );
        })}
      </div>
    </div>
  );
}
