import type { CSSProperties, KeyboardEvent } from 'react';
import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { escapeLine } from '../../../lib/visible.ts';
import { tableView } from '../../../model/view.ts';
import { WINDOW_ROWS, type DisplayRow } from '../../../tables/window.ts';
import { useApp, useSelector } from '../../state/hooks.ts';
import { getView } from '../../state/state.ts';
import { showRow, type RowTarget } from '../scrolling/show-row.ts';
import { TableHead } from '../columns/TableHead.tsx';
import { TableRow } from './TableRow.tsx';
import { TableSizer } from '../columns/TableSizer.tsx';
import { BLOCK_ROWS, useVisibleBlocks } from '../scrolling/use-blocks.ts';
import { useColumnWidths } from '../columns/use-column-widths.ts';
import { getOrderKey, useRowLoader, type LoadedRows } from '../scrolling/use-row-loader.ts';
import { useTableState } from '../table-context.ts';

interface TableRowsProps {
  loaded: LoadedRows;
  onLoad: (loaded: LoadedRows) => void;
  onCopy: () => void;
}

/** A table up to this long is drawn whole, without a scroll bar of its own. */
const WHOLE_TABLE_ROWS = 36;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** Holds the row that the table is to scroll to: one that a link or a problem has chosen, or a group just opened. */
function useRowTarget() {
  const { ask, getState, showFailure, changeTable, chooseRow } = useApp();
  const { page, section, view } = useTableState();
  const { id } = section;
  const chosen = useSelector((state) => (getView(state).section === id ? getView(state).row : undefined));
  const scrollRequest = useSelector((state) => (chosen === undefined ? undefined : state.scrollRequest));
  const [target, setTarget] = useState<RowTarget>();

  const onToggle = useCallback(
    ({ key, isHeldOpen, hasChildren }: DisplayRow, index: number) => {
      if (isHeldOpen) return;
      const { open = [] } = tableView(getView(getState()), id);
      const opens = !open.includes(key);
      changeTable(id, { open: opens ? [...open, key] : open.filter((other) => other !== key) });
      chooseRow(id, opens ? key : undefined);
      // Opening a group can give the table a scroll bar of its own, which must not take the row out of sight.
      if (hasChildren) setTarget({ index, block: 'nearest' });
    },
    [getState, changeTable, chooseRow, id],
  );

  const goToChosen = useEffectEvent(async () => {
    if (chosen === undefined) return;
    const open = [...new Set([...(view.open ?? []), chosen.split('.')[0] ?? chosen, chosen])];
    // If a search, filter, fold or grouping hides the row, the second try clears them.
    for (const changes of [{ open }, { open, search: '', filters: {}, unfolded: true, group: undefined }]) {
      const index = await ask('indexOfRow', page.ref, id, { ...view, ...changes }, chosen);
      if (index === -1) continue;
      // A font that comes later would change the heights of the rows above.
      await document.fonts.ready;
      changeTable(id, changes);
      setTarget({ index, block: 'center' });
      return;
    }
  });
  useEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- state is set only after the worker has answered
    if (scrollRequest) goToChosen().catch(showFailure);
  }, [scrollRequest, showFailure]);

  return { chosen, target, setTarget, onToggle };
}

/** The scrolling part of a table: its header and the rows near the scroll position, with their keyboard handling. */
export function TableRows({ loaded, onLoad, onCopy }: TableRowsProps) {
  const { section, table, view, visibleColumns, columns, selection } = useTableState();
  const { chosen, target, setTarget, onToggle } = useRowTarget();
  const scroller = useRef<HTMLDivElement>(null);
  const { rows, length, start: loadedStart } = loaded.rows;
  const { blocks, before, after, scrollNear, unpinFromEnd, followScroll } = useVisibleBlocks(
    scroller,
    length,
    getOrderKey(view),
  );
  const start = (blocks[0]?.index ?? 0) * BLOCK_ROWS;
  const end = start + WINDOW_ROWS;
  const isLoaded = useRowLoader(loaded, onLoad, start, end);
  const tracks = useColumnWidths(scroller);

  const [active, setActive] = useState(0);
  const tabStop = active >= start && active < Math.min(end, length) ? active : start;
  useEffect(() => {
    if (!target || !isLoaded || !scroller.current) return;
    if (!showRow(scroller.current, target)) scrollNear(target.index);
    // Scrolling brings in rows of unknown height, which may push the target away again.
    if (!followScroll()) setTarget((newest) => (newest === target ? undefined : newest));
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target instanceof Element && event.target.closest('[popover]')) return;
    if (event.key === 'c' && (event.ctrlKey || event.metaKey) && getSelection()?.isCollapsed !== false)
      onCopy();
    const step = STEPS[event.key];
    if (step === undefined || length === 0) return;
    event.preventDefault();
    const isInRow = event.target instanceof Element && event.target.closest('.table-body-row') !== null;
    const from = target?.index ?? (isInRow ? active : tabStop - Math.sign(step));
    // The focused row may scroll out of the page before the next one is drawn.
    scroller.current?.focus({ preventScroll: true });
    const isCheckbox = target?.isCheckbox ?? (isInRow && event.target instanceof HTMLInputElement);
    setTarget({ index: Math.min(length - 1, Math.max(0, from + step)), block: 'nearest', isCheckbox });
  };

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions
    <div
      ref={scroller}
      role="table"
      tabIndex={0}
      className={`table ${length > WHOLE_TABLE_ROWS ? 'is-scrolling' : ''} ${table.hasChildren ? 'has-children' : ''}`}
      style={{ '--columns': tracks } as CSSProperties}
      aria-label={escapeLine(section.title)}
      aria-rowcount={length + 1}
      aria-busy={loaded.view !== view}
      onKeyDown={onKeyDown}
      onClickCapture={unpinFromEnd}
      onScroll={followScroll}
    >
      <TableSizer
        columns={columns}
        groupLabels={table.columns.find(({ id }) => id === loaded.view.group)?.widest}
      />
      <TableHead isGrouped={loaded.rows.groupCount !== undefined} />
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
                allColumns={table.columns}
                visibleColumns={visibleColumns}
                isOpen={view.open?.includes(row.key) === true}
                selected={selection.getRowExtent(row)}
                isChosen={row.key === chosen}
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
