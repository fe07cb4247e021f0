import { Check, Columns3, Copy, Download, Ellipsis, Group, ListFilter } from 'lucide-react';
import { useCallback, useState } from 'react';
import { visibleLine } from '../../lib/visible.ts';
import { formatCount, plural } from '../../lib/words.ts';
import { filterWords, isNarrowed, type TableView } from '../../model/view.ts';
import type { PageInfo, SectionInfo, TableInfo } from '../../worker/page-info.ts';
import { Button } from '../controls/Button.tsx';
import { CheckRow, Menu, MenuItem } from '../controls/Menu.tsx';
import { Text } from '../controls/Text.tsx';
import { useAnswer, useApp } from '../state/hooks.ts';
import { refOf } from '../state/viewing.ts';
import { SearchBox } from './SearchBox.tsx';
import { useCopy } from './use-copy.ts';
import { columnHeaders, type TableModel } from './use-table-model.ts';

/** A table this short is read at a glance, so its tools are put in one menu. */
const SHORT_TABLE_ROWS = 2;

interface TableToolsProps {
  page: PageInfo;
  section: SectionInfo;
  table: TableInfo;
  view: TableView;
  model: TableModel;
  copy: ReturnType<typeof useCopy>;
  selectedCount: number;
  onChange: (changes: TableView) => void;
}

function StatusFilters({ page, section, view, onChange }: TableToolsProps) {
  const { ask } = useApp();
  const question = useCallback(() => ask('statusWords', refOf(page), section.id), [ask, page, section.id]);
  return useAnswer(question)?.map(({ id, title, words, unlisted }) => {
    const kept = filterWords(view, id);
    const setKept = (word: string, isKept: boolean): void =>
      onChange({
        filters: { ...view.filters, [id]: isKept ? [...kept, word] : kept.filter((other) => other !== word) },
      });
    return (
      <fieldset key={id}>
        <legend>{title}</legend>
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

function ColumnChoices({ model }: TableToolsProps) {
  return (
    <fieldset>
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

function GroupChoices({ table, view, onChange }: TableToolsProps) {
  const choose = (group: string | undefined): void => onChange({ group, open: [] });
  return (
    <fieldset>
      <legend>Group by, with counts and means</legend>
      {table.columns.map(
        ({ id, title, placement, type }) =>
          placement !== 'details' &&
          type !== 'trend' && (
            <MenuItem
              key={id}
              aria-label={`Group by ${visibleLine(title)}`}
              aria-pressed={id === view.group}
              onClick={() => choose(id === view.group ? undefined : id)}
            >
              <Text>{title}</Text>
            </MenuItem>
          ),
      )}
    </fieldset>
  );
}

function CopyChoices({ model, section, copy, selectedCount }: TableToolsProps) {
  const { downloadTable } = useApp();
  return (
    <>
      <fieldset>
        <legend>
          Copy {selectedCount > 0 ? `the ${plural(selectedCount, 'selected row')}` : 'the rows on screen'}
        </legend>
        <MenuItem onClick={() => copy.run('markdown')}>As Markdown</MenuItem>
        <MenuItem onClick={() => copy.run('cells')}>As cells for a spreadsheet</MenuItem>
      </fieldset>
      <fieldset>
        <legend>Copy one column as a list</legend>
        {columnHeaders(model).map(({ info: { id, title } }) => (
          <MenuItem
            key={id}
            aria-label={`${visibleLine(title)} as a list`}
            onClick={() => copy.run({ column: id })}
          >
            <Text>{title}</Text>
          </MenuItem>
        ))}
      </fieldset>
      <fieldset>
        <legend>A spreadsheet may read 1.10 in a CSV as 1.1</legend>
        <MenuItem icon={Download} onClick={() => void downloadTable(section.id, 'xlsx')}>
          Download as an Excel workbook
        </MenuItem>
      </fieldset>
    </>
  );
}

export function TableTools(props: TableToolsProps) {
  const { downloadTable } = useApp();
  const { section, table, view, copy, onChange } = props;
  const name = visibleLine(section.title);
  // Once shown, the search box stays, so that it cannot vanish while the reader types.
  const [isShort] = useState(table.size <= SHORT_TABLE_ROWS && !table.hasChildren && !isNarrowed(view));
  const search = <SearchBox title={section.title} view={view} onChange={onChange} />;
  const csv = {
    icon: Download,
    label: `Download ${name} as CSV`,
    children: 'CSV',
    onClick: () => void downloadTable(section.id, 'csv'),
  };
  const confirmation = <output className="table-confirmation quiet small">{copy.confirmation}</output>;
  if (isShort && table.size <= SHORT_TABLE_ROWS) {
    return (
      <div className="table-tools is-short cluster">
        {confirmation}
        <Menu button={{ icon: Ellipsis, label: `Tools of ${name}`, className: 'is-plain' }}>
          {search}
          <CopyChoices {...props} />
          <MenuItem {...csv} />
          <ColumnChoices {...props} />
          <GroupChoices {...props} />
        </Menu>
      </div>
    );
  }
  const isFiltered = isNarrowed({ filters: view.filters });
  return (
    <div className="table-tools cluster">
      {confirmation}
      {search}
      {table.columns.some(({ type }) => type === 'status') && (
        <Menu
          button={{ icon: ListFilter, label: `Filter ${name}`, className: isFiltered ? 'is-active' : '' }}
        >
          <StatusFilters {...props} />
        </Menu>
      )}
      <Menu button={{ icon: Group, label: `Group ${name}`, className: view.group ? 'is-active' : '' }}>
        <GroupChoices {...props} />
      </Menu>
      <Menu
        button={{
          icon: Columns3,
          label: `Columns of ${name}`,
          className: view.hidden?.length ? 'is-active' : '',
        }}
      >
        <ColumnChoices {...props} />
      </Menu>
      <Menu
        button={{
          icon: copy.confirmation ? Check : Copy,
          label: `Copy ${name}`,
          className: props.selectedCount > 0 ? 'is-active' : '',
        }}
      >
        <CopyChoices {...props} />
      </Menu>
      <Button {...csv} />
    </div>
  );
}
