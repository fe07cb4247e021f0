import { asList, asNumber, asObject, asObjects, type JsonObject } from '../../../lib/json.ts';
import { fieldsOf } from '../../build.ts';
import { eachIn, joinNames, paragraphs, textOf } from '../../reading.ts';
import { hasFailed, runFailure, type Status, type TestRow, type TestRun } from '../test-run.ts';

function statusOf({ status, invocations, failureMessages }: JsonObject): Status {
  if (status !== 'passed') return status === 'failed' ? status : 'skipped';
  return (asNumber(invocations) ?? 1) > 1 || asList(failureMessages).length > 0 ? 'flaky' : status;
}

function whyUnsuccessful({ snapshot }: JsonObject): string {
  return asObject(snapshot)['failure'] === true
    ? 'No test failed, but a snapshot is obsolete or does not match.'
    : 'No test failed, but the report says that the run did. A coverage threshold may not be met.';
}

/** Reads Jest's JSON, and Vitest's, which follows it. */
export function readJest(report: JsonObject): TestRun {
  const isVitest = !('numRuntimeErrorTestSuites' in report);
  const rows: TestRow[] = [];
  let isInterrupted = report['wasInterrupted'] === true;
  eachIn(report, '', 'testResults', (result, at) => {
    const [file, first] = [textOf(result['name']), rows.length];
    eachIn(result, at, 'assertionResults', (test, pointer) => {
      const status = statusOf(test);
      isInterrupted ||= isVitest && test['status'] === 'pending';
      rows.push({
        status,
        pointer,
        file,
        title: textOf(test['title']),
        suite: joinNames(...asList(test['ancestorTitles']).map(textOf)),
        line: asNumber(asObject(test['location'])['line']),
        duration: asNumber(test['duration']),
        message:
          status === 'passed'
            ? undefined
            : paragraphs(...asList(test['failureMessages'])) || paragraphs(...asList(test['retryReasons'])),
      });
    });
    if (result['status'] === 'failed' && !rows.slice(first).some(hasFailed))
      rows.push({
        ...runFailure(at, textOf(result['message']) || 'The file failed outside its tests.'),
        file,
        title: '',
      });
  });
  const files = asObjects(report['testResults']);
  if (report['success'] === false && files.length > 0 && !rows.some(hasFailed))
    rows.push(
      runFailure('/success', isInterrupted ? 'The run was stopped before its end.' : whyUnsuccessful(report)),
    );

  const start = asNumber(report['startTime']);
  const end = files.reduce((latest, { endTime }) => Math.max(latest, asNumber(endTime) ?? 0), 0);
  return {
    runner: isVitest ? 'Vitest' : 'Jest',
    rows,
    start,
    duration: start && end > start ? end - start : undefined,
    isInterrupted,
    unseen: isVitest ? 'unhandled errors and coverage thresholds' : undefined,
    fields: [fieldsOf(report, '')('coverageMap', 'Coverage', 'code')],
  };
}
