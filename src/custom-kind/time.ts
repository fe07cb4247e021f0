import { asNumber, asText } from '../lib/json.ts';
import { findMatches } from './paths.ts';

const RFC_3339 = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d):(\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/;
/** As seconds this is the year 5138, and as milliseconds 1973. */
const FEWEST_MILLISECONDS = 1e11;
const YEAR_10000 = Date.UTC(10_000, 0);

function parseTime(text: string): number {
  // A time without an offset is UTC, so that runs have one order for every user.
  const [, day, minute = '00:00', second = 0, fraction = 0, offset = 'Z'] =
    RFC_3339.exec(text.toUpperCase()) ?? [];
  // Some browsers take 30 February for a day in March.
  if (!day || new Date(day).getUTCDate() !== Number(day.slice(-2)) || Number(second) > 60) return NaN;
  return Date.parse(`${day}T${minute}:00${offset}`) + 1000 * (Number(second) + Number(fraction));
}

function toMilliseconds(value: unknown): number {
  const number = asNumber(value);
  if (number === undefined) return parseTime(asText(value));
  return number < FEWEST_MILLISECONDS ? number * 1000 : number;
}

/** The first time that a path finds, in milliseconds since 1970. Producers write zero for a time that they lack. */
export function findTime(root: unknown, pattern: string): number | undefined {
  return findMatches(root, pattern)
    .map(({ value }) => Math.round(toMilliseconds(value)))
    .find((time) => time > 0 && time < YEAR_10000);
}
