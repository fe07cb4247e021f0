import { asList, asNumber, asObjects, asText, isObject } from '../lib/json.ts';
import { countWhere, isOneOf } from '../lib/lists.ts';
import { shorten } from '../lib/words.ts';
import { type Doubt, DOUBT_IDS } from './doubt.ts';

/** The placeholders of a pattern for `--runs`. */
export const PLACEHOLDER = /(\{run\}|\{job\}|\{attempt\}|\*)/;

/** Matching a path takes longer with each placeholder, and a link may bring any pattern. */
const MAX_PLACEHOLDERS = 8;

/** Says why a text cannot state the layout of the runs. It must be `files`, `folders` or a pattern. */
export function findLayoutMistake(text: string): string | undefined {
  if (text === 'files' || text === 'folders') return undefined;
  const pieces = text.split(PLACEHOLDER);
  const unknown = /\{[^{}]*\}/.exec(pieces.filter((_, at) => at % 2 === 0).join('/'));
  if (unknown) return `${shorten(unknown[0], 40)} is not one of {run}, {job}, {attempt} and *.`;
  if (countWhere(pieces, (piece) => piece === '{run}') !== 1)
    return 'Give files, folders, or a pattern that has {run} once, such as build-{run}/{job}.xml.';
  if (/(\*|\{job\}){2}/.test(text)) return 'Put some text between one {job} or * and the next.';
  return pieces.length > 2 * MAX_PLACEHOLDERS + 1 || text.length > 500
    ? `A pattern may have at most ${MAX_PLACEHOLDERS} placeholders and 500 characters.`
    : undefined;
}

export const parseLayout = (value: unknown): string | undefined =>
  typeof value === 'string' && !findLayoutMistake(value) ? value : undefined;

/** Where a document stood in the history of the link's sender. Without a `run`, it was in no history. */
export interface Placement {
  job?: string;
  /** The run's position in its series, from 0, and the run's name if that differs from the document's name. */
  run?: number;
  label?: string;
  /** Documents that have the same place in their runs, such as `linux/junit.xml`, share this number. */
  place?: number;
  isCopy?: boolean;
  /** These three describe the whole series. One document of the newest run carries them. */
  grouping?: string;
  doubts?: Doubt[];
  lacksNewestRun?: boolean;
  /** The layout that the sender stated. The placement holds until the recipient states another. */
  layout?: string;
}

const parseText = (value: unknown): string | undefined => shorten(asText(value), 2000) || undefined;

/** A link is untrusted, so only well-formed values are kept. A doubt with an unknown id still counts as a doubt. */
export function parsePlacement(value: unknown): Placement | undefined {
  if (!isObject(value)) return undefined;
  return {
    job: parseText(value['job']),
    run: asNumber(value['run']),
    label: parseText(value['label']),
    place: asNumber(value['place']),
    lacksNewestRun: value['lacksNewestRun'] === true,
    isCopy: value['isCopy'] === true,
    grouping: parseText(value['grouping']),
    doubts: asObjects(value['doubts']).map(({ id, message }) => ({
      id: isOneOf(DOUBT_IDS, id) ? id : 'missing-run',
      message: parseText(message) ?? '',
    })),
  };
}

export function parseAliases(value: unknown): number[] | undefined {
  return value === undefined ? undefined : asList(value).map((alias) => asNumber(alias) ?? 0);
}
