import { countBy } from '../../lib/lists.ts';
import { baseName } from '../../lib/paths.ts';
import { plural } from '../../lib/words.ts';
import { type Level, LEVELS } from '../../model/level.ts';
import type { Field, Section, Table, Tone } from '../../model/section.ts';
import { type ColumnSpec, table, tones } from '../build.ts';
import { placeInFile } from '../source-files.ts';
import { type Named, type NamedScan, type Word, wordOf, WORDS } from './read.ts';
import type { FindingRow } from './scan.ts';

export const WORD_TONES: Record<Word, Tone> = {
  error: 'bad',
  warning: 'warn',
  note: 'info',
  suppressed: 'neutral',
};

/** The names of the counts, which programs rely on. */
export const PLURALS = { error: 'errors', warning: 'warnings', note: 'notes', suppressed: 'suppressed' };

export const failsAt = (row: FindingRow, level: Level): boolean =>
  !row.isSuppressed && LEVELS.indexOf(row.level) <= LEVELS.indexOf(level);

/** A scan's message of its own failure may go on with a stack trace. */
export const firstLineOf = (message: string): string => message.trim().split('\n', 1).join('');

const MOST_TALLIED = 6;

type Spec = ColumnSpec<Named<FindingRow>>;

const filled = (key: 'rule' | 'message' | 'help' | 'link') => ({
  id: key,
  optional: true,
  value: (row: FindingRow) => row[key] || undefined,
});

const LEVEL: Spec = { id: 'level', title: 'Level', type: 'status', tone: tones(WORD_TONES), value: wordOf };
const HELP: Spec[] = [
  { ...filled('help'), title: 'Help', type: 'long', placement: 'details', isUncompared: true },
  { ...filled('link'), title: 'Link', type: 'link', placement: 'details', isUncompared: true },
];

const AUDIT_COLUMNS: Spec[] = [
  { id: 'file', title: 'Package', type: 'code' },
  LEVEL,
  { id: 'severity', title: 'Severity', type: 'status' },
  { ...filled('rule'), title: 'Advisory', type: 'code' },
  { ...filled('message'), title: 'About', type: 'long', placement: 'below' },
  ...HELP,
];

const scanColumns = ({ tools }: NamedScan): Spec[] => [
  {
    id: 'place',
    title: 'Where',
    type: 'code',
    isUncompared: true,
    value: ({ file, line }) => placeInFile(file, line) ?? '(no file)',
  },
  LEVEL,
  { ...filled('rule'), title: 'Rule', type: 'code' },
  ...(tools.length > 1 ? [{ id: 'tool', title: 'Tool', type: 'status' } as const] : []),
  { ...filled('message'), title: 'Message', type: 'long' },
  ...HELP,
  { id: 'file', title: 'File', type: 'code', placement: 'export', isUncompared: true },
];

function findingsTable(scan: NamedScan, level: Level): Table {
  const built = table(scan.rows, {
    emptyText: 'None reported.',
    identity: ({ name }) => name,
    looseIdentity: ({ name, file }) => baseName(file) + name.slice(file.length),
    pointer: ({ pointer }) => pointer,
    emphasis: (row) => (failsAt(row, level) ? 'bad' : undefined),
    fold: { label: 'suppressed', includes: ({ isSuppressed = false }) => isSuppressed, onlyOnRequest: true },
    columns: scan.isAudit ? AUDIT_COLUMNS : scanColumns(scan),
  });
  const whenEmpty = scan.gap ? { isEstablished: false, text: scan.gap } : built.whenEmpty;
  return { ...built, whenEmpty, hasSubjectRows: true };
}

/** The labels stay the same from run to run, so that a history can follow them. */
export function levelTally({ counts }: NamedScan, { isForHistory = false } = {}): Section {
  const tally = WORDS.map((word) => ({
    label: counts[word] === 1 && !isForHistory ? word : PLURALS[word],
    tone: WORD_TONES[word],
    value: counts[word],
    rows: { section: 'findings', column: 'level', word },
  }));
  return { id: 'tally', title: 'Findings by level', tally };
}

/** The rules or files with the most findings. */
function commonest({ rows }: NamedScan, column: 'rule' | 'file'): Section[] {
  const counts = countBy(
    rows.filter((row) => !row.isSuppressed && row[column]),
    (row) => row[column],
  );
  const listed = [...counts].toSorted(([, a], [, b]) => b - a).slice(0, MOST_TALLIED);
  if (listed.length < 2) return [];
  const tally = listed.map(([word, value]) => ({
    label: word,
    tone: 'neutral' as const,
    value,
    rows: { section: 'findings', column, word },
  }));
  const others = counts.size - listed.length;
  const intro = others > 0 ? `and ${plural(others, `more ${column}`)}` : undefined;
  return [{ id: `tally:${column}`, title: `Findings by ${column}`, intro, tally, tallyOverlaps: true }];
}

function failuresSection({ failures }: NamedScan): Section[] {
  const built = table(failures, {
    emptyText: '',
    identity: ({ name }) => name,
    pointer: ({ pointer }) => pointer,
    emphasis: () => 'bad',
    columns: [
      { id: 'name', title: 'Failure', type: 'code' },
      {
        id: 'cause',
        title: 'Cause',
        type: 'output',
        placement: 'below',
        value: ({ message }) => firstLineOf(message),
      },
      { id: 'message', title: 'Message', type: 'trace', placement: 'details', isUncompared: true },
    ],
  });
  return failures.length > 0 ? [{ id: 'failures', title: 'The scan’s own failures', table: built }] : [];
}

export function sectionsOf(scan: NamedScan, level: Level): Section[] {
  const facts: Field[] = [
    ...(scan.fields ?? []),
    { label: 'Ended', type: 'time', value: scan.time && Math.floor(scan.time / 1000) },
    { label: 'Folder', type: 'code', value: scan.folder || undefined },
  ];
  return [
    levelTally(scan),
    ...(scan.isAudit ? [] : [...commonest(scan, 'rule'), ...commonest(scan, 'file')]),
    ...failuresSection(scan),
    { id: 'findings', title: 'Findings', table: findingsTable(scan, level) },
    ...(facts.some(({ value }) => value !== undefined) ? [{ id: 'scan', title: 'Scan', fields: facts }] : []),
  ];
}
