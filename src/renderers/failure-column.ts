import { toText } from '../formats/reading.ts';
import type { Attempt } from '../model/failure.ts';
import type { ColumnSpec } from './build.ts';

/**
 * The column that shows an open row's failure whole, in place of the row's columns of the types `output` and `trace`.
 * It has no text of its own, so searches and exports need those columns too.
 */
export const failureColumn = <Row>(
  readAttempts: (row: Row) => readonly Attempt[] | undefined,
): ColumnSpec<Row> => ({
  id: 'failure',
  title: 'Failure',
  type: 'failure',
  placement: 'details',
  optional: true,
  isUncompared: true,
  value: readAttempts,
});

/** The attempts of something that ran once and failed, such as a command. */
export const toOnlyAttempt = (message: unknown, output?: unknown): Attempt[] => [
  { status: 'failed', message: toText(message), output: toText(output), attachments: [] },
];
