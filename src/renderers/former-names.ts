import { numberRepeats } from '../lib/paths.ts';
import type { Subject } from '../model/report.ts';

export type Renamed = Pick<Subject, 'name' | 'formerNames'>;

/** Gives rows the names that released versions gave them, where those differ. Stored known failures have such names. */
export function addFormerNames<Row extends Renamed>(
  rows: readonly Row[],
  getFormerName: (row: Row) => string,
): void {
  const names = numberRepeats(rows.map(getFormerName));
  rows.forEach((row, index) => {
    const name = names[index];
    if (name && name !== row.name) row.formerNames = [name];
  });
}
