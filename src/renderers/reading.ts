import { areDistinct, numberRepeats } from '../lib/paths.ts';

// What reading a test run and reading a scan have in common.

export type Named<Row> = Row & { name: string };

/** Gives each row a name of its own. A repeated name gets a number. */
export function withNames<Row extends object>(
  rows: readonly Row[],
  getName: (row: Row) => string,
): Named<Row>[] {
  const given = rows.map((row) => getName(row) || '(no name)');
  const names = areDistinct(given) ? given : numberRepeats(given);
  return rows.map((row, index) => {
    const named = row as Named<Row>;
    named.name = names[index] ?? '';
    return named;
  });
}
