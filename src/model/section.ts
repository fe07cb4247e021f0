import type { Form } from './form.ts';
import type { Destination } from './route.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'neutral';

/**
 * Decides how a value is drawn, sorted, filtered and exported. A `duration` is in milliseconds.
 * `output` is what a command printed, a `trace` is output too long for Markdown or paper, and `summary` is our words about several values.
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
  | 'trend'
  | 'summary';

export const isNumeric = (type: ValueType | undefined): boolean => type === 'number' || type === 'duration';

export interface Typed {
  type: ValueType;
  /** Gives each word of a status its tone. */
  tone?: (word: string) => Tone;
  /** The tones that its words usually have, where nothing gives them one. They help the eye, and decide nothing. */
  usualTone?: (word: string) => Tone;
}

export interface Field extends Typed {
  label: string;
  help?: string;
  /** A field without a value is not shown. */
  value: unknown;
  /** The document's own value, where `value` joins a list into text. A comparison takes the types from it. */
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
  /** Whether it shows only in an open row, until the reader adds it as a column. */
  isSpare?: boolean;
  /** On screen, lower ranks stand further left. Exports and comparisons keep the table's own order. */
  rank?: number;
  /** Whether it depends on the row's position, so that it has no mean and a comparison ignores it. */
  positional?: boolean;
  isUncompared?: boolean;
  /** Whether it names the rows that are nested under a row. */
  listsChildren?: boolean;
  /** Keeps a line that belongs under the row in the details, unless the row has emphasis. */
  onlyWhenEmphasised?: boolean;
  read(row: number): unknown;
  /** As a field's `original`. */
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
  /** For a row that comes from another document, the pointer under which this one lists its failure. */
  failurePointer?(row: number): string | undefined;
  emphasis?(row: number): Tone | undefined;
  /** Rows that are counted instead of listed. Sorting lists them too, unless `onlyOnRequest`. */
  fold?: { label: string; includes(row: number): boolean; onlyOnRequest?: boolean };
  /** Rows nested under a row, with the same columns. */
  children?(row: number): Table | undefined;
  /** Whether they show without their row being opened. */
  showsChildren?: boolean;
  /** The row that leads this row's block, which may be itself. Unless the table is sorted, a block stands together. */
  leadOf?(row: number): number;
  /** Whether its rows are subjects, from any lists. Those that failed then get their history. */
  hasSubjectRows?: boolean;
  /** A comparison calls a row moved when it goes from one table to another of the same family. */
  family?: string;
  /** A comparison reads a table of `fields` as fields, and keeps a `summary` of other rows apart from them. */
  role?: 'fields' | 'summary';
  /** Unless it is sorted, it shows and exports its last row first. Row numbers still count from the first. */
  listsLastFirst?: boolean;
  /** Gives the rows in the order that they have unless the table is sorted. */
  reorder?(rows: readonly number[]): number[];
  /** A column whose groups no sort may mix. */
  sortWithin?: string;
  /** Where a row's name leads, on a page about several documents. */
  destination?(row: number): Destination | undefined;
  grid?: Grid;
}

/** Makes a table a grid: its first column names subjects, and each other one is a document. */
export interface Grid {
  columns: readonly GridColumn[];
  legend: readonly { word: string; tone: Tone }[];
  /** Whether the documents are runs, the newest last. */
  isOverTime: boolean;
  marksChanges?: boolean;
  /** A subject's row in a column's run. It may parse a document again, so only opening a cell calls it. */
  destination(row: number, column: number): Destination | undefined;
}

interface GridColumn {
  title: string;
  /** The part of the title that tells it from the others. */
  shortTitle: string;
  documentId: string;
}

/** Stacked bars, one for each document. The section's table has the same numbers as text. */
export interface Chart {
  bars: readonly { label: string; documentId: string }[];
  /** The first lies on the baseline. */
  parts: readonly { label: string; tone: Tone; values: readonly number[] }[];
}

export interface Section {
  id: string;
  title: string;
  /** A sentence or two under the title. */
  intro?: string;
  fields?: readonly Field[];
  tally?: readonly Count[];
  /** Whether a row can be in several of the counts, which then make no whole to draw as a bar. */
  tallyOverlaps?: boolean;
  chart?: Chart;
  table?: Table;
  /** Text to copy into a terminal. */
  snippets?: readonly { label: string; text: string }[];
  forms?: readonly Form[];
  notes?: readonly string[];
  /** A note about the page itself, which no export has. */
  pageNote?: string;
}

/** A number that means something only beside others on the same scale. */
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
  /** The best that the page's mark may be, where the outcome alone would look better than the report reads. */
  bestMark?: 'neutral' | 'warn';
  caveats?: readonly string[];
  meter?: { value: number; max: number };
  score?: Score;
}

/** Whether a count is worth showing: a zero is not, unless the rows give another number. */
export function isWorthShowing({ value, recount = 0 }: Pick<Count, 'value' | 'recount'>): boolean {
  return value !== 0 || recount !== 0;
}
