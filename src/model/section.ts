import type { Evidence } from './kind.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'neutral';

/** Decides how a value is drawn, sorted, filtered and exported. `output` is what a command printed. */
export type ValueType =
  | 'text'
  | 'number'
  | 'score'
  | 'version'
  | 'status'
  | 'time'
  | 'hash'
  | 'link'
  | 'code'
  | 'long'
  | 'output';

export interface Typed {
  type: ValueType;
  /** For a status: the tone of each word. */
  tone?: (word: string) => Tone;
}

export interface Field extends Typed {
  label: string;
  /** A field without a value is not shown. */
  value: unknown;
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
  /** The keys of a row's object that this column shows, which tie problems to its cells. */
  keys: readonly string[];
  /** Not a column of its own: a line under the row, an entry in its details, or only searched and exported. */
  place?: 'below' | 'details' | 'export';
  /** The column against which differing characters are marked. */
  against?: string;
  /** Depends on the row's position, so a comparison ignores it. */
  positional?: boolean;
  read(row: number): unknown;
}

/** Rows are numbers, and cells are read on demand: most rows of a long table are never drawn. */
export interface Table {
  columns: readonly Column[];
  size: number;
  /** What to say in place of rows. A null list is "not established", which is not the same as none. */
  whenEmpty: { isEstablished: boolean; text: string };
  /** The pointer of the list that the table shows whole. */
  list?: string;
  /** Holds across documents, so that a comparison can match rows. */
  identity(row: number): string;
  pointer(row: number): string | undefined;
  emphasis?(row: number): Tone | undefined;
  /** Rows that are counted instead of listed. Sorting and exports list them too, unless `onlyOnRequest`. */
  fold?: { label: string; includes(row: number): boolean; onlyOnRequest?: boolean };
  /** Rows nested under a row, with the same columns. */
  children?(row: number): Table;
  /** Between tables of one family, a row can move. */
  family?: string;
  /** A column whose groups no sort may mix. */
  sortWithin?: string;
  /** The id of the open document that a row stands for. */
  opens?(row: number): string;
}

export interface Section {
  id: string;
  title: string;
  lead?: string;
  fields?: readonly Field[];
  tally?: readonly Count[];
  table?: Table;
  /** Text to copy into a terminal. */
  snippets?: readonly { label: string; text: string }[];
  /** Evidence that the reader can supply here. */
  asks?: 'file' | 'signature';
  notes?: readonly string[];
}

/** What a report says, at a glance. */
export interface Headline {
  title: string;
  summary: string;
  tone: Tone;
  caveats?: readonly string[];
  meter?: { value: number; max: number };
  /** A score means something only beside others on the same scale. */
  score?: { value: number; scale: string };
}

export interface RenderContext extends Evidence {
  name: string;
  /** For a receipt: its hash, and the report that it is paired with. */
  sha256?: string;
  pairedWith?: string;
}

/** Gets the document whatever its schema said of it, with private values already withheld. */
export interface Renderer {
  headline(value: unknown, context: RenderContext): Headline;
  /** What no section points to is added as plain fields and tables. */
  sections(value: unknown, context: RenderContext): Section[];
}
