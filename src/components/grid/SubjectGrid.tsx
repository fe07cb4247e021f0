import type { CSSProperties, KeyboardEvent, RefObject } from 'react';
import { useEffect, useEffectEvent, useId, useLayoutEffect, useRef, useState } from 'react';
import { findElisions, applyElisions } from '../../lib/elide.ts';
import { groupBy } from '../../lib/lists.ts';
import { escapeLine } from '../../lib/visible.ts';
import { formatCount, plural } from '../../lib/words.ts';
import type { Grid } from '../../model/section.ts';
import { getStatusSymbol, SIGNS } from '../../model/trend.ts';
import { isNarrowed, tableView } from '../../model/view.ts';
import type { GridCell } from '../../tables/grid-window.ts';
import type { PageInfo, SectionInfo, TableInfo } from '../../worker/page-info.ts';
import { Text } from '../controls/Text.tsx';
import { useApp, useSelector, useThrottledQuery } from '../state/hooks.ts';
import { getView } from '../state/state.ts';
import { computeGridLayout, ROW_HEIGHT } from './grid-layout.ts';

import './grid.css';

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const clampIndex = (index: number, length: number): number => Math.max(0, Math.min(length - 1, index));

const formatCell = (cell: GridCell, hasWords: boolean): string =>
  hasWords ? `${SIGNS[cell.tone] ?? ''} ${escapeLine(cell.word)}`.trim() : getStatusSymbol(cell);

/** The grid scrolls itself to its active cell, which helps only if the page shows all of the grid. */
const showWhole = (grid: Element): void => grid.scrollIntoView({ block: 'nearest' });

const HEAD_LENGTH = 22;

/** Shortens a column's title to the part where it differs from the titles beside it. */
function formatColumnTitle(columns: Grid['columns'], column: number): string {
  const [title = '', ...neighbours] = [column, column - 1, column + 1].map((index) =>
    escapeLine(columns[index]?.shortTitle ?? ''),
  );
  return applyElisions(title, findElisions(title, neighbours, HEAD_LENGTH));
}

function useWidth(element: RefObject<HTMLElement | null>): number | undefined {
  const [width, setWidth] = useState<number>();
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

/** Calls `onAdded` with the index of the last new column, whenever a grid gains columns. */
function useAddedColumn(columns: Grid['columns'], onAdded: (column: number) => void): void {
  const earlier = useRef(columns);
  const report = useEffectEvent(onAdded);
  useLayoutEffect(() => {
    const known = new Set(earlier.current.map(({ documentId }) => documentId));
    earlier.current = columns;
    const added = columns.findLastIndex(({ documentId }) => !known.has(documentId));
    if (added !== -1) report(added);
  }, [columns]);
}

interface SubjectGridProps {
  page: PageInfo;
  section: SectionInfo;
  table: TableInfo;
  grid: NonNullable<TableInfo['grid']>;
}

/** A grid with a row for each subject and a column for each document. Only the visible cells are drawn. */
export function SubjectGrid({ page, section, table, grid }: SubjectGridProps) {
  const { ask, goTo, chooseRow, showFailure } = useApp();
  const view = useSelector((state) => tableView(getView(state), section.id));
  const { columns, legend, isOverTime, marksChanges } = grid;
  const scroller = useRef<HTMLDivElement>(null);
  const width = useWidth(scroller);
  const layout = computeGridLayout(grid, table.columns[0]?.widest ?? [], width ?? 0);
  const { nameWidth, cellWidth, headHeight, hasWords, height } = layout;
  const [scroll, setScroll] = useState<{ top: number; left: number }>();
  const end = Math.max(0, nameWidth + columns.length * cellWidth - (width ?? 0));
  const { top, left } = scroll ?? { top: 0, left: isOverTime ? end : 0 };
  const { last, isCurrent } = useThrottledQuery(
    page,
    'gridCells',
    width === undefined ? undefined : [page.ref, section.id, view, layout.getRanges(top, left)],
  );
  const { rows = [], rowStart = 0, columnStart = 0, rowCount = table.size } = last?.result ?? {};
  const [active, setActive] = useState({ row: 0, column: isOverTime ? columns.length - 1 : 0 });
  const id = useId();

  // Starts scrolled to the newest run, which matters most.
  useLayoutEffect(() => {
    if (!scroll && width !== undefined) scroller.current?.scrollTo({ left });
  }, [scroll, width, left]);

  /** The nearest scroll position at which a column is in sight. */
  const scrollLeftToShow = (column: number): number =>
    Math.min(column * cellWidth, Math.max(left, (column + 1) * cellWidth + nameWidth - (width ?? 0)));

  useAddedColumn(columns, (column) => {
    setActive({ ...active, column });
    scroller.current?.scrollTo({ left: scrollLeftToShow(column) });
  });

  const open = (row: number, column: number): void => {
    const subject = rows[row - rowStart];
    if (!subject?.cells[column - columnStart]) return;
    chooseRow(section.id, undefined);
    ask('gridDestination', page.ref, section.id, subject.row, column)
      .then((destination) => destination && goTo(destination))
      .catch(showFailure);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') open(active.row, active.column);
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    const [row, column] = [
      clampIndex(active.row + move[0], rowCount),
      clampIndex(active.column + move[1], columns.length),
    ];
    setActive({ row, column });
    showWhole(event.currentTarget);
    const { clientHeight } = event.currentTarget;
    event.currentTarget.scrollTo({
      top: Math.min(row * ROW_HEIGHT, Math.max(top, (row + 1) * ROW_HEIGHT + headHeight - clientHeight)),
      left: scrollLeftToShow(column),
    });
  };

  const drawn = columns.slice(columnStart, columnStart + (rows[0]?.cells.length ?? 0));
  const isActiveDrawn = rows[active.row - rowStart] && drawn[active.column - columnStart];
  const hiddenRuns = Math.round(left / cellWidth);
  const sizes = {
    '--name': `${nameWidth}px`,
    '--cell': `${cellWidth}px`,
    '--skipped': `${columnStart * cellWidth}px`,
    maxHeight: `min(${height}px, 100dvh - 2 * var(--bar-height))`,
  };
  return (
    <div className="table-frame card">
      <div
        ref={scroller}
        role="grid"
        tabIndex={0}
        className={`grid ${hasWords ? 'has-words' : ''}`}
        style={sizes as CSSProperties}
        aria-label={escapeLine(section.title)}
        aria-rowcount={rowCount + 1}
        aria-colcount={columns.length + 1}
        aria-activedescendant={isActiveDrawn ? id : undefined}
        aria-busy={!isCurrent}
        onKeyDown={onKeyDown}
        onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && showWhole(currentTarget)}
        onScroll={({ currentTarget }) =>
          setScroll({ top: currentTarget.scrollTop, left: currentTarget.scrollLeft })
        }
      >
        <div
          role="rowgroup"
          style={{
            width: nameWidth + columns.length * cellWidth,
            height: headHeight + rowCount * ROW_HEIGHT,
          }}
        >
          <div
            role="row"
            className="grid-head"
            aria-rowindex={1}
            style={{ height: headHeight, marginBottom: rowStart * ROW_HEIGHT }}
          >
            <div role="columnheader" aria-colindex={1} className="grid-name">
              {table.columns[0]?.title}
            </div>
            {drawn.map(({ title, documentId }, offset) => (
              <div
                key={documentId}
                role="columnheader"
                aria-colindex={columnStart + offset + 2}
                aria-label={escapeLine(title)}
                title={escapeLine(title)}
              >
                <span>{formatColumnTitle(columns, columnStart + offset)}</span>
              </div>
            ))}
          </div>
          {rows.map(({ name, elided, cells: rowCells }, rowOffset) => (
            <div key={rowStart + rowOffset} role="row" aria-rowindex={rowStart + rowOffset + 2}>
              <div role="rowheader" aria-colindex={1} className="grid-name" title={escapeLine(name)}>
                {escapeLine(applyElisions(name, elided))}
              </div>
              {rowCells.map((cell, offset) => {
                const column = columnStart + offset;
                const isActive = rowStart + rowOffset === active.row && column === active.column;
                return (
                  // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the grid has the focus and takes the keys
                  <div
                    key={column}
                    id={isActive ? id : undefined}
                    role="gridcell"
                    onClick={() => open(rowStart + rowOffset, column)}
                    aria-colindex={column + 2}
                    className={`grid-mark ${cell?.hasChanged ? 'has-changed' : ''}`}
                    data-tone={cell?.tone}
                    aria-label={escapeLine(cell?.word ?? 'absent')}
                    title={escapeLine(`${cell?.word ?? 'absent'} in ${columns[column]?.title}`)}
                  >
                    {cell && formatCell(cell, hasWords)}
                  </div>
                );
              })}
            </div>
          ))}
        </div>
      </div>
      <p className="grid-legend cluster quiet small" aria-live="polite">
        {isNarrowed(view) && (
          <span>
            {formatCount(rowCount)} of {plural(table.size, 'row')} match.
          </span>
        )}
        {isOverTime && hiddenRuns > 0 && <span aria-hidden>← {plural(hiddenRuns, 'earlier run')}</span>}
        {!hasWords &&
          [...groupBy(legend, (entry) => `${entry.tone} ${getStatusSymbol(entry)}`)].map(([key, entries]) => (
            <span key={key}>
              <span className="grid-mark" data-tone={entries[0].tone} aria-hidden>
                {getStatusSymbol(entries[0])}
              </span>{' '}
              <Text>{entries.map(({ word }) => word).join(' or ')}</Text>
            </span>
          ))}
        <span>
          An empty cell means that it was not listed there.{marksChanges && ' A ring marks a change.'}
        </span>
      </p>
    </div>
  );
}
