import stripAnsi from 'strip-ansi';
import { asNumber, isList, isObject, getMember, Placeholder, toPlainText } from '../../lib/json.ts';
import { naturalKey } from '../../lib/natural-order.ts';
import { type Path, formatPointer, toPointer } from '../../lib/pointer.ts';
import type { Column, Typed } from '../../model/section.ts';
import { isContainer, getPath, type Node } from './collections.ts';
import { arrangeColumns, type Candidate, LONG_TEXT, scoreColumn } from './column-layout.ts';
import { hasMembers, type Slot, type Nesting } from './slots.ts';
import { isHash, isLocationKey, isStatusKey, isVersionKey, severityRank, usualTone } from './words.ts';

/** What a user's schema says about a value. */
export interface Hint extends Partial<Typed> {
  title?: string;
  help?: string;
  /** A column with a role is always visible. */
  role?: 'name' | 'status' | 'reason';
}

export type Describe = (path: Path) => Hint | undefined;

const FEW_WORDS = 12;
const WORD = /^[^\s]{1,24}(?: [^\s]{1,12})?$/;
const DECIMAL = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;

/** Prepares a value for display: strips colour codes, and joins a list of plain values into text. */
export function toDisplayValue(value: unknown): unknown {
  if (typeof value === 'string') return value.includes('\x1b') ? stripAnsi(value) : value;
  if (!isList(value) || value.length === 0 || value.some(isContainer)) return value;
  const texts = value.map((item) => (item === '' ? '""' : toPlainText(toDisplayValue(item))));
  return texts.join(texts.some((text) => text.includes(',') || text.length > LONG_TEXT) ? '\n' : ', ');
}

function guessType({ samples }: Slot, key: string): Pick<Column, 'type' | 'sortKey'> {
  const values = samples.filter((value) => !(value instanceof Placeholder && value.role !== 'number'));
  const words = [...new Set(values.map(toPlainText))];
  const isFew = words.length > 0 && words.length <= FEW_WORDS;
  if (values.every((value) => asNumber(value) !== undefined))
    return {
      type:
        values.length === 0
          ? 'text'
          : isFew && /^(severity|level|status(_?code)?)$/i.test(key)
            ? 'status'
            : 'number',
    };
  const items = values.flat();
  const areWordLists =
    values.every(isList) && items.every((item) => typeof item === 'string' && WORD.test(item));
  if (areWordLists && isStatusKey(key) && new Set(items).size <= FEW_WORDS) return { type: 'status' };
  if (!values.every((value) => typeof value === 'string' || typeof value === 'boolean'))
    return { type: values.some(isObject) ? 'code' : 'text' };
  if (!isVersionKey(key) && words.every((word) => DECIMAL.test(word)))
    return { type: 'text', sortKey: (text) => (DECIMAL.test(text) ? Number(text) : naturalKey(text)) };
  if (words.every(isHash)) return { type: 'hash' };
  const areSeverities = words.filter((word) => severityRank(word) !== undefined).length > words.length / 2;
  const repeats =
    words.length > 1 && values.length >= 2 * words.length && !isLocationKey(key) && !isVersionKey(key);
  const isStatus =
    isFew &&
    words.every((word) => WORD.test(word)) &&
    (areSeverities ||
      isStatusKey(key) ||
      repeats ||
      (values.length > 1 && words.every((word) => usualTone('', word) !== 'neutral')));
  return {
    type: isStatus ? 'status' : words.every((word) => /^https?:\/\/\S+$/.test(word)) ? 'link' : 'text',
    sortKey: areSeverities ? (text) => severityRank(text) ?? naturalKey(text) : undefined,
  };
}

/** Titles a column by the last two keys of its path. */
function formatTitle(path: readonly string[]): string {
  const keys = path.filter((key, index) => key !== '0' || index === 0).slice(-2);
  return path.length === 0 ? 'Value' : keys.length === 1 ? keys[0] || '""' : formatPointer(toPointer(keys));
}

/** Stored links name columns by these ids, so they must not change. */
export const toColumnId = (path: readonly string[]): string =>
  path.length === 0 ? 'value' : path.length === 1 ? `key:${path[0]}` : `path:${toPointer(path)}`;

interface ColumnOptions {
  nesting: Nesting;
  describe?: Describe;
  /** The key that names a row, whose column comes first. */
  nameKey: string | undefined;
  /** The columns that are always shown beside these, such as the row's key and parent. */
  context: readonly Column[];
  /** The titles of the cells, if the rows are lists. */
  titles?: readonly string[];
}

function buildCandidates(
  slot: Slot,
  rows: readonly Node[],
  { nesting: { containers }, describe, titles }: ColumnOptions,
): Candidate[] {
  const { path, samples, count, isInlined, isWhole } = slot;
  const hint = describe?.([...getPath(slot.row), ...slot.path]) ?? {};
  const words = path.map((key, depth) => (titles && depth === 0 ? titles[Number(key)] || `[${key}]` : key));
  const key = words.at(-1) ?? '';
  const readValue = (row: number): unknown => path.reduce(getMember, rows[row]?.value);
  const common = { keys: [toPointer(path)], isUncompared: isInlined, help: hint.help };
  const title = hint.title ?? formatTitle(words);
  const candidates: Candidate[] = [];
  if (slot.hasTables) {
    const read = (row: number): unknown =>
      containers.has(readValue(row)) ? Object.keys(readValue(row) as object).length : undefined;
    const column: Column = {
      ...common,
      id: `count:${toPointer(path)}`,
      title: `${title} (count)`,
      type: 'number',
      isUncompared: true,
      read,
      original: readValue,
    };
    const sample = rows.slice(0, 50);
    const share = sample.filter((_, row) => read(row)).length / sample.length;
    candidates.push({
      column,
      worth: isInlined || slot.members.size > 0 ? -1 : 1 + 3 * share,
      width: column.title.length,
    });
  }
  if (!slot.isUsed && !isWhole) return candidates;

  const guess = count === 0 ? { type: 'code' as const } : guessType(slot, key);
  const type = hint.type ?? guess.type;
  const read = (row: number): unknown => {
    const value = readValue(row);
    if (typeof value === 'object' && containers.has(value)) return undefined;
    // Each word of a list of statuses has its own badge and its own count.
    if (type === 'status' && isList(value) && !value.some(isContainer)) return value;
    // An object's members have their own columns. If other rows have a plain value here, show `{…}`, since a blank
    // would look like a missing value.
    return !isWhole && hasMembers(value)
      ? path.length > 0 && count > 0
        ? '{…}'
        : undefined
      : toDisplayValue(value);
  };
  const column: Column = {
    ...common,
    ...guess,
    id: toColumnId(path),
    title,
    type,
    tone: hint.tone,
    usualTone: (word) => usualTone(key, word),
    read,
    original: readValue,
  };
  const texts = isWhole ? [] : samples.map((value) => toPlainText(toDisplayValue(value)));
  return [...candidates, scoreColumn(column, { words, texts, share: count / rows.length, role: hint.role })];
}

/** A column for everything in the rows. Where not all fit, the least useful are marked as spare. */
export function shapeColumns(
  slots: readonly Slot[],
  rows: readonly Node[],
  options: ColumnOptions,
): Column[] {
  const { nameKey, context } = options;
  const all = slots.flatMap((slot) => buildCandidates(slot, rows, options));
  const titles = all.map(({ column }) => column.title);
  for (const { column } of all)
    if (titles.indexOf(column.title) !== titles.lastIndexOf(column.title) && !column.id.startsWith('count:'))
      column.title = formatPointer(column.keys[0] ?? '');
  return arrangeColumns(all, context, rows.length, nameKey === undefined ? undefined : toColumnId([nameKey]));
}
