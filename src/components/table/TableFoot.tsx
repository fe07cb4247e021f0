import { countWhere } from '../../lib/lists.ts';
import { type MouseEvent } from 'react';
import { escapeLine } from '../../lib/visible.ts';
import { formatCount, plural } from '../../lib/words.ts';
import { describeFilters, isLeftOut, isNarrowed, type TableView } from '../../model/view.ts';
import { useApp, useQuery } from '../state/hooks.ts';
import { focusTable } from './focus-table.ts';
import { LinkButton } from '../controls/Button.tsx';
import type { LoadedRows } from './scrolling/use-row-loader.ts';
import { useTableState } from './table-context.ts';

/** Links to the search's matches in the page's other tables, since the reader may have searched the wrong one. */
function MatchesElsewhere({ search }: { search: string }) {
  const { page, section } = useTableState();
  const { changeTable, goToSection } = useApp();
  const matches = useQuery('matchesElsewhere', page.ref, section.id, search);
  const searchThere = (id: string): void => {
    changeTable(section.id, { search: '' });
    changeTable(id, { search, filters: {} });
    goToSection(id);
  };
  return matches?.map(({ id, title, count }) => (
    <LinkButton key={id} onClick={() => searchThere(id)}>
      {plural(count, 'match', 'matches')} in {escapeLine(title)}
    </LinkButton>
  ));
}

/** Says which rows and columns the table leaves out, with buttons that bring them back. */
export function TableFoot({ loaded: { view, rows } }: { loaded: LoadedRows }) {
  const { table, onChange } = useTableState();
  const { matching, groupCount, foldable, isFolded } = rows;
  const action = (label: string, changes: TableView) => {
    const onClick = ({ currentTarget }: MouseEvent): void => {
      focusTable(currentTarget);
      onChange(changes);
    };
    return <LinkButton onClick={onClick}>{label}</LinkButton>;
  };
  const spare = table.columns.filter(({ isSpare }) => isSpare);
  const leftOut = countWhere(spare, (column) => isLeftOut(column, view));
  const folded = `${plural(foldable, 'row that is', 'rows that are')} ${table.foldLabel}`;
  return (
    <div
      className={`table-foot cluster quiet small ${isNarrowed(view) ? 'is-narrowed' : ''}`}
      aria-live="polite"
    >
      {isNarrowed(view) ? (
        <>
          <span>
            {matching === 0 ? 'None' : formatCount(matching)} of {plural(table.size, 'row')} match the filter
            ({escapeLine(describeFilters(table.columns, view))}).
          </span>
          {action('Clear filter', { search: '', filters: {} })}
          {matching === 0 && view.search?.trim() && <MatchesElsewhere search={view.search} />}
        </>
      ) : (
        foldable > 0 && (
          <>
            <span>{isFolded ? `Folded away: ${folded}.` : `Including ${folded}.`}</span>
            {isFolded
              ? action('List all rows', { unfolded: true })
              : view.unfolded && action('Fold away', { unfolded: false })}
          </>
        )
      )}
      {leftOut > 0 && (
        <span>{plural(leftOut, 'more column shows', 'more columns show')} in an open row.</span>
      )}
      {leftOut > 0 && action('Show all columns', { shown: spare.map(({ id }) => id) })}
      {leftOut === 0 && spare.length > 0 && action('Show fewer columns', { shown: [] })}
      {groupCount !== undefined && (
        <>
          <span>
            {plural(groupCount, 'group')} by{' '}
            {escapeLine(table.columns.find(({ id }) => id === view.group)?.title ?? '')}.
          </span>
          {action('Ungroup', { group: undefined, open: [] })}
        </>
      )}
      {view.sort && action('Back to document order', { sort: undefined })}
    </div>
  );
}
