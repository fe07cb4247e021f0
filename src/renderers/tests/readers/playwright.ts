import { asNumber, asObject, asObjects, type JsonObject } from '../../../lib/json.ts';
import { sum } from '../../../lib/lists.ts';
import { fieldsOf } from '../../build.ts';
import { eachIn, joinNames, paragraphs, textOf, timeOf } from '../../reading.ts';
import { runFailure, type Status, type TestRow, type TestRun } from '../test-run.ts';

const STATUSES = new Map<unknown, Status>([
  ['expected', 'passed'],
  ['unexpected', 'failed'],
  ['flaky', 'flaky'],
]);

const errorText = ({ message, stack, snippet, value }: JsonObject): string =>
  paragraphs(stack ?? message ?? value, snippet);

/** The errors of the last attempt that did not go as expected. */
function messageOf({ results, expectedStatus }: JsonObject): string {
  const { errors, error, status } =
    asObjects(results).findLast((attempt) => attempt['status'] !== expectedStatus) ?? {};
  const text = paragraphs(...asObjects(errors).map(errorText)) || errorText(asObject(error));
  return text || (status === 'passed' ? 'It was expected to fail, but passed.' : '');
}

function outputOf({ stdout, stderr, attachments }: JsonObject): string {
  const printed = [...asObjects(stdout), ...asObjects(stderr)].map(({ text }) => textOf(text)).join('');
  const files = asObjects(attachments).map(
    ({ name, path, body }) => `Attachment ${textOf(name)}: ${textOf(path ?? (body && 'in the report'))}`,
  );
  return paragraphs(printed.trimEnd(), files.join('\n'));
}

export function readPlaywright(report: JsonObject): TestRun {
  const [config, stats] = [asObject(report['config']), asObject(report['stats'])];
  const rows: TestRow[] = [];
  let isInterrupted = false;
  const readSuite = (parent: JsonObject, at: string, file: string, suite: string): void => {
    eachIn(parent, at, 'specs', (spec, specAt) =>
      eachIn(spec, specAt, 'tests', (test, pointer) => {
        const status = STATUSES.get(test['status']) ?? 'skipped';
        const attempts = asObjects(test['results']);
        isInterrupted ||= status === 'skipped' && test['expectedStatus'] !== 'skipped';
        rows.push({
          status,
          pointer,
          file,
          suite,
          title: textOf(spec['title']),
          project: textOf(test['projectName']),
          line: asNumber(spec['line']),
          duration: sum(attempts.map(({ duration }) => asNumber(duration) ?? 0)),
          message: status === 'failed' || status === 'flaky' ? messageOf(test) : undefined,
          output: outputOf(attempts.at(-1) ?? {}),
        });
      }),
    );
    eachIn(parent, at, 'suites', (inner, innerAt) =>
      readSuite(inner, innerAt, file, joinNames(suite, textOf(inner['title']))),
    );
  };
  eachIn(report, '', 'suites', (suite, at) => readSuite(suite, at, textOf(suite['title']), ''));

  eachIn(report, '', 'errors', (error, pointer) => {
    const { file, line } = asObject(error['location']);
    // A global hook's file is in no later report, so only a file of tests names the failure.
    const inFile = /\.(spec|test)\.\w+$/.test(textOf(file)) && {
      file: textOf(file),
      line: asNumber(line),
      title: '',
    };
    rows.push({ ...runFailure(pointer, errorText(error)), ...inFile });
  });
  if (config['failOnFlakyTests'] === true && rows.some(({ status }) => status === 'flaky'))
    rows.push(
      runFailure('/config/failOnFlakyTests', 'A test was flaky, and the run is set to fail on that.'),
    );

  const { current, total } = asObject(config['shard']);
  const field = fieldsOf(config, '/config');
  return {
    runner: 'Playwright',
    rows,
    root: textOf(config['rootDir']),
    start: timeOf(stats['startTime']),
    duration: asNumber(stats['duration']),
    isInterrupted,
    shard: current === undefined ? undefined : `${textOf(current)} of ${textOf(total)}`,
    fields: [
      field('version', 'Version', 'version'),
      field('argv', 'Command', 'code'),
      field('metadata', 'Metadata', 'code'),
      field('webServer', 'Web server', 'code'),
    ].filter(({ value }) => value !== null),
  };
}
