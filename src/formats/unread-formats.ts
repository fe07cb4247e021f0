import { getMember } from '../lib/json.ts';
import { hasKeys } from './matching.ts';

// Reports that Tallyglass does not read. Such a file may hold a failure, so it is named and never passed over.

const xmlRoot = (tag: string): RegExp =>
  new RegExp(`^\\s*(?:<\\?[^>]*>\\s*|<!--(?:[^-]|-(?!->))*-->\\s*|<!DOCTYPE[^>]*>\\s*)*<(?:${tag})[\\s/>=]`);

/**
 * How a format's text starts. A format that is one JSON value has a test of that value instead: such a document stays
 * readable, so that a user's schema can judge it.
 */
type Sign = RegExp | ((value: unknown) => boolean);

const UNREAD_FORMATS: readonly (readonly [name: string, sign: Sign, advice: string])[] = [
  ['TestNG’s XML', xmlRoot('testng-results'), 'Open the JUnit XML that TestNG writes in junitreports/.'],
  // A robot's description in URDF has the same root.
  ['Robot Framework’s XML', xmlRoot('robot\\s[^>]*generator'), 'Run robot with --xunit report.xml.'],
  ['Boost.Test’s XML', xmlRoot('TestLog'), 'Run the tests with --log_format=JUNIT.'],
  ['Catch2’s XML', xmlRoot('Catch2TestRun|Catch'), 'Run the tests with --reporter junit.'],
  ['doctest’s XML', xmlRoot('doctest'), 'Run the tests with --reporters=junit.'],
  // Maven's assembly descriptor has the same root.
  ['the XML of xUnit.net 1', xmlRoot('assembly\\s[^>]*run-date'), 'Run the tests with -nunit report.xml.'],
  ['Checkstyle’s XML', xmlRoot('checkstyle'), 'Have its tool write SARIF, as Checkstyle does with -f sarif.'],
  ['PMD’s XML', xmlRoot('pmd'), 'Run PMD with --format sarif.'],
  ['SpotBugs’ XML', xmlRoot('BugCollection'), 'Run SpotBugs with -sarif.'],
  ['Android Lint’s XML', xmlRoot('issues\\s[^>]*by="lint(?![^>]*"baseline")'), 'Run lint with --sarif.'],
  [
    'TAP',
    /^\s*(?:TAP version \d+\s|(?:1\.\.\d+\r?\n(?:#.*\r?\n)*)?(?:not )?ok 1\b)/,
    'Have its runner write JUnit XML, as Node does with --test-reporter=junit.',
  ],
  [
    'Karma’s JSON',
    (value) => hasKeys(value, 'browsers') && hasKeys(getMember(value, 'summary'), 'failed', 'exitCode'),
    'Install karma-junit-reporter, and run Karma with --reporters junit.',
  ],
  [
    'the JSON of Dart’s tests',
    /^\{\s*"protocolVersion"\s*:[^{}]*"runnerVersion"/m,
    'Pipe it through tojunit, of the package junitreport.',
  ],
  [
    'Cucumber’s messages',
    /^\s*\{\s*"meta"\s*:\s*\{.*"implementation"\s*:\s*\{[^{}]*cucumber/,
    'Run Cucumber with the format json.',
  ],
  [
    'the JSON of Rust’s tests',
    /^\{\s*"type"\s*:\s*"suite",\s*"event"\s*:\s*"started"/m,
    'Run the tests with cargo nextest, and set junit.path in its profile.',
  ],
];

/** How many characters at the start of a text are searched. */
const START_LENGTH = 4000;

function describe(fits: (sign: Sign) => boolean): string | undefined {
  const [name, , advice] = UNREAD_FORMATS.find(([, sign]) => fits(sign)) ?? [];
  return (
    name &&
    `This is ${name}, which Tallyglass does not read. ${advice} If another report has the same results, leave this file out with --ignore.`
  );
}

export const describeUnreadText = (text: string): string | undefined =>
  describe((sign) => sign instanceof RegExp && sign.test(text.slice(0, START_LENGTH)));

export const describeUnreadJson = (value: unknown): string | undefined =>
  describe((sign) => typeof sign === 'function' && sign(value));
