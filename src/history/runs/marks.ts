import { countWhere } from '../../lib/lists.ts';
import { naturalKey } from '../../lib/natural-order.ts';
import type { Span } from '../../lib/span.ts';

// A mark is a part of a path that may name a run: a side of a pull request, a date, a number or a hash.

type MarkType = 'side' | 'date' | 'run number' | 'number' | 'release' | 'job number' | 'copy' | 'attempt';

export interface Mark extends Span {
  /** A hash counts as a `number`, since it may happen to have only digits. */
  type: MarkType;
  /** The same for marks that play the same part in different paths, such as the second date. */
  slot: string;
  /** The word before a number. */
  word: string;
  /** Equal for marks that name the same run. For a date it leaves out the time of day, which is `clock`. */
  value: string;
  clock: string;
  /** Sorts the runs. A hash has no key, nor has a date that can be read in two ways. */
  key?: string;
}

const OLD_SIDES = 'main|master|base|before|previous|old';
const NEW_SIDES = 'pr|head|after|current|new';
const RUN_WORDS = 'run|build|night|nightly|pipeline|day|week';
const JOB_WORDS = 'node|nodejs|python|py|java|jdk|ruby|php|go|dotnet|gcc|clang|latest|shard|chunk|of';
const NUMBER_TYPES: readonly (readonly [RegExp, MarkType])[] = [
  [/^attempt$/, 'attempt'],
  [new RegExp(`^(${RUN_WORDS})$`), 'run number'],
  [new RegExp(`^(${JOB_WORDS})$`), 'job number'],
];

const MONTH_NAMES = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const NAMED = `(?:${MONTH_NAMES.join('|')})[a-z]*`;
const [YEAR, MONTH, DAY] = ['(?:19|20)\\d\\d', '(?:1[0-2]|0?[1-9])', '(?:[12]\\d|3[01]|0?[1-9])'];
const DATES = [
  // A folder for each month may have files such as night-30.json.
  `(?<yearFirst>${YEAR}[-_./]${MONTH}(?:[-_./]|/(?!${JOB_WORDS})[a-z]+[-_]?)${DAY})`,
  `(?<compact>${YEAR}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|3[01]))`,
  `(?<yearLast>${DAY}[-_.]${DAY}[-_.]${YEAR})`,
  `(?<named>${DAY}[-_. ]?${NAMED}[-_. ]?${YEAR}|${NAMED}[-_. ]?${DAY},?[-_. ]${YEAR}|${YEAR}[-_./ ]${NAMED}[-_./ ]${DAY})`,
];
const [HOUR, SIXTIETH] = ['(?:[01]\\d|2[0-3])', '[-:._]?[0-5]\\d'];
/** A time of day that is not like a year, or the count of the day's builds that Azure Pipelines writes, as in 20261001.2. */
const CLOCK = `(?:[-_ t/]?${HOUR}(?:${SIXTIETH}){2}(?:[.,]\\d+)?|(?![-_ ]20[1-3]\\d)[-_ t]?${HOUR}${SIXTIETH}|t${HOUR})z?|(?<=\\d{8})\\.\\d`;
const UUID = '[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}';
const MARK = new RegExp(
  [
    `(?<![a-z\\d])(?:(?<hash>${UUID}|g?(?=\\d*[a-f])[\\da-f]{7,64})|(?<old>${OLD_SIDES})|(?<new>${NEW_SIDES}))(?![a-z\\d])`,
    `(?<!\\d)(?:${DATES.join('|')})(?<clock>${CLOCK})?(?![a-z\\d])`,
    // A digit between letters, as in e2e, is part of a word.
    '\\d+(?:\\.\\d+)+|(?<=\\()(?<copy>\\d+)(?=\\))|(?<![a-z\\d])\\d+|\\d+(?![a-z\\d])',
  ].join('|'),
  'gi',
);

/** Which part comes first in the dates that end in their year. */
export type DateOrder = 'day' | 'month' | 'unknown';

/** Only a day past the twelfth shows the order, or full stops. It does not matter while one of the two parts stays the same. */
export function findDateOrder(paths: readonly string[]): DateOrder {
  const dates = paths.flatMap((path) =>
    [...path.matchAll(MARK)].flatMap(({ groups }) => groups?.['yearLast'] ?? []),
  );
  const [firsts = [], seconds = []] = [0, 1].map((at) => [
    ...new Set(dates.map((date) => Number(date.split(/\D/)[at]))),
  ]);
  if (seconds.some((number) => number > 12)) return 'month';
  const isDayFirst = firsts.some((number) => number > 12) || dates.some((date) => date.includes('.'));
  return isDayFirst || firsts.length < 2 || seconds.length < 2 ? 'day' : 'unknown';
}

/** A matched date as eight digits, the year first. */
function readDate(groups: Partial<Record<string, string>>, order: DateOrder): string | undefined {
  const { compact, yearFirst, yearLast, named } = groups;
  const [a = '', b = '', c = ''] = (yearFirst ?? yearLast ?? named)?.match(/\d+/g) ?? [];
  const month = String(MONTH_NAMES.findIndex((name) => named?.toLowerCase().includes(name)) + 1);
  const parts = yearLast
    ? order === 'month'
      ? [c, a, b]
      : [c, b, a]
    : named
      ? a.length === 4
        ? [a, month, b]
        : [b, month, a]
      : [a, b, c];
  return compact ?? (a ? parts.map((part) => part.padStart(2, '0')).join('') : undefined);
}

/** @param from where in the path to start. The folder that holds all the files says nothing of their runs. */
export function findMarks(path: string, dateOrder: DateOrder, from = 0): Mark[] {
  const marks: Mark[] = [];
  let end = 0;
  for (const { 0: text, index: start, groups = {} } of path.matchAll(MARK)) {
    const [, word = '', gap] =
      /([a-z]*)([^a-z\d/]{0,3})$/.exec(path.slice(Math.max(end, start - 20), start).toLowerCase()) ?? [];
    end = start + text.length;
    const [date, side] = [readDate(groups, dateOrder), groups['old'] ? '0' : groups['new'] && '1'];
    const isRelease = text.includes('.') && (word === 'v' || text.split('.').length > 2);
    const ofNumber = text.includes('.')
      ? 'job number'
      : (NUMBER_TYPES.find(([words]) => words.test(word))?.[1] ?? 'number');
    const type = date ? 'date' : side ? 'side' : groups['copy'] ? 'copy' : isRelease ? 'release' : ofNumber;
    // Plain numbers are counted apart in the folders and in the file's name, and so is one that ends a word, as in win10.
    const group = { number: gap || !word ? String(path.includes('/', end)) : word, 'run number': word }[
      type as string
    ];
    const slot = `${type} ${group} ${countWhere(marks, (mark) => mark.slot.startsWith(`${type} ${group} `))}`;
    const [value, clock] = [date ?? naturalKey(text), groups['clock']?.replace(/\D/g, '') ?? ''];
    const hasOrder = !groups['hash'] && !(groups['yearLast'] && dateOrder === 'unknown');
    if (end > from)
      marks.push({ type, start, end, slot, word, value, clock, key: hasOrder ? (side ?? value) : undefined });
  }
  return marks;
}

export type Replacement = Span & { text: string };

export const replaceSpans = (path: string, spans: readonly Replacement[]): string =>
  spans
    .toSorted((a, b) => b.start - a.start)
    .reduce((text, span) => text.slice(0, span.start) + span.text + text.slice(span.end), path);

/** A path with `#` in the place of its dates and numbers, apart from those that name a job. */
export function getShape(path: string): string {
  const marks = findMarks(path, 'day').filter(({ type }) => type !== 'side' && type !== 'job number');
  return replaceSpans(
    path,
    marks.map((mark) => ({ ...mark, text: '#' })),
  );
}

/** The source of a regular expression for any date, without its groups. */
export const ANY_DATE = `(?:${DATES.join('|')})(?:${CLOCK})?(?!\\d)`.replace(/\(\?<\w+>/g, '(?:');
