import type { ScanFinding } from '../../formats/scan.ts';
import { countWhere, groupBy } from '../../lib/lists.ts';
import { baseName } from '../../lib/paths.ts';
import { formatCount, plural } from '../../lib/words.ts';
import { type Level, LEVELS } from '../../model/level.ts';
import { formatLocation } from '../../model/report.ts';
import type { Field, Section, Table, Tone } from '../../model/section.ts';
import { type ColumnSpec, buildTable, createToneLookup } from '../build.ts';
import type { Named } from '../reading.ts';
import { type NamedScan, type FindingStatus, getStatus, STATUSES } from './read.ts';

export const STATUS_TONES: Record<FindingStatus, Tone> = {
  error: 'bad',
  warning: 'warn',
  note: 'info',
  suppressed: 'neutral',
};

/** The names of the counts, which programs rely on. */
export const PLURALS = { error: 'errors', warning: 'warnings', note: 'notes', suppressed: 'suppressed' };

export const failsAt = (row: ScanFinding, level: Level): boolean =>
  !row.isSuppressed && LEVELS.indexOf(row.level) <= LEVELS.indexOf(level);

/** The message of a tool's own failure may go on with a stack trace. */
export const getFirstLine = (message: string): string => message.trim().split('\n', 1).join('');

const MAX_TALLIED = 6;

type Spec = ColumnSpec<Named<ScanFinding>>;

const optionalColumn = (key: 'rule' | 'message' | 'help' | 'link') => ({
  id: key,
  optional: true,
  value: (row: ScanFinding) => row[key] || undefined,
});

const LEVEL: Spec = {
  id: 'level',
  title: 'Level',
  type: 'status',
  tone: createToneLookup(STATUS_TONES),
  value: getStatus,
};
const HELP: Spec[] = [
  { ...optionalColumn('help'), title: 'Help', type: 'long', placement: 'details', isUncompared: true },
  { ...optionalColumn('link'), title: 'Link', type: 'link', placement: 'details', isUncompared: true },
];

const PACKAGE_COLUMNS: Spec[] = [
  { id: 'file', title: 'Package', type: 'code' },
  LEVEL,
  { id: 'severity', title: 'Severity', type: 'status' },
  { ...optionalColumn('rule'), title: 'Advisory', type: 'code' },
  { ...optionalColumn('message'), title: 'About', type: 'long', placement: 'below' },
  ...HELP,
];

const listFileColumns = ({ tools }: NamedScan): Spec[] => [
  {
    id: 'place',
    title: 'Where',
    type: 'code',
    isUncompared: true,
    value: (finding) => formatLocation(finding) ?? '(no file)',
  },
  LEVEL,
  { ...optionalColumn('rule'), title: 'Rule', type: 'code' },
  ...(tools.length > 1 ? [{ id: 'tool', title: 'Tool', type: 'status' } as const] : []),
  { ...optionalColumn('message'), title: 'Message', type: 'long', hasCauses: true },
  ...HELP,
  { id: 'file', title: 'File', type: 'code', placement: 'export', isUncompared: true },
];

function buildFindingsTable(scan: NamedScan, level: Level): Table {
  const built = buildTable(scan.findings, {
    emptyText: 'None reported.',
    identity: ({ name }) => name,
    looseIdentity: ({ name, file }) => baseName(file) + name.slice(file.length),
    pointer: ({ pointer }) => pointer,
    emphasis: (row) => (failsAt(row, level) ? 'bad' : undefined),
    fold: { label: 'suppressed', includes: ({ isSuppressed = false }) => isSuppressed, onlyOnRequest: true },
    columns: scan.scanned === 'packages' ? PACKAGE_COLUMNS : listFileColumns(scan),
  });
  const whenEmpty = scan.whyIncomplete ? { isEstablished: false, text: scan.whyIncomplete } : built.whenEmpty;
  return { ...built, whenEmpty, hasSubjectRows: true };
}

/** For a history the labels are always plural, so that they are the same in every run. */
export function buildLevelTally({ counts }: NamedScan, { isForHistory = false } = {}): Section {
  const tally = STATUSES.map((word) => ({
    label: counts[word] === 1 && !isForHistory ? word : PLURALS[word],
    tone: STATUS_TONES[word],
    value: counts[word],
    rows: { section: 'findings', column: 'level', word },
  }));
  return { id: 'tally', title: 'Findings by level', tally };
}

/** The rules or files with the most findings. */
function buildTopTally({ findings }: NamedScan, column: 'rule' | 'file'): Section[] {
  const counts = [...groupBy(findings, (row) => row[column])]
    .map(([word, rows]) => ({ word, all: rows.length, value: countWhere(rows, (row) => !row.isSuppressed) }))
    .filter(({ word, value }) => word && value > 0);
  const listed = counts.toSorted((a, b) => b.value - a.value).slice(0, MAX_TALLIED);
  if (listed.length < 2) return [];
  const filter = { section: 'findings', column };
  const tally = listed.map(({ word, value, all }) => ({
    label: word,
    tone: 'neutral' as const,
    value,
    // The filter lists suppressed findings too.
    remark: all > value ? `and ${formatCount(all - value)} suppressed` : undefined,
    rows: { ...filter, word },
  }));
  const others = counts.length - listed.length;
  const rest = others > 0 && { intro: `and ${plural(others, `more ${column}`)}`, tallyRest: filter };
  return [{ id: `tally:${column}`, title: `Findings by ${column}`, tally, tallyOverlaps: true, ...rest }];
}

function buildFailuresSection({ failures }: NamedScan): Section[] {
  const built = buildTable(failures, {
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
        value: ({ message }) => getFirstLine(message),
      },
      { id: 'message', title: 'Message', type: 'trace', placement: 'details', isUncompared: true },
    ],
  });
  return failures.length > 0 ? [{ id: 'failures', title: 'The scan’s own failures', table: built }] : [];
}

export function buildSections(scan: NamedScan, level: Level): Section[] {
  const facts: Field[] = [
    ...(scan.fields ?? []),
    { label: 'Commit', type: 'hash', value: scan.commit },
    { label: 'Ended', type: 'time', value: scan.endTime && Math.floor(scan.endTime / 1000) },
    { label: 'Folder', type: 'code', value: scan.folder || undefined },
  ];
  return [
    buildLevelTally(scan),
    ...(scan.scanned === 'packages' ? [] : [...buildTopTally(scan, 'rule'), ...buildTopTally(scan, 'file')]),
    ...buildFailuresSection(scan),
    { id: 'findings', title: 'Findings', table: buildFindingsTable(scan, level) },
    ...(facts.some(({ value }) => value !== undefined) ? [{ id: 'scan', title: 'Scan', fields: facts }] : []),
  ];
}
