import stripAnsi from 'strip-ansi';
import { groupBy } from '../../lib/lists.ts';
import { numberRepeats } from '../../lib/paths.ts';
import { shorten } from '../../lib/words.ts';
import { LEVELS } from '../../model/level.ts';
import { type Variant, variantOf } from '../../validators/findings/recognition.ts';
import { joinNames, oncePerValue } from '../reading.ts';
import { shortPaths } from '../source-files.ts';
import { readEslint } from './readers/eslint.ts';
import { readNpmAudit } from './readers/npm-audit.ts';
import { readSarif } from './readers/sarif.ts';
import type { FindingRow, Scan, ScanFailure } from './scan.ts';

const READERS: Record<Variant, (report: unknown) => Scan> = {
  sarif: readSarif,
  eslint: readEslint,
  'npm-audit': readNpmAudit,
};

const MESSAGE_IN_NAME = 240;

/** The worst come first. */
export const WORDS = [...LEVELS, 'suppressed'] as const;
export type Word = (typeof WORDS)[number];

export const wordOf = ({ level, isSuppressed }: FindingRow): Word => (isSuppressed ? 'suppressed' : level);

export type Named<Row> = Row & { name: string };

export interface NamedScan extends Scan {
  rows: Named<FindingRow>[];
  failures: Named<ScanFailure>[];
  /** The folder that was cut from the paths, if the report states no root. */
  folder: string;
  counts: Record<Word, number>;
}

function checksumOf(text: string): string {
  let sum = 0;
  for (const character of text) sum = (Math.imul(sum, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return sum.toString(36);
}

/** On one line, and without the checkout's folder, which a message may name. Long ones may differ only in their ends. */
function messageInName(message: string, folders: readonly string[]): string {
  const plain = /[^ -~]| {2}/.test(message) ? stripAnsi(message).replace(/\s+/g, ' ') : message;
  const whole = folders.reduce((text, folder) => text.replaceAll(folder, ''), plain).trim();
  return whole.length > MESSAGE_IN_NAME ? `${shorten(whole, MESSAGE_IN_NAME)} #${checksumOf(whole)}` : whole;
}

function withNames<Row extends object>(rows: readonly Row[], nameOf: (row: Row) => string): Named<Row>[] {
  const names = numberRepeats(rows.map(nameOf));
  return rows.map((row, index) => Object.assign(row, { name: names[index] ?? '' }));
}

/** A report of any variant, worst first, with short paths and a name for each row. */
export const readScan = oncePerValue((value): NamedScan => {
  const scan = READERS[variantOf(value) ?? 'sarif'](value);
  const located = [...scan.rows, ...scan.failures];
  const paths = [...located.map(({ file }) => file), ...(scan.files ?? [])];
  // Findings come and go, and the folder that they share with them. Starting from `src` keeps most names the same.
  const { folder, shorten: shortPath } = shortPaths(paths, scan.roots ?? [], 'src');
  for (const row of located) row.file = shortPath(row.file);
  const folders = [folder, ...(scan.roots ?? []).map((root) => root.replace(/\/?$/, '/'))].filter(
    ({ length }) => length > 1,
  );

  const byWord = groupBy(scan.rows, wordOf);
  const count = (word: Word): number => byWord.get(word)?.length ?? 0;
  return {
    ...scan,
    folder,
    rows: withNames(
      WORDS.flatMap((word) => byWord.get(word) ?? []),
      ({ file, rule, message, hasLooseMessage }) =>
        joinNames(file, rule, hasLooseMessage ? '' : messageInName(message, folders)) || '(no name)',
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
