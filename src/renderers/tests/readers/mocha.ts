import { asNumber, asObject, asObjects, isObject, type JsonObject } from '../../../lib/json.ts';
import { getOrMake } from '../../../lib/memo.ts';
import { plural } from '../../../lib/words.ts';
import { eachIn, paragraphs, textOf, timeOf } from '../../reading.ts';
import { hasFailed, MOCHA_HOOK, runFailure, type Status, type TestRow, type TestRun } from '../test-run.ts';

function toRow(test: JsonObject, pointer: string, status: Status, file: string): TestRow {
  const { err } = test;
  const { message, stack, estack, diff } = asObject(err);
  const title = textOf(test['fullTitle']);
  return {
    status,
    pointer,
    file,
    title,
    duration: asNumber(test['duration']),
    message: isObject(err) ? paragraphs(stack ?? estack ?? message, diff) : textOf(err),
    shortMessage: textOf(message),
    isOutside: status === 'failed' && MOCHA_HOOK.test(title),
  };
}

const timesOf = ({ start, duration }: JsonObject) => ({ start: timeOf(start), duration: asNumber(duration) });

export function readMocha(report: JsonObject): TestRun {
  const rows: TestRow[] = [];
  const read = (list: string, statusOf: (test: JsonObject) => Status | undefined): void =>
    eachIn(report, '', list, (test, pointer) => {
      const status = statusOf(test);
      if (status) rows.push(toRow(test, pointer, status, textOf(test['file'])));
    });
  read('failures', () => 'failed');
  // A test that fails after it has passed is in both lists.
  read('passes', ({ err = {}, currentRetry }) => {
    if (!isObject(err) || Object.keys(err).length > 0) return undefined;
    return asNumber(currentRetry) ? 'flaky' : 'passed';
  });
  read('pending', () => 'skipped');
  return { runner: 'Mocha', rows: inOrderOfRunning(rows, report), ...timesOf(asObject(report['stats'])) };
}

/** Repeated names are numbered in this order, which must not depend on which of them failed. */
function inOrderOfRunning(rows: readonly TestRow[], { tests }: JsonObject): TestRow[] {
  const places = new Map<string, number[]>();
  asObjects(tests).forEach(({ file, fullTitle, err }, index) => {
    const key = JSON.stringify([
      textOf(file),
      textOf(fullTitle),
      !isObject(err) || Object.keys(err).length > 0,
    ]);
    getOrMake(places, key, () => []).push(index);
  });
  return rows
    .map((row) => ({
      row,
      place: places.get(JSON.stringify([row.file, row.title, hasFailed(row)]))?.shift() ?? Number.MAX_VALUE,
    }))
    .toSorted((a, b) => a.place - b.place)
    .map(({ row }) => row);
}

export function readMochawesome(report: JsonObject): TestRun {
  const rows: TestRow[] = [];
  const fileOf = ({ file }: JsonObject): string => textOf(file).replace(/^[/\\]/, '');
  const readSuite = (suite: JsonObject, at: string, file: string, outerFile: string): void => {
    for (const list of ['beforeHooks', 'tests', 'afterHooks'])
      eachIn(suite, at, list, (test, pointer) => {
        const status = test['fail'] === true ? 'failed' : test['pass'] === true ? 'passed' : 'skipped';
        if (list === 'tests') rows.push(toRow(test, pointer, status, file));
        else if (status === 'failed') rows.push({ ...toRow(test, pointer, status, file), isOutside: true });
      });
    eachIn(suite, at, 'suites', (inner, innerAt) =>
      readSuite(inner, innerAt, fileOf(inner) || outerFile, outerFile),
    );
  };
  // The root suite has the tests of every file, and names only the first.
  eachIn(report, '', 'results', (root, at) => readSuite(root, at, '', fileOf(root)));

  const stats = asObject(report['stats']);
  const failures = (asNumber(stats['failures']) ?? 0) + (asNumber(stats['other']) ?? 0);
  if (failures > 0 && !rows.some(hasFailed))
    rows.push(
      runFailure('/stats/failures', `The report counts ${plural(failures, 'failure')}, but lists none.`),
    );
  return { runner: 'Mocha', rows, ...timesOf(stats) };
}
