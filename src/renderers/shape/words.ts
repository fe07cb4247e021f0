import { getMember } from '../../lib/json.ts';
import type { Tone } from '../../model/section.ts';

// The words that reports of any tool tend to use. They only order, arrange and colour what is shown.

const simplifyKey = (key: string): string => key.toLowerCase().replace(/[^a-z\d]/g, '');
const keyMatcher = (pattern: RegExp) => (key: string) => pattern.test(simplifyKey(key));

export const isStatusKey = keyMatcher(
  /^(status|severity|level|outcome|result|state|verdict|conclusion|actions?|ok|passed|success)$/,
);
export const isMessageKey = keyMatcher(
  /^(msg|messagetext|reason|error|description|summary|output|title)$|messages?$/,
);
export const isLocationKey = keyMatcher(
  /^(file|filename|filepath|path|uri|url|row|(start)?line(no|number)?)$/,
);
export const isScoreKey = keyMatcher(/(score|pct|rating|grade)$|^percent/);
export const isCountKey = keyMatcher(/(count|total|fails|failed|failures|errors|passes)$/);
export const isTimeKey = keyMatcher(/^(ts|time|timestamp)$/);
/** Keys for where a finding ends, or for its offset, which add little to its line number. */
export const isMinorKey = keyMatcher(/^end(line|col|loc|pos|$)|^offset$/);
export const isFindingsKey = keyMatcher(
  /(results|findings|tests|cases|messages|issues|vulnerabilities|diagnostics|errors|violations|changes|checks)$/,
);
export const isSettingsKey = keyMatcher(
  /^(config|configuration|settings|options|meta|metadata|tool|rules|env|environment|schema)$/,
);
export const isVersionKey = keyMatcher(/version|release/);

export const isHash = (text: string): boolean => /^(\w+:)?(?=.*[a-f])[\da-f-]{16,}$/i.test(text);
/** Encoded data, such as an image. */
export const isBlob = (value: unknown): boolean =>
  typeof value === 'string' && /^(data:\S*,)?[\w+/=-]{200}/.test(value);

const NAME_KEYS = [
  /^fullname$/,
  /^address$/,
  /^name$/,
  /^(title|label|test)$/,
  /^(id|key)$/,
  /^(rule|ruleid|code)$/,
  /^(file|filename|filepath|path|target)$/,
  /(name|id)$/,
  /^(url|uri|href)$/,
];

/**
 * Guesses the key that names a list's records. The order of keys must not affect the guess, or two documents' rows
 * would not match in a comparison.
 */
export function guessNameKey(
  keys: Iterable<string>,
  records: readonly unknown[],
  listName: string,
): string | undefined {
  // For example, VulnerabilityID in a list called Vulnerabilities.
  const isNamedAfterList = (key: string): boolean =>
    /.(id|name)$/.test(key) && listName.length > 3 && key.startsWith(simplifyKey(listName).slice(0, 4));
  const rankKey = (key: string): number =>
    isNamedAfterList(simplifyKey(key)) ? 0 : NAME_KEYS.findIndex((pattern) => pattern.test(simplifyKey(key)));
  return [...keys]
    .filter(
      (key) =>
        rankKey(key) !== -1 &&
        records.some((record) => ['string', 'number'].includes(typeof getMember(record, key))),
    )
    .toSorted((a, b) => rankKey(a) - rankKey(b) || (a < b ? -1 : 1))[0];
}

const SEVERITIES =
  'blocker fatal critical high severe major error medium moderate warning warn low minor note notice info information informational hint negligible debug trace none unknown'.split(
    ' ',
  );

/** For each tone: the words that have it in any column, and the words that have it only under a status key. */
const TONE_WORDS: [Tone, RegExp, RegExp][] = [
  [
    'bad',
    /^(fail(ed|ure|ing)?|error(ed)?|fatal|broken|timed?.?out)$/i,
    /^(blocker|critical|high|severe|major|level[56]0|status(code)?5\d\d|(ok|passed|success)false)$/i,
  ],
  [
    'warn',
    /^(warn(ing)?|flaky)$/i,
    /^(medium|moderate|level40|actions?(delete|destroy)|status(code)?4\d\d)$/i,
  ],
  ['good', /^(ok|pass(ed|ing)?|success|succeeded)$/i, /^(status(code)?2\d\d|(ok|passed|success)true)$/i],
];

/** The tone that a word usually has under a key. A high severity is bad, but a high confidence is not. */
export function usualTone(key: string, word: string): Tone {
  const inContext = isStatusKey(key) && severityRank(word) !== undefined ? word : simplifyKey(key) + word;
  return (
    TONE_WORDS.find(([, anywhere, underKey]) => anywhere.test(word) || underKey.test(inContext))?.[0] ??
    'neutral'
  );
}

/** Ranks a severity, from 0 for the worst. Returns undefined for any other word. */
export function severityRank(word: string): number | undefined {
  const rank = SEVERITIES.indexOf(word.toLowerCase());
  return rank === -1 ? undefined : rank;
}
