import { isObject, getMember } from '../../lib/json.ts';
import { countWhere } from '../../lib/lists.ts';
import { toPointer } from '../../lib/pointer.ts';
import { isWithheld } from '../../privacy/withhold.ts';
import { findTables } from '../../renderers/shape/sections.ts';
import {
  isLocationKey,
  isMessageKey,
  isStatusKey,
  guessNameKey,
  severityRank,
} from '../../renderers/shape/words.ts';
import { findDeeperRows } from '../deeper-rows.ts';
import type { SubjectsSpec } from '../extension.ts';
import { findMisfits } from '../misfits.ts';
import { listKeys } from '../nearest.ts';
import { findMatches, findValues } from '../paths.ts';
import { parseKey } from '../row-keys.ts';
import { findDistinguishingKey, findRepeatedNames } from '../same-name.ts';
import { readSubjects } from '../subjects.ts';
import { ifAny } from './types.ts';
import {
  isBaselineKey,
  isFindingsKey,
  type GuessedOutcome,
  guessOutcome,
  guessFailureStatuses,
  withLowerLevels,
} from './words.ts';

const MOST_STATUSES = 12;
const MOST_NAME_KEYS = 3;

const listValues = (rows: readonly unknown[], key: string): unknown[] => [
  ...new Set(
    rows
      .map((row) => parseKey(key).reduce(getMember, row))
      .filter((value) => value !== undefined && value !== null),
  ),
];

/** Guesses which key holds the rows' status. */
function guessStatusKey(rows: readonly unknown[]): string | undefined {
  const keys = listKeys(rows);
  // The status may be nested, as in `"result": { "status": "failed" }`.
  const inner = keys.filter(isStatusKey).flatMap((outer) =>
    listKeys(listValues(rows, outer))
      .filter(isStatusKey)
      .map((key) => toPointer([outer, key])),
  );
  const scored = [...keys, ...inner].flatMap((key) => {
    const values = listValues(rows, key);
    const isPlain = values.every((value) => typeof value === 'string' || typeof value === 'boolean');
    const known = countWhere(values, (value) => guessOutcome(key, value)) / values.length;
    const score = known + Number(isStatusKey(key)) + Number(typeof values[0] === 'string') / 10;
    return isPlain &&
      values.length <= MOST_STATUSES &&
      (known >= 0.5 || (isStatusKey(key) && values.length > 0))
      ? [{ key, score }]
      : [];
  });
  return scored.toSorted((a, b) => b.score - a.score)[0]?.key;
}

/**
 * Guesses the status key and its lists. A status of unclear meaning is put in no list, so the report's header names
 * it.
 */
function draftStatusLists(rows: readonly unknown[], listKey: string): Partial<SubjectsSpec> {
  const status = guessStatusKey(rows);
  const values = status === undefined ? [] : listValues(rows, status);
  const meaning = (wanted: GuessedOutcome): unknown[] =>
    values.filter((value) => guessOutcome(status ?? '', value) === wanted);
  const [success, failure, other] = [meaning('success'), meaning('failure'), meaning('other')];

  const areSeverities =
    values.length > 0 && values.every((value) => severityRank(String(value)) !== undefined);
  // Without a list of failures, a finding fails unless its level is known to be lower.
  if (success.length === 0 && (isFindingsKey(listKey) || areSeverities))
    return { status, other: ifAny(withLowerLevels(other)), absent: 'fixed' };
  if (status === undefined) return {};
  const failures = ifAny(failure) ?? [...new Set(success.flatMap(guessFailureStatuses))];
  return { status, success, failure: failures, other: ifAny(other) };
}

/** Adds keys of the row or of its parents to `name`, for as long as each key tells more rows apart. */
function extendName(documents: readonly unknown[], spec: SubjectsSpec, ownKeys: readonly string[]): string[] {
  const { name = [] } = spec;
  const repeatsUnder = (keys: string[]) =>
    documents.flatMap((root) =>
      findRepeatedNames(readSubjects(root, { at: spec.at, name: keys })).map((pair) => [root, pair] as const),
    );
  const repeats = repeatsUnder(name);
  if (!repeats[0] || name.length >= MOST_NAME_KEYS) return name;
  const parentKey = findDistinguishingKey(...repeats[0]);
  const better = [...(parentKey ? [[parentKey, ...name]] : []), ...ownKeys.map((key) => [...name, key])].find(
    (keys) => repeatsUnder(keys).length < repeats.length,
  );
  return better ? extendName(documents, { ...spec, name: better }, ownKeys) : name;
}

const MOST_TABLES = 4;

/**
 * The paths of the rows of the likeliest main table, and of sibling tables with the same status key, such as `e2e`
 * beside `unit`. A report that has a status and no such table is its own row.
 */
function guessTablePaths(documents: readonly unknown[]): string[] {
  const candidates = documents.flatMap((value) =>
    findTables(value).flatMap(({ collection: { pattern, rows } }, rank) => {
      const values = rows.map((row) => row.value);
      return values.some(isObject) ? [{ at: `${pattern}/*`, rank, status: guessStatusKey(values) }] : [];
    }),
  );
  const [best] = candidates.toSorted((a, b) => Number(!a.status) - Number(!b.status) || a.rank - b.rank);
  if (!best || (!best.status && documents.length > 1))
    if (guessStatusKey(documents) !== undefined) return [''];
  if (!best) return [];
  const getParentPath = (at: string): string => at.split('/').slice(0, -2).join('/');
  const isBeside = ({ at, status }: typeof best): boolean =>
    status !== undefined &&
    status === best.status &&
    listValues(findValues(documents, at), status).some((value) => guessOutcome(status, value)) &&
    getParentPath(at) === getParentPath(best.at) &&
    !isBaselineKey(at) &&
    documents.every((root) => findMatches(root, at.slice(0, -2)).length > 0);
  return [...new Set([best, ...candidates.filter(isBeside)].map(({ at }) => at))].slice(0, MOST_TABLES);
}

/**
 * The key that names the rows' parent. It goes into `name`, since a later run may repeat a row's name under another
 * parent.
 */
function guessParentKeys(documents: readonly unknown[], at: string): string[] {
  const outer = at.split('/').slice(0, -2).join('/');
  const parents = outer.endsWith('/*') ? findValues(documents, outer) : [];
  const key = guessNameKey(listKeys(parents), parents, '');
  return key === undefined ? [] : [`../${key}`];
}

function draftSpec(documents: readonly unknown[], found: string): SubjectsSpec {
  const at = documents.map((root) => findDeeperRows(root, { at: found })?.path).find(Boolean) ?? found;
  const rows = findValues(documents, at);
  const [listKey = ''] = at.split('/').slice(-2);
  const judging = draftStatusLists(rows, listKey);
  const keys = listKeys(rows).filter(
    (key) => key !== judging.status && !rows.some((row) => isWithheld(getMember(row, key))),
  );
  const textKeys = keys.filter((key) => listValues(rows, key).some((value) => typeof value === 'string'));

  const isKeyed = documents.some(
    (root) => at !== '' && typeof findMatches(root, at)[0]?.path.at(-1) === 'string',
  );
  const nameKey = isKeyed ? undefined : guessNameKey(keys, rows, listKey);
  const reason = textKeys.find(
    (key) => key !== nameKey && (isMessageKey(key) || /^(text|details?)$/.test(key)),
  );
  // Only texts locate a finding, since its line number changes from run to run.
  const places = textKeys.filter((key) => key !== nameKey && isLocationKey(key));
  const above = guessParentKeys(documents, found).map((key) => (at === found ? key : `.${key}`));
  const first = nameKey === undefined ? [] : [...above, nameKey];
  const others = textKeys.filter(
    (key) =>
      key !== nameKey &&
      key !== reason &&
      listValues(rows, key).length <= Math.max(MOST_STATUSES, rows.length / 2),
  );
  const name = judging.absent
    ? [...first, ...places.slice(0, 1), ...(nameKey === undefined && reason && !isKeyed ? [reason] : [])]
    : first.length > 0
      ? extendName(documents, { at, name: first }, [...places, ...others])
      : [];

  const whole: SubjectsSpec = {
    at,
    name: ifAny(name),
    status: judging.status,
    reason,
    ...judging,
  };
  // The draft must fit every document that it comes from, so it leaves out the name or the status if they do not.
  const fits = (option: SubjectsSpec): boolean =>
    documents.every((root) => findMisfits(root, option).every(({ rule }) => rule === 'schema/subjects'));
  const spec = [whole, { ...whole, name: undefined }, { at, name: whole.name, reason }].find(fits);
  return spec ?? { at };
}

/**
 * Guesses `subjects`, the main table first. `foundAt` is where that table was found, before any `**` was put into
 * its path.
 */
export function draftSubjects(documents: readonly unknown[]): { specs: SubjectsSpec[]; foundAt: string } {
  const paths = guessTablePaths(documents);
  return { specs: paths.map((at) => draftSpec(documents, at)), foundAt: paths[0] ?? '' };
}
