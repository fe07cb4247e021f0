import { plainText } from '../lib/json.ts';
import type { Column, Count, Field, Section, Table } from '../model/section.ts';
import { isNarrowed, tableView, type TableView, type View } from '../model/view.ts';
import { formatCount, plural } from '../lib/words.ts';
import { exportedRows } from './arrange.ts';
import { cellText } from './cell-text.ts';

/** A report as plain text in a grid, for Markdown and print. */
export interface TextReport {
  title: string;
  /** Label and text: the kind, what it says, whether it holds together. */
  facts: [string, string][];
  problems: string[];
  sections: TextSection[];
}

export interface Grid {
  columns: Pick<Column, 'title' | 'type' | 'place'>[];
  rows: string[][];
}

export interface TextSection {
  title: string;
  intro?: string;
  fields: [string, string][];
  snippets: { label: string; text: string }[];
  grid?: Grid;
  notes: string[];
}

const MOST_ROWS = 500;

/** The first rows of a table under a view, in full text. Details that no row has are left out. */
export function exportGrid(table: Table, view: TableView, mostRows: number): Grid & { matching: number } {
  const matching = exportedRows(table, view);
  const rows = matching.slice(0, mostRows);
  const columns = table.columns
    .filter(({ id }) => !view.hidden?.includes(id))
    .map((column) => ({ column, texts: rows.map((row) => cellText(column.read(row), column.type)) }))
    .filter(({ column, texts }) => column.place !== 'details' || texts.some(Boolean));
  return {
    columns: columns.map(({ column: { title, type, place } }) => ({ title, type, place })),
    rows: rows.map((_, index) => columns.map(({ texts }) => texts[index] ?? '')),
    matching: matching.length,
  };
}

export function fieldText({ value, type }: Field): string {
  if (value === null && type === 'long') return 'not established';
  return Array.isArray(value) && value.length === 0 ? 'none' : cellText(value, type);
}

function countText({ value, recount, remark }: Count): string {
  const aside = recount !== undefined && recount !== value ? `recounted ${recount}` : remark;
  return `${plainText(value) || 'missing'}${aside ? ` (${aside})` : ''}`;
}

function extractTable(table: Table, view: TableView): Pick<TextSection, 'grid' | 'notes'> {
  if (table.size === 0)
    return {
      notes: [`${table.whenEmpty.isEstablished ? 'No rows' : 'Not established'}. ${table.whenEmpty.text}`],
    };
  const { columns, rows, matching } = exportGrid(table, view, MOST_ROWS);
  const why = isNarrowed(view) ? 'left out by the search or filter' : `left out as ${table.fold?.label}`;
  const notes = [
    matching < table.size && `${plural(table.size - matching, 'row is', 'rows are')} ${why}.`,
    rows.length < matching &&
      `Only the first ${formatCount(rows.length)} of ${formatCount(matching)} rows are here; the rest are left out. The table’s CSV has them all.`,
  ];
  const used = columns.map(({ place }, index) => !place || rows.some((row) => row[index]));
  const keep = <T>(items: T[]): T[] => items.filter((_, index) => used[index]);
  return {
    grid: rows.length > 0 ? { columns: keep(columns), rows: rows.map(keep) } : undefined,
    notes: notes.filter((note) => note !== false),
  };
}

export function extractSections(sections: readonly Section[], view: View): TextSection[] {
  const extracts = sections.map(
    ({
      id,
      title,
      intro,
      fields = [],
      tally = [],
      table,
      snippets = [],
      notes = [],
      forms = [],
    }): TextSection => {
      const rows = table && extractTable(table, tableView(view, id));
      return {
        title,
        // An intro that asks for a file or for text means nothing on paper.
        intro: forms.some(({ type }) => type !== 'partner') ? undefined : intro,
        fields: [
          ...tally.map((count): [string, string] => [count.label, countText(count)]),
          ...fields
            .filter(({ value }) => value !== undefined)
            .map((field): [string, string] => [field.label, fieldText(field)]),
        ],
        snippets: [...snippets],
        grid: rows?.grid,
        notes: [...(rows?.notes ?? []), ...notes],
      };
    },
  );
  return extracts.filter(
    ({ fields, snippets, grid, notes }) => grid || fields.length + snippets.length + notes.length > 0,
  );
}
