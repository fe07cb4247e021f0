import { capitalise } from '../../lib/words.ts';
import { isStatusKey } from '../../renderers/shape/words.ts';

// What the words of a report usually mean. These guesses end up in the drafted schema, where the user can change
// them.

const FAILURE =
  /^(fail(s|ed|ures?|ing)?|err(ors?|ored)?|fatal|broken|crash(ed)?|timed?.?outs?|red|nok|not.?ok|ko|unexpected|invalid|blocker|critical|high|severe)$/i;
const SUCCESS = /^(ok|pass(es|ed|ing)?|success(es|ful)?|succeeded|green|valid|expected|healthy)$/i;
const OTHER =
  /^(skip(s|ped)?|pending|todo|ignored|disabled|warn(ings?)?|medium|moderate|low|minor|notes?|notice|info(rmational)?|negligible|hint|debug|trace)$/i;

export type GuessedOutcome = 'failure' | 'success' | 'other';

export const guessWordOutcome = (word: string): GuessedOutcome | undefined =>
  FAILURE.test(word) ? 'failure' : SUCCESS.test(word) ? 'success' : OTHER.test(word) ? 'other' : undefined;

/** Splits a key into words: `numFailedTests` gives `num`, `failed` and `tests`. */
export const splitKey = (key: string): string[] =>
  key
    .split(/[^a-zA-Z\d]+|(?<=[a-z])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());

/**
 * Guesses a status's outcome. A boolean takes its meaning from its key: `"ok": false` and `"failed": true` are
 * failures.
 */
export function guessOutcome(key: string, status: unknown): GuessedOutcome | undefined {
  // A high severity is a failure, but a high priority is not.
  if (typeof status === 'string')
    return /^(high|medium|low|critical)$/i.test(status) && !isStatusKey(key)
      ? undefined
      : guessWordOutcome(status);
  const meanings = splitKey(key).map(guessWordOutcome);
  if (typeof status !== 'boolean' || !(meanings.includes('failure') || meanings.includes('success')))
    return undefined;
  const isNegated = splitKey(key).some((word) => /^(no|not|without)$/.test(word));
  const isWordTrue = isNegated ? !status : status;
  return isWordTrue === meanings.includes('failure') ? 'failure' : 'success';
}

/** The usual milder severities, for each severity that does not count as a failure. */
const LOWER_LEVELS: Record<string, string[]> = {
  medium: ['low', 'info'],
  moderate: ['low', 'info'],
  warning: ['note', 'info'],
  warn: ['info', 'debug'],
};

/** Adds the milder severities, capitalised alike. Under a drafted schema, a severity that is not listed is a failure. */
export function withLowerLevels(levels: readonly unknown[]): unknown[] {
  const lower = levels.map(String).flatMap((level) =>
    (LOWER_LEVELS[level.toLowerCase()] ?? []).map((word) => {
      if (level === level.toUpperCase()) return word.toUpperCase();
      return level === level.toLowerCase() ? word : capitalise(word);
    }),
  );
  return [...new Set([...levels, ...lower])];
}

/** True for a key that is data, such as an address, a path or a date, and not the name of a field. */
export const isDataKey = (key: string): boolean => /.@|[/\\]|^\d|^\[removed|\w\.\w+\.\w/.test(key);

const OPPOSITES: Record<string, string[]> = {
  pass: ['fail'],
  passed: ['failed'],
  success: ['failure'],
  succeeded: ['failed'],
};

/** Guesses the statuses for failure from a status for success, for a report in which nothing failed. */
export function guessFailureStatuses(success: unknown): unknown[] {
  if (typeof success !== 'string') return [!success];
  const words = [...(OPPOSITES[success.toLowerCase()] ?? ['fail', 'failed']), 'error', 'broken'];
  return success === success.toUpperCase() ? words.map((word) => word.toUpperCase()) : words;
}

export const isTotalWord = (word: string): boolean =>
  /^(total|count|all|num|n|number|size|length|sum)$/.test(word);
export const isTimeWord = (word: string): boolean =>
  /^(time|timestamp|date|start(ed)?|created|generated|finished|at|ts)$/.test(word);
export const isSecretKey = (key: string): boolean =>
  /(token|secret|password|cookie|authorization|api.?key)$/i.test(key);
export const isFindingsKey = (key: string): boolean =>
  /(findings|issues|alerts|violations|vulnerabilities|diagnostics|problems|offenses|errors)$/i.test(key);
export const isBaselineKey = (key: string): boolean =>
  /baseline|previous|before|history|known|ignored/i.test(key);
