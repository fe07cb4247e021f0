// What the results of `check` and `history` have in common.
import type { InspectedDocument } from '../inspection/inspected.ts';
import type { Acceptance } from '../model/known-failure.ts';
import type { Location } from '../model/report.ts';
import { DEFAULT_DISCLOSURE } from '../model/sensitive.ts';
import { buildFiledRecord } from '../sharing/record.ts';
import type { Options } from './options.ts';

/** The library returns exactly the keys that the command prints. */
const withoutUndefined = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;

/** The record hashes every document, so it is made only for a copy that is meant to be filed. */
export async function buildResultHead(documents: readonly InspectedDocument[], { title, format }: Options) {
  const record =
    title &&
    (format === 'markdown' || format === 'json') &&
    (await buildFiledRecord(documents, DEFAULT_DISCLOSURE, true));
  return { format: 1 as const, ...(title && { title }), ...(record && { record: withoutUndefined(record) }) };
}

/** The public keys for where a subject failed and why that is accepted. An entry's name stays out, since it may be private. */
export function describeFailure(location?: Location, known?: Acceptance) {
  const acceptance = known && { reason: known.reason, url: known.url, until: known.until };
  return (location ?? known) && withoutUndefined({ file: location?.file, line: location?.line, acceptance });
}
