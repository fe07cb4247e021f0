import stripAnsi from 'strip-ansi';
import { asNumber, isList, isObject, member, Placeholder, plainText } from '../../lib/json.ts';
import { sum } from '../../lib/lists.ts';
import { naturalKey } from '../../lib/natural-order.ts';
import { type Path, readablePath, toPointer } from '../../lib/pointer.ts';
import type { Column, Typed } from '../../model/section.ts';
import { isContainer, pathOf, type Node } from './collections.ts';
import { hasMembers, type Slot, type Nesting } from './slots.ts';
import { isMessageKey, isLocationKey, isStatusKey, isVersionKey, severityRank } from './words.ts';

/** What a user's schema says about a value. */
export interface Hint extends Partial<Typed> {
  title?: string;
  help?: string;
  /** A column with a role is shown whatever else there is. */
  role?: 'name' | 'status' | 'reason';
}

export type Describe = (path: Path) => Hint | undefined;

const FEW_WORDS = 12;
const WORD = /^[^\s]{1,24}(?: [^\s]{1,12})?$/;
const DECIMAL = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;
const LONG_TEXT = 48;
/** About this many characters fit across a table, and each column costs a few more. */
const ROOM = 130;
const COLUMN_GAP = 5;
const MOST_LINES = 2;
/** A column of at least this worth is shown even where it does not fit. */
const WANTED = 20;

/** A value as a reader wants it: without colour codes, and a list of plain values as text. */
export function readable(value: unknown): unknown {
  if (typeof value === 'string') return value.includes('\x1b') ? stripAnsi(value) : value;
  if (!isList(value) || value.length === 0 || value.some(isContainer)) return value;
  const texts = value.map((item) => (item === '' ? '""' : plainText(readable(item))));
  return texts.join(texts.some((text) => text.includes(',') || text.length > LONG_TEXT) ? '\n' : ', ');
}

function guessType({ path, samples }: Slot): Pick<Column, 'type' | 'sortKey'> {
  const key = path.at(-1) ?? '';
  const values = samples.filter((value) => !(value instanceof Placeholder && value.role !== 'number'));
  const words = [...new Set(values.map(plainText))];
  const isFew = words.length > 0 && words.length <= FEW_WORDS;
  if (values.every((value) => asNumber(value) !== undefined))
    return {
      type:
        values.length === 0 ? 'text' : isFew && /^(severity|level|status)$/i.test(key) ? 'status' : 'number',
    };
  if (!values.every((value) => typeof value === 'string' || typeof value === 'boolean'))
    return { type: values.some(isObject) ? 'code' : 'text' };
  if (!isVersionKey(key) && words.every((word) => DECIMAL.test(word)))
    return { type: 'text', sortKey: (text) => (DECIMAL.test(text) ? Number(text) : naturalKey(text)) };
  const areSeverities = words.filter((word) => severityRank(word) !== undefined).length > words.length / 2;
  const repeats =
    words.length > 1 && values.length >= 2 * words.length && !isLocationKey(key) && !isVersionKey(key);
  const isStatus =
    isFew && words.every((word) => WORD.test(word)) && (areSeverities || isStatusKey(key) || repeats);
  return {
    type: isStatus ? 'status' : words.every((word) => /^https?:\/\/\S+$/.test(word)) ? 'link' : 'text',
    sortKey: areSeverities ? (text) => severityRank(text) ?? naturalKey(text) : undefined,
  };
}

/** A nested member is titled by as much of its path as a reader needs. */
function titleOf(path: readonly string[]): string {
  const keys = path.filter((key, index) => key !== '0' || index === 0).slice(-2);
  return path.length === 0 ? 'Value' : keys.length === 1 ? keys[0] || '""' : readablePath(toPointer(keys));
}

/** Stored links name columns by these ids, so they must not change. */
export const columnIdOf = (path: readonly string[]): string =>
  path.length === 0 ? 'value' : path.length === 1 ? `key:${path[0]}` : `path:${toPointer(path)}`;

interface Candidate {
  column: Column;
  /** Columns get room on screen in order of their worth. One below zero gets none. The width is in characters. */
  worth: number;
  width: number;
}

function candidatesOf(slot: Slot, rows: readonly Node[], { containers }: Nesting, hint: Hint): Candidate[] {
  const { path, samples, count, isInlined, isWhole } = slot;
  const valueIn = (row: number): unknown => path.reduce(member, rows[row]?.value);
  const common = { keys: [toPointer(path)], isUncompared: isInlined, help: hint.help };
  const title = hint.title ?? titleOf(path);
  const candidates: Candidate[] = [];
  if (slot.hasTables) {
    const read = (row: number): unknown =>
      containers.has(valueIn(row)) ? Object.keys(valueIn(row) as object).length : undefined;
    const column: Column = {
      ...common,
      id: `count:${toPointer(path)}`,
      title: `${title} (count)`,
      type: 'number',
      isUncompared: true,
      read,
    };
    candidates.push({
      column,
      worth: isInlined || slot.members.size > 0 ? -1 : 1,
      width: column.title.length,
    });
  }
  if (!slot.isUsed && !isWhole) return candidates;

  const read = (row: number): unknown => {
    const value = valueIn(row);
    if (typeof value === 'object' && containers.has(value)) return undefined;
    // An object's members have other columns. Where other rows have a plain value here, a blank would look missing.
    return !isWhole && hasMembers(value)
      ? path.length > 0 && count > 0
        ? '{…}'
        : undefined
      : readable(value);
  };
  const guess = count === 0 ? { type: 'code' as const } : guessType(slot);
  const column: Column = {
    ...common,
    ...guess,
    id: columnIdOf(path),
    title,
    type: hint.type ?? guess.type,
    tone: hint.tone,
    read,
    original: valueIn,
  };
  const texts = samples.map((value) => plainText(readable(value)));
  const length = sum(texts.map((text) => text.length)) / Math.max(1, texts.length);
  const share = count / rows.length;
  const key = path.at(-1) ?? '';
  const isStatusOrMessage =
    path.length === 0 || isStatusKey(key) || isMessageKey(key) || isMessageKey(path.join(''));
  const isConstant = rows.length > 2 && share === 1 && new Set(texts).size === 1;
  const isLine =
    column.type === 'text' &&
    !isLocationKey(key) &&
    (length > LONG_TEXT || (isMessageKey(key) && share < 0.5));
  const worth = hint.role
    ? WANTED + Number(hint.role === 'name')
    : texts.length === 0 || isWhole
      ? -1
      : 2 * share +
        (isStatusOrMessage ? 6 : isLocationKey(key) ? 3 : 0) +
        (isConstant ? 0 : 2) -
        Math.min(2, path.length / 3);
  if (hint.role === 'reason' || (!hint.role && isLine))
    Object.assign(column, { type: 'long', placement: 'below', sortKey: undefined });
  return [...candidates, { column, worth, width: Math.max(title.length, Math.min(LONG_TEXT, length)) }];
}

const firstTexts = (column: Column, rows: readonly Node[]): string[] =>
  rows.slice(0, 50).map((_, row) => plainText(column.read(row)));

/** Whether a column of text only repeats a part of the row's name. */
function isPartOfName(column: Column, name: Column, rows: readonly Node[]): boolean {
  if (column.type !== 'text' && column.type !== 'long') return false;
  const names = firstTexts(name, rows);
  return firstTexts(column, rows).every((text, row) => text.length > 3 && names[row]?.includes(text));
}

interface ColumnOptions {
  nesting: Nesting;
  describe?: Describe;
  /** The key that names a row, whose column comes first. */
  nameKey: string | undefined;
  /** How many characters other columns have taken. */
  taken: number;
}

/** A column for everything in the rows. Where not all fit, the least useful are marked as spare. */
export function shapeColumns(
  slots: readonly Slot[],
  rows: readonly Node[],
  { nesting, describe, nameKey, taken }: ColumnOptions,
): Column[] {
  const all = slots.flatMap((slot) =>
    candidatesOf(slot, rows, nesting, describe?.([...pathOf(slot.row), ...slot.path]) ?? {}),
  );
  const name =
    all.find(({ worth }) => worth > WANTED) ??
    all.find(({ column }) => nameKey !== undefined && column.id === columnIdOf([nameKey]));
  const first =
    name ??
    (taken > 0 ? undefined : (all.find(({ worth, column }) => worth > 0 && !column.placement) ?? all[0]));
  if (first) {
    first.worth = Infinity;
    first.column.placement = undefined;
    if (first === name && (first.column.type === 'text' || first.column.type === 'long'))
      first.column.type = firstTexts(first.column, rows).some((text) => text.includes(' ')) ? 'text' : 'code';
    for (const other of all)
      if (other !== first && other.worth < WANTED && isPartOfName(other.column, first.column, rows))
        other.worth = -1;
  }
  let [room, lines] = [ROOM - taken, MOST_LINES];
  for (const { column, worth, width } of all.toSorted((a, b) => b.worth - a.worth)) {
    const fits = column.placement ? lines > 0 : width + COLUMN_GAP <= room;
    if (worth < 0 || (!fits && worth < WANTED)) column.isSpare = true;
    else if (column.placement) lines--;
    else room -= width + COLUMN_GAP;
  }
  const titles = all.map(({ column }) => column.title);
  for (const { column } of all)
    if (titles.indexOf(column.title) !== titles.lastIndexOf(column.title) && !column.id.startsWith('count:'))
      column.title = readablePath(column.keys[0] ?? '');
  return [...(first ? [first] : []), ...all.filter((candidate) => candidate !== first)].map(
    ({ column }) => column,
  );
}
