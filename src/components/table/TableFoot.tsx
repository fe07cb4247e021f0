import { X } from 'lucide-react';
import { Fragment, type MouseEvent } from 'react';
import { countWhere } from '../../lib/lists.ts';
import { escapeLine } from '../../lib/visible.ts';
import { formatCount, plural } from '../../lib/words.ts';
import { filterWords, isLeftOut, isNarrowed, type TableView } from '../../model/view.ts';
import { useApp, useQuery } from '../state/hooks.ts';
import { focusTable } from './focus-table.ts';
import { Button, LinkButton } from '../controls/Button.tsx';
import type { LoadedRows } from './scrolling/use-row-loader.ts';
import { useTableState } from './table-context.ts';
import { FilterWord } from './toolbar/ColumnFilter.tsx';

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

/** One word of a filter, or the search. A click removes it by applying `changes`. */
function FilterChip({ title, word, changes }: { title: string; word: string; changes: TableView }) {
  const { onChange } = useTableState();
  const onClick = ({ currentTarget }: MouseEvent): void => {
    focusTable(currentTarget);
    onChange(changes);
  };
  return (
    <Button className="filter-chip is-small" title="Remove this filter" onClick={onClick}>
      <span>
        <span className="quiet">{escapeLine(title)}:</span> <FilterWord word={word} />
      </span>
      <X role="img" aria-label="Remove" />
    </Button>
  );
}

/** Says which rows and columns the table leaves out, with buttons that bring them back. */
export function TableFoot({ loaded: { view, rows } }: { loaded: LoadedRows }) {
  const { table, view: latest, onChange } = useTableState();
  const { matching, grouping, filters, foldable, isFolded } = rows;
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
          </span>{' '}
          {filters.flatMap(({ id, title, words }) =>
            words.map((word, index) => (
              <Fragment key={`${id} ${word}`}>
                {index > 0 && <span>or</span>}
                <FilterChip
                  title={title}
                  word={word}
                  changes={{
                    filters: {
                      ...latest.filters,
                      [id]: filterWords(latest, id).filter((other) => other !== word),
                    },
                  }}
                />
              </Fragment>
            )),
          )}
          {view.search?.trim() && (
            <FilterChip title="Search" word={view.search.trim()} changes={{ search: '' }} />
          )}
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
      {grouping && (
        <>
          <span>
            {plural(grouping.count, 'group')} by {escapeLine(grouping.title)}.
          </span>
          {action('Ungroup', { group: undefined, open: [] })}
        </>
      )}
      {view.sort && action('Back to document order', { sort: undefined })}
    </div>
  );
}
