import { isNarrowed, type TableView } from '../../sharing/view.ts';
import type { RowWindow } from '../../tables/window.ts';
import { visibleLine } from '../../text/visible.ts';
import { figure, plural, quote } from '../../text/words.ts';
import type { TableInfo } from '../../worker/report.ts';

interface TableFootProps {
  table: TableInfo;
  view: TableView;
  rows: RowWindow;
  onChange: (changes: TableView) => void;
}

function describeFilter({ columns }: TableInfo, { search = '', filters = {} }: TableView): string {
  const parts = columns.flatMap(({ id, title }) => {
    const words = Object.hasOwn(filters, id) ? filters[id] : undefined;
    return words?.length ? [`${title} is ${words.map((word) => word || 'empty').join(' or ')}`] : [];
  });
  return visibleLine([...parts, ...(search.trim() ? [`has ${quote(search.trim())}`] : [])].join(', '));
}

/** Counts in words whatever the table leaves out, with the way to get it back. */
export function TableFoot({ table, view, rows: { matching, foldable, isFolded }, onChange }: TableFootProps) {
  const action = (label: string, changes: TableView) => (
    <button type="button" className="link-button" onClick={() => onChange(changes)}>
      {label}
    </button>
  );
  const folded = `${plural(foldable, 'row that is', 'rows that are')} ${table.foldLabel}`;
  return (
    <div className="table-foot cluster" aria-live="polite">
      {isNarrowed(view) ? (
        <>
          <span>
            {matching === 0
              ? `None of the ${plural(table.size, 'row')} match`
              : `${figure(matching)} of ${plural(table.size, 'row')} match`}{' '}
            the filter: {describeFilter(table, view)}.
          </span>
          {action('Clear filter', { search: '', filters: {} })}
        </>
      ) : (
        foldable > 0 && (
          <>
            <span>{isFolded ? `Folded away: ${folded}.` : `Including ${folded}.`}</span>
            {isFolded
              ? action('List them', { unfolded: true })
              : !view.sort && action('Fold them away', { unfolded: false })}
          </>
        )
      )}
      {view.sort && action('Back to document order', { sort: undefined })}
    </div>
  );
}
