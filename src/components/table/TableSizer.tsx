import { memo, type CSSProperties } from 'react';
import { visibleLine } from '../../lib/visible.ts';
import type { ColumnInfo } from '../../worker/page-info.ts';

/** A column that is short of room keeps at least this many characters on a line. */
const LEAST_CHARACTERS = { first: 30, other: 18 };

/**
 * An unseen row of each column's longest texts. The browser fits the columns to it and to the header, so their
 * widths are exact in any font, and stay the same whatever rows are drawn.
 */
export const TableSizer = memo(function TableSizer({
  columns,
  groupLabels,
}: {
  columns: readonly ColumnInfo[];
  groupLabels: readonly string[] | undefined;
}) {
  return (
    <div className="table-sizer" aria-hidden>
      {columns.map(({ id, type, widest }, index) => {
        const characters = Math.min(
          widest[0]?.length ?? 0,
          LEAST_CHARACTERS[index === 0 ? 'first' : 'other'],
        );
        return (
          <div key={id} className={`value-${type}`} style={{ '--least': `${characters}ch` } as CSSProperties}>
            {index === 0 &&
              groupLabels?.map((text) => (
                <span key={text} data-text={`${visibleLine(text).slice(0, 40)} 100 rows`} />
              ))}
            {widest.map((text) => (
              <span key={text} data-text={visibleLine(text)} />
            ))}
          </div>
        );
      })}
    </div>
  );
});
