import { hasFailed, type TestStatus } from '../../formats/test-run.ts';
import { countWhere, groupBy, sum } from '../../lib/lists.ts';
import { baseName } from '../../lib/paths.ts';
import { capitalise } from '../../lib/words.ts';
import { formatLocation } from '../../model/report.ts';
import type { Field, Section, Table, Tone } from '../../model/section.ts';
import { type ColumnSpec, buildTable, type TableSpec, createToneLookup } from '../build.ts';
import { failureColumn } from '../failure-column.ts';
import { describeCause } from './failure-text.ts';
import type { NamedResult, NamedRun } from './read.ts';

export const STATUS_TONES: Record<TestStatus, Tone> = {
  failed: 'bad',
  flaky: 'warn',
  passed: 'good',
  skipped: 'neutral',
};
export const STATUSES = Object.keys(STATUS_TONES) as TestStatus[];

type Spec = ColumnSpec<NamedResult>;

const optionalColumn = (key: 'suite' | 'project' | 'file' | 'tags' | 'owners') => ({
  id: key,
  optional: true,
  value: (result: NamedResult) => result[key] || undefined,
});

const TITLE: Spec = {
  id: 'title',
  title: 'Test',
  type: 'long',
  value: ({ title, suite, file }) => title || suite || file,
};
const SUITE: Spec = { ...optionalColumn('suite'), title: 'Suite', type: 'text' };
const LABELS: Spec[] = [
  { ...optionalColumn('project'), title: 'Project', type: 'status' },
  { ...optionalColumn('tags'), title: 'Tags', type: 'status' },
  { ...optionalColumn('owners'), title: 'Owners', type: 'status' },
];
const DURATION: Spec = {
  id: 'duration',
  title: 'Duration',
  type: 'duration',
  optional: true,
  isUncompared: true,
};

/** A test's messages or its output, for searches and exports. Where its attempts differ, each text has its number. */
function joinAttempts(result: NamedResult, key: 'message' | 'output'): string | undefined {
  if (!result.attempts) return result[key] || undefined;
  const texts = result.attempts.map((attempt) => attempt[key] ?? '');
  if (new Set(texts).size === 1) return texts[0] || undefined;
  return texts.flatMap((text, index) => (text ? `Attempt ${index + 1}:\n${text}` : [])).join('\n\n');
}

const detailsColumn = (id: 'message' | 'output'): Spec => ({
  id,
  title: capitalise(id),
  type: 'trace',
  placement: 'details',
  optional: true,
  isUncompared: true,
  value: (result) => joinAttempts(result, id),
});

const DETAILS: Spec[] = [
  detailsColumn('message'),
  detailsColumn('output'),
  failureColumn(({ attempts }) => attempts),
];

const ROWS: Omit<TableSpec<NamedResult>, 'columns'> = {
  emptyText: 'The report lists no test.',
  identity: ({ name }) => name,
  looseIdentity: ({ name, file }) => (file ? name.replace(file, () => baseName(file)) : name),
  pointer: ({ pointer }) => pointer,
  emphasis: (result) => (hasFailed(result) ? 'bad' : undefined),
};

/** The failed or the flaky tests, each with its cause. */
function buildFailureSection(id: TestStatus, title: string, { results }: NamedRun): Section[] {
  const listed = results.filter(({ status }) => status === id);
  const columns: Spec[] = [
    TITLE,
    SUITE,
    ...LABELS,
    {
      id: 'place',
      title: 'Where',
      type: 'code',
      optional: true,
      isUncompared: true,
      value: ({ location }) => formatLocation(location),
    },
    DURATION,
    {
      id: 'cause',
      title: 'Cause',
      type: 'output',
      placement: 'below',
      value: (result) => describeCause(result) || undefined,
    },
    ...DETAILS,
  ];
  return listed.length > 0
    ? [{ id, title, table: { ...buildTable(listed, { ...ROWS, columns }), hasSubjectRows: true } }]
    : [];
}

function buildTestsTable({ results }: NamedRun): Table {
  const status: Spec = {
    id: 'status',
    title: 'Status',
    type: 'status',
    tone: createToneLookup(STATUS_TONES),
  };
  const file: Spec = { ...optionalColumn('file'), title: 'File', type: 'code' };
  return buildTable(results, {
    ...ROWS,
    columns: [TITLE, status, SUITE, ...LABELS, file, DURATION, ...DETAILS],
  });
}

/** Counts the tests of each file, or of each suite if the report names no files. */
function buildFilesSection({ results }: NamedRun): Section[] {
  const hasFiles = results.some(({ file }) => file);
  const groups = [...groupBy(results, ({ file, suite }) => (hasFiles ? file : suite) || '(none)')].map(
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
  const built = buildTable(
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

function buildSuiteOutputSection({ suiteOutputs = [] }: NamedRun): Section[] {
  const table = buildTable(suiteOutputs, {
    emptyText: '',
    identity: ({ suite }) => suite,
    pointer: ({ pointer }) => pointer,
    columns: [
      { id: 'suite', title: 'Suite', type: 'text' },
      {
        id: 'lines',
        title: 'Lines',
        type: 'number',
        isUncompared: true,
        value: ({ output }) => output.split('\n').length,
      },
      { id: 'output', title: 'Output', type: 'trace', placement: 'details', isUncompared: true },
    ],
  });
  return suiteOutputs.length > 0 ? [{ id: 'suite-output', title: 'Suite output', table }] : [];
}

export function buildTally({ counts }: NamedRun): Section {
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

export function buildSections(run: NamedRun): Section[] {
  const { startTime, duration, rootDir, folder, shard, commit, fields = [] } = run;
  const facts: Field[] = [
    { label: 'Started', type: 'time', value: startTime && Math.floor(startTime / 1000) },
    { label: 'Duration', type: 'duration', value: duration },
    { label: 'Commit', type: 'hash', value: commit },
    { label: 'Shard', type: 'text', value: shard },
    { label: 'Folder', type: 'code', value: rootDir || folder || undefined },
    ...fields,
  ];
  return [
    buildTally(run),
    ...buildFailureSection('failed', 'Failed tests', run),
    ...buildFailureSection('flaky', 'Flaky tests', run),
    { id: 'tests', title: 'All tests', table: buildTestsTable(run) },
    ...buildFilesSection(run),
    ...buildSuiteOutputSection(run),
    ...(facts.some(({ value }) => value !== undefined) ? [{ id: 'run', title: 'Run', fields: facts }] : []),
  ];
}
