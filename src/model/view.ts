import { asList, asObject, asText } from '../lib/json.ts';
import { quote, shorten } from '../lib/words.ts';

/** How one table is arranged. Columns are named by id. */
export interface TableView {
  sort?: { column: string; descending: boolean };
  search?: string;
  /** The words to keep, by column. A row must have one of the words in each of these columns. */
  filters?: Record<string, string[]>;
  hidden?: string[];
  /** The spare columns that the user added. */
  shown?: string[];
  unfolded?: boolean;
  /** The column whose values group the rows. */
  group?: string;
  /** The keys of the rows whose details or children are open. */
  open?: string[];
}

/** How the user has arranged a page. Links carry a view, so its keys must never change. */
export interface View {
  /** The user's heading for the page. It has a link parameter of its own, so `parseView` leaves it out. */
  title?: string;
  section?: string;
  /** The chosen row of `section`: its index in the document's order, and `3.1` for a row nested under row 3. */
  row?: string;
  /** The chosen problem. */
  problem?: { rule: string; pointer: string };
  /** By section id. */
  tables?: Record<string, TableView>;
}

const parseText = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;

function parseTextList(value: unknown): string[] | undefined {
  const items = asList(value).filter((item) => typeof item === 'string');
  return items.length > 0 ? items : undefined;
}

/** The object without its undefined members, or undefined if no member is left. */
function compact<T extends object>(object: T): T | undefined {
  const entries = Object.entries(object).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as T) : undefined;
}

function parseRecord<T>(
  value: unknown,
  parse: (item: unknown) => T | undefined,
): Record<string, T> | undefined {
  const entries = Object.entries(asObject(value)).map(([key, item]) => [key, parse(item)]);
  return compact(Object.fromEntries(entries) as Record<string, T>);
}

function parseTableView(value: unknown): TableView | undefined {
  const { sort, search, filters, hidden, shown, unfolded, group, open } = asObject(value);
  const column = parseText(asObject(sort)['column']);
  return compact({
    sort: column === undefined ? undefined : { column, descending: asObject(sort)['descending'] === true },
    search: parseText(search),
    filters: parseRecord(filters, parseTextList),
    hidden: parseTextList(hidden),
    shown: parseTextList(shown),
    unfolded: unfolded === true || undefined,
    group: parseText(group),
    open: parseTextList(open),
  });
}

/** Keeps what is well-formed and not a default. A view from a link is untrusted. */
export function parseView(value: unknown): View {
  const { section, row, problem, tables } = asObject(value);
  const rule = parseText(asObject(problem)['rule']);
  const view: View = {
    section: parseText(section),
    row: parseText(row),
    problem:
      rule === undefined ? undefined : { rule, pointer: parseText(asObject(problem)['pointer']) ?? '' },
    tables: parseRecord(tables, parseTableView),
  };
  return compact(view) ?? {};
}

export function isDefaultView(view: View): boolean {
  return Object.keys(parseView(view)).length === 0;
}

const DEFAULT_TABLE_VIEW: TableView = {};

export function tableView(view: View, section: string): TableView {
  return (view.tables && Object.hasOwn(view.tables, section) && view.tables[section]) || DEFAULT_TABLE_VIEW;
}

/** The keys of a table's open rows and of its chosen row. */
export function listOpenKeys(view: View, section: string): string[] {
  const chosen = view.section === section && view.row !== undefined ? [view.row] : [];
  return [...(tableView(view, section).open ?? []), ...chosen];
}

/** A section's id, and the new keys of its rows by their old keys. A row whose new key is undefined is gone. */
export type NewKeys = readonly [section: string, keys: ReadonlyMap<string, string | undefined>];

/** Gives a table's open and chosen rows their new keys. */
export function withNewKeys(view: View, [section, keys]: NewKeys): View {
  const getNewKey = (key: string): string | undefined => (keys.has(key) ? keys.get(key) : key);
  const table = tableView(view, section);
  return {
    ...view,
    row: view.section === section && view.row !== undefined ? getNewKey(view.row) : view.row,
    tables: {
      ...view.tables,
      [section]: { ...table, open: table.open?.flatMap((key) => getNewKey(key) ?? []) },
    },
  };
}

/** The words that a column is filtered to. An empty list means no filter. */
export function filterWords({ filters = {} }: TableView, column: string): readonly string[] {
  return (Object.hasOwn(filters, column) && filters[column]) || [];
}

/** The change to a view that adds a word to a column's filter, or takes the word out if it is there. */
export function toggleFilterWord(view: TableView, column: string, word: string): TableView {
  const kept = filterWords(view, column);
  const words = kept.includes(word) ? kept.filter((other) => other !== word) : [...kept, word];
  return { filters: { ...view.filters, [column]: words } };
}

/** Lists the columns that a view filters, each with its words. */
export function listFilters(columns: readonly { id: string; title: string }[], view: TableView) {
  return columns
    .map(({ id, title }) => ({ id, title, words: filterWords(view, id) }))
    .filter(({ words }) => words.length > 0);
}

/** True for a spare column that is not shown. The sort column always shows, since a link may predate its being spare. */
export function isLeftOut(
  { id, isSpare }: { id: string; isSpare?: boolean },
  { shown, sort }: TableView,
): boolean {
  return isSpare === true && !shown?.includes(id) && sort?.column !== id;
}

export function isNarrowed({ search, filters = {} }: TableView): boolean {
  return Boolean(search?.trim()) || Object.values(filters).some((words) => words.length > 0);
}

/** The filters and the search of a view in words, such as: Status “newer”, search “qt”. */
export function describeFilters(columns: readonly { id: string; title: string }[], view: TableView): string {
  const search = view.search?.trim();
  const parts = listFilters(columns, view).map(
    ({ title, words }) => `${title} ${words.map(quote).join(' or ')}`,
  );
  return [...parts, ...(search ? [`search ${quote(search)}`] : [])].join(', ');
}

export const TITLE_LENGTH = 200;

export const parseTitle = (value: unknown): string | undefined =>
  parseText(shorten(asText(value).replace(/\s+/g, ' ').trim(), TITLE_LENGTH));
