import { formatCodePoint } from '../lib/visible.ts';
import { isInStrayLine } from './stray-lines.ts';

// The messages for JSON syntax errors. None quotes more than one character, since the text may hold private values.

export interface Fault {
  offset: number;
  message: string;
}

export type Expectation = 'value' | 'key' | 'colon' | 'separator';

export const CUT_SHORT =
  'The document is cut short: it ends before its brackets close. Copy or export it again, whole.';
export const START_MISSING =
  'The start of the document is cut off, or a bracket closes too early. Copy or export it again, whole.';

export const UNEVEN_PREFIXES =
  'There is JSON here, but other text stands before its lines, and not in one form on them all. Remove that text.';
export const STRAY_LINE =
  'This line does not fit the JSON around it. If it is a log’s line that got into the document, remove it.';
export const NO_JSON = 'There is no JSON here, only plain text.';

/** Mistakes that are recognised by their first characters, whatever the grammar expected there. */
const COMMON_MISTAKES: readonly (readonly [RegExp, string])[] = [
  [/^(\/[/*]|#)/, 'JSON does not allow comments. Remove this one.'],
  [
    /^[“”„‘’]/,
    'This is a curly quote, as chat apps and word processors write them. JSON needs straight ones (").',
  ],
  [/^'/, 'JSON needs double quotes ("), not single ones.'],
  [/^(```|~~~|\.\.\.|…)/, CUT_SHORT],
  [/^\0/, 'There is a NUL character here, as in UTF-16 without a byte order mark. Save the file as UTF-8.'],
];

const BAD_VALUES: readonly (readonly [RegExp, string])[] = [
  [/^(True|False|None)\b/, 'JSON writes true, false and null in lower case; this is Python’s spelling.'],
  [/^(NaN|-?Infinity|undefined)\b/, 'JSON has no NaN, Infinity or undefined. Write a number or null.'],
  [/^[-+.\d]/, 'This is not a JSON number. Write it like 12, -0.5 or 1e3, or put it in double quotes.'],
];

const UNFINISHED_VALUE = /^(-|-?\d+\.|-?[\d.]+e[+-]?|t|tr|tru|f|fa|fal|fals|n|nu|nul)\s*$/i;

export function explainStringError(text: string, at: number): string {
  const rest = text.slice(at, at + 12);
  if (at + rest.length === text.length && /^(\\(u[\da-f]{0,3})?)?\s*$/i.test(rest)) return CUT_SHORT;
  if (rest.startsWith('\\')) return 'This backslash starts no JSON escape. Write a backslash as \\\\.';
  if (rest.startsWith('\0') && text[at + 2] === '\0') return explainCommonMistake(rest) ?? CUT_SHORT;
  if (!/^[\r\n]/.test(rest)) {
    return `A string holds the invisible control character ${formatCodePoint(rest)}. Remove it or escape it.`;
  }
  return /[“”]\s*[,:]?\s*$/.test(text.slice(Math.max(0, at - 4), at))
    ? 'A string ends in a curly quote. JSON needs straight ones (").'
    : 'The line ends inside a string: a closing quote is missing, or the line was wrapped when it was copied.';
}

export function explainCommonMistake(rest: string): string | undefined {
  const mistake = COMMON_MISTAKES.find(([pattern]) => pattern.test(rest))?.[1];
  if (mistake || !/^[\p{C}\p{Z}]/u.test(rest)) return mistake;
  return `There is an invisible character here, ${formatCodePoint(rest)}, which JSON does not allow. Delete it.`;
}

interface Unexpected {
  at: number;
  /** Where the previous token starts. */
  previous: number;
  expected: Expectation;
  closer: string | undefined;
}

export function explainUnexpected(text: string, { at, previous, expected, closer }: Unexpected): Fault {
  const rest = text.slice(at, at + 40);
  const here = (message: string): Fault => ({ offset: at, message });
  if (text[previous] === ',' && rest[0] === closer)
    return {
      offset: previous,
      message: `JSON does not allow a trailing comma before “${closer}”. Remove it.`,
    };
  const mistake = explainCommonMistake(rest);
  if (mistake) return here(mistake);
  if (isInStrayLine(text, at)) return here(STRAY_LINE);
  if (expected === 'key') return here('A key in double quotes was expected here.');
  if (expected === 'colon') return here('A colon was expected here, after the key.');
  if (expected === 'separator') return here(`A comma or “${closer}” is missing before this.`);
  if (at + rest.length === text.length && UNFINISHED_VALUE.test(rest)) return here(CUT_SHORT);
  const badValue = BAD_VALUES.find(([pattern]) => pattern.test(rest))?.[1];
  return here(badValue ?? 'A value was expected here. Text needs double quotes.');
}
