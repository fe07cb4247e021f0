import type { Level } from '../model/level.ts';
import type { Field } from '../model/section.ts';
import type { StatedFailure } from './stated-failures.ts';

export interface ScanFinding {
  level: Level;
  pointer: string;
  /** In a scan of packages, the file is a package and the rule is an advisory. */
  file: string;
  /** The file that released versions read, if that was another. It is null for a finding that they did not list. */
  formerFile?: string | null;
  line?: number;
  rule: string;
  message: string;
  tool?: string;
  /** True if the message can change while the finding stays. The message is then no part of the finding's name. */
  hasUnstableMessage?: boolean;
  isSuppressed?: boolean;
  /** The tool's own word for the level. */
  severity?: string;
  help?: string;
  link?: string;
  /** What a history follows in place of the whole finding, such as a package's advisories, which come and go one by one. */
  parts?: FindingPart[];
}

export type FindingPart = Pick<ScanFinding, 'rule' | 'level' | 'severity' | 'message'>;

/** A failure of the tool itself, as its report states it. */
export interface ToolFailure extends Pick<ScanFinding, 'pointer' | 'file' | 'message' | 'tool'> {
  /** True if the failure may have kept the tool from finishing. */
  isFatal?: boolean;
}

/** What the reader of a scan format gives. */
export interface Scan {
  /** The page's title, if it should not be made of the tools' names. */
  title?: string;
  tools: string[];
  /** The tools that did not run to their end. */
  unfinishedTools?: string[];
  /** The tools whose findings are errors only because they state no level. */
  ungradedTools?: string[];
  /** What the findings are in. The default is `files`. */
  scanned?: 'files' | 'packages';
  findings: ScanFinding[];
  failures?: ToolFailure[];
  /** The report's totals of errors. */
  statedFailures?: StatedFailure[];
  /** Why findings may be missing, although the report states no failure. */
  whyIncomplete?: string;
  /** The folders that the report names as the roots of its paths. */
  rootDirs?: string[];
  /** Every file that the tool looked at, if the report lists them. */
  files?: string[];
  /** The files that the tool ignored or could not parse. */
  unreadFiles?: string[];
  /** The hash of the commit that was scanned. */
  commit?: string;
  /** In milliseconds since 1970. */
  endTime?: number;
  fields?: Field[];
}
