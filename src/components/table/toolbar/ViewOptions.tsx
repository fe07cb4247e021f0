import { escapeLine } from '../../../lib/visible.ts';
import { formatCount } from '../../../lib/words.ts';
import { filterWords } from '../../../model/view.ts';
import { CheckRow } from '../../controls/Menu.tsx';
import { Text } from '../../controls/Text.tsx';
import { useQuery } from '../../state/hooks.ts';
import { useTableState } from '../table-context.ts';

export function StatusFilters() {
  const { page, section, view, onChange } = useTableState();
  return useQuery('statusWords', page.ref, section.id)?.map(({ id, title, words, unlisted }) => {
    const kept = filterWords(view, id);
    const setKept = (word: string, isKept: boolean): void =>
      onChange({
        filters: { ...view.filters, [id]: isKept ? [...kept, word] : kept.filter((other) => other !== word) },
      });
    return (
      <fieldset key={id}>
        <legend>
          Filter by <Text>{title}</Text>
        </legend>
        {unlisted > 0 && (
          <p>
            The {formatCount(words.length)} commonest of {formatCount(words.length + unlisted)} words. Search
            finds the others.
          </p>
        )}
        {words.map(([word, count]) => (
          <CheckRow key={word} checked={kept.includes(word)} onChange={(isKept) => setKept(word, isKept)}>
            <span>{word ? <Text>{word}</Text> : <i>empty</i>}</span>{' '}
            <span className="menu-count">{formatCount(count)}</span>
          </CheckRow>
        ))}
      </fieldset>
    );
  });
}

export function ColumnOptions() {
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

export function GroupOption() {
  const { table, view, onChange } = useTableState();
  const columns = table.columns.filter(({ placement, type }) => placement !== 'details' && type !== 'trend');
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
