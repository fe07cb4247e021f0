import { useEffect, useMemo, useRef, useState, type KeyboardEvent } from 'react';
import { WINDOW_ROWS, type RowQuery } from '../../tables/window.ts';
import { visibleLine } from '../../lib/visible.ts';
import type { Report, SectionInfo, TableInfo } from '../../worker/report.ts';
import { BLOCK_ROWS } from './block-heights.ts';
import { gridStyle, type ColumnModel } from './columns.ts';
import { TableHead } from './TableHead.tsx';
import { TableRow } from './TableRow.tsx';
import { useBlocks } from './use-blocks.ts';
import { useRowLoader, type Loaded } from './use-rows.ts';

/** A row to scroll to and focus, as soon as it is drawn. */
export interface RowTarget {
  index: number;
  block: ScrollLogicalPosition;
}

interface TableGridProps {
  report: Report;
  section: SectionInfo;
  table: TableInfo;
  model: ColumnModel;
  query: RowQuery;
  loaded: Loaded;
  chosen: string | undefined;
  target: RowTarget | undefined;
  onLoad: (loaded: Loaded) => void;
  onTarget: (target: RowTarget | undefined) => void;
  onToggle: (key: string, isOpen: boolean) => void;
}

/** A table up to this long is drawn whole, without a scroll bar of its own. */
const WHOLE_TABLE_ROWS = 30;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

export function TableGrid({
  report,
  section,
  table,
  model,
  query,
  loaded,
  chosen,
  target,
  onLoad,
  onTarget,
  onToggle,
}: TableGridProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const { length, start: loadedStart, rows } = loaded.rows;
  const scrolls = length > WHOLE_TABLE_ROWS;
  const { sort, search, filters, hidden } = query.view;
  const { blocks, before, after, offsetOf, onScroll } = useBlocks(
    scroller,
    length,
    JSON.stringify([sort, search, filters]),
  );
  const start = (blocks[0]?.index ?? 0) * BLOCK_ROWS;
  const end = start + WINDOW_ROWS;
  useRowLoader(loaded, onLoad, { report, section: section.id, query, start, end });

  const layout = useMemo(() => {
    const shown = table.columns.filter(({ id }) => !hidden?.includes(id));
    const cells = shown.filter(({ place }) => !place);
    // A link may ask to hide every column, but a row needs one to hold its toggle.
    if (cells.length === 0) cells.push(...table.columns.slice(0, 1));
    const below = shown.filter(({ place }) => place === 'below');
    return {
      cells,
      below,
      details: table.columns.filter((column) => !cells.includes(column) && !below.includes(column)),
    };
  }, [table.columns, hidden]);

  const [active, setActive] = useState(0);
  const tabStop = active >= start && active < Math.min(end, length) ? active : start;
  const isCurrent = loaded.query === query;
  useEffect(() => {
    if (!target || !isCurrent) return;
    const row = scroller.current?.querySelector(`[aria-rowindex="${target.index + 2}"]`);
    if (row) {
      row.querySelector('button')?.focus({ preventScroll: true });
      row.scrollIntoView({ block: target.block });
      onTarget(undefined);
    } else scroller.current?.scrollTo({ top: offsetOf(target.index) });
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (step === undefined || length === 0) return;
    event.preventDefault();
    const isInRow = event.target instanceof Element && event.target.closest('.table-body-row') !== null;
    const from = target?.index ?? (isInRow ? active : tabStop - Math.sign(step));
    // The focused row may scroll out of the page before the next one is drawn.
    scroller.current?.focus({ preventScroll: true });
    onTarget({ index: Math.min(length - 1, Math.max(0, from + step)), block: 'nearest' });
  };

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions
    <div
      ref={scroller}
      role="table"
      tabIndex={0}
      className={`table ${scrolls ? 'is-scrolling' : ''}`}
      style={gridStyle(layout.cells)}
      aria-label={visibleLine(section.title)}
      aria-rowcount={length + 1}
      aria-busy={!isCurrent}
      onKeyDown={onKeyDown}
      onScroll={onScroll}
    >
      <TableHead columns={layout.cells} model={model} />
      {before > 0 && <div style={{ height: before }} />}
      {blocks.map(({ index: block, height }) => {
        const first = block * BLOCK_ROWS;
        const own =
          first < loadedStart ? [] : rows.slice(first - loadedStart, first - loadedStart + BLOCK_ROWS);
        if (own.length === 0) return <div key={`gap ${block}`} style={{ height }} />;
        return (
          <div key={block} role="rowgroup" data-block={block}>
            {own.map((row, offset) => (
              <TableRow
                key={offset}
                row={row}
                index={first + offset}
                layout={layout}
                isOpen={query.open.includes(row.key)}
                isChosen={row.key === chosen}
                isTabStop={first + offset === tabStop}
                canLink={report.route.page !== 'overview'}
                section={section.id}
                onFocus={setActive}
                onToggle={onToggle}
              />
            ))}
          </div>
        );
      })}
      {after > 0 && <div style={{ height: after }} />}
    </div>
  );
}
