import type { Level } from '../../model/level.ts';
import type { Field } from '../../model/section.ts';

export interface FindingRow {
  level: Level;
  pointer: string;
  /** For an audit the file is a package, and the rule an advisory. */
  file: string;
  rule: string;
  message: string;
  line?: number;
  tool?: string;
  /** Whether the message is no part of its name, since it changes while the finding stays. */
  hasLooseMessage?: boolean;
  isSuppressed?: boolean;
  /** The tool's own word for its level. */
  severity?: string;
  help?: string;
  link?: string;
  /** What a history follows in its place: a package's advisories come and go one by one. */
  parts?: FindingPart[];
}

export type FindingPart = Pick<FindingRow, 'rule' | 'level' | 'severity' | 'message'>;

/** Something that a scan says of its own failure. */
export interface ScanFailure extends Pick<FindingRow, 'pointer' | 'file' | 'message' | 'tool'> {
  /** Whether the scan may have found nothing because of it. */
  isFatal?: boolean;
}

/** What each reader makes of its format. */
export interface Scan {
  /** The tools that it names, and those of them that ran to their end. */
  tools: string[];
  finishedTools: string[];
  title: string;
  rows: FindingRow[];
  failures: ScanFailure[];
  /** Why it may lack findings, though it reports no failure. */
  gap?: string;
  roots?: string[];
  /** Every file that it looked at, if it lists them, and those that it ignored or could not parse. */
  files?: string[];
  unreadFiles: string[];
  /** In milliseconds since 1970. */
  time?: number;
  isAudit?: boolean;
  fields?: Field[];
}
