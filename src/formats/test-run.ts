import type { Attempt } from '../model/failure.ts';
import type { Location } from '../model/report.ts';
import type { Field } from '../model/section.ts';
import { toText } from './reading.ts';
import type { StatedFailure } from './stated-failures.ts';

export type { StatedFailure };

export type TestStatus = 'failed' | 'flaky' | 'passed' | 'skipped';

/** The result of a test, or of something that failed outside any test. */
export interface TestResult {
  status: TestStatus;
  /** The report's own word, if the test counts as failed only because that word is not known. See `readStatusWord`. */
  unknownStatus?: string;
  pointer: string;
  title: string;
  /** The names of the suites around the test, joined. */
  suite?: string;
  project?: string;
  tags?: string[];
  owners?: string[];
  /** Where the test is declared. The line at which it failed is read from `message`. */
  file?: string;
  line?: number;
  /** Where the test failed, if the report states that apart from the stack trace. */
  location?: Location;
  /** How released versions named the test, for stored known failures: by another project, or by an id alone. */
  former?: { project?: string; id?: string };
  /** In milliseconds. */
  duration?: number;
  /** The whole error with its stack trace, or why the test was skipped. */
  message?: string;
  /** The error without its stack trace, if the report has that too. */
  shortMessage?: string;
  /** The part of `message` to find the location in, if the message has several errors. */
  trace?: string;
  output?: string;
  /** Only for a test that failed or was flaky. Without it, the test ran once, with `message` and `output`. */
  attempts?: Attempt[];
  /** True for the failure of a file, a hook or the whole run. A report lists these only when they fail. */
  isSuiteError?: boolean;
  /** For such a failure without a file, the suite whose tests show it to be fixed, if that is not `suite`. */
  enclosingSuite?: string;
}

/** What a suite printed, where the report does not say which of its tests did. */
export interface SuiteOutput {
  pointer: string;
  suite: string;
  output: string;
}

/** What the reader of a test format gives. */
export interface TestRun {
  /** The tool that wrote the report, if the report shows which. */
  runner?: string;
  /** The page's title, if it should not be made of the runner's name. */
  title?: string;
  results: TestResult[];
  /** Every total and flag that can state a failure. List a part's before those of the whole, which it then accounts for. */
  statedFailures?: StatedFailure[];
  /** How many tests the report counts, if it lists far fewer. */
  statedTests?: number;
  suiteOutputs?: SuiteOutput[];
  /** The folder that the report names as the root of its paths. */
  rootDir?: string;
  /** The hash of the commit that was tested. */
  commit?: string;
  /** In milliseconds since 1970. */
  startTime?: number;
  /** In milliseconds. */
  duration?: number;
  isInterrupted?: boolean;
  /** Any other reason why some tests have no result, in a sentence that quotes nothing of the document. */
  whyIncomplete?: string;
  /** Such as "1 of 4". */
  shard?: string;
  /** In words, the failures that this runner leaves out of this format. */
  omittedFailures?: string;
  /** Further facts about the run, most of them private. */
  fields?: Field[];
}

export const WHOLE_RUN = 'The run';

/** The title that Mocha gives to a hook that failed, in its JSON and in JUnit. */
export const MOCHA_HOOK = /"(before|after) (all|each)" hook|^Uncaught error outside test suite/;

/** A failure outside any test. It belongs to the whole run, unless the caller adds a file or a suite. */
export const suiteError = (pointer: string, message: string): TestResult => ({
  status: 'failed',
  isSuiteError: true,
  title: WHOLE_RUN,
  pointer,
  message,
});

/** Looks up a report's word for a status. A word that is not known is never a pass or a skip. */
export function readStatusWord(
  word: unknown,
  known: Readonly<Record<string, TestStatus>>,
): Pick<TestResult, 'status' | 'unknownStatus'> {
  const text = toText(word);
  const status = Object.hasOwn(known, text) ? known[text] : undefined;
  return status ? { status } : { status: 'failed', unknownStatus: text };
}

export const hasFailed = ({ status }: TestResult): boolean => status === 'failed';
