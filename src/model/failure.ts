// What a report says of one failure in full: each attempt of the test, with its error, output, steps and attachments.

/** A file that a test attached to its result, such as a screenshot. */
export interface Attachment {
  name: string;
  contentType?: string;
  /** As the report states it. */
  path?: string;
  /**
   * The JSON Pointer of a body inside the report. A format's reader never reads the body itself, since whatever a
   * reader reads goes into a link.
   */
  bodyPointer?: string;
  isBase64?: boolean;
}

export interface Step {
  title: string;
  /** How many steps enclose this one. */
  depth: number;
  status: 'passed' | 'failed' | 'skipped';
  /** In milliseconds. */
  duration?: number;
}

/** One run of a test. A test that was retried has several. */
export interface Attempt {
  /** Such as `failed`, `timed out` or `passed`. */
  status: string;
  /** In milliseconds. */
  duration?: number;
  /** The whole error with its stack trace. Like `output`, it may have a terminal's colour codes. */
  message?: string;
  output?: string;
  steps?: readonly Step[];
  attachments: readonly Attachment[];
}
