import { countBy } from '../lib/lists.ts';
import type { Count, Score, Section, Table, Tone } from '../model/section.ts';
import { asStatus, buildTable, type ColumnSpec, type TableSpec, tallyColumn } from '../renderers/build.ts';
import { readCellText } from '../tables/cell-text.ts';
import type { Diff, RowChange, RowRef, ValueChange } from '../tables/diff.ts';
import { listOtherChanges, type SubjectChange } from './comparison-subjects.ts';

const ROW_TONES: Record<RowChange['change'], Tone> = {
  moved: 'info',
  // A row that is new may well be a new failure, so no change is good or bad by itself.
  added: 'info',
  removed: 'neutral',
  changed: 'info',
  unchanged: 'neutral',
};

/** A changed row has a line for each field that changed. Any other row has one line. */
interface ChangeLine extends RowChange {
  field: ValueChange | undefined;
}

const formatSide = ({ field }: ChangeLine, side: 'before' | 'after'): string =>
  field ? field[side] || '(empty)' : '';

/** The values of a row that was added or removed. */
function describeUnpairedRow({ before, after, identity }: ChangeLine): string {
  const ref = before ?? after;
  if (!ref || (before && after)) return '';
  return ref.table.columns
    .filter(({ placement, positional }) => !positional && placement !== 'details' && placement !== 'export')
    .map((column) => ({ label: column.title, text: readCellText(column, ref.row) }))
    .filter(({ text }) => text !== '' && text !== identity)
    .map(({ label, text }) => `${label}: ${text}`)
    .join(' · ');
}

function describeSection({ change, before, after }: RowChange): string | undefined {
  return change === 'moved'
    ? `${before?.section.title} → ${after?.section.title}`
    : (after ?? before)?.section.title;
}

const LINE_SPEC: TableSpec<ChangeLine> = {
  emptyText: 'Neither document has rows.',
  identity: ({ identity }) => identity,
  columns: [
    { id: 'identity', title: 'Row', type: 'code' },
    { id: 'change', title: 'Change', ...asStatus(ROW_TONES) },
    { id: 'section', title: 'Section', type: 'status', value: describeSection },
    { id: 'field', title: 'Field', type: 'text', value: ({ field }) => field?.label },
    { id: 'before', title: 'Before', type: 'long', value: (line) => formatSide(line, 'before') },
    { id: 'after', title: 'After', type: 'long', value: (line) => formatSide(line, 'after') },
    { id: 'row', title: 'Values', type: 'long', placement: 'below', value: describeUnpairedRow },
  ],
};

function rowChangesTable(rows: readonly RowChange[]): Table {
  return buildTable(
    rows.map((row) => ({ ...row, field: row.values[0] })),
    {
      ...LINE_SPEC,
      fold: { label: 'unchanged', includes: ({ change }) => change === 'unchanged', onlyOnRequest: true },
      showsChildren: true,
      children(row) {
        const furtherLines = row.values.slice(1).map((field) => ({ ...row, field }));
        return furtherLines.length > 0 ? buildTable(furtherLines, LINE_SPEC) : undefined;
      },
    },
  );
}

/** The tally's word for a changed row that belongs to no subject. */
const OTHER_ROW = 'other row';

/** Lists the rows of each subject together. Rows keep their numbers, since links refer to rows by number. */
function groupBySubject(lines: Table, rows: readonly RowChange[], subjects: readonly SubjectChange[]): Table {
  const subjectByRow = new Map(
    subjects.flatMap((subject) => subject.rows.map((row) => [row, subject] as const)),
  );
  const countedAs = (row: number): string | undefined => {
    const change = subjectByRow.get(row)?.change;
    if (rows[row]?.change !== 'unchanged') return change ?? OTHER_ROW;
    return change === 'unchanged' ? change : undefined;
  };
  const repeats = new Set(subjects.flatMap((subject) => subject.repeats));
  const detail = { placement: 'details', keys: [] } as const;
  return {
    ...lines,
    columns: [
      ...lines.columns,
      {
        ...detail,
        id: 'subject',
        title: 'Subject',
        type: 'code',
        read: (row) => subjectByRow.get(row)?.name,
      },
      {
        ...detail,
        id: 'counted',
        title: 'Counted as',
        ...asStatus(ROW_TONES),
        read: countedAs,
      },
    ],
    fold: {
      label: repeats.size > 0 ? 'unchanged or repeated' : 'unchanged',
      includes: (row) => rows[row]?.change === 'unchanged' || repeats.has(row),
      onlyOnRequest: true,
    },
    leadOf: (row) => subjectByRow.get(row)?.lead ?? row,
  };
}

function tallySubjects(rows: readonly RowChange[], subjects: readonly SubjectChange[]): Count[] {
  const counts = countBy(subjects, ({ change }) => change);
  const others = listOtherChanges(rows, subjects).length;
  const rowsWith = (word: string): Count['rows'] => ({ section: 'rows', column: 'counted', word });
  return [
    ...Object.entries(ROW_TONES).map(([word, tone]) => ({
      label: word,
      tone,
      value: counts.get(word) ?? 0,
      rows: rowsWith(word),
    })),
    {
      label: others === 1 ? 'other row differs' : 'other rows differ',
      tone: 'info',
      value: others,
      rows: rowsWith(OTHER_ROW),
    },
  ];
}

function rowSections(rows: readonly RowChange[], subjects: readonly SubjectChange[]): Section[] {
  const lines = rowChangesTable(rows);
  const intro = 'Rows are matched by what they are about, not by their position.';
  const counts = { id: 'changes', title: subjects.length > 0 ? 'Subjects by change' : 'Rows by change' };
  const list = { id: 'rows', title: 'Row changes', intro };
  const isRowForRow =
    subjects.length === 0 ||
    (subjects.length === rows.length && subjects.every(({ change, lead }) => change === rows[lead]?.change));
  if (isRowForRow)
    return [
      { ...counts, tally: tallyColumn('rows', lines, 'change', ROW_TONES) },
      { ...list, table: lines },
    ];
  return [
    { ...counts, tally: tallySubjects(rows, subjects) },
    {
      ...list,
      intro: `${intro} Several changes to one subject are listed together, and count as one.`,
      table: groupBySubject(lines, rows, subjects),
    },
  ];
}

function readScore(ref: RowRef | undefined): unknown {
  return ref?.table.columns.find(({ type }) => type === 'score')?.read(ref.row);
}

/** The scores side by side, with their difference if both are on the same scale. */
export function scoresSection({ rows }: Diff, [old, now]: [Score, Score]): Section {
  const scores = [
    { name: 'Total', before: old.value, after: now.value },
    ...rows.map(({ identity, before, after }) => ({
      name: identity,
      before: readScore(before),
      after: readScore(after),
    })),
  ].filter(({ before, after }) => before !== undefined || after !== undefined);
  const difference: ColumnSpec<(typeof scores)[number]> = {
    id: 'difference',
    title: 'Difference',
    type: 'number',
    value: ({ before, after }) =>
      typeof before === 'number' && typeof after === 'number'
        ? Number((after - before).toPrecision(12))
        : undefined,
  };
  return {
    id: 'scores',
    title: 'Scores',
    table: buildTable(scores, {
      identity: ({ name }) => name,
      columns: [
        { id: 'name', title: 'Score of', type: 'code' },
        { id: 'before', title: `Before: ${old.scale}`, type: 'score' },
        { id: 'after', title: `After: ${now.scale}`, type: 'score' },
        ...(old.scale === now.scale ? [difference] : []),
      ],
    }),
  };
}

export function diffToSections(
  { counts, fields, rows, summaryRows }: Diff,
  subjects: readonly SubjectChange[],
): Section[] {
  const countsTable = buildTable(counts, {
    identity: ({ section, label }) => `${section}: ${label}`,
    fold: { label: 'unchanged', includes: ({ before, after }) => before === after, onlyOnRequest: true },
    columns: [
      { id: 'label', title: 'Count', type: 'text' },
      { id: 'section', title: 'Tally', type: 'text' },
      { id: 'before', title: 'Before', type: 'number' },
      { id: 'after', title: 'After', type: 'number' },
      { id: 'difference', title: 'Difference', type: 'number' },
    ],
  });
  const fieldsTable = buildTable(fields, {
    emptyText: 'No field changed.',
    identity: ({ section, label }) => `${section}: ${label}`,
    columns: [
      { id: 'label', title: 'Field', type: 'text' },
      { id: 'section', title: 'Section', type: 'text' },
      { id: 'before', title: 'Before', type: 'long' },
      { id: 'after', title: 'After', type: 'long' },
    ],
  });
  const groups: Section = {
    id: 'summaries',
    title: 'Group changes',
    intro: 'Groups sum up rows, so their changes are not counted again.',
    table: rowChangesTable(summaryRows),
  };
  return [
    ...rowSections(rows, subjects),
    ...(summaryRows.length > 0 ? [groups] : []),
    ...(counts.length > 0 ? [{ id: 'counts', title: 'Tally changes', table: countsTable }] : []),
    { id: 'fields', title: 'Field changes', table: fieldsTable },
  ];
}
