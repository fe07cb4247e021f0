import type { Field } from '../../model/section.ts';

export type Status = 'failed' | 'flaky' | 'passed' | 'skipped';

/** A test, or something that failed outside any test. */
export interface TestRow {
  status: Status;
  pointer: string;
  title: string;
  /** The names of the suites around it, joined. */
  suite?: string;
  project?: string;
  file?: string;
  line?: number;
  /** A name of the report's own, which takes the place of all those. */
  id?: string;
  duration?: number;
  /** Its whole failure, or why it was skipped, and a shorter form if the report has one. */
  message?: string;
  shortMessage?: string;
  output?: string;
  /** Whether it is a file, a hook or the run, which a report lists only when it fails. */
  isOutside?: boolean;
}

/** What each reader makes of its format. */
export interface TestRun {
  runner: string;
  rows: TestRow[];
  root?: string;
  /** In milliseconds: since 1970, and from the start to the end. */
  start?: number;
  duration?: number;
  isInterrupted?: boolean;
  /** Such as "1 of 4". */
  shard?: string;
  /** The failures that this runner leaves out of this format. */
  unseen?: string;
  /** Further facts about the run, most of them private. */
  fields?: Field[];
}

export const WHOLE_RUN = 'The run';

export const runFailure = (pointer: string, message: string): TestRow => ({
  status: 'failed',
  isOutside: true,
  title: WHOLE_RUN,
  pointer,
  message,
});

export const hasFailed = ({ status }: TestRow): boolean => status === 'failed';

/** How Mocha titles a hook, in each format that it writes. */
export const MOCHA_HOOK = /"(before|after) (all|each)" hook|^Uncaught error outside test suite/;
