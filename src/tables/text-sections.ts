import { formatField } from './cell-text.ts';
import { toPlainText } from '../lib/json.ts';
import { plural } from '../lib/words.ts';
import type { FiledRecord } from '../model/record.ts';
import { type Count, isWorthShowing, type Section, type Table } from '../model/section.ts';
import { describeFilters, isNarrowed, tableView, type TableView, type View } from '../model/view.ts';
import { arrangeRows, findColumn } from './arrange.ts';
import {
  type ExportSource,
  isHarmlessSearch,
  type Sheet,
  toGroupSheet,
  toSheet,
  withoutEmptyDetails,
  withoutPrivateWords,
} from './sheet.ts';

type Pair = [label: string, text: string];

/** A page as plain text, for Markdown and print. */
export interface TextPage {
  title: string;
  /** Labels and texts for the page's kind, summary and verdict. */
  facts: Pair[];
  /** The name and reason of the first failed subjects, and how many there are in all. */
  failures: Pair[];
  failureCount: number;
  problems: string[];
  sections: TextSection[];
  record?: FiledRecord;
}

export type TextSection = ReturnType<typeof convertSection>[number];

const MAX_ROWS = 500;

function formatTallyCount({ value, recount, remark }: Count): string {
  const aside = recount !== undefined && recount !== value ? `recounted ${recount}` : remark;
  return `${toPlainText(value) || 'missing'}${aside ? ` (${aside})` : ''}`;
}

/** Describes the filters or the search of a view. A search that could reveal a private value is not quoted. */
function describeNarrowing(source: ExportSource, view: TableView): string {
  const filters = describeFilters(source.redacted.columns, {
    ...(source.onScreen === source.redacted ? view : withoutPrivateWords(source.redacted, view)),
    search: isHarmlessSearch(source, view) ? view.search : '',
  });
  return filters ? `the filter (${filters})` : 'a search';
}

/** If the sheet is a grid, the short titles of its runs, and the tone of each word in it. */
function describeGrid({ grid, columns }: Table, { rows, columns: kept }: Sheet) {
  if (!grid) return undefined;
  const words = new Set(rows.flatMap((row) => row.slice(1)).filter(Boolean));
  return {
    titles: kept
      .slice(1)
      .map(({ id }) => grid.columns[columns.findIndex((column) => column.id === id) - 1]?.shortTitle ?? ''),
    tones: new Map([...words].map((word) => [word, columns[1]?.tone?.(word) ?? 'neutral'])),
  };
}

function textTable(source: ExportSource, view: TableView, maxRuns: number) {
  const { size, whenEmpty, fold, columns } = source.onScreen;
  if (size === 0)
    return { notes: [`${whenEmpty.isEstablished ? 'No rows' : 'Not established'}. ${whenEmpty.text}`] };
  // No page is wide enough for a long series, so its grid keeps the newest runs.
  const earlier = source.onScreen.grid ? columns.slice(1, -maxRuns).map(({ id }) => id) : [];
  const traces = columns.filter(({ type }) => type === 'trace').map(({ id }) => id);
  const narrower = { ...view, hidden: [...(view.hidden ?? []), ...earlier, ...traces] };
  const sheet = withoutEmptyDetails(toSheet(source, narrower, { mostRows: MAX_ROWS }));
  const leftOut = size - arrangeRows(source.onScreen, view).rows.length;
  const hidden = source.redacted.columns
    .filter(({ id }) => view.hidden?.includes(id))
    .map(({ title }) => title);
  const sorted = findColumn(source.redacted, view.sort?.column);
  const grouped = findColumn(source.redacted, view.group);
  const notes = [
    leftOut > 0 &&
      `${plural(leftOut, 'row is', 'rows are')} left out ${isNarrowed(view) ? `by ${describeNarrowing(source, view)}` : `as ${fold?.label}`}.`,
    earlier.length > 0 &&
      `${plural(earlier.length, 'earlier column is', 'earlier columns are')} left out. The CSV has them all.`,
    hidden.length > 0 && `Hidden: ${hidden.join(', ')}.`,
    grouped && `Grouped by ${grouped.title}.`,
    sorted && `Sorted by ${sorted.title}, ${view.sort?.descending ? 'descending' : 'ascending'}.`,
  ];
  return {
    sheet: sheet.rows.length > 0 ? sheet : undefined,
    groups: grouped && { by: grouped.title, sheet: toGroupSheet(source, narrower, MAX_ROWS) },
    grid: describeGrid(source.redacted, sheet),
    notes: notes.filter((note) => typeof note === 'string'),
  };
}

/** A grouped table becomes two sections: the groups with their counts and means, and then all the rows. */
function convertSection(redacted: Section, onScreen: Section | undefined, view: TableView, maxRuns: number) {
  const {
    title,
    intro,
    table,
    chart,
    fields = [],
    tally = [],
    snippets = [],
    notes = [],
    forms = [],
  } = redacted;
  const rows = table && textTable({ onScreen: onScreen?.table ?? table, redacted: table }, view, maxRuns);
  const counts = tally.filter(isWorthShowing).map((count): Pair => [count.label, formatTallyCount(count)]);
  const values = fields
    .filter(({ value, type }) => value !== undefined && type !== 'trace')
    .map((field): Pair => [field.label, formatField(field)]);
  const chartNote = chart ? ['The chart is left out. The table has its numbers.'] : [];
  const section = {
    title,
    isFolded: redacted.isFolded,
    // An intro that asks for a file or for text means nothing on paper.
    intro: forms.some(({ type }) => type !== 'partner') ? undefined : intro,
    fields: [...counts, ...values],
    snippets,
    sheet: rows?.sheet,
    grid: rows?.grid,
    notes: [...(rows?.notes ?? []), ...chartNote, ...notes],
  };
  if (!rows?.groups || !rows.sheet) return [section];
  const { by, sheet } = rows.groups;
  const blank = {
    isFolded: section.isFolded,
    intro: undefined,
    fields: [],
    snippets: [],
    grid: undefined,
    notes: [],
  };
  return [{ ...blank, title: `${title} by ${by}`, sheet }, section];
}

/**
 * @param onScreen the sections as the reader sees them, which decide the rows
 * @param maxRuns how many columns of a grid there is room for
 */
export function toTextSections(
  redacted: readonly Section[],
  onScreen: readonly Section[],
  view: View,
  maxRuns: number,
): TextSection[] {
  const findOnScreen = ({ id }: Section) => onScreen.find((other) => other.id === id);
  return redacted
    .flatMap((section) =>
      convertSection(section, findOnScreen(section), tableView(view, section.id), maxRuns),
    )
    .filter(
      ({ fields, snippets, sheet, notes }) => sheet || fields.length + snippets.length + notes.length > 0,
    );
}
