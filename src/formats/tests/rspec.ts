import { asList, asNumber, asObject, getMember, type JsonObject } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import type { Violations } from '../../model/rule.ts';
import type { Format, FormatReader } from '../format.ts';
import { hasLists, hasNumbers, terminalHint } from '../matching.ts';
import { forEachItem, joinParagraphs, toText } from '../reading.ts';
import * as s from '../schema.ts';
import { readStatusWord, suiteError, type TestResult, type TestRun } from '../test-run.ts';
import { compareTotals } from '../totals.ts';

export const format: Format = {
  names: ['RSpec'],
  matches: (value) => hasLists(value, 'examples') && hasNumbers(getMember(value, 'summary'), 'example_count'),
  privateFields: [
    { holds: 'output', at: 'exception messages' },
    { holds: 'output', at: 'pending_message', applies: ({ value }) => value !== null },
  ],
  textHints: [terminalHint(/^\d+ examples?, \d+ failures?/m, 'RSpec', '--format json --out report.json')],
};

export const schema = s.object({
  seed: s.maybeNumber,
  messages: s.anything(),
  examples: s.list(
    s.object({
      description: s.maybeText,
      full_description: s.text,
      status: s.text,
      file_path: s.maybeText,
      line_number: s.maybeNumber,
      run_time: s.maybeNumber,
      pending_message: s.maybeText,
      exception: s.anything({ class: s.anything(), message: s.anything(), backtrace: s.anything() }),
    }),
  ),
  summary: s.object({
    duration: s.maybeNumber,
    example_count: s.number,
    failure_count: s.maybeNumber,
    pending_count: s.maybeNumber,
    errors_outside_of_examples_count: s.maybeNumber,
  }),
});

function checkTotals({ examples, summary }: s.Infer<typeof schema>): Violations {
  const count = (word: string): number => countWhere(examples, ({ status }) => status === word);
  return compareTotals([
    ['/summary/example_count', summary.example_count, examples.length],
    ['/summary/failure_count', summary.failure_count, count('failed')],
    ['/summary/pending_count', summary.pending_count, count('pending')],
  ]);
}

const STATUSES = { passed: 'passed', failed: 'failed', pending: 'skipped' } as const;
const ERROR_MESSAGE = /An error occurred|While loading/;
/** The file that failed to load, or else a spec file in the backtrace. */
const ERROR_FILE = /[Ww]hile loading (.+?\.rb)|# (.+_spec\.rb):\d/;
const ERROR_COUNT = '/summary/errors_outside_of_examples_count';
/** A count costs a document only a few bytes, so it cannot make any number of rows. */
const MAX_ERRORS = 1000;

const toMs = (seconds: unknown): number | undefined => asNumber(seconds) && Number(seconds) * 1000;
const toFile = (path: unknown): string => toText(path).replace(/^\.\//, '');

function readExample(example: JsonObject, pointer: string): TestResult {
  const [title, fullTitle] = [toText(example['description']), toText(example['full_description'])];
  const hasSuite = title !== '' && fullTitle.endsWith(title);
  const { exception } = example;
  const { class: type, message, backtrace } = asObject(exception);
  // As in RSpec's own output, the class of an unmet expectation is left out.
  const shortMessage = [toText(type).startsWith('RSpec::') ? '' : toText(type), toText(message).trim()]
    .filter(Boolean)
    .join(': ');
  const trace = asList(backtrace).map(toText).join('\n');
  return {
    ...readStatusWord(example['status'], STATUSES),
    pointer,
    file: toFile(example['file_path']),
    line: asNumber(example['line_number']),
    suite: hasSuite ? fullTitle.slice(0, -title.length).trim() : '',
    title: hasSuite ? title : fullTitle,
    duration: toMs(example['run_time']),
    message: joinParagraphs(example['pending_message'], joinParagraphs(shortMessage, trace) || exception),
    shortMessage,
  };
}

/** The summary counts the errors outside examples, and their texts are among the run's messages. */
function listErrors(messages: unknown, count: number): TestResult[] {
  const described = asList(messages).flatMap((item, index): TestResult[] => {
    const message = toText(item).trim();
    if (!ERROR_MESSAGE.test(message)) return [];
    const [, loaded, inTrace] = ERROR_FILE.exec(message) ?? [];
    const file = toFile(loaded ?? inTrace);
    return [
      {
        ...suiteError(`/messages/${index}`, message),
        ...(file && { file, title: '' }),
        shortMessage: /^\S+:\n +\S.*/m.exec(message)?.[0],
      },
    ];
  });
  return Array.from(
    { length: Math.min(count, Math.max(described.length, MAX_ERRORS)) },
    (_, index) => described[index] ?? suiteError(ERROR_COUNT, 'An error occurred outside of examples.'),
  );
}

function read(value: unknown): TestRun {
  const report = asObject(value);
  const summary = asObject(report['summary']);
  const examples: TestResult[] = [];
  forEachItem(report, '', 'examples', (example, pointer) => examples.push(readExample(example, pointer)));
  const errors = listErrors(report['messages'], asNumber(summary['errors_outside_of_examples_count']) ?? 0);
  return {
    runner: 'RSpec',
    results: [...examples, ...errors],
    statedFailures: [
      {
        pointer: '/summary/failure_count',
        count: asNumber(summary['failure_count']),
        countsRows: true,
        within: '/examples',
      },
    ],
    duration: toMs(summary['duration']),
    omittedFailures: 'an interruption and coverage thresholds',
    fields: [{ label: 'Seed', type: 'code', value: report['seed'] }],
  };
}

export const reader: FormatReader<TestRun> = { read, rules: { 'tests/totals': checkTotals } };
