import { memo, type CSSProperties } from 'react';
import { sum } from '../../../lib/lists.ts';
import { escapeLine } from '../../../lib/visible.ts';
import type { ColumnInfo } from '../../../worker/page-info.ts';

/** A column that is short of room keeps at least this many characters on a line. */
const MIN_CHARACTERS = { first: 30, other: 18 };

const getMinCharacters = ({ widest }: ColumnInfo, index: number): number =>
  Math.min(widest[0]?.length ?? 0, MIN_CHARACTERS[index === 0 ? 'first' : 'other']);

/** Estimated widths in pixels: one character, the padding of a cell and of a badge, and the controls of a row. */
const WIDTHS = { character: 7.3, cell: 18, badge: 24, controls: 100 };
const CARD_BREAKPOINT = { least: 600, most: 900 };

/** The width below which a table's rows are drawn as cards, since some of its columns would be out of sight. */
export function getCardBreakpoint(columns: readonly ColumnInfo[]): number {
  const widths = columns.map((column, index) => {
    const characters = Math.max(getMinCharacters(column, index), column.title.search(/ |$/));
    return characters * WIDTHS.character + WIDTHS.cell + (column.type === 'status' ? WIDTHS.badge : 0);
  });
  return Math.min(CARD_BREAKPOINT.most, Math.max(CARD_BREAKPOINT.least, WIDTHS.controls + sum(widths)));
}

/**
 * A hidden row with each column's longest texts. The browser fits the columns to this row and the header, so their
 * widths are right in any font and do not change as the table scrolls.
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
      {columns.map((column, index) => {
        const { id, type, widest } = column;
        const characters = getMinCharacters(column, index);
        return (
          <div key={id} className={`value-${type}`} style={{ '--least': `${characters}ch` } as CSSProperties}>
            {index === 0 &&
              groupLabels?.map((text) => (
                <span key={text} data-text={`${escapeLine(text).slice(0, 40)} 100 rows`} />
              ))}
            {widest.map((text) => (
              <span key={text} data-text={escapeLine(text)} />
            ))}
          </div>
        );
      })}
    </div>
  );
});
