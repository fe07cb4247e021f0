import { getOrCreate } from '../lib/memo.ts';
import type { Table } from '../model/section.ts';
import { readCellText } from './cell-text.ts';
import { getCollapsedLength, findExcessDigits } from './display-value.ts';

const SAMPLED_ROWS = 400;
const SAMPLED_PARENTS = 50;
const KEPT_TEXTS = 4;
/** Past this many characters a column asks for no more room, and its text wraps. */
const MAX_CHARACTERS = 90;

/** Picks every row of a short table. Of a long table it picks the first rows and an even spread of the others. */
function sampleRows(size: number, most: number): number[] {
  if (size <= most) return Array.from({ length: size }, (_, row) => row);
  const half = most / 2;
  return Array.from({ length: most }, (_, index) =>
    index < half ? index : Math.round(((index - half + 1) / half) * (size - 1)),
  );
}

/** Finds each column's longest texts, as collapsed rows show them. The page sizes the columns to fit these. */
export function findWidestTexts(table: Table): Map<string, string[]> {
  const texts = new Map<string, Set<string>>();
  const nested = table.children
    ? sampleRows(table.size, SAMPLED_PARENTS).flatMap((row) => table.children?.(row) ?? [])
    : [];
  for (const sampled of [table, ...nested]) {
    const rows = sampleRows(sampled.size, sampled === table ? SAMPLED_ROWS : SAMPLED_PARENTS);
    for (const column of sampled.columns.filter(({ placement }) => !placement)) {
      const seen = getOrCreate(texts, column.id, () => new Set());
      for (const row of rows) {
        const text = readCellText(column, row);
        const length = findExcessDigits(column.read(row), text)?.start ?? getCollapsedLength(text, column);
        seen.add(text.slice(0, Math.min(MAX_CHARACTERS, length + 2)));
      }
    }
  }
  const longest = (seen: Set<string>) =>
    [...seen].toSorted((a, b) => b.length - a.length).slice(0, KEPT_TEXTS);
  return new Map([...texts].map(([id, seen]) => [id, longest(seen)]));
}
