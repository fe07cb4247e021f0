import { Columns3, Download, ListFilter } from 'lucide-react';
import { useMemo } from 'react';
import { visibleLine } from '../../lib/visible.ts';
import { formatCount } from '../../lib/words.ts';
import type { TableView } from '../../model/view.ts';
import type { Question } from '../../worker/client.ts';
import type { Report, SectionInfo, TableInfo } from '../../worker/report.ts';
import type { Facet } from '../../worker/workspace.ts';
import { Button } from '../controls/Button.tsx';
import { CheckRow, Menu } from '../controls/Menu.tsx';
import { Text } from '../controls/Text.tsx';
import { useAnswer, usePage } from '../state/hooks.ts';
import { refOf } from '../state/viewing.ts';
import type { ColumnModel } from './columns.ts';

interface TableToolsProps {
  report: Report;
  section: SectionInfo;
  table: TableInfo;
  view: TableView;
  model: ColumnModel;
  onChange: (changes: TableView) => void;
}

function StatusFilters({ report, section, view: { filters = {} }, onChange }: TableToolsProps) {
  const question = useMemo(
    (): Question<Facet[]> => (workspace) => workspace.facets(refOf(report), section.id),
    [report, section.id],
  );
  return useAnswer(question)?.map(({ id, title, words }) => {
    const kept = filters[id] ?? [];
    const setKept = (word: string, isKept: boolean): void =>
      onChange({
        filters: { ...filters, [id]: isKept ? [...kept, word] : kept.filter((other) => other !== word) },
      });
    return (
      <fieldset key={id}>
        <legend>{title}</legend>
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

function ColumnChoices({ table, model }: TableToolsProps) {
  return (
    <fieldset>
      <legend>Columns shown</legend>
      {table.columns
        .filter(({ place }) => place !== 'details')
        .map(({ id, title }) => (
          <CheckRow
            key={id}
            checked={model.getColumn(id)?.getIsVisible() ?? true}
            onChange={(isVisible) => model.getColumn(id)?.toggleVisibility(isVisible)}
          >
            <Text>{title}</Text>
          </CheckRow>
        ))}
    </fieldset>
  );
}

export function TableTools(props: TableToolsProps) {
  const { downloadCsv } = usePage();
  const { section, table, view, onChange } = props;
  const name = visibleLine(section.title);
  const isFiltered = Object.values(view.filters ?? {}).some((words) => words.length > 0);
  return (
    <div className="table-tools cluster">
      <input
        type="search"
        aria-label={`Search ${name}`}
        placeholder="Search"
        autoComplete="off"
        spellCheck={false}
        value={view.search ?? ''}
        onChange={({ target }) => onChange({ search: target.value })}
      />
      {table.columns.some(({ type }) => type === 'status') && (
        <Menu
          button={{ icon: ListFilter, label: `Filter ${name}`, className: isFiltered ? 'is-active' : '' }}
        >
          <StatusFilters {...props} />
        </Menu>
      )}
      <Menu
        button={{
          icon: Columns3,
          label: `Columns of ${name}`,
          className: view.hidden?.length ? 'is-active' : '',
        }}
      >
        <ColumnChoices {...props} />
      </Menu>
      <Button icon={Download} label={`Download ${name} as CSV`} onClick={() => void downloadCsv(section.id)}>
        CSV
      </Button>
    </div>
  );
}
