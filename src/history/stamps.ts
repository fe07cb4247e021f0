import { naturalKey } from '../lib/natural-order.ts';
import { COPY_NUMBER, withoutCopyNumbers } from '../lib/paths.ts';

/** A date, number or hash in a path. */
export interface Stamp {
  sort: 'date' | 'number' | 'hash' | 'ordinal';
  /** What tells it from the path's other stamps, and is the same in a path of the same form: the word before it. */
  slot: string;
  written: string;
  /** Dates and numbers sort by this. */
  value: string;
  /** A date's time of day. */
  clock: string;
}

/** A path without its extension, cut at its stamps. There is one more text than there are stamps. */
export interface StampedPath {
  texts: string[];
  stamps: Stamp[];
  /** The number that a browser gave a file that was saved again, as a key to sort by. */
  copy: string;
}

const MONTH = '0?[1-9]|1[0-2]';
const DAY = String.raw`0?[1-9]|[12]\d|3[01]`;
const YEAR = String.raw`(?:19|20)\d\d`;
const DATES = [
  // A folder for each month may have files such as night-30.json.
  String.raw`(?<year>${YEAR})[-_./](?<month>${MONTH})(?:[-_./]|/[a-z]+[-_]?)(?<day>${DAY})`,
  String.raw`(?<compact>${YEAR}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01]))`,
  String.raw`(?<first>${DAY})[-_.](?<second>${DAY})[-_.](?<lastYear>${YEAR})`,
];
const HOUR = String.raw`(?:[01]\d|2[0-3])`;
const SIXTIETH = String.raw`[-:._]?[0-5]\d`;
const CLOCK = String.raw`(?:[-_ t/]?${HOUR}(?:${SIXTIETH}){2}(?:[.,]\d+)?|[-_ t]?${HOUR}${SIXTIETH}|t${HOUR})z?`;
const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
const STAMP = new RegExp(
  [
    String.raw`(?<![a-z\d])(?<hash>${UUID}|g?(?=\d*[a-f])[\da-f]{7,64})(?![a-z\d])`,
    String.raw`(?<!\d)(?:${DATES.join('|')})(?<clock>${CLOCK})?(?!\d)`,
    // A digit between letters, as in e2e, is part of a word.
    String.raw`(?<=v)\d+(?:\.\d+)+|\d+(?:\.\d+){2,}|(?<![a-z\d])\d+|\d+(?![a-z\d])`,
  ].join('|'),
  'gi',
);

export const withoutExtension = (path: string): string =>
  path.replace(/(?:\.redacted)?\.[a-z]+(?:\.gz)?$/i, '');

type Groups = Partial<Record<string, string>>;

/** Which part comes first in the dates that end in their year. */
export type DateOrder = 'day' | 'month' | 'unknown';

/** Only a day past the twelfth shows it, or full stops. It does not matter while one of the two parts stays the same. */
export function dateOrderOf(paths: readonly string[]): DateOrder {
  const dates = paths.flatMap((path) =>
    [...path.matchAll(STAMP)].filter(({ groups }) => groups?.['lastYear']),
  );
  const [firsts = [], seconds = []] = ['first', 'second'].map((part) => [
    ...new Set(dates.map(({ groups }) => Number(groups?.[part]))),
  ]);
  if (seconds.some((number) => number > 12)) return 'month';
  const isDayFirst =
    firsts.some((number) => number > 12) || dates.some(([written]) => /^\d+\./.test(written));
  return isDayFirst || firsts.length < 2 || seconds.length < 2 ? 'day' : 'unknown';
}

function dateOf({ compact, first, second, ...named }: Groups, order: DateOrder): string | undefined {
  const [leadingDay, leadingMonth] = order === 'month' ? [second, first] : [first, second];
  const { year = named['lastYear'], month = leadingMonth, day = leadingDay } = named;
  return compact ?? (year && [year, month, day].map((part = '') => part.padStart(2, '0')).join(''));
}

const MONTH_NAMES = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const NAMED = String.raw`(${MONTH_NAMES.join('|')})[a-z]*`;
const NAMED_DATES = [
  { form: String.raw`(${DAY})[-_. ]?${NAMED}[-_. ]?(${YEAR})`, places: [2, 1, 0] },
  { form: String.raw`${NAMED}[-_. ]?(${DAY}),?[-_. ](${YEAR})`, places: [2, 0, 1] },
  { form: String.raw`(${YEAR})[-_./ ]${NAMED}[-_./ ](${DAY})`, places: [0, 1, 2] },
].map(({ form, places }) => ({ pattern: new RegExp(String.raw`(?<!\d)${form}(?!\d)`, 'gi'), places }));

/** Writes dates such as 29-Nov-2026 in numbers, the year first. */
function withMonthNumbers(path: string): string {
  return NAMED_DATES.reduce(
    (text, { pattern, places }) =>
      text.replace(pattern, (_, ...parts: string[]) => {
        const [year, month = '', day] = places.map((place) => parts[place]);
        return `${year}-${MONTH_NAMES.indexOf(month.toLowerCase()) + 1}-${day}`;
      }),
    path,
  );
}

/** @param ordinal the number of a document in a file that has several */
export function toStampedPath(path: string, dateOrder: DateOrder, ordinal?: number): StampedPath {
  const copy = naturalKey([...path.matchAll(COPY_NUMBER)].map(([, number]) => number).join('.'));
  const plain = withMonthNumbers(withoutExtension(withoutCopyNumbers(path)));
  const [texts, stamps]: [string[], Stamp[]] = [[], []];
  const words: string[] = [];
  let end = 0;
  for (const { 0: written, index, groups = {} } of plain.matchAll(STAMP)) {
    const text = plain.slice(end, index);
    const date = dateOf(groups, dateOrder);
    const word = date ? '(date)' : (/([a-z]*)[^a-z/]?$/i.exec(text)?.[1] ?? '');
    const slot = `${word} ${words.filter((earlier) => earlier === word).length}`;
    // A date that can be read in two ways gives no more order than a hash does.
    const isHash =
      groups['hash'] !== undefined || (groups['lastYear'] !== undefined && dateOrder === 'unknown');
    const sort = isHash ? 'hash' : date ? 'date' : 'number';
    const clock = groups['clock']?.replace(/\D/g, '') ?? '';
    stamps.push({ sort, slot, written, value: date ?? naturalKey(written), clock });
    texts.push(text);
    words.push(word);
    end = index + written.length;
  }
  texts.push(plain.slice(end));
  if (ordinal === undefined) return { texts, stamps, copy };
  stamps.push({
    sort: 'ordinal',
    slot: '(ordinal)',
    written: '',
    value: naturalKey(String(ordinal)),
    clock: '',
  });
  return { texts: [...texts, ''], stamps, copy };
}
