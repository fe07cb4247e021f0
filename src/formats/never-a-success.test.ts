import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromRoot, inspectOne, SEED } from '../../test/support.ts';
import { buildSummary } from '../inspection/present.ts';
import runs from './fixtures/runs.json';
import { ALL_FORMATS } from './list.ts';

// Each format's ways to turn a passing row, total or flag into a failure, as replacements in a report's text. JSON has
// no white space here, and N stands for any number above zero.

const total = (key) => [new RegExp(`"${key}":0`, 'g'), `"${key}":N`];
const attribute = (name) => [new RegExp(` ${name}="0"`, 'g'), ` ${name}="N"`];
const words = (pattern, ...replacements) => replacements.map((word) => [pattern, `$1${word}`]);

const WAYS_TO_FAIL = {
  junit: [
    ...['<failure/>', '<error message="lost"/>'].map((child) => [
      /<testcase [^>]*[^/]>(?=\s*<\/)/g,
      `$&${child}`,
    ]),
    ...['failures', 'errors'].map(attribute),
  ],
  jest: [
    ...words(/("status":")passed(?=","title)/g, 'failed', 'exploded'),
    ...['numFailedTests', 'numFailedTestSuites', 'numRuntimeErrorTestSuites'].map(total),
    [/"success":true/g, '"success":false'],
  ],
  playwright: [
    ...words(/("status":")expected/g, 'unexpected', 'exploded'),
    total('unexpected'),
    [/"errors":\[\](?=,"stats")/g, '"errors":[{"message":"lost"}]'],
  ],
  mocha: [
    total('failures'),
    [/"failures":\[\]/g, '"failures":[{"fullTitle":"pays","err":{"message":"lost"}}]'],
  ],
  mochawesome: [
    ...['failures', 'other'].map(total),
    [/"pass":true,"fail":false/g, '"pass":false,"fail":true'],
  ],
  ctrf: [...words(/("status":")passed/g, 'failed', 'exploded'), total('failed')],
  trx: [
    ...words(/( outcome=")(?:Passed|Completed)/g, 'Failed', 'Error', 'Timeout', 'Aborted', 'Exploded'),
    [/ outcome="Passed"/g, ''],
    ...['failed', 'error', 'timeout', 'aborted', 'notRunnable', 'disconnected'].map(attribute),
    [/<\/ResultSummary>/g, '<RunInfos><RunInfo outcome="Error"/></RunInfos>$&'],
  ],
  nunit: [
    ...words(/( result=")(?:Passed|Success)/g, 'Failed', 'Failure', 'Error', 'Cancelled', 'Exploded'),
    [/ success="True"/g, ' success="False"'],
    ...['failed', 'failures', 'errors', 'invalid'].map(attribute),
  ],
  xunit: [
    ...words(/( result=")Pass/g, 'Fail', 'Exploded'),
    ...['failed', 'errors'].map(attribute),
    [/<errors \/>/g, '<errors><error type="fatal"/></errors>'],
  ],
  go: [
    ...words(/("Action":")pass/g, 'fail', 'explode'),
    [/^(?=\{)/gm, 'FAIL\texample.com/shop/stock [build failed]\n'],
    [/^(?=\{)/gm, '{"ImportPath":"example.com/shop/stock","Action":"build-fail"}\n'],
  ],
  rspec: [
    ...words(/("status":")passed/g, 'failed', 'exploded'),
    ...['failure_count', 'errors_outside_of_examples_count'].map(total),
  ],
  cucumber: [
    ...words(/("status":")passed/g, 'failed', 'ambiguous', 'undefined', 'pending', 'exploded'),
    ...['before', 'after'].map((key) => [/"steps":/g, `"${key}":[{"result":{"status":"failed"}}],$&`]),
    [/"elements":\[/g, '$&{"type":"background","steps":[{"result":{"status":"failed"}}]},'],
  ],
  sarif: [
    [/"level":"warning"(?=(?:(?!"suppressions").)*"suppressions":\[\])/g, '"level":"error"'],
    [/"results":/g, '"invocations":[{"executionSuccessful":false}],$&'],
  ],
  eslint: [
    [/"severity":1(?![^{}]*"suppressions")/g, '"severity":2'],
    ...['errorCount', 'fatalErrorCount'].map(total),
  ],
  'npm-audit': ['high', 'critical'].map(total),
};

function readFixture(file) {
  const text = readFileSync(fromRoot(`src/formats/fixtures/${file}`), 'utf8');
  return /\.(json|sarif)$/.test(file) && text ? JSON.stringify(JSON.parse(text)) : text;
}

const readOutcome = async (text) => buildSummary(await inspectOne(text), 'page').outcome;

test.each(ALL_FORMATS)(
  'a report of $id that states a failure is never a success',
  async ({ id, variant }) => {
    const texts = runs.filter(({ file }) => file.startsWith(`${id}/`)).map(({ file }) => readFixture(file));
    const outcomes = await Promise.all(texts.map(readOutcome));
    const passing = texts.filter((_, index) => outcomes[index] === 'success');

    for (const [pattern, replacement] of WAYS_TO_FAIL[id]) {
      const listMatches = (sources) =>
        sources.flatMap((text) => [...text.matchAll(pattern)].map(({ index }) => ({ text, index })));
      // A report that fails already would prove nothing by itself, so every match in a passing one is tried too.
      const examples = listMatches(passing).map((match) => [match, 1]);
      expect(examples.length, `${pattern} matches no passing report`).toBeGreaterThan(0);

      const isNeverSuccess = async ({ text, index }, count) => {
        const once = new RegExp(pattern, 'my');
        once.lastIndex = index;
        const document = await inspectOne(text.replace(once, replacement.replace(/\bN\b/, count)));
        expect(document.variant).toBe(variant);
        expect(['failure', 'incomplete'], `${pattern} → ${replacement}`).toContain(
          buildSummary(document, 'page').outcome,
        );
      };
      await fc.assert(
        fc.asyncProperty(
          fc.constantFrom(...listMatches(texts)),
          fc.integer({ min: 1, max: 500 }),
          isNeverSuccess,
        ),
        { seed: SEED, numRuns: examples.length + 8, examples },
      );
    }
  },
);
