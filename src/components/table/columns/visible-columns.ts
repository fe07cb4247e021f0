import { isLeftOut, type TableView } from '../../../model/view.ts';
import type { ColumnInfo } from '../../../worker/page-info.ts';

/** The columns that a view shows, whether as cells or as lines under a row. */
export function listVisibleColumns(all: readonly ColumnInfo[], view: TableView): ColumnInfo[] {
  const isVisible = (column: ColumnInfo) => !view.hidden?.includes(column.id) && !isLeftOut(column, view);
  // A link may ask to hide every column, but a row needs one for its toggle.
  const hasCells = all.some((column) => !column.placement && isVisible(column));
  return all.filter((column, index) => isVisible(column) || (!hasCells && index === 0));
}

/** The changes to a view that make exactly these columns visible. */
export function showColumns(
  all: readonly ColumnInfo[],
  visible: readonly ColumnInfo[],
  { sort }: TableView,
): TableView {
  // A spare column is out of sight by default, so it needs hiding only while the rows are sorted by it.
  const hidden = all.filter(
    (column) => !visible.includes(column) && (!column.isSpare || column.id === sort?.column),
  );
  return {
    hidden: hidden.map(({ id }) => id),
    shown: visible.filter(({ isSpare }) => isSpare).map(({ id }) => id),
  };
}
