import type { Form } from './form.ts';
import type { Destination } from './route.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'neutral';

/**
 * Decides how a value is drawn, sorted, filtered and exported. A `duration` is in milliseconds.
 * `output` is what a command printed, a `trace` is output too long for Markdown or paper, and `summary` is our words about several values.
 * A `failure` is a list of attempts, which only an open row shows.
 */
export type ValueType =
  | 'text'
  | 'number'
  | 'duration'
  | 'score'
  | 'version'
  | 'status'
  | 'time'
  | 'hash'
  | 'link'
  | 'code'
  | 'long'
  | 'output'
  | 'trace'
  | 'failure'
  | 'trend'
  | 'summary';

export const isNumeric = (type: ValueType | undefined): boolean => type === 'number' || type === 'duration';

/** True for a type whose text may have a terminal's colour codes. */
export const isTerminalText = (type: ValueType): boolean => type === 'output' || type === 'trace';

export interface Typed {
  type: ValueType;
  /** Gives each word of a status its tone. */
  tone?: (word: string) => Tone;
  /** The usual tone of a word that nothing else gives a tone. It only colours the word, and decides no outcome. */
  usualTone?: (word: string) => Tone;
}

export interface Field extends Typed {
  label: string;
  help?: string;
  /** A field without a value is not shown. */
  value: unknown;
  /** The document's own value, where `value` joins a list into text. A comparison needs its JSON types. */
  original?: unknown;
  pointer?: string;
}

export interface Count {
  label: string;
  tone: Tone;
  /** The number as the document states it, or as derived where it states none. */
  value: unknown;
  /** The number counted from the rows, where the two should agree. */
  recount?: number;
  remark?: string;
  pointer?: string;
  /** The rows behind the count. */
  rows?: { section: string; column?: string; word?: string };
}

export interface Column extends Typed {
  id: string;
  title: string;
  help?: string;
  /** The keys of a row's object that this column shows, or pointers into the row. They tie problems to its cells. */
  keys: readonly string[];
  /** Puts the values on a line under the row, in its details, only in searches and exports, or in a grid. */
  placement?: 'below' | 'details' | 'export' | 'grid';
  /** The id of the column against which differing characters are marked. */
  diffAgainst?: string;
  /** Turns a cell's text into one that sorts in the column's own order. */
  sortKey?: (text: string) => string | number;
  /** True if the column shows only in an open row, until the user adds it to the table. */
  isSpare?: boolean;
  /** On screen, lower ranks stand further left. Exports and comparisons keep the table's own order. */
  rank?: number;
  /** True if the values depend on the row's position. Such a column has no mean, and a comparison ignores it. */
  positional?: boolean;
  isUncompared?: boolean;
  /** True if the column is too long for any export, and only the page shows it. */
  isScreenOnly?: boolean;
  /** True if the values say why rows failed, as those of the type `output` do. Groups and filters then go by cause. */
  hasCauses?: boolean;
  /** True if the column names the rows that are nested under a row. */
  listsChildren?: boolean;
  /** With the placement `below`, shows the line only under emphasised rows. Other rows have it in their details. */
  onlyWhenEmphasised?: boolean;
  read(row: number): unknown;
  /** The document's own value, like `Field.original`. */
  original?(row: number): unknown;
}

/** Rows are numbers, and cells are read on demand: most rows of a long table are never drawn. */
export interface Table {
  columns: readonly Column[];
  size: number;
  /** What to say in place of rows. A null list is "not established", which is not the same as none. */
  whenEmpty: { isEstablished: boolean; text: string };
  /** The pointer of the list that the table shows whole. */
  list?: string;
  /** Names a row in a way that lasts across documents, so that a comparison can match rows. */
  identity(row: number): string;
  /** A looser name, such as one without a version, for the rows that `identity` leaves unmatched. */
  looseIdentity?(row: number): string;
  pointer(row: number): string | undefined;
  /** For a row taken from another document, the pointer under which this table's document lists the row's failure. */
  failurePointer?(row: number): string | undefined;
  emphasis?(row: number): Tone | undefined;
  /** Rows that are counted instead of listed. Sorting lists them too, unless `onlyOnRequest`. */
  fold?: { label: string; includes(row: number): boolean; onlyOnRequest?: boolean };
  /** Rows nested under a row, with the same columns. */
  children?(row: number): Table | undefined;
  /** True if nested rows show even while their parent row is closed. */
  showsChildren?: boolean;
  /** The first row of this row's block, which may be the row itself. A block stays together unless the table is sorted. */
  leadOf?(row: number): number;
  /** True if the rows are subjects, from any lists. The rows that failed then show their recent runs. */
  hasSubjectRows?: boolean;
  /** A comparison calls a row moved when it goes from one table to another of the same family. */
  family?: string;
  /** A comparison reads a table of `fields` as fields, and keeps a `summary` of other rows apart from them. */
  role?: 'fields' | 'summary';
  /** True if the unsorted table shows and exports its last row first. Row numbers still count from the first. */
  listsLastFirst?: boolean;
  /** Puts rows in their default order, which holds until the table is sorted. */
  reorder?(rows: readonly number[]): number[];
  /** The id of a column whose groups stay apart: sorting orders the rows only within each group. */
  sortWithin?: string;
  /** Where a row's name leads, on a page about several documents. */
  destination?(row: number): Destination | undefined;
  /** For a row that stands for one subject in several jobs, where its name would lead in each. */
  destinationsByJob?(row: number): Destination[];
  grid?: Grid;
}

/** Makes a table a grid: the first column names subjects, and each further column is a document. */
export interface Grid {
  columns: readonly GridColumn[];
  legend: readonly { word: string; tone: Tone }[];
  /** True if the documents are runs, the newest last. */
  isOverTime: boolean;
  marksChanges?: boolean;
  /** Finds a subject's row in a column's run. This may parse a document again, so call it only to open a cell. */
  destination(row: number, column: number): Destination | undefined;
}

interface GridColumn {
  title: string;
  /** The part of the title that differs from the other columns' titles. */
  shortTitle: string;
  documentId: string;
}

/** Stacked bars, one for each document. The section's table has the same numbers as text. */
export interface Chart {
  bars: readonly { label: string; documentId: string }[];
  /** The first part lies on the baseline. */
  parts: readonly { label: string; tone: Tone; values: readonly number[] }[];
}

export interface Section {
  id: string;
  title: string;
  /** A sentence or two under the title. */
  intro?: string;
  fields?: readonly Field[];
  tally?: readonly Count[];
  /** True if a row can be in several counts. The counts then add up to no whole, so no bar is drawn. */
  tallyOverlaps?: boolean;
  /** For a tally of only the commonest words of a column. Its `intro` then opens that column's filter. */
  tallyRest?: { section: string; column: string };
  chart?: Chart;
  table?: Table;
  /** Text to copy into a terminal. */
  snippets?: readonly { label: string; text: string }[];
  forms?: readonly Form[];
  notes?: readonly string[];
  /** True if Markdown folds the section away under its title. */
  isFolded?: boolean;
  /** A note about the page itself, which no export has. */
  pageNote?: string;
}

/** A number that can be compared only with numbers on the same scale. */
export interface Score {
  value: number;
  scale: string;
  /** What sort of thing a scale is, in words that can follow "one" and "each". */
  scaleNoun: string;
}

/** What a report says, at a glance. */
export interface Headline {
  title: string;
  summary: string;
  /** Caps the page's mark, for a report whose outcome alone would look too good. */
  bestMark?: 'neutral' | 'warn';
  caveats?: readonly string[];
  meter?: { value: number; max: number };
  score?: Score;
}

/** False for a count of zero, unless counting the rows gives another number. */
export function isWorthShowing({ value, recount = 0 }: Pick<Count, 'value' | 'recount'>): boolean {
  return value !== 0 || recount !== 0;
}
