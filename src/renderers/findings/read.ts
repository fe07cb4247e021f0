import stripAnsi from 'strip-ansi';
import { groupBy } from '../../lib/lists.ts';
import { numberRepeats } from '../../lib/paths.ts';
import { shorten } from '../../lib/words.ts';
import { LEVELS } from '../../model/level.ts';
import { findFormat, SCAN_FORMATS } from '../../formats/list.ts';
import { joinNames } from '../../formats/reading.ts';
import { oncePerValue } from '../once-per-value.ts';
import { createPathShortener } from '../source-files.ts';
import type { ScanFinding, Scan, ToolFailure } from '../../formats/scan.ts';

const EMPTY_SCAN: Scan = {
  title: 'Scan',
  tools: [],
  finishedTools: [],
  findings: [],
  failures: [],
  unreadFiles: [],
  whyIncomplete: 'The report has no run of any tool.',
};

const MAX_MESSAGE_IN_NAME = 240;

/** The worst come first. */
export const STATUSES = [...LEVELS, 'suppressed'] as const;
export type FindingStatus = (typeof STATUSES)[number];

export const getStatus = ({ level, isSuppressed }: ScanFinding): FindingStatus =>
  isSuppressed ? 'suppressed' : level;

export type Named<Row> = Row & { name: string };

export interface NamedScan extends Scan {
  findings: Named<ScanFinding>[];
  failures: Named<ToolFailure>[];
  /** The folder that was cut from the paths, if the report states no root. */
  folder: string;
  counts: Record<FindingStatus, number>;
}

function checksum(text: string): string {
  let sum = 0;
  for (const character of text) sum = (Math.imul(sum, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return sum.toString(36);
}

/**
 * Puts a message on one line, without the folder of the checkout.
 * A long message is cut and gets a checksum, since two of them may differ only at their ends.
 */
function formatMessageForName(message: string, folders: readonly string[]): string {
  const plain = /[^ -~]| {2}/.test(message) ? stripAnsi(message).replace(/\s+/g, ' ') : message;
  const whole = folders.reduce((text, folder) => text.replaceAll(folder, ''), plain).trim();
  return whole.length > MAX_MESSAGE_IN_NAME
    ? `${shorten(whole, MAX_MESSAGE_IN_NAME)} #${checksum(whole)}`
    : whole;
}

function withNames<Row extends object>(
  findings: readonly Row[],
  buildName: (row: Row) => string,
): Named<Row>[] {
  const names = numberRepeats(findings.map(buildName));
  return findings.map((row, index) => Object.assign(row, { name: names[index] ?? '' }));
}

/** Reads a scan of any format. Its findings get short paths and distinct names, and the worst come first. */
export const readScan = oncePerValue((value): NamedScan => {
  const scan = findFormat(SCAN_FORMATS, value)?.loaded?.read(value) ?? EMPTY_SCAN;
  const located = [...scan.findings, ...scan.failures];
  const paths = [...located.map(({ file }) => file), ...(scan.files ?? [])];
  // The folder that the findings share changes as they come and go. Paths that start at `src` keep most names the same.
  const { folder, shorten: shortPath } = createPathShortener(paths, scan.rootDirs ?? [], 'src');
  for (const row of located) row.file = shortPath(row.file);
  const folders = [folder, ...(scan.rootDirs ?? []).map((root) => root.replace(/\/?$/, '/'))].filter(
    ({ length }) => length > 1,
  );

  const byStatus = groupBy(scan.findings, getStatus);
  const count = (word: FindingStatus): number => byStatus.get(word)?.length ?? 0;
  return {
    ...scan,
    folder,
    findings: withNames(
      STATUSES.flatMap((word) => byStatus.get(word) ?? []),
      ({ file, rule, message, hasUnstableMessage }) =>
        joinNames(file, rule, hasUnstableMessage ? '' : formatMessageForName(message, folders)) ||
        '(no name)',
    ),
    failures: withNames(scan.failures, ({ file, tool = '' }) => joinNames(file, `${tool} failed`)),
    files: scan.files?.map(shortPath),
    unreadFiles: scan.unreadFiles.map(shortPath),
    counts: {
      error: count('error'),
      warning: count('warning'),
      note: count('note'),
      suppressed: count('suppressed'),
    },
  };
});
