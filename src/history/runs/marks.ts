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
/** The first that fits says what a number is. Each is tried on the word before the number, a space and the number. */
const NUMBER_TYPES: readonly (readonly [RegExp, MarkType])[] = [
  [/^v .*\.|\..*\./, 'release'],
  [new RegExp(`\\.|^(${JOB_WORDS}) `), 'job number'],
  [/^attempt /, 'attempt'],
  [new RegExp(`^(${RUN_WORDS}) `), 'run number'],
];

const MONTH_NAMES = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const NAMED = `(?:${MONTH_NAMES.join('|')})[a-z]*`;
const [YEAR, MONTH, DAY] = ['(?:19|20)\\d\\d', '(?:1[0-2]|0?[1-9])', '(?:[12]\\d|3[01]|0?[1-9])'];
const DATE = [
  // A folder for each month may have files such as night-30.json.
  `${YEAR}[-_./]${MONTH}(?:[-_./]|/(?!${JOB_WORDS})[a-z]+[-_]?)${DAY}`,
  `${YEAR}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|3[01])`,
  `(?<yearLast>${DAY}[-_.]${DAY}[-_.]${YEAR})`,
  `(?<named>${DAY}[-_. ]?${NAMED}[-_. ]?${YEAR}|${NAMED}[-_. ]?${DAY},?[-_. ]${YEAR}|${YEAR}[-_./ ]${NAMED}[-_./ ]${DAY})`,
].join('|');
const [HOUR, SIXTIETH] = ['(?:[01]\\d|2[0-3])', '[-:._]?[0-5]\\d'];
/** A time of day that is not like a year, or the count of the day's builds that Azure Pipelines writes, as in 20261001.2. */
const CLOCK = `(?:[-_ t/]?${HOUR}(?:${SIXTIETH}){2}(?:[.,]\\d+)?|(?![-_ ]20[1-3]\\d)[-_ t]?${HOUR}${SIXTIETH}|t${HOUR})z?|(?<=\\d{8})\\.\\d`;
const UUID = '[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}';
const MARK = new RegExp(
  [
    `(?<![a-z\\d])(?:(?<hash>${UUID}|g?(?=\\d*[a-f])[\\da-f]{7,64})|(?<old>${OLD_SIDES})|(?<new>${NEW_SIDES}))(?![a-z\\d])`,
    `(?<!\\d)(?<date>${DATE})(?<clock>${CLOCK})?(?![a-z\\d])`,
    // A browser numbers a download as in `run (1)`. The numbers in `tests (20)` and `2-of-3` are a job's.
    '(?<copy>(?<=\\()\\d(?=\\)))|(?<job>(?<=\\()\\d+(?=\\))|\\d+(?=[-_ ]of[-_ ]\\d))',
    // A digit between letters, as in e2e, is part of a word.
    '\\d+(?:\\.\\d+)+|(?<![a-z\\d])\\d+|\\d+(?![a-z\\d])',
  ].join('|'),
  'gi',
);

/** The source of a regular expression for any date, without its groups. */
export const ANY_DATE = `(?:${DATE})(?:${CLOCK})?(?!\\d)`.replace(/\(\?<\w+>/g, '(?:');

/** Which part comes first in the dates that end in their year. Only a day past the twelfth shows that, or full stops. */
export function findDateOrder(paths: readonly string[]): 'day' | 'month' | 'unknown' {
  const dates = [...paths.join('\n').matchAll(MARK)].flatMap(({ groups }) => groups?.['yearLast'] ?? []);
  const [firsts = [], seconds = []] = [0, 1].map((at) => dates.map((date) => Number(date.split(/\D/)[at])));
  if (seconds.some((number) => number > 12)) return 'month';
  if (firsts.some((number) => number > 12) || dates.some((date) => date.includes('.'))) return 'day';
  // Either order sorts the dates alike while one of the two parts stays the same.
  return new Set(firsts).size > 1 && new Set(seconds).size > 1 ? 'unknown' : 'day';
}

/** A date as eight digits, the year first. */
function readDate(date: string, isNamed: boolean, isMonthFirst: boolean): string {
  const month = String(MONTH_NAMES.findIndex((name) => date.toLowerCase().includes(name)) + 1);
  const parts = [...(date.match(/\d+/g) ?? [])].toSpliced(1, 0, ...(isNamed ? [month] : []));
  const [a = '', b = '', c = ''] = parts;
  const yearFirst = a.length >= 4 ? parts : isMonthFirst && !isNamed ? [c, a, b] : [c, b, a];
  return yearFirst.map((part) => part.padStart(2, '0')).join('');
}

export function findMarks(path: string, dateOrder: ReturnType<typeof findDateOrder> = 'day'): Mark[] {
  const marks: Mark[] = [];
  for (const { 0: text, index: start, groups = {} } of path.matchAll(MARK)) {
    const { date, named, yearLast, hash, copy, job, old, clock = '' } = groups;
    const before = path.slice(Math.max(marks.at(-1)?.end ?? 0, start - 20), start).toLowerCase();
    const [, word = '', gap] = /([a-z]*)([^a-z\d/]{0,3})$/.exec(before) ?? [];
    const [end, side] = [start + text.length, old ? '0' : groups['new'] && '1'];
    const ofNumber = NUMBER_TYPES.find(([form]) => form.test(`${word} ${text}`))?.[1];
    const type = date ? 'date' : side ? 'side' : copy ? 'copy' : job ? 'job number' : (ofNumber ?? 'number');
    // Plain numbers are counted apart in the folders and in the file's name, and so is one that ends a word, as in win10.
    const ofPlain = word && !gap ? word : path.includes('/', end);
    const group = `${type} ${type === 'number' ? ofPlain : type === 'run number' && word} `;
    const slot = group + countWhere(marks, (mark) => mark.slot.startsWith(group));
    const value = date ? readDate(date, Boolean(named), dateOrder === 'month') : naturalKey(text);
    const key = hash || (yearLast && dateOrder === 'unknown') ? undefined : (side ?? value);
    marks.push({ type, start, end, slot, word, value, clock: clock.replace(/\D/g, ''), key });
  }
  return marks;
}

/** Writes each span's `text` in its place, or else the `filler`. */
export function replaceSpans(path: string, spans: (Span & { text?: string })[], filler = ''): string {
  return spans
    .toSorted((a, b) => b.start - a.start)
    .reduce((whole, { start, end, text = filler }) => whole.slice(0, start) + text + whole.slice(end), path);
}

/** A path with `#` in the place of its dates and numbers, apart from those that name a job. */
export function getShape(path: string): string {
  const changing = findMarks(path).filter(({ type }) => type !== 'side' && type !== 'job number');
  return replaceSpans(path, changing, '#');
}
