import type { Attempt } from './failure.ts';
import type { Level } from './level.ts';
import type { Fact, OverviewLayout } from './overview.ts';
import type { Section, Tone } from './section.ts';

// The one model of what a report found. Each kind reads its documents into a `Report`, and the history, the gates, the
// overview and the command's output work from that.

export interface Location {
  file: string;
  line?: number;
  /** The file's path before its folder was cut, from which an annotation finds the file in a repository. */
  fullPath?: string;
}

export const formatLocation = ({ file, line }: Partial<Location> = {}): string | undefined =>
  (file && line ? `${file}:${line}` : file) || undefined;

/** A thing that a report is about, such as a test, a finding, a package or a claim. */
export interface Subject {
  /** Stays the same from run to run. Rows of one name are one subject, which fails if any of the rows does. */
  name: string;
  /** The names that released versions gave the subject, which stored entries of known failures still match. */
  formerNames?: string[];
  outcome: 'success' | 'failure' | 'other';
  /** The JSON Pointer of the subject's row in the document. */
  pointer: string;
  /** The report's own word for the result, such as `errored`. */
  status?: string;
  /** The colour of `status`, if that differs from the colour of the outcome. */
  tone?: Tone;
  /** Why the subject failed, in a line or two. */
  reason?: string;
  /** The whole message of a failure. It may have a terminal's colour codes. */
  message?: string;
  /** Each run of a test that failed or was flaky, the first run first. */
  attempts?: readonly Attempt[];
  /** The message to take the failure's cause from, if `reason` does not have it. */
  causeText?: string;
  /** A shorter name to show beside `location` and `reason`, if `name` repeats those, as a finding's name does. */
  title?: string;
  /** Where in the project's source the subject failed. */
  location?: Location;
  /** The line on which the subject is declared or was found, which tells apart the repeats of a name. */
  line?: number;
  /** The path that is a part of `name`. A history matches such paths by their ends, so a new checkout renames nothing. */
  file?: string;
  /**
   * For a failure, the checks that found it, such as a tool or a gate. For a success, the checks that ran.
   * A failure counts as fixed only after the same checks have run again.
   */
  checks?: readonly string[];
  /** True for a subject that reports list only when they find it. It succeeds in a run whose `scope` covers it. */
  succeedsIfAbsent?: boolean;
  /** True for a finding below the failing level. A history lists such a finding when it comes or goes. */
  isBelowLevel?: boolean;
  /** True for a success that needed a retry. */
  isFlaky?: boolean;
  /** Numbers to follow from run to run. A test has its `duration`, in milliseconds. */
  measures?: Readonly<Record<string, number | undefined>>;
  /** True for a failure of the run as a whole, whose name is the same whatever the cause. */
  isWholeRun?: boolean;
}

/** Where a run looked. The scope covers a subject if the run made all the subject's checks and read its file. */
export interface Scope {
  checks: readonly string[];
  /** The only files that the run read, if the report lists them. */
  files?: readonly string[];
  /** The files that the run ignored or could not parse. */
  unreadFiles?: readonly string[];
  /** The status to show for a subject that is covered and not listed, such as `not found`. */
  absentStatus: string;
}

/** What a report says of its run as a whole. */
export interface RunDetails {
  /** The programs that wrote the report, such as `Vitest`. */
  tools?: readonly string[];
  /** In milliseconds since 1970. */
  startedAt?: number;
  /** The hash of the commit that was tested. */
  commit?: string;
  /** What the work was done on. A history or a comparison of several targets points that out. */
  target?: string;
  /** The rows by status, under names that programs rely on. */
  counts?: Readonly<Record<string, number>>;
  /** True if the report says that not everything ran to its end, as when the run was stopped or a step is undefined. */
  isUnfinished?: boolean;
  /** True if the report lists nothing that ran. */
  isEmpty?: boolean;
  /** Why a failure could be missing from the report, in a sentence. */
  incomplete?: string;
}

export interface Report extends RunDetails {
  subjects: readonly Subject[];
  /** The outcome if no subject failed, `information` by default. It comes from rows, never from stated counts. */
  outcomeWithoutFailures?: 'success' | 'incomplete' | 'information';
  scope?: Scope;
  /** The folder that was cut from the start of the subjects' files, if the report states no root of its own. */
  folder?: string;
  /** The report's row in the overview's table of its kind. */
  facts?: readonly Fact[];
  /** The report's column in the overview's grid of its kind. */
  gridSubjects?: readonly Subject[];
  /** Builds the page's tallies alone, for a history. Without this shortcut they are taken from the whole page. */
  tallies?: () => Section[];
}

/** What a reader and a renderer know beside the document. */
export interface DocumentContext<Evidence = undefined> {
  /** The document's name, without its folders. */
  name: string;
  /** A comparison leaves the evidence out, so that what else is open is no difference between two documents. */
  evidence?: Evidence;
  /** The least level at which a finding fails, if the user has chosen one. */
  level?: Level;
}

/** Reads the documents of one kind. Like a renderer, it gets invalid documents too, with private values withheld. */
export interface Reader<Evidence = undefined> {
  read(value: unknown, context: DocumentContext<Evidence>): Report;
  /** What one subject is called, such as `test`. */
  subjectNoun?: string;
  /** True if documents of one variant are runs of one job, and so have a history. */
  formsSeries?: boolean;
  /** True if its reports list only what they find. Two such reports by one tool are then always comparable. */
  isScan?: boolean;
  /**
   * Lets a history pair names that differ only in numbers. It is how many of a name's first parts must be equal all
   * the same, as a finding's file and rule must. Without it, names must be equal whole.
   */
  exactNameParts?: number;
  /** True if its subjects have levels, so that the user can choose which of them fail. */
  hasLevels?: boolean;
  overview?: OverviewLayout;
}

const PRECEDENCE: readonly Subject['outcome'][] = ['other', 'success', 'failure'];

/** Of two rows with one name, true if the first decides the subject's outcome. */
export const outranks = (row: Pick<Subject, 'outcome'>, other: Pick<Subject, 'outcome'>): boolean =>
  PRECEDENCE.indexOf(row.outcome) > PRECEDENCE.indexOf(other.outcome);

/** One subject for each name: its first row that failed, else its first that succeeded, else its first. */
export function byName<Row extends Subject>(rows: Iterable<Row>): Map<string, Row> {
  const subjects = new Map<string, Row>();
  for (const row of rows) {
    const known = subjects.get(row.name);
    if (!known || outranks(row, known)) subjects.set(row.name, row);
  }
  return subjects;
}
