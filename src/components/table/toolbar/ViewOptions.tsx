import { visibleLine } from '../../../lib/visible.ts';
import { formatCount } from '../../../lib/words.ts';
import { filterWords, type TableView } from '../../../model/view.ts';
import type { PageInfo, SectionInfo, TableInfo } from '../../../worker/page-info.ts';
import { CheckRow } from '../../controls/Menu.tsx';
import { Text } from '../../controls/Text.tsx';
import { useQuery } from '../../state/hooks.ts';
import type { TableModel } from '../use-table-model.ts';

export interface ViewOptionsProps {
  page: PageInfo;
  section: SectionInfo;
  table: TableInfo;
  view: TableView;
  model: TableModel;
  onChange: (changes: TableView) => void;
}

export function StatusFilters({ page, section, view, onChange }: ViewOptionsProps) {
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

export function ColumnOptions({ model }: ViewOptionsProps) {
  return (
    <fieldset className="menu-chips">
      <legend>Columns shown</legend>
      {model.getAllLeafColumns().map((column) => {
        const { title = '', placement } = column.columnDef.meta ?? {};
        return (
          placement !== 'details' && (
            <CheckRow
              key={column.id}
              checked={column.getIsVisible()}
              onChange={(isVisible) => column.toggleVisibility(isVisible)}
            >
              <Text>{title}</Text>
            </CheckRow>
          )
        );
      })}
    </fieldset>
  );
}

export function GroupOption({ table, view, onChange }: ViewOptionsProps) {
  return (
    <label className="field">
      <span className="quiet small">Group by, with counts and means</span>
      <select
        value={view.group ?? ''}
        onChange={({ target }) => onChange({ group: target.value || undefined, open: [] })}
      >
        <option value="">No groups</option>
        {table.columns.map(
          ({ id, title, placement, type }) =>
            placement !== 'details' &&
            type !== 'trend' && (
              <option key={id} value={id}>
                {visibleLine(title)}
              </option>
            ),
        )}
      </select>
    </label>
  );
}
