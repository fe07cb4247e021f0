import { asList, asObject, isList, getMember, toPlainText } from '../../lib/json.ts';
import type { Collection } from './collections.ts';
import { isStatusKey, usualTone } from './words.ts';

const MOST_CELLS = 50;

/** The titles of the cells, where each row is a list. */
export interface Headings {
  titles: readonly string[];
  areFirstRow?: boolean;
}

const areTitles = (items: readonly unknown[]): items is string[] =>
  items.every((item) => typeof item === 'string');

/**
 * Finds titles for rows that are lists: in a list beside the rows, or else in the first row. Rows of equal length
 * get columns even without titles.
 */
export function findHeadings({ rows, containers, isKeyed }: Collection): Headings | undefined {
  if (!rows.every(({ value }) => isList(value) && value.length <= MOST_CELLS)) return undefined;
  const [first = [], ...rest] = rows.map(({ value }) => asList(value));
  const fits = ({ length }: readonly unknown[]): boolean =>
    length > 1 && first.length <= length && rest.every((row) => row.length <= length);

  const [beside = [], ...besideOthers] = containers.map(({ parent }) =>
    asList(
      Object.entries(asObject(parent?.value)).find(
        ([key, value]) => /col|head|field/i.test(key) && isList(value),
      )?.[1],
    ).map((column) => getMember(column, 'name') ?? column),
  );
  if (areTitles(beside) && fits(beside))
    return { titles: besideOthers.every((other) => String(other) === String(beside)) ? beside : [] };

  // A word above numbers is a title, and so is a word such as "status".
  const isTitle = (word: string, cell: number): boolean =>
    (isStatusKey(word) && usualTone('', word) === 'neutral') ||
    (rest.length > 1 &&
      /^[a-z]/i.test(word) &&
      rest.every((row) => /^(-?\d[\d.e+-]*|true|false|null)$/.test(toPlainText(row[cell]))));
  if (!fits(first) || rest.length === 0) return undefined;
  if (!isKeyed && containers.length === 1 && areTitles(first) && first.some(isTitle))
    return { titles: first, areFirstRow: true };
  return rest.every(({ length }) => length === first.length) ? { titles: [] } : undefined;
}
