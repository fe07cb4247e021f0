import { useState } from 'react';
import { escapeLine } from '../../../lib/visible.ts';
import { formatCount, shorten } from '../../../lib/words.ts';
import { filterWords, tableView, toggleFilterWord } from '../../../model/view.ts';
import type { PageInfo } from '../../../worker/page-info.ts';
import { CheckRow } from '../../controls/Menu.tsx';
import { Text } from '../../controls/Text.tsx';
import { useApp, useSelector, useThrottledQuery } from '../../state/hooks.ts';
import { getView } from '../../state/state.ts';
import './filter.css';

/** A filter of more words than this gets a search box. */
const FEW_WORDS = 10;
const WORD_LENGTH = 120;

export const FilterWord = ({ word }: { word: string }) =>
  word ? <Text>{shorten(word, WORD_LENGTH)}</Text> : <i>empty</i>;

/** The checkboxes that filter a table by one column, each with the number of rows that it would keep. */
export function ColumnFilter({ page, section, column }: { page: PageInfo; section: string; column: string }) {
  const { changeTable } = useApp();
  const view = useSelector((state) => tableView(getView(state), section));
  const [search, setSearch] = useState('');
  const options = useThrottledQuery(page, 'filterOptions', [page.ref, section, view, column, search]).last
    ?.result;
  if (!options) return null;
  const { title, words, found, distinct } = options;
  const kept = filterWords(view, column);
  return (
    <fieldset aria-label={`Filter by ${escapeLine(title)}`}>
      {distinct > FEW_WORDS && (
        <input
          type="search"
          className="filter-search"
          aria-label={`Find in ${escapeLine(title)}`}
          placeholder={`Find among ${formatCount(distinct)}`}
          autoComplete="off"
          spellCheck={false}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      {found === 0 && <p>No value has that text.</p>}
      {found > words.length && (
        <p>
          The {formatCount(words.length)} commonest of {formatCount(found)} values.
        </p>
      )}
      <div className="filter-words">
        {words.map(({ word, count }) => (
          <CheckRow
            key={word}
            checked={kept.includes(word)}
            onChange={() => changeTable(section, toggleFilterWord(view, column, word))}
          >
            <span className={count === 0 ? 'quiet' : undefined}>
              <FilterWord word={word} />
            </span>{' '}
            <span className="menu-count">{formatCount(count)}</span>
          </CheckRow>
        ))}
      </div>
    </fieldset>
  );
}
