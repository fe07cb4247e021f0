import type { CSSProperties, Dispatch, KeyboardEvent, SetStateAction } from 'react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { escapeLine } from '../../../lib/visible.ts';
import { isNumeric } from '../../../model/section.ts';
import { WINDOW_ROWS } from '../../../tables/window.ts';
import { BLOCK_ROWS } from '../scrolling/block-heights.ts';
import { hasMoreToRead, showRow, type RowTarget } from '../scrolling/show-row.ts';
import { TableHead } from '../columns/TableHead.tsx';
import { TableRow } from './TableRow.tsx';
import { TableSizer } from '../columns/TableSizer.tsx';
import { useVisibleBlocks } from '../scrolling/use-blocks.ts';
import { useFittedColumns } from '../columns/use-fitted-columns.ts';
import { getOrderKey, useRowLoader, type LoadedRows } from '../scrolling/use-row-loader.ts';
import type { ModelRow } from '../use-table-model.ts';
import { useTableState } from '../table-context.ts';

interface TableRowsProps {
  loaded: LoadedRows;
  chosen: string | undefined;
  target: RowTarget | undefined;

  onCopy: (() => void) | undefined;
  onLoad: (loaded: LoadedRows) => void;
  onTarget: Dispatch<SetStateAction<RowTarget | undefined>>;
  onToggle: (row: ModelRow, index: number) => void;
}

/** A table up to this long is drawn whole, without a scroll bar of its own. */
const WHOLE_TABLE_ROWS = 36;
/** A menu, a field or a text with its own scroll bar needs the arrow keys itself. */
const HAS_OWN_KEYS = '[popover], input:not([type=checkbox]), pre[tabindex]';
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** The scrolling part of a table: its header and the rows near the scroll position, with their keyboard handling. */
export function TableRows({ loaded, chosen, target, onCopy, onLoad, onTarget, onToggle }: TableRowsProps) {
  const { section, model, view, selection } = useTableState();
  const scroller = useRef<HTMLDivElement>(null);
  const { length, start: loadedStart } = loaded.rows;
  const { blocks, before, after, scrollNear, unpinFromEnd, followScroll } = useVisibleBlocks(
    scroller,
    length,
    getOrderKey(view),
  );
  const start = (blocks[0]?.index ?? 0) * BLOCK_ROWS;
  const end = start + WINDOW_ROWS;
  const isLoaded = useRowLoader(loaded, onLoad, start, end);

  const visibleColumns = model.getVisibleLeafColumns();
  const columns = useMemo(
    () => visibleColumns.flatMap(({ columnDef: { meta } }) => (meta && !meta.placement ? [meta] : [])),
    [visibleColumns],
  );
  const otherColumns = useMemo(
    () =>
      model.getAllLeafColumns().flatMap((column) => {
        const info = column.columnDef.meta;
        return info && !columns.includes(info) ? [{ info, isVisible: column.getIsVisible() }] : [];
      }),
    // oxlint-disable-next-line react/exhaustive-deps -- the model is new in each render, and `columns` follows what it shows
    [columns],
  );
  const { columnSizing } = model.state;
  const isResized = columns.some(({ id }) => Object.hasOwn(columnSizing, id));
  // A badge or a number must not break, so its width is only the least width of its header.
  const tracks = columns.map(({ id, type }) => {
    if (!Object.hasOwn(columnSizing, id)) return 'auto';
    return type === 'status' || isNumeric(type) ? 'min-content' : `${model.getColumn(id)?.getSize()}px`;
  });
  useFittedColumns(scroller, columns);
  const { rows } = model.getRowModel();

  const [active, setActive] = useState(0);
  const tabStop = active >= start && active < Math.min(end, length) ? active : start;
  useEffect(() => {
    if (!target || !isLoaded || !scroller.current) return;
    if (!showRow(scroller.current, target)) scrollNear(target.index);
    // Scrolling brings in rows of unknown height, which may push the target away again.
    if (!followScroll()) onTarget((newest) => (newest === target ? undefined : newest));
  });

  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    if (event.target instanceof Element && event.target.closest(HAS_OWN_KEYS)) return;
    if (event.key === 'c' && (event.ctrlKey || event.metaKey) && getSelection()?.isCollapsed !== false)
      onCopy?.();
    const step = STEPS[event.key];
    if (step === undefined || length === 0) return;
    const isInRow = event.target instanceof Element && event.target.closest('.table-body-row') !== null;
    // The keys scroll through a tall row, as they would through any text, before they go to the next row.
    if (isInRow && !target && Number.isFinite(step) && hasMoreToRead(event.currentTarget, active, step))
      return;
    event.preventDefault();
    const from = target?.index ?? (isInRow ? active : tabStop - Math.sign(step));
    // The focused row may scroll out of the page before the next one is drawn.
    scroller.current?.focus({ preventScroll: true });
    const isCheckbox = target?.isCheckbox ?? (isInRow && event.target instanceof HTMLInputElement);
    onTarget({ index: Math.min(length - 1, Math.max(0, from + step)), block: 'nearest', isCheckbox });
  };

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions
    <div
      ref={scroller}
      role="table"
      tabIndex={0}
      className={`table ${length > WHOLE_TABLE_ROWS ? 'is-scrolling' : ''} ${section.table?.hasChildren ? 'has-children' : ''}`}
      style={{ '--columns': `${tracks.join(' ')} ${isResized ? 'minmax(0, 1fr)' : ''}` } as CSSProperties}
      aria-label={escapeLine(section.title)}
      aria-rowcount={length + 1}
      aria-busy={loaded.view !== view}
      onKeyDown={onKeyDown}
      onClickCapture={unpinFromEnd}
      onScroll={followScroll}
    >
      <TableSizer
        columns={columns}
        groupLabels={section.table?.columns.find(({ id }) => id === loaded.view.group)?.widest}
      />
      <TableHead isGrouped={loaded.rows.grouping !== undefined} />
      {before > 0 && <div style={{ height: before }} />}
      {blocks.map(({ index: block, height }) => {
        const first = block * BLOCK_ROWS;
        const blockRows =
          first < loadedStart ? [] : rows.slice(first - loadedStart, first - loadedStart + BLOCK_ROWS);
        if (blockRows.length === 0) return <div key={`gap ${block}`} style={{ height }} />;
        return (
          <div key={block} role="rowgroup" data-block={block}>
            {blockRows.map((row, offset) => (
              <TableRow
                key={offset}
                row={row}
                index={first + offset}
                columns={columns}
                otherColumns={otherColumns}
                isOpen={row.getIsExpanded()}
                selected={selection.getRowExtent(row.original)}
                isChosen={row.id === chosen}
                isTabStop={first + offset === tabStop}
                section={section.id}
                onFocus={setActive}
                onToggle={onToggle}
                onSelect={selection.onSelect}
              />
            ))}
          </div>
        );
      })}
      {after > 0 && <div style={{ height: after }} />}
    </div>
  );
}
