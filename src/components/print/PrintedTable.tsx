import { escapeInvisible } from '../../lib/visible.ts';
import type { Sheet } from '../../tables/sheet.ts';

/** A longer word, such as a hash, may break anywhere. */
const LONGEST_WHOLE_WORD = 32;
/** About this many characters fit across an A4 page, and each column costs a few more. */
const PAGE_CHARACTERS = 112;
const COLUMN_GAP = 2;
const BROKEN_WORD_CHARACTERS = 14;

/** Text that breaks only between its words, where the browser would also break at a hyphen or a slash. */
export function WholeWords({ children }: { children: string }) {
  return escapeInvisible(children)
    .split(/(\s+)/)
    .map((part, index) => {
      if (index % 2 === 1 || /^\w{0,32}$/.test(part)) return part;
      return (
        <span
          key={index}
          className={part.length > LONGEST_WHOLE_WORD ? 'printout-long-word' : 'printout-word'}
        >
          {part}
        </span>
      );
    });
}

/** The indexes of the columns that fit across the paper without broken words. The others go under each row. */
function findFittingColumns({ columns, rows }: Sheet): Set<number> {
  const fitting = new Set<number>();
  let room = PAGE_CHARACTERS;
  for (const [index, { title, placement }] of columns.entries()) {
    if (placement) continue;
    let longest = 0;
    for (const text of [title, ...rows.map((row) => row[index] ?? '')]) {
      for (const { length } of text.split(/\s+/))
        longest = Math.max(longest, length > LONGEST_WHOLE_WORD ? BROKEN_WORD_CHARACTERS : length);
    }
    room -= longest + COLUMN_GAP;
    if (room >= 0) fitting.add(index);
  }
  return fitting;
}

export function PrintedTable({ sheet }: { sheet: Sheet }) {
  const { columns, rows } = sheet;
  const fitting = findFittingColumns(sheet);
  return (
    <table>
      <thead>
        <tr>
          {[...fitting].map((index) => (
            <th key={index}>
              <WholeWords>{columns[index]?.title ?? ''}</WholeWords>
            </th>
          ))}
        </tr>
      </thead>
      {rows.map((row, key) => (
        <tbody key={key}>
          <tr>
            {[...fitting].map((index) => (
              <td key={index}>
                <WholeWords>{row[index] ?? ''}</WholeWords>
              </td>
            ))}
          </tr>
          {columns.map(
            ({ title }, index) =>
              !fitting.has(index) &&
              row[index] && (
                <tr key={index}>
                  <td colSpan={fitting.size}>
                    <WholeWords>{`${title}: ${row[index]}`}</WholeWords>
                  </td>
                </tr>
              ),
          )}
        </tbody>
      ))}
    </table>
  );
}
