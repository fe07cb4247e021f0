import { useRef, type KeyboardEvent, type PointerEvent } from 'react';
import { escapeInvisible, escapeLine } from '../../../lib/visible.ts';
import { isNumeric } from '../../../model/section.ts';
import { columnTitle } from '../../../tables/groups.ts';
import { Text } from '../../controls/Text.tsx';
import { useApp } from '../../state/hooks.ts';
import { SelectBox } from '../selection/SelectBox.tsx';
import { useTableState } from '../table-context.ts';

const NEXT_SORT = {
  none: 'Sort ascending',
  ascending: 'Sort descending',
  descending: 'Back to document order',
};

const RESIZE_STEPS: Record<string, number> = { ArrowLeft: -24, ArrowRight: 24 };

/** The column headers, which sort and resize their columns. */
export function TableHead({ isGrouped }: { isGrouped: boolean }) {
  const { page, section, view, columns, selection, onChange } = useTableState();
  const { rememberTable } = useApp();
  const { extent, selectAll } = selection;
  const row = useRef<HTMLDivElement>(null);
  const setWidths = (widths: Map<string, number>): void => rememberTable(page.route, section.id, { widths });

  /** Measures the columns as they are drawn, and returns a function that makes one of them wider by some pixels. */
  const startResize = (id: string) => {
    const cells = row.current?.children ?? [];
    const drawn = new Map(
      columns.map((column, index) => [column.id, cells[index]?.getBoundingClientRect().width ?? 0]),
    );
    return (growth: number) => setWidths(new Map(drawn).set(id, (drawn.get(id) ?? 0) + growth));
  };
  const resizeByDrag = (
    id: string,
    { currentTarget: handle, pointerId, clientX }: PointerEvent<HTMLElement>,
  ): void => {
    const resize = startResize(id);
    handle.setPointerCapture(pointerId);
    handle.onpointermove = (move) => resize(move.clientX - clientX);
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  };
  const resizeByKey = (id: string, { shiftKey, key }: KeyboardEvent): void => {
    const step = shiftKey && RESIZE_STEPS[key];
    if (step) startResize(id)(step);
  };

  return (
    <div role="rowgroup" className="table-head">
      <div ref={row} role="row" className="table-row" aria-rowindex={1}>
        {columns.map((column, index) => {
          const { id, title, type, help } = column;
          const order =
            view.sort?.column !== id ? undefined : view.sort.descending ? 'descending' : 'ascending';
          const next = NEXT_SORT[order ?? 'none'];
          const sort = order === 'descending' ? undefined : { column: id, descending: order === 'ascending' };
          return (
            <div
              key={id}
              role="columnheader"
              aria-label={escapeLine(title)}
              aria-sort={order}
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
                title={help ? `${escapeInvisible(help)}\n\n${next}` : next}
                aria-keyshortcuts="Shift+ArrowLeft Shift+ArrowRight"
                onClick={() => onChange({ sort })}
                onKeyDown={(event) => resizeByKey(id, event)}
              >
                <span>
                  <Text>{columnTitle(column, isGrouped)}</Text>
                </span>
                <span className="icon icon-arrow" />
              </button>
              {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keyboard resizes from the button */}
              <span
                role="separator"
                aria-orientation="vertical"
                className="table-resizer"
                title="Drag to resize, or double-click to fit"
                onPointerDown={(event) => resizeByDrag(id, event)}
                onDoubleClick={() => setWidths(new Map())}
              />
            </div>
          );
        })}
      </div>
    </div>
  );
}
