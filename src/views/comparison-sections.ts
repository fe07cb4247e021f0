import type { Score, Section, Table, Tone } from '../model/section.ts';
import { type ColumnSpec, derivedTally, table, type TableSpec, tones } from '../renderers/build.ts';
import { textIn } from '../tables/cell-text.ts';
import type { Diff, RowChange, RowRef, ValueChange } from '../tables/diff.ts';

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

const sideOf = ({ field }: ChangeLine, side: 'before' | 'after'): string =>
  field ? field[side] || '(empty)' : '';

/** The values of a row that was added or removed. */
function unpairedRowText({ before, after, identity }: ChangeLine): string {
  const ref = before ?? after;
  if (!ref || (before && after)) return '';
  return ref.table.columns
    .filter(({ placement, positional }) => !positional && placement !== 'details' && placement !== 'export')
    .map((column) => ({ label: column.title, text: textIn(column, ref.row) }))
    .filter(({ text }) => text !== '' && text !== identity)
    .map(({ label, text }) => `${label}: ${text}`)
    .join(' · ');
}

function sectionLabel({ change, before, after }: RowChange): string | undefined {
  return change === 'moved'
    ? `${before?.section.title} → ${after?.section.title}`
    : (after ?? before)?.section.title;
}

const LINE_SPEC: TableSpec<ChangeLine> = {
  emptyText: 'Neither document has rows.',
  identity: ({ identity }) => identity,
  columns: [
    { id: 'identity', title: 'Row', type: 'code' },
    { id: 'change', title: 'Change', type: 'status', tone: tones(ROW_TONES) },
    { id: 'section', title: 'Section', type: 'status', value: sectionLabel },
    { id: 'field', title: 'Field', type: 'text', value: ({ field }) => field?.label },
    { id: 'before', title: 'Before', type: 'long', value: (line) => sideOf(line, 'before') },
    { id: 'after', title: 'After', type: 'long', value: (line) => sideOf(line, 'after') },
    { id: 'row', title: 'Values', type: 'long', placement: 'below', value: unpairedRowText },
  ],
};

function rowChangesTable(rows: readonly RowChange[]): Table {
  return table(
    rows.map((row) => ({ ...row, field: row.values[0] })),
    {
      ...LINE_SPEC,
      fold: { label: 'unchanged', includes: ({ change }) => change === 'unchanged', onlyOnRequest: true },
      showsChildren: true,
      children: (row) =>
        row.values.length > 1
          ? table(
              row.values.slice(1).map((field) => ({ ...row, field })),
              LINE_SPEC,
            )
          : undefined,
    },
  );
}

function scoreIn(ref: RowRef | undefined): unknown {
  return ref?.table.columns.find(({ type }) => type === 'score')?.read(ref.row);
}

/** The scores side by side. Those of different scales have no difference. */
export function scoresSection({ rows }: Diff, [old, now]: [Score, Score]): Section {
  const scores = [
    { name: 'Total', before: old.value, after: now.value },
    ...rows.map(({ identity, before, after }) => ({
      name: identity,
      before: scoreIn(before),
      after: scoreIn(after),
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
    table: table(scores, {
      emptyText: '',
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

export function diffToSections({ counts, fields, rows, summaryRows }: Diff): Section[] {
  const rowsTable = rowChangesTable(rows);
  const countsTable = table(counts, {
    emptyText: '',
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
  const fieldsTable = table(fields, {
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
    { id: 'changes', title: 'Rows by change', tally: derivedTally('rows', rowsTable, 'change', ROW_TONES) },
    {
      id: 'rows',
      title: 'Row changes',
      intro: 'Rows are matched by what they are about, not by their position.',
      table: rowsTable,
    },
    ...(summaryRows.length > 0 ? [groups] : []),
    ...(counts.length > 0 ? [{ id: 'counts', title: 'Tally changes', table: countsTable }] : []),
    { id: 'fields', title: 'Field changes', table: fieldsTable },
  ];
}
