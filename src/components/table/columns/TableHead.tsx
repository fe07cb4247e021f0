import { useRef, type CSSProperties, type KeyboardEvent, type MouseEvent, type TouchEvent } from 'react';
import { escapeInvisible, escapeLine } from '../../../lib/visible.ts';
import { isNumeric } from '../../../model/section.ts';
import { columnTitle } from '../../../tables/groups.ts';
import { Text } from '../../controls/Text.tsx';
import { listColumnHeaders } from '../use-table-model.ts';
import { SelectBox } from '../selection/SelectBox.tsx';
import { useTableState } from '../table-context.ts';

const SORTS = {
  none: { state: undefined, next: 'Sort ascending' },
  asc: { state: 'ascending', next: 'Sort descending' },
  desc: { state: 'descending', next: 'Back to document order' },
} as const;

const RESIZE_STEPS: Record<string, number> = { ArrowLeft: -24, ArrowRight: 24 };

/** The column headers, which sort and resize their columns. */
export function TableHead({ isGrouped }: { isGrouped: boolean }) {
  const { model, selection } = useTableState();
  const { extent, selectAll } = selection;
  const row = useRef<HTMLDivElement>(null);
  const headers = listColumnHeaders(model);

  /** The browser has fitted the columns to their content, and a resize starts from those widths. */
  const takeFittedWidths = (): void => {
    const cells = row.current?.children ?? [];
    model.setColumnSizing(
      Object.fromEntries(
        headers.map(({ info }, index) => [info.id, cells[index]?.getBoundingClientRect().width ?? 0]),
      ),
    );
  };

  return (
    <div role="rowgroup" className="table-head">
      <div ref={row} role="row" className="table-row" aria-rowindex={1}>
        {headers.map(({ header, info }, index) => {
          const { id, title, type } = info;
          const { column } = header;
          const { state, next } = SORTS[column.getIsSorted() || 'none'];
          const startResize = (event: MouseEvent | TouchEvent): void => {
            takeFittedWidths();
            header.getResizeHandler()(event);
          };
          const resizeByKey = (event: KeyboardEvent): void => {
            const step = event.shiftKey && RESIZE_STEPS[event.key];
            if (!step) return;
            takeFittedWidths();
            model.setColumnSizing((widths) => ({ ...widths, [id]: column.getSize() + step }));
          };
          return (
            <div
              key={id}
              role="columnheader"
              aria-label={escapeLine(title)}
              aria-sort={state}
              style={
                Object.hasOwn(model.state.columnSizing, id)
                  ? ({ '--width': `${column.getSize()}px` } as CSSProperties)
                  : undefined
              }
              className={isNumeric(type) && index > 0 ? 'is-numeric' : undefined}
            >
              {index === 0 && (
                <SelectBox
                  aria-label="Select all rows"
                  extent={extent}
                  onChange={() => selectAll(extent !== 'all')}
                />
              )}
              <button
                type="button"
                title={info.help ? `${escapeInvisible(info.help)}\n\n${next}` : next}
                aria-keyshortcuts="Shift+ArrowLeft Shift+ArrowRight"
                onClick={() => column.toggleSorting()}
                onKeyDown={resizeByKey}
              >
                <span>
                  <Text>{columnTitle(info, isGrouped)}</Text>
                </span>
                <span className="icon icon-arrow" />
              </button>
              {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keyboard resizes from the button */}
              <span
                role="separator"
                aria-orientation="vertical"
                className="table-resizer"
                title="Drag to resize, or double-click to fit"
                onMouseDown={startResize}
                onTouchStart={startResize}
                onDoubleClick={() => model.resetColumnSizing(true)}
              />
            </div>
          );
        })}
      </div>
    </div>
  );
}
