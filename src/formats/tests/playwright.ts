import { asList, asNumber, asObject, asObjects, type JsonObject, getMember } from '../../lib/json.ts';
import { countWhere, sum } from '../../lib/lists.ts';
import type { Attachment, Attempt, Step } from '../../model/failure.ts';
import type { Violations } from '../../model/rule.ts';
import type { Field } from '../../model/section.ts';
import { isFailedOrFlaky, readOwners, toLabels } from '../attempts.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasKeys, hasLists, terminalHint } from '../matching.ts';
import { isFilled } from '../private-fields.ts';
import {
  forEachItem,
  joinNames,
  joinParagraphs,
  mapItems,
  parseCommit,
  parseTime,
  toText,
} from '../reading.ts';
import * as s from '../schema.ts';
import {
  readStatusWord,
  type StatedFailure,
  suiteError,
  type TestResult,
  type TestRun,
  type TestStatus,
} from '../test-run.ts';
import { compareTotals } from '../totals.ts';

/** Where the run's metadata states the commit. That hash is all of the metadata that is not private. */
const COMMIT_KEYS = [
  ['gitCommit', 'hash'],
  ['ci', 'commitHash'],
] as const;

const readCommit = (metadata: unknown): string | undefined =>
  COMMIT_KEYS.map(([group, key]) => parseCommit(getMember(getMember(metadata, group), key))).find(Boolean);

export const format: Format = {
  names: ['Playwright'],
  matches(value) {
    const config = getMember(value, 'config');
    return hasKeys(config, 'rootDir') && hasLists(config, 'projects') && hasLists(value, 'suites', 'errors');
  },
  privateFields: [
    // Each project repeats the run's metadata, and its `use` has the credentials for the browser.
    {
      holds: 'settings',
      at: 'webServer argv use',
      applies: (field) => field.isUnder('config') && isFilled(field),
    },
    {
      holds: 'settings',
      at: 'metadata',
      applies: (field) =>
        field.isUnder('config') &&
        isFilled(field) &&
        !(field.isDirectlyUnder('config') && readCommit(field.value)),
    },
    {
      holds: 'settings',
      at: '/config/metadata/*',
      keepsKey: false,
      applies: (field) =>
        !COMMIT_KEYS.some(([group, key]) => field.isNamed(group) && parseCommit(getMember(field.value, key))),
    },
    {
      holds: 'settings',
      at: '/config/metadata/*/*',
      keepsKey: false,
      applies: (field) => !(COMMIT_KEYS.some(([, key]) => field.isNamed(key)) && parseCommit(field.value)),
    },
    { holds: 'settings', at: '/config/reporter/*/1' },
    { holds: 'attachments', at: 'body', applies: (field) => field.isDirectlyUnder('attachments') },
    { holds: 'output', at: 'message stack snippet value matcherResult text buffer path description' },
  ],
  textHints: [terminalHint(/^Running \d+ tests? using/m, 'Playwright', '--reporter=json')],
};

const errorSchema = s.object({
  message: s.maybeText,
  stack: s.maybeText,
  snippet: s.maybeText,
  location: s.maybeObject({ file: s.maybeText, line: s.maybeNumber }),
});

const attemptSchema = s.object({
  status: s.maybeText,
  duration: s.maybeNumber,
  error: s.maybe(errorSchema),
  errors: s.maybeList(errorSchema),
  stdout: s.maybeList(s.anything({ text: s.maybeText })),
  stderr: s.maybeList(s.anything({ text: s.maybeText })),
  attachments: s.maybeList(s.object({ name: s.maybeText, path: s.maybeText })),
});

const testSchema = s.object({
  status: s.text,
  expectedStatus: s.maybeText,
  projectName: s.maybeText,
  results: s.maybeList(attemptSchema),
});

const specSchema = s.object({
  title: s.text,
  ok: s.maybeFlag,
  line: s.maybeNumber,
  tests: s.list(testSchema),
});

interface Suite {
  specs?: s.Infer<typeof specSchema>[] | null;
  suites?: Suite[] | null;
}

const suiteSchema: s.Schema<Suite> = { $ref: '#/definitions/suite' };

export const schema = s.object(
  {
    config: s.object({
      rootDir: s.maybeText,
      failOnFlakyTests: s.maybeFlag,
      shard: s.maybeObject({ current: s.maybeNumber, total: s.maybeNumber }),
    }),
    suites: s.list(suiteSchema),
    errors: s.list(errorSchema),
    stats: s.maybeObject({
      startTime: s.maybeText,
      duration: s.maybeNumber,
      expected: s.maybeNumber,
      unexpected: s.maybeNumber,
      flaky: s.maybeNumber,
      skipped: s.maybeNumber,
    }),
  },
  {
    definitions: {
      suite: s.object({ title: s.text, specs: s.maybeList(specSchema), suites: s.maybeList(suiteSchema) }),
    },
  },
);

function checkTotals(report: s.Infer<typeof schema>): Violations {
  const listTests = ({ specs, suites }: Suite): { status: string }[] => [
    ...(specs ?? []).flatMap(({ tests }) => tests),
    ...(suites ?? []).flatMap(listTests),
  ];
  const tests = listTests(report);
  return compareTotals(
    (['expected', 'unexpected', 'flaky', 'skipped'] as const).map((word) => [
      `/stats/${word}`,
      report.stats?.[word],
      countWhere(tests, ({ status }) => status === word),
    ]),
  );
}

const STATUSES: Record<string, TestStatus> = {
  expected: 'passed',
  unexpected: 'failed',
  flaky: 'flaky',
  skipped: 'skipped',
};

/** A test that a serial group or a failed `beforeAll` skipped has a skipped attempt, and the run went on after it. */
const neverFinished = ({ status, expectedStatus, results }: JsonObject): boolean =>
  status === 'skipped' && expectedStatus !== 'skipped' && asObjects(results).at(-1)?.['status'] !== 'skipped';

const formatError = ({ message, stack, snippet, value }: JsonObject): string =>
  joinParagraphs(stack ?? message ?? value, snippet);

function readErrors({ errors, error, status }: JsonObject, expectedStatus: unknown): string {
  const text = joinParagraphs(...asObjects(errors).map(formatError)) || formatError(asObject(error));
  return (
    text || (status === 'passed' && expectedStatus === 'failed' ? 'It was expected to fail, but passed.' : '')
  );
}

const readOutput = ({ stdout, stderr }: JsonObject): string =>
  [...asObjects(stdout), ...asObjects(stderr)]
    .map(({ text }) => toText(text))
    .join('')
    .trimEnd();

const readSteps = ({ steps }: JsonObject, depth = 0): Step[] =>
  asObjects(steps).flatMap((step): Step[] => [
    {
      title: toText(step['title']),
      depth,
      status: 'error' in step ? 'failed' : 'passed',
      duration: asNumber(step['duration']),
    },
    ...readSteps(step, depth + 1),
  ]);

const readAttachment = (attachment: JsonObject, pointer: string): Attachment => ({
  name: toText(attachment['name']),
  contentType: toText(attachment['contentType']) || undefined,
  path: toText(attachment['path']) || undefined,
  ...('body' in attachment && { bodyPointer: `${pointer}/body`, isBase64: true }),
});

/** The attempts of a failed or flaky test. The test's own message is that of the last attempt with an error. */
function readFailure(test: JsonObject, at: string): Pick<TestResult, 'attempts' | 'message'> {
  const attempts = mapItems(test, at, 'results', (attempt, pointer): Attempt => ({
    status: toText(attempt['status']).replace('timedOut', 'timed out'),
    duration: asNumber(attempt['duration']),
    message: readErrors(attempt, test['expectedStatus']),
    output: readOutput(attempt),
    steps: readSteps(attempt),
    attachments: mapItems(attempt, pointer, 'attachments', readAttachment),
  }));
  return { attempts, message: attempts.findLast(({ message }) => message)?.message ?? '' };
}

function read(value: unknown): TestRun {
  const report = asObject(value);
  const [config, stats] = [asObject(report['config']), asObject(report['stats'])];
  const results: TestResult[] = [];
  const statedFailures: StatedFailure[] = [];
  let isInterrupted = false;
  const readSuite = (parent: JsonObject, at: string, file: string, suite: string): void => {
    forEachItem(parent, at, 'specs', (spec, specAt) => {
      if (spec['ok'] === false)
        statedFailures.push({
          pointer: `${specAt}/ok`,
          within: specAt,
          count: true,
          file,
          message: 'The report says that a test is not ok, but lists no failure of it.',
        });
      forEachItem(spec, specAt, 'tests', (test, pointer) => {
        const { status, unknownStatus } = readStatusWord(test['status'], STATUSES);
        const attempts = asObjects(test['results']);
        isInterrupted ||= neverFinished(test);
        results.push({
          status,
          unknownStatus,
          pointer,
          file,
          suite,
          title: toText(spec['title']),
          project: toText(test['projectName']),
          line: asNumber(spec['line']),
          duration: sum(attempts.map(({ duration }) => asNumber(duration) ?? 0)),
          output: readOutput(attempts.at(-1) ?? {}),
          ...toLabels(asList(spec['tags']).map(toText), readOwners(test['annotations'])),
          ...(isFailedOrFlaky({ status }) && readFailure(test, pointer)),
        });
      });
    });
    forEachItem(parent, at, 'suites', (inner, innerAt) =>
      readSuite(inner, innerAt, file, joinNames(suite, toText(inner['title']))),
    );
  };
  forEachItem(report, '', 'suites', (suite, at) => readSuite(suite, at, toText(suite['title']), ''));

  forEachItem(report, '', 'errors', (error, pointer) => {
    const { file, line } = asObject(error['location']);
    // A later report never lists a global hook's file, so only a file of tests may name the failure.
    const inFile = /\.(spec|test)\.\w+$/.test(toText(file)) && {
      file: toText(file),
      line: asNumber(line),
      title: '',
    };
    const location = file ? { file: toText(file), line: asNumber(line) || undefined } : undefined;
    results.push({ ...suiteError(pointer, formatError(error)), ...(inFile || { location }) });
  });
  if (config['failOnFlakyTests'] === true && results.some(({ status }) => status === 'flaky'))
    results.push(
      suiteError('/config/failOnFlakyTests', 'A test was flaky, and the run is set to fail on that.'),
    );
  statedFailures.push({
    pointer: '/stats/unexpected',
    count: asNumber(stats['unexpected']),
    countsRows: true,
  });

  const { current, total } = asObject(config['shard']);
  const field = (key: string, label: string, type: Field['type']): Field[] =>
    config[key] === null ? [] : [{ label, type, value: config[key], pointer: `/config/${key}` }];
  return {
    runner: 'Playwright',
    results,
    statedFailures,
    rootDir: toText(config['rootDir']),
    commit: readCommit(config['metadata']),
    startTime: parseTime(stats['startTime']),
    duration: asNumber(stats['duration']),
    isInterrupted,
    shard: current === undefined ? undefined : `${toText(current)} of ${toText(total)}`,
    fields: [
      field('version', 'Version', 'version'),
      field('argv', 'Command', 'code'),
      field('metadata', 'Metadata', 'code'),
      field('webServer', 'Web server', 'code'),
    ].flat(),
  };
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
