import { memo, use, type MouseEvent } from 'react';
import { childPointer } from '../../../lib/pointer.ts';
import { escapeLine } from '../../../lib/visible.ts';
import { plural } from '../../../lib/words.ts';
import { isNumeric, isTerminalText } from '../../../model/section.ts';
import { SEVERITY_TONES } from '../../../model/tones.ts';
import type { ColumnInfo } from '../../../worker/page-info.ts';
import { SearchedText, Text } from '../../controls/Text.tsx';
import { ToneIcon } from '../../controls/Tone.tsx';
import { Value } from '../../controls/Value.tsx';
import { LazyFailure } from '../../failure/lazy.tsx';
import { getProblemAttributes, ProblemsContext } from '../../problems/problem-highlights.ts';
import { useApp } from '../../state/hooks.ts';
import { RowActions } from './RowActions.tsx';
import type { RowSelection } from '../selection/use-selection.ts';
import type { ModelRow } from '../use-table-model.ts';
import { SelectBox } from '../selection/SelectBox.tsx';

interface OtherColumn {
  info: ColumnInfo;
  isVisible: boolean;
}

interface TableRowProps {
  row: ModelRow;
  index: number;
  /** The columns drawn as cells. */
  columns: readonly ColumnInfo[];
  /** The other columns, whose values may be shown as lines under the row. */
  otherColumns: readonly OtherColumn[];
  section: string;
  isOpen: boolean;
  selected: RowSelection['extent'];
  isChosen: boolean;
  isTabStop: boolean;
  onFocus: (index: number) => void;
  onToggle: (row: ModelRow, index: number) => void;
  onSelect: RowSelection['onSelect'];
}

/** True for a Shift-click on a row's cells. It selects a range of rows, and no text, as one on the checkbox does. */
const isRangeClick = ({ shiftKey, target }: MouseEvent): boolean =>
  shiftKey && target instanceof Element && !target.closest('a, input, .table-below');

export const TableRow = memo(function TableRow(props: TableRowProps) {
  const { row: modelRow, index, columns, section, isOpen, selected, isChosen, isTabStop } = props;
  const { otherColumns, onFocus, onToggle, onSelect } = props;
  const row = modelRow.original;
  const { key, pointer, destination } = row;
  const isSelected = selected === 'all';
  const groupSize = row.members?.length;
  const hasDetails = isOpen && groupSize === undefined;
  const { goTo, linkToRow } = useApp();
  const getCell = ({ id }: ColumnInfo) => row.cells[id];
  const problemsByPointer = use(ProblemsContext);
  const problems = problemsByPointer.get(pointer) ?? [];
  const findCellProblems = ({ keys }: ColumnInfo) => {
    if (!pointer || problems.length === 0) return [];
    const pointers = keys.map((part) =>
      part.startsWith('/') ? pointer + part : childPointer(pointer, part),
    );
    return pointers.flatMap((cellPointer) => problemsByPointer.get(cellPointer) ?? []);
  };
  const hasText = (column: ColumnInfo): boolean =>
    Boolean(getCell(column)?.text) || findCellProblems(column).length > 0;
  const renderValue = (column: ColumnInfo) => {
    const shown = getCell(column);
    if (shown?.text) return <Value shown={shown} type={column.type} />;
    return findCellProblems(column).length > 0 ? <span className="value-vacant">no value</span> : null;
  };
  const failure = hasDetails && Object.values(row.cells).find((cell) => cell.failure)?.failure;
  const [first, ...cells] = columns;
  // A closed row also shows whatever the search found in it, and any value that has a problem.
  const isUnderRow = ({ info: column, isVisible }: OtherColumn): boolean => {
    if (failure && isTerminalText(column.type) && findCellProblems(column).length === 0) return false;
    if (isOpen || getCell(column)?.isFound) return true;
    if (column.isSpare && findCellProblems(column).length > 0) return true;
    if (column.placement !== 'below' || !isVisible) return false;
    return !column.onlyWhenEmphasised || row.emphasis !== undefined || findCellProblems(column).length > 0;
  };
  const lines = otherColumns.flatMap((other) =>
    hasText(other.info) && isUnderRow(other) ? [other.info] : [],
  );
  const tabIndex = isTabStop ? 0 : -1;

  const selectRange = (event: MouseEvent): void => {
    if (!isRangeClick(event)) return;
    event.preventDefault();
    event.stopPropagation();
    event.currentTarget.querySelector('input')?.focus({ preventScroll: true });
    onSelect(row, !isSelected, true);
  };
  const onClick = ({ target }: MouseEvent): void => {
    const isOnControl =
      target instanceof Element &&
      target.closest('a, button, label, .table-row-actions, .failure, .terminal') !== null;
    if (!isOnControl && getSelection()?.isCollapsed !== false) onToggle(modelRow, index);
  };

  return (
    // The toggle button is the keyboard's way to do what a click on the row does.
    // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus
    <div
      role="row"
      className={`table-row table-body-row ${isOpen ? 'is-open' : ''} ${isSelected ? 'is-selected' : ''} ${row.isChild ? 'is-child' : ''} ${groupSize ? 'is-group' : ''} ${row.hasLongLabel ? 'has-long-label' : ''}`}
      data-tone={row.emphasis}
      aria-rowindex={index + 2}
      aria-current={isChosen || undefined}
      onClick={onClick}
      onClickCapture={selectRange}
      onMouseDown={(event) => isRangeClick(event) && event.preventDefault()}
      onFocus={() => onFocus(index)}
    >
      {first && (
        <div role="cell" {...getProblemAttributes(findCellProblems(first), 'table-cell is-first')}>
          <SelectBox
            tabIndex={tabIndex}
            aria-label={`Select ${escapeLine(row.label)}`}
            extent={selected}
            onChange={({ nativeEvent }) =>
              onSelect(row, !isSelected, 'shiftKey' in nativeEvent && nativeEvent.shiftKey === true)
            }
          />
          <button
            type="button"
            className="table-toggle"
            tabIndex={tabIndex}
            aria-expanded={isOpen || row.isHeldOpen === true}
            aria-disabled={row.isHeldOpen}
            aria-label={`${row.hasChildren ? 'Members' : 'Details'} of ${escapeLine(row.label)}`}
            onClick={() => onToggle(modelRow, index)}
          >
            {problems[0] && !isOpen ? (
              <ToneIcon tone={SEVERITY_TONES[problems[0].severity]} />
            ) : (
              <span className="icon icon-chevron" />
            )}
          </button>
          <span className="table-content">
            {groupSize !== undefined ? (
              <>
                <SearchedText>{row.label}</SearchedText>{' '}
                <span className="table-group-size quiet">{plural(groupSize, 'row')}</span>
              </>
            ) : destination ? (
              <button
                type="button"
                className="table-document-link"
                tabIndex={tabIndex}
                onClick={() => void goTo(destination)}
              >
                {renderValue(first)}
              </button>
            ) : (
              renderValue(first)
            )}
          </span>
          {!isOpen && (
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
          data-label={escapeLine(column.title)}
          {...getProblemAttributes(
            findCellProblems(column),
            `table-cell ${isNumeric(column.type) ? 'is-numeric' : ''}`,
          )}
        >
          {renderValue(column)}
        </div>
      ))}
      {(hasDetails || lines.length > 0) && (
        <div role="cell" className="table-below">
          {lines.map((column) => (
            <div key={column.id} {...getProblemAttributes(findCellProblems(column), 'table-line row')}>
              <b>
                <Text>{column.title}</Text>
              </b>{' '}
              {renderValue(column)}
            </div>
          ))}
          {failure && <LazyFailure {...failure} pointer={pointer} />}
          {isOpen &&
            problems.map(({ severity, message }, order) => (
              <p key={order} className="table-problem" data-tone={SEVERITY_TONES[severity]}>
                <ToneIcon tone={SEVERITY_TONES[severity]} />{' '}
                <span>
                  <Text>{message}</Text>
                </span>
              </p>
            ))}
          {hasDetails && <RowActions row={row} section={section} />}
        </div>
      )}
    </div>
  );
});
