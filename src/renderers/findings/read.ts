import stripAnsi from 'strip-ansi';
import { findFormat, SCAN_FORMATS } from '../../formats/list.ts';
import { joinNames } from '../../formats/reading.ts';
import type { ScanFinding, Scan, ToolFailure } from '../../formats/scan.ts';
import { findUnlistedFailures } from '../../formats/stated-failures.ts';
import { groupBy } from '../../lib/lists.ts';
import { oncePerValue } from '../../lib/memo.ts';
import { shorten } from '../../lib/words.ts';
import { LEVELS } from '../../model/level.ts';
import { addFormerNames, type Renamed } from '../former-names.ts';
import { type Named, withNames } from '../reading.ts';
import { createPathShortener } from '../source-files.ts';

const NO_SCAN: Scan = { title: 'Scan', tools: [], findings: [], whyIncomplete: 'This is not a scan.' };

const MAX_MESSAGE_IN_NAME = 240;

/** The worst come first. */
export const STATUSES = [...LEVELS, 'suppressed'] as const;
export type FindingStatus = (typeof STATUSES)[number];

export const getStatus = ({ level, isSuppressed }: ScanFinding): FindingStatus =>
  isSuppressed ? 'suppressed' : level;

export interface NamedScan extends Scan {
  findings: (ScanFinding & Renamed)[];
  failures: Named<ToolFailure>[];
  unreadFiles: string[];
  /** The folder that was cut from the paths, if the report states no root. */
  folder: string;
  /** Each file's path before its folder was cut. */
  fullPaths: ReadonlyMap<string, string>;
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

/** The tool's own failures, and one for each total of errors that no listed error accounts for. */
function listFailures({ failures = [], statedFailures = [], findings, tools: [tool] }: Scan): ToolFailure[] {
  const errors = findings.filter((finding) => getStatus(finding) === 'error');
  const unlisted = findUnlistedFailures(statedFailures, errors);
  return [
    ...failures,
    ...unlisted.map(({ pointer, file = '', message }) => ({ pointer, file, tool, message })),
  ];
}

/** Makes the functions that shorten these paths, and that name a finding in one of them. */
function createNamer(paths: readonly string[], rootDirs: readonly string[]) {
  // The folder that the findings share changes as they come and go. Paths that start at `src` keep most names the same.
  const { folder, shorten: shortPath, resolve } = createPathShortener(paths, rootDirs, 'src');
  const folders = [folder, ...rootDirs.map((root) => root.replace(/\/?$/, '/'))].filter(
    ({ length }) => length > 1,
  );
  const getName = (file: string, { rule, message, hasUnstableMessage }: ScanFinding): string =>
    joinNames(file, rule, hasUnstableMessage ? '' : formatMessageForName(message, folders));
  return { folder, shortPath, resolve, getName };
}

/** Reads a scan of any format. Its findings get short paths and distinct names, and the worst come first. */
export const readScan = oncePerValue((value): NamedScan => {
  const scan = findFormat(SCAN_FORMATS, value)?.loaded?.read(value) ?? NO_SCAN;
  const { unreadFiles = [], rootDirs = [], files = [] } = scan;
  const failures = listFailures(scan);
  const otherPaths = [...failures.map(({ file }) => file), ...files];
  const { folder, shortPath, resolve, getName } = createNamer(
    [...scan.findings.map(({ file }) => file), ...otherPaths],
    rootDirs,
  );
  const byStatus = groupBy(scan.findings, getStatus);
  const findings = withNames(
    STATUSES.flatMap((word) => byStatus.get(word) ?? []),
    (finding) => getName(shortPath(finding.file), finding),
  );
  if (findings.some(({ formerFile }) => formerFile !== undefined)) {
    const listed = findings.filter(({ formerFile }) => formerFile !== null);
    const getFile = ({ formerFile, file }: ScanFinding): string => formerFile ?? file;
    const former = createNamer([...listed.map(getFile), ...otherPaths], rootDirs);
    addFormerNames(listed, (finding) => former.getName(former.shortPath(getFile(finding)), finding));
  }
  const fullPaths = new Map<string, string>();
  for (const row of [...findings, ...failures]) {
    const given = row.file;
    row.file = shortPath(given);
    if (!fullPaths.has(row.file)) fullPaths.set(row.file, resolve(given));
  }

  const counts = { error: 0, warning: 0, note: 0, suppressed: 0 };
  for (const finding of scan.findings) counts[getStatus(finding)]++;
  return {
    ...scan,
    folder,
    fullPaths,
    findings,
    failures: withNames(failures, ({ file, tool = '' }) => joinNames(file, `${tool} failed`)),
    files: scan.files?.map(shortPath),
    unreadFiles: unreadFiles.map(shortPath),
    counts,
  };
});
