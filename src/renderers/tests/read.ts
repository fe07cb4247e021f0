import { asObject, type JsonObject } from '../../lib/json.ts';
import { numberRepeats } from '../../lib/paths.ts';
import { type Format, formatOf } from '../../validators/tests/recognition.ts';
import { joinNames, oncePerValue } from '../reading.ts';
import { shortPaths } from '../source-files.ts';
import { readCtrf } from './readers/ctrf.ts';
import { readJest } from './readers/jest.ts';
import { readJunit } from './readers/junit.ts';
import { readMocha, readMochawesome } from './readers/mocha.ts';
import { readPlaywright } from './readers/playwright.ts';
import type { Status, TestRow, TestRun } from './test-run.ts';

const READERS: Record<Format, (report: JsonObject) => TestRun> = {
  jest: readJest,
  playwright: readPlaywright,
  mocha: readMocha,
  mochawesome: readMochawesome,
  ctrf: readCtrf,
  junit: readJunit,
};

export interface NamedRow extends TestRow {
  name: string;
}

export interface NamedRun extends TestRun {
  rows: NamedRow[];
  /** The folder that was cut from the paths, if the report states no root. */
  folder: string;
  counts: Record<Status, number>;
}

/** A report of any format, with short paths and a name for each row. */
export const readRun = oncePerValue((value): NamedRun => {
  const format = formatOf(value);
  const run = format ? READERS[format](asObject(value)) : { runner: 'Test', rows: [] };
  const { folder, shorten } = shortPaths(
    run.rows.map(({ file = '' }) => file),
    [run.root ?? ''],
  );
  const counts = { passed: 0, flaky: 0, failed: 0, skipped: 0 };
  const names = run.rows.map((row) => {
    counts[row.status]++;
    row.file &&= shorten(row.file);
    return row.id || joinNames(row.project ?? '', row.file ?? '', row.suite ?? '', row.title) || '(no name)';
  });
  const distinct = numberRepeats(names);
  const rows = run.rows.map((row, index) => Object.assign(row, { name: distinct[index] ?? '' }));
  return { ...run, rows, folder, counts };
});
