// What the results of `check` and `history` have in common.
import stripAnsi from 'strip-ansi';
import { readSubjectRows } from '../inspection/digest.ts';
import type { InspectedDocument } from '../inspection/inspected.ts';
import { explainFailure } from '../inspection/present.ts';
import { groupBy } from '../lib/lists.ts';
import { getOrCreate } from '../lib/memo.ts';
import { type Explained, findCause } from '../model/cause.ts';
import type { Doubt } from '../model/doubt.ts';
import { formatFailureDetails } from '../model/failure-as-text.ts';
import type { Acceptance } from '../model/known-failure.ts';
import type { Location, Subject } from '../model/report.ts';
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

/** A comment or an annotation is read without the command's errors, so the result tells of the paths that it lacks. */
export const toUnopenedDoubts = (errors: readonly string[]): Doubt[] =>
  errors.map((message) => ({ id: 'unreadable', message }));

/** Only the result for annotations has these keys, from which they find a failure's file in the repository. */
export interface FailureSource {
  fullPath?: string;
  /** The path of the report that lists the failure. */
  report?: string;
}

export const describeSource = ({ format }: Options, report?: string, location?: Location): FailureSource =>
  format === 'github' ? { report, fullPath: location?.fullPath } : {};

/** The public keys of a failure that may be absent. A known failure's entry is not named, since its name may be private. */
export function describeFailure(
  failure: Explained & { location?: Location },
  known?: Acceptance,
  whole?: Subject,
) {
  return withoutUndefined({
    file: failure.location?.file,
    line: failure.location?.line,
    title: failure.title,
    cause: findCause(failure),
    message: whole && stripAnsi(whole.message || whole.causeText || whole.reason || ''),
    details: whole && formatFailureDetails(whole),
    acceptance: known && { reason: known.reason, url: known.url, until: known.until },
  });
}

/**
 * Makes the function that reads a failed subject whole, for `--verbose`. A summary keeps only a failure's reason. The
 * failures are kept by document, since a large set has to parse a document again to read it.
 */
export function createFailureReader(documents: readonly InspectedDocument[]) {
  const byId = new Map(documents.map((document) => [document.id, document]));
  const failuresById = new Map<string, Map<string, Subject[]>>();
  const readFailures = (document: InspectedDocument) =>
    groupBy(
      readSubjectRows(document, DEFAULT_DISCLOSURE).subjects.filter(({ outcome }) => outcome === 'failure'),
      ({ pointer }) => pointer,
    );
  return (
    documentId: string,
    { pointer, reason }: { pointer: string; reason: string },
  ): Subject | undefined => {
    const document = byId.get(documentId);
    // Several subjects can have one row, as a package's advisories do.
    const ofRow =
      document && getOrCreate(failuresById, documentId, () => readFailures(document)).get(pointer);
    return ofRow?.find((subject) => explainFailure(subject).reason === reason);
  };
}

export type ReadFailure = ReturnType<typeof createFailureReader>;
