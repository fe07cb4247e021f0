import { asList, asNumber, asObjects, asText, isObject } from '../lib/json.ts';
import { isOneOf } from '../lib/lists.ts';
import { shorten } from '../lib/words.ts';
import { type Doubt, DOUBT_IDS } from './doubt.ts';

/** What the reader takes for one run, in place of the guess. */
export const RUN_UNITS = ['files', 'folders'] as const;
export type RunUnit = (typeof RUN_UNITS)[number];

export const parseRunUnit = (value: unknown): RunUnit | undefined =>
  isOneOf(RUN_UNITS, value) ? value : undefined;

/** Where a link's sender had a document in their history. Without a `run` it was in none. */
export interface Placement {
  job?: string;
  /** The run's place in its series, from 0, and its name unless that is the document's. */
  run?: number;
  label?: string;
  isCopy?: boolean;
  /** One document of the newest run tells these of the whole series. */
  grouping?: string;
  doubts?: Doubt[];
  /** The sender's unit. The placement holds until the reader chooses another. */
  unit?: RunUnit;
}

const textIn = (value: unknown): string | undefined => shorten(asText(value), 2000) || undefined;

/** A link is untrusted, so only what is well-formed is kept. A doubt of a later release stays a doubt. */
export function parsePlacement(value: unknown): Placement | undefined {
  if (!isObject(value)) return undefined;
  return {
    job: textIn(value['job']),
    run: asNumber(value['run']),
    label: textIn(value['label']),
    isCopy: value['isCopy'] === true,
    grouping: textIn(value['grouping']),
    doubts: asObjects(value['doubts']).map(({ id, message }) => ({
      id: isOneOf(DOUBT_IDS, id) ? id : 'missing-run',
      message: textIn(message) ?? '',
    })),
  };
}

export function parseAliases(value: unknown): number[] | undefined {
  return value === undefined ? undefined : asList(value).map((alias) => asNumber(alias) ?? 0);
}
