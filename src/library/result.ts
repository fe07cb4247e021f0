// What the results of `check` and `history` have in common.
import type { InspectedDocument } from '../inspection/inspected.ts';
import type { Acceptance } from '../model/known-failure.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { recordOf } from '../sharing/record.ts';
import type { Options } from './options.ts';

/** The library returns exactly the keys that the command prints. */
const withoutUndefined = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;

/** The record hashes every document, so it is made only for a copy that is meant to be filed. */
export async function buildResultHead(documents: readonly InspectedDocument[], { title, format }: Options) {
  const record =
    (format === 'markdown' || (format === 'json' && title)) &&
    (await recordOf(documents, DEFAULT_DISCLOSURE, true));
  return { format: 1 as const, ...(title && { title }), ...(record && { record: withoutUndefined(record) }) };
}

/** Leaves out whatever else an entry of a file of known failures holds. */
export const toAcceptance = ({ reason, url, until }: Acceptance): Acceptance =>
  withoutUndefined({ reason, url, until });
