import { memo, use, type MouseEvent } from 'react';
import { childPointer } from '../../lib/pointer.ts';
import { visibleLine } from '../../lib/visible.ts';
import { SEVERITY_TONES } from '../../model/tones.ts';
import type { DisplayRow } from '../../tables/window.ts';
import type { ColumnInfo } from '../../worker/report.ts';
import { Text } from '../controls/Text.tsx';
import { ToneIcon } from '../controls/Tone.tsx';
import { Value } from '../controls/Value.tsx';
import { markOf, MarksContext } from '../report/marks.ts';
import { usePage } from '../state/hooks.ts';
import { RowActions } from './RowActions.tsx';

interface TableRowProps {
  row: DisplayRow;
  index: number;
  layout: Record<'cells' | 'below' | 'details', readonly ColumnInfo[]>;
  section: string;
  isOpen: boolean;
  isChosen: boolean;
  isTabStop: boolean;
  canLink: boolean;
  onFocus: (index: number) => void;
  onToggle: (key: string, isOpen: boolean) => void;
}

export const TableRow = memo(function TableRow(props: TableRowProps) {
  const { row, index, layout, section, isOpen, isChosen, isTabStop, canLink, onFocus, onToggle } = props;
  const { key, pointer, documentId } = row;
  const { navigate, linkToRow } = usePage();
  const marks = use(MarksContext);
  const problems = marks.get(pointer) ?? [];
  const problemsIn = ({ keys }: ColumnInfo) =>
    pointer && problems.length > 0 ? keys.flatMap((own) => marks.get(childPointer(pointer, own)) ?? []) : [];
  const hasText = (column: ColumnInfo): boolean =>
    Boolean(row.cells[column.id]?.text) || problemsIn(column).length > 0;
  const valueOf = (column: ColumnInfo) => {
    const shown = row.cells[column.id];
    if (shown?.text) return <Value shown={shown} type={column.type} />;
    return problemsIn(column).length > 0 ? <span className="value-vacant">no value</span> : null;
  };
  const [lead, ...cells] = layout.cells;
  const lines = [...layout.below, ...(isOpen ? layout.details : [])].filter(hasText);
  const tabIndex = isTabStop ? 0 : -1;

  const onClick = ({ target }: MouseEvent): void => {
    const isOwnControl =
      target instanceof Element && target.closest('a, button, .table-row-actions') !== null;
    if (!isOwnControl && getSelection()?.isCollapsed !== false) onToggle(key, !isOpen);
  };

  return (
    // The toggle button is the keyboard's way to do what a click on the row does.
    // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus
    <div
      role="row"
      className={`table-row table-body-row ${isOpen ? 'is-open' : ''} ${row.isChild ? 'is-child' : ''}`}
      data-tone={row.emphasis}
      aria-rowindex={index + 2}
      aria-current={isChosen || undefined}
      onClick={onClick}
      onFocus={() => onFocus(index)}
    >
      {lead && (
        <div role="cell" {...markOf(problemsIn(lead), 'table-cell is-first')}>
          <button
            type="button"
            className="table-toggle"
            tabIndex={tabIndex}
            aria-expanded={isOpen}
            aria-label={`${row.hasChildren ? 'Members' : 'Details'} of ${visibleLine(row.label)}`}
            onClick={() => onToggle(key, !isOpen)}
          >
            {problems[0] && !isOpen ? (
              <ToneIcon tone={SEVERITY_TONES[problems[0].severity]} />
            ) : (
              <span className="icon icon-chevron" />
            )}
          </button>
          <span className="table-content">
            {documentId ? (
              <button
                type="button"
                className="table-document-link"
                tabIndex={tabIndex}
                onClick={() => void navigate({ page: 'document', id: documentId })}
              >
                {valueOf(lead)}
              </button>
            ) : (
              valueOf(lead)
            )}
          </span>
          {canLink && !isOpen && (
            <button
              type="button"
              className="table-toggle table-row-link"
              tabIndex={-1}
              title="Link to this row"
              aria-hidden
              onClick={() => void linkToRow(section, key)}
            >
              <span className="icon icon-chain" />
            </button>
          )}
        </div>
      )}
      {cells.map((column) => (
        <div
          key={column.id}
          role="cell"
          data-label={visibleLine(column.title)}
          {...markOf(
            problemsIn(column),
            `table-cell ${column.type === 'number' ? 'is-numeric' : ''} ${column.type === 'long' || row.cells[column.id]?.mark ? 'is-wrapping' : ''}`,
          )}
        >
          {valueOf(column)}
        </div>
      ))}
      {(isOpen || lines.length > 0) && (
        <div role="cell" className="table-below">
          {lines.map((column) => (
            <div key={column.id} {...markOf(problemsIn(column), 'table-line')}>
              <b>
                <Text>{column.title}</Text>
              </b>{' '}
              {valueOf(column)}
            </div>
          ))}
          {isOpen &&
            problems.map(({ severity, message }, place) => (
              <p key={place} className="table-problem" data-tone={SEVERITY_TONES[severity]}>
                <ToneIcon tone={SEVERITY_TONES[severity]} />{' '}
                <span>
                  <Text>{message}</Text>
                </span>
              </p>
            ))}
          {isOpen && <RowActions row={row} section={section} canLink={canLink} />}
        </div>
      )}
    </div>
  );
});
