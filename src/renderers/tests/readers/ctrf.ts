import { asNumber, asObject, isList, type JsonObject } from '../../../lib/json.ts';
import { baseName } from '../../../lib/paths.ts';
import { eachIn, joinNames, paragraphs, textOf } from '../../reading.ts';
import type { TestRow, TestRun } from '../test-run.ts';

const UNSEEN = new Map([
  ['jest', 'files that fail to load, after-all hooks, coverage thresholds and obsolete snapshots'],
  ['playwright', 'errors outside tests, such as a file that fails to load'],
]);

const linesOf = (output: unknown): string =>
  isList(output) ? output.map(textOf).join('\n') : textOf(output);

/** Reporters put the file among a test's suites, and a project before it. */
function suitesOf(suite: unknown, file: string): Pick<TestRow, 'project' | 'suite'> {
  const names = isList(suite) ? suite.map(textOf) : textOf(suite).split(' > ');
  const at = file ? names.findIndex((name) => baseName(name) === baseName(file)) : -1;
  return { project: joinNames(...names.slice(0, Math.max(0, at))), suite: joinNames(...names.slice(at + 1)) };
}

export function readCtrf(report: JsonObject): TestRun {
  const results = asObject(report['results']);
  const rows: TestRow[] = [];
  eachIn(results, '/results', 'tests', (test, pointer) => {
    const { status, message, trace } = test;
    const file = textOf(test['filePath']);
    rows.push({
      status:
        status === 'passed'
          ? test['flaky'] === true
            ? 'flaky'
            : status
          : status === 'failed'
            ? status
            : 'skipped',
      pointer,
      file,
      ...suitesOf(test['suite'], file),
      title: textOf(test['name']),
      id: textOf(test['testId']),
      line: asNumber(test['line']),
      duration: asNumber(test['duration']),
      message: paragraphs(
        !textOf(trace).includes(textOf(message).trim()) ? message : '',
        trace,
        test['snippet'],
      ),
      shortMessage: textOf(message),
      output: paragraphs(linesOf(test['stdout']), linesOf(test['stderr'])),
    });
  });
  const [start, stop] = ['start', 'stop'].map(
    (key) => asNumber(asObject(results['summary'])[key]) || undefined,
  );
  const runner = textOf(asObject(results['tool'])['name']);
  return {
    runner: runner || 'Test',
    rows,
    start,
    duration: start && stop && stop >= start ? stop - start : undefined,
    shard: textOf(asObject(results['environment'])['shardId']) || undefined,
    unseen: UNSEEN.get(runner.toLowerCase()),
  };
}
