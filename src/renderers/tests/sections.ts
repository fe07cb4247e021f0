import { countWhere, groupBy, sum } from '../../lib/lists.ts';
import { baseName } from '../../lib/paths.ts';
import { capitalise } from '../../lib/words.ts';
import type { Field, Section, Table, Tone } from '../../model/section.ts';
import { type ColumnSpec, table, type TableSpec, tones } from '../build.ts';
import { causeOf, placeOf } from './failure-text.ts';
import type { NamedRow, NamedRun } from './read.ts';
import { hasFailed, type Status } from './test-run.ts';

export const STATUS_TONES: Record<Status, Tone> = {
  failed: 'bad',
  flaky: 'warn',
  passed: 'good',
  skipped: 'neutral',
};
const STATUSES = Object.keys(STATUS_TONES) as Status[];

type Spec = ColumnSpec<NamedRow>;

const filled = (key: 'suite' | 'project' | 'file' | 'message' | 'output') => ({
  id: key,
  optional: true,
  value: (row: NamedRow) => row[key] || undefined,
});

const TITLE: Spec = {
  id: 'title',
  title: 'Test',
  type: 'long',
  value: ({ title, suite, file }) => title || suite || file,
};
const SUITE: Spec = { ...filled('suite'), title: 'Suite', type: 'text' };
const PROJECT: Spec = { ...filled('project'), title: 'Project', type: 'status' };
const DURATION: Spec = {
  id: 'duration',
  title: 'Duration',
  type: 'duration',
  optional: true,
  isUncompared: true,
};
const DETAILS: Spec[] = [
  { ...filled('message'), title: 'Message', type: 'trace', placement: 'details', isUncompared: true },
  { ...filled('output'), title: 'Output', type: 'trace', placement: 'details', isUncompared: true },
];

const ROWS: Omit<TableSpec<NamedRow>, 'columns'> = {
  emptyText: 'The report lists no test.',
  identity: ({ name }) => name,
  looseIdentity: ({ name, file }) => (file ? name.replace(file, () => baseName(file)) : name),
  pointer: ({ pointer }) => pointer,
  emphasis: (row) => (hasFailed(row) ? 'bad' : undefined),
};

function withCauses(id: Status, title: string, { rows }: NamedRun): Section[] {
  const listed = rows.filter(({ status }) => status === id);
  const columns: Spec[] = [
    TITLE,
    SUITE,
    PROJECT,
    { id: 'place', title: 'Where', type: 'code', optional: true, isUncompared: true, value: placeOf },
    DURATION,
    {
      id: 'cause',
      title: 'Cause',
      type: 'output',
      placement: 'below',
      value: (row) => causeOf(row) || undefined,
    },
    ...DETAILS,
  ];
  return listed.length > 0
    ? [{ id, title, table: { ...table(listed, { ...ROWS, columns }), hasSubjectRows: true } }]
    : [];
}

function testsTable({ rows }: NamedRun): Table {
  const status: Spec = { id: 'status', title: 'Status', type: 'status', tone: tones(STATUS_TONES) };
  const file: Spec = { ...filled('file'), title: 'File', type: 'code' };
  return table(rows, { ...ROWS, columns: [TITLE, status, SUITE, PROJECT, file, DURATION, ...DETAILS] });
}

/** Where a report names no files, its suites stand for them. */
function filesSection({ rows }: NamedRun): Section[] {
  const hasFiles = rows.some(({ file }) => file);
  const groups = [...groupBy(rows, ({ file, suite }) => (hasFiles ? file : suite) || '(none)')].map(
    ([name, members]) => ({
      name,
      members,
      failed: countWhere(members, hasFailed),
    }),
  );
  if (groups.length < 2) return [];
  type Group = (typeof groups)[number];
  const counts = STATUSES.map((id): ColumnSpec<Group> => ({
    id,
    title: capitalise(id),
    type: 'number',
    optional: true,
    value: ({ members }) => countWhere(members, ({ status }) => status === id) || undefined,
  }));
  const built = table(
    groups.toSorted((a, b) => b.failed - a.failed),
    {
      emptyText: '',
      role: 'summary',
      identity: ({ name }) => name,
      emphasis: ({ failed }) => (failed > 0 ? 'bad' : undefined),
      columns: [
        { id: 'name', title: hasFiles ? 'File' : 'Suite', type: 'code' },
        ...counts,
        {
          id: 'duration',
          title: 'Tests’ time',
          type: 'duration',
          isUncompared: true,
          value: ({ members }) => sum(members.map(({ duration = 0 }) => duration)),
        },
      ],
    },
  );
  return [{ id: 'files', title: hasFiles ? 'Files' : 'Suites', table: built }];
}

export function tallySection({ counts }: NamedRun): Section {
  const tally = STATUSES.map((word) => ({
    label: word,
    tone: STATUS_TONES[word],
    value: counts[word],
    rows:
      word === 'failed' || word === 'flaky'
        ? { section: word }
        : { section: 'tests', column: 'status', word },
  }));
  return { id: 'tally', title: 'Tests by status', tally };
}

export function sectionsOf(run: NamedRun): Section[] {
  const { start, duration, root, folder, shard, fields = [] } = run;
  const facts: Field[] = [
    { label: 'Started', type: 'time', value: start && Math.floor(start / 1000) },
    { label: 'Duration', type: 'duration', value: duration },
    { label: 'Shard', type: 'text', value: shard },
    { label: 'Folder', type: 'code', value: root || folder || undefined },
    ...fields,
  ];
  return [
    tallySection(run),
    ...withCauses('failed', 'Failed tests', run),
    ...withCauses('flaky', 'Flaky tests', run),
    { id: 'tests', title: 'All tests', table: testsTable(run) },
    ...filesSection(run),
    ...(facts.some(({ value }) => value !== undefined) ? [{ id: 'run', title: 'Run', fields: facts }] : []),
  ];
}
