import { areEqual } from '../lib/json.ts';
import { getOrMake } from '../lib/memo.ts';
import type { Column, Table } from '../model/section.ts';
import type { TableView } from '../model/view.ts';
import { arrange, searchTerms } from './arrange.ts';
import { cellText } from './cell-text.ts';
import { keyOf, linesOf } from './lines.ts';

/** A table as the reader sees it, and the same table with private values taken out. */
export interface ExportSource {
  onScreen: Table;
  redacted: Table;
}

/** A table's rows as plain text. */
export interface Grid {
  columns: Pick<Column, 'id' | 'title' | 'type' | 'place'>[];
  rows: string[][];
  /** How many rows the screen has, of which `rows` may be only the first. */
  total: number;
}

/** Finds a screen row's twin. Taking a private value out can take rows with it, and their pointers then tell. */
function twinFinder({ onScreen, redacted }: ExportSource): (row: number) => number | undefined {
  if (onScreen.size === redacted.size) return (row) => row;
  const rows = new Map(Array.from({ length: redacted.size }, (_, row) => [redacted.pointer(row), row]));
  return (row) => rows.get(onScreen.pointer(row));
}

/** The rows are chosen as the screen has them, and only then read from the redacted table. */
export function toGrid(
  source: ExportSource,
  view: TableView,
  { mostRows = Infinity, keys }: { mostRows?: number; keys?: readonly string[] } = {},
): Grid {
  const { onScreen, redacted } = source;
  const selected = keys && new Set(keys);
  const lines = linesOf(onScreen, view).filter((line) => selected?.has(keyOf(line)) ?? true);
  const twinOf = twinFinder(source);
  const nested = new Map<number, Table | undefined>();
  const twins = lines.slice(0, mostRows).flatMap((line) => {
    const row = twinOf(typeof line === 'number' ? line : line.parent);
    if (row === undefined) return [];
    const table =
      typeof line === 'number' ? redacted : getOrMake(nested, row, () => redacted.children?.(row));
    return table ? [{ table, row: typeof line === 'number' ? row : line.row }] : [];
  });
  const columns = redacted.columns
    .filter(({ id }) => !view.hidden?.includes(id))
    .map((column) => {
      const texts = twins.map(({ table, row }) => {
        const own = table === redacted ? column : table.columns.find(({ id }) => id === column.id);
        return own ? cellText(own.read(row), own.type) : '';
      });
      return { column, texts };
    })
    .filter(({ column, texts }) => column.place !== 'details' || texts.some(Boolean));
  return {
    columns: columns.map(({ column: { id, title, type, place } }) => ({ id, title, type, place })),
    rows: twins.map((_, index) => columns.map(({ texts }) => texts[index] ?? '')),
    total: lines.length,
  };
}

/** Leaves out the lines under a row that no row has, which a reader would see as empty columns. */
export function withoutEmptyLines(grid: Grid): Grid {
  const isUsed = grid.columns.map(({ place }, index) => !place || grid.rows.some((row) => row[index]));
  const keep = <Item>(items: Item[]): Item[] => items.filter((_, index) => isUsed[index]);
  return { ...grid, columns: keep(grid.columns), rows: grid.rows.map(keep) };
}

/** A search that finds the same rows without the private values holds none of them. */
export function isHarmlessSearch({ onScreen, redacted }: ExportSource, { search }: TableView): boolean {
  if (onScreen === redacted || searchTerms(search).length === 0) return true;
  const found = arrange(redacted, { search }).rows;
  return found.length > 0 && areEqual(found, arrange(onScreen, { search }).rows);
}
