import type { Field } from '../model/section.ts';

export type TestStatus = 'failed' | 'flaky' | 'passed' | 'skipped';

/** The result of a test, or of something that failed outside any test. */
export interface TestResult {
  status: TestStatus;
  pointer: string;
  title: string;
  /** The names of the suites around the test, joined. */
  suite?: string;
  project?: string;
  /** Where the test is declared. The line at which it failed is read from `message`. */
  file?: string;
  line?: number;
  /** The report's own name for the test. It is used in place of the project, file, suite and title. */
  id?: string;
  /** In milliseconds. */
  duration?: number;
  /** The whole error with its stack trace, or why the test was skipped. */
  message?: string;
  /** The error without its stack trace, if the report has that too. */
  shortMessage?: string;
  output?: string;
  /** True for the failure of a file, a hook or the whole run. A report lists these only when they fail. */
  isSuiteError?: boolean;
}

/** What the reader of a test format gives. */
export interface TestRun {
  /** The tool that wrote the report, if the report shows which. */
  runner?: string;
  /** The page's title, if it should not be made of the runner's name. */
  title?: string;
  results: TestResult[];
  /** The folder that the report names as the root of its paths. */
  rootDir?: string;
  /** In milliseconds since 1970. */
  startTime?: number;
  /** In milliseconds. */
  duration?: number;
  isInterrupted?: boolean;
  /** Such as "1 of 4". */
  shard?: string;
  /** In words, the failures that this runner leaves out of this format. */
  omittedFailures?: string;
  /** Further facts about the run, most of them private. */
  fields?: Field[];
}

export const WHOLE_RUN = 'The run';

/** A failure outside any test. It belongs to the whole run, unless the caller adds a file or a suite. */
export const suiteError = (pointer: string, message: string): TestResult => ({
  status: 'failed',
  isSuiteError: true,
  title: WHOLE_RUN,
  pointer,
  message,
});

export const hasFailed = ({ status }: TestResult): boolean => status === 'failed';
