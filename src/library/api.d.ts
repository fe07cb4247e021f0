// The package's types, which docs/command.md explains. They are shipped as they are, so they import nothing.

/** The path of a file, a folder or a zip, or the text or bytes of a file. */
export type Input = string | { name: string; content: string | Uint8Array };

export type Level = 'error' | 'warning' | 'note';
export type Outcome = 'failure' | 'incomplete' | 'success' | 'information';
export type Verdict = 'consistent' | 'inconsistent' | 'invalid' | 'unrecognised' | 'unreadable';
/** The colour of a headline: `good` only if the work succeeded and its report holds together. */
export type Mark = 'bad' | 'warn' | 'neutral' | 'info' | 'good';

/** The options are the command's flags. */
export interface CommonOptions {
  schema?: readonly Input[];
  /** Globs of files and folders to leave out. */
  ignore?: readonly string[];
  level?: Level;
  title?: string;
}

export interface CheckOptions extends CommonOptions {
  failOn?: 'warning' | 'error';
  failOnOutcome?: 'failure' | 'incomplete';
  allowMissing?: boolean;
  requireEvidence?: boolean;
  verbose?: boolean;
}

export interface HistoryOptions extends CommonOptions {
  /** `files`, `folders`, or a pattern such as `build-{run}/{job}.xml`. */
  runs?: string;
  failOnRegression?: boolean;
  allowMissing?: boolean;
  ignoreUnstable?: boolean;
  verbose?: boolean;
}

export interface HtmlOptions extends CommonOptions {
  /** `files`, `folders`, or a pattern such as `build-{run}/{job}.xml`. */
  runs?: string;
  includePrivate?: boolean;
  /** Leaves out the images and text attachments of failed and flaky tests. */
  noAttachments?: boolean;
  /** A file to write it to. */
  output?: string;
}

export interface Failure {
  name: string;
  reason: string;
  pointer: string;
  file?: string;
  line?: number;
  /** A finding's rule, to show in place of its name beside its place and reason. */
  title?: string;
  /** The same text for failures whose messages differ only in numbers, ids and paths. */
  cause?: string;
  /** With `verbose`: the whole message, and each attempt's message, steps, output and attachments as text. */
  message?: string;
  details?: string;
  known?: true;
  acceptance?: { reason?: string; url?: string; until?: string };
  repeated?: true;
}

/** A cause of three or more failures that are not known. */
export interface SharedCause {
  cause: string;
  count: number;
  /** What one of the failed subjects is called, such as `test`. */
  noun: string;
}

/** A reason why a failure could be hidden. */
export interface Doubt {
  id: string;
  message: string;
}

export interface CheckedDocument {
  name: string;
  fullName: string;
  label: string;
  index: number;
  /** Null where nothing could be read. */
  sha256: string | null;
  kind: string | null;
  variant: string | null;
  kindLabel: string;
  tool: string | null;
  verdict: Verdict;
  checks: string;
  outcome: Outcome | null;
  mark: Mark;
  counts: Record<string, number>;
  failures: Failure[];
  failureCount: number;
  knownCount: number;
  doubts: Doubt[];
  summary: string;
  caveats: readonly string[];
  notices: string[];
  skipped: { rule: string; reason: string }[];
  omitted: number;
  problems: {
    rule: string;
    severity: Level;
    message: string;
    pointer: string;
    line: number;
    column: number;
  }[];
}

export interface Subject extends Pick<
  Failure,
  'file' | 'line' | 'title' | 'cause' | 'message' | 'details' | 'acceptance'
> {
  name: string;
  change: 'newly failing' | 'still failing' | 'not run' | 'fixed' | 'none';
  since: string | null;
  unstable: boolean;
  known: boolean;
  /** In how many runs it passed only on a retry. */
  flaky: number;
  /** Only on a subject of `trends`: each measure's value in each run. */
  measures?: Record<string, (number | null)[]>;
  belowLevel?: 'new' | 'gone';
  level?: string;
  reason: string | null;
  outcomes: ('success' | 'failure' | 'other' | null)[];
}

/** A measure of a subject that changed. A test's measure is `duration`, in milliseconds. */
export interface Trend {
  name: string;
  measure: string;
  before: number;
  now: number;
  /** The first run with the new value. */
  since: string;
}

export interface Series {
  kind: string;
  variant: string | null;
  name: string;
  /** What the page and the text call it: a test run or a scan is named after its tool. */
  title: string;
  subjectNoun: string;
  summary: string;
  caveats: readonly string[];
  mark: Mark;
  grouping: string;
  doubts: Doubt[];
  sharedCauses: SharedCause[];
  runs: string[];
  runLabels: string[];
  parts: string[][];
  /** For each run, the commit that it states. */
  commits: (string | null)[];
  /** How many subjects the newest run gained, lost, and skips for the first time. */
  added: number;
  removed: number;
  newlySkipped: number;
  /** The flakiest comes first. `flaky` counts its passes on a retry, and `flips` its changes between runs. */
  flakiest: { name: string; flaky: number; flips: number }[];
  trends: Trend[];
  statusChanges?: { name: string; from: string; to: string; run: string }[];
  subjects: Subject[];
}

export interface Result {
  format: 1;
  title?: string;
  record?: { intro: string; documents: { name: string; sha256?: string; remark?: string }[] };
  /** What the command would exit with, and print on standard error. */
  exitStatus: 0 | 1 | 2;
  warnings: string[];
  /** The doubts that belong to no single document or series, if there are any. */
  doubts?: Doubt[];
}

export interface CheckResult extends Result {
  summary: string;
  caveats: readonly string[];
  sharedCauses: SharedCause[];
  documents: CheckedDocument[];
}

export interface HistoryResult extends Result {
  /** The headline over all series, and its colour. */
  summary: string;
  mark: Mark;
  series: Series[];
}

export interface HtmlResult {
  html: string;
  warnings: string[];
}

/** Says what failed, and whether each document holds together. */
export function check(inputs: readonly Input[], options?: CheckOptions): Promise<CheckResult>;

/** Says what newly fails, what is fixed, and what has failed since when. */
export function history(inputs: readonly Input[], options?: HistoryOptions): Promise<HistoryResult>;

/** Makes one HTML file that holds the documents and the viewer. */
export function html(inputs: readonly Input[], options?: HtmlOptions): Promise<HtmlResult>;
