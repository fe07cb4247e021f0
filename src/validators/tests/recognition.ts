import { asObject, isList, isObject, type JsonObject } from '../../lib/json.ts';
import type { Recognition } from '../../model/kind.ts';
import { testsFields } from './sensitive.ts';

export type Format = 'jest' | 'playwright' | 'mocha' | 'mochawesome' | 'ctrf' | 'junit';

const areNumbers = (...values: unknown[]): boolean => values.every((value) => typeof value === 'number');

export function formatOf(value: unknown): Format | undefined {
  const report = asObject(value);
  const areLists = (...keys: string[]): boolean => keys.every((key) => isList(report[key]));
  const [config = {}, stats = {}, results = {}]: JsonObject[] = ['config', 'stats', 'results'].map((key) =>
    asObject(report[key]),
  );
  if (report['#tag'] === 'testsuites' || report['#tag'] === 'testsuite') return 'junit';
  if (areNumbers(report['numTotalTests']) && areLists('testResults')) return 'jest';
  if ('rootDir' in config && isList(config['projects']) && areLists('suites', 'errors')) return 'playwright';
  if (areNumbers(stats['passes'], stats['failures'])) {
    if (areLists('tests', 'passes', 'failures', 'pending')) return 'mocha';
    if ('testsRegistered' in stats && areLists('results')) return 'mochawesome';
  }
  const hasSummary = areNumbers(asObject(results['summary'])['tests']);
  return isObject(results['tool']) && hasSummary && isList(results['tests']) ? 'ctrf' : undefined;
}

/** How each runner's terminal output looks, and the option that makes it write a report. */
const PLAIN_OUTPUTS: readonly (readonly [RegExp, string, string])[] = [
  [/test session starts|= .*\b(passed|failed)\b.* in [\d.]+s/, 'pytest', '--junitxml=report.xml'],
  [/^ *(RUN +v\d|Test Files )/m, 'Vitest', '--reporter=json --outputFile=report.json'],
  [/^Test Suites: /m, 'Jest', '--json --outputFile=report.json'],
  [/^Running \d+ tests? using/m, 'Playwright', '--reporter=json'],
  [/^ +\d+ passing \(/m, 'Mocha', '--reporter json'],
  [
    /^(TAP version|[#ℹ] duration_ms) /m,
    'a TAP runner, such as Node’s,',
    '--test-reporter=junit, or the like',
  ],
  [/^(=== RUN|--- (FAIL|PASS):) /m, 'go test', 'gotestsum --junitfile report.xml'],
];

export const testsRecognition: Recognition = {
  detect: (value) => formatOf(value) && 'common',
  typicalKeys: [],
  variant: (value) => formatOf(value)?.replace('mochawesome', 'mocha') ?? null,
  sensitiveFields: testsFields,
  describeOtherDocument: (value) =>
    'exitcode' in value && 'summary' in value
      ? 'This is the JSON of a pytest plugin. For a report that is checked, run pytest with --junitxml=report.xml.'
      : undefined,
  plainTextHint(text) {
    if (/<\/?test(suite|case)/.test(text))
      return 'It has parts of JUnit XML, but not a whole report that starts on a line of its own. Open the file that the runner wrote.';
    const [, runner, option] = PLAIN_OUTPUTS.find(([look]) => look.test(text)) ?? [];
    return runner && `This looks like what ${runner} prints. Run it again with ${option}.`;
  },
};
