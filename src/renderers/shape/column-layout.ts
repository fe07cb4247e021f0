import { toPlainText } from '../../lib/json.ts';
import { sum } from '../../lib/lists.ts';
import type { Column } from '../../model/section.ts';
import {
  isBlob,
  isCountKey,
  isLocationKey,
  isMessageKey,
  isMinorKey,
  isScoreKey,
  isStatusKey,
  isTimeKey,
} from './words.ts';

// Decides which columns of a table of unknown JSON are visible at first, and in what order.

export const RANKS = { name: 0, time: 1, status: 2, parent: 3, place: 4, score: 5, other: 6, hash: 7 };
export const LONG_TEXT = 48;
/** About this many characters fit across a table. */
const TABLE_WIDTH = 130;
const COLUMN_GAP = 5;
const NUMBER_WIDTH = 10;
const MOST_LINES = 2;
/** A column of at least this worth is shown even where it does not fit. */
const ALWAYS_SHOWN = 20;

export interface Candidate {
  column: Column;
  /**
   * Columns get room in order of their worth. A column of worth 0 gets room only if all others did, and one below 0
   * never does.
   */
  worth: number;
  /** In characters. */
  width: number;
}

interface Contents {
  /** The keys that lead to the column's values. */
  words: readonly string[];
  texts: readonly string[];
  /** The share of the rows that have a value. */
  share: number;
  role?: 'name' | 'status' | 'reason';
}

const meanLength = (texts: readonly string[]): number =>
  sum(texts.map((text) => text.length)) / Math.max(1, texts.length);

/** Scores how much a column is worth showing. Also sets the column's rank, and moves long text under the row. */
export function scoreColumn(column: Column, { words, texts, share, role }: Contents): Candidate {
  const { type, title } = column;
  const key = words.at(-1) ?? '';
  const length = meanLength(texts);
  const isStatus =
    isStatusKey(key) || (type === 'status' && texts.some((text) => column.usualTone?.(text) !== 'neutral'));
  const isScore = type === 'number' && isScoreKey(key);
  const isLocation = isLocationKey(key) && type !== 'link';
  const isMessage = words.length === 0 || isMessageKey(key) || isMessageKey(words.join(''));
  const isConstant = texts.length > 2 && share === 1 && new Set(texts).size === 1;
  const bonuses = [
    8 * Number(isStatus),
    7 * Number(isScore || isLocation),
    6 * Number(isMessage),
    2 * share * Number(isCountKey(key) || isTimeKey(key)),
  ];
  let worth = 2 * share + Math.max(...bonuses) + (isConstant ? 0 : 2) - Math.min(2, words.length / 3);
  if (type === 'hash' || words.some(isMinorKey)) worth = 0;
  if (texts.every(isBlob)) worth = -1;
  if (role) worth = ALWAYS_SHOWN + Number(role === 'name');
  column.rank =
    RANKS[isStatus || role === 'status' ? 'status' : isLocation ? 'place' : isScore ? 'score' : 'other'];
  if (isTimeKey(key)) column.rank = RANKS.time;
  if (type === 'hash') column.rank = RANKS.hash;
  const isLine = type === 'text' && !isLocation && (length > LONG_TEXT || (isMessageKey(key) && share < 0.5));
  if (role === 'reason' || (!role && isLine))
    Object.assign(column, { type: 'long', placement: 'below', sortKey: undefined });
  return {
    column,
    worth,
    width: Math.max(title.length, Math.min(type === 'number' ? NUMBER_WIDTH : LONG_TEXT, length)),
  };
}

/**
 * Puts the column with the row's name first, and marks the columns that do not fit as spare, which hides them at
 * first.
 */
export function arrangeColumns(
  all: readonly Candidate[],
  context: readonly Column[],
  size: number,
  nameId: string | undefined,
): Column[] {
  const sampleTexts = (column: Column): string[] =>
    Array.from({ length: Math.min(size, 50) }, (_, row) => toPlainText(column.read(row)));
  const name =
    all.find(({ worth }) => worth > ALWAYS_SHOWN) ?? all.find(({ column }) => column.id === nameId);
  const usable = all.find(({ worth, column }) => worth > 0 && !column.placement);
  const first = name ?? (context.length > 0 ? undefined : (usable ?? all[0]));
  // A hash, or a host name that is the same on every line of a log, does not help the reader tell rows apart.
  const tellsRowsApart = ({ column, worth }: Candidate): boolean =>
    worth > ALWAYS_SHOWN || (worth > 0 && (size < 3 || new Set(sampleTexts(column)).size > 1));
  const lead = first && (!usable || tellsRowsApart(first)) ? first : undefined;
  if (lead) {
    const { column } = lead;
    lead.worth = Infinity;
    column.placement = undefined;
    column.rank = RANKS.name;
    if (lead === name && (column.type === 'text' || column.type === 'long'))
      column.type = sampleTexts(column).some((text) => text.includes(' ')) ? 'text' : 'code';
  }
  const naming = lead?.column ?? context[0];
  const names = naming && sampleTexts(naming);
  const repeatsName = (column: Column): boolean =>
    (column.type === 'text' || column.type === 'long') &&
    sampleTexts(column).every(
      (text, row) => text === names?.[row] || (text.length > 3 && names?.[row]?.includes(text)),
    );

  let room =
    TABLE_WIDTH -
    sum(context.map((column) => Math.min(LONG_TEXT, meanLength(sampleTexts(column))) + COLUMN_GAP));
  let [lines, isFull] = [MOST_LINES, false];
  for (const { column, worth, width } of all.toSorted((a, b) => b.worth - a.worth)) {
    const fits = (column.placement ? lines > 0 : width + COLUMN_GAP <= room) && !(isFull && worth === 0);
    column.rank ??= RANKS.other;
    column.isSpare = worth < ALWAYS_SHOWN && (worth < 0 || !fits || repeatsName(column));
    isFull ||= !fits;
    if (column.isSpare) continue;
    if (column.placement) lines--;
    else room -= width + COLUMN_GAP;
  }
  return [...(first ? [first] : []), ...all.filter((candidate) => candidate !== first)].map(
    ({ column }) => column,
  );
}
