import { asNumber } from '../lib/json.ts';
import { getOrCreate, lazily } from '../lib/memo.ts';
import type { Explained } from '../model/cause.ts';
import type { Location, Reader, Scope, Subject } from '../model/report.ts';
import { FULL_DISCLOSURE } from '../model/sensitive.ts';
import type { InspectedDocument } from './inspected.ts';
import {
  type Audience,
  buildSummary,
  cacheByAudience,
  explainFailure,
  getContext,
  getVisibleValue,
  listVisibleSubjects,
  listWithheld,
  readReport,
} from './present.ts';

/** The status of a subject in one run. Equal statuses mostly share one object. */
export interface SubjectStatus extends Pick<
  Subject,
  'outcome' | 'tone' | 'checks' | 'succeedsIfAbsent' | 'isBelowLevel' | 'isFlaky'
> {
  word: string;
}

export interface FailedRow extends Explained {
  row: number;
  pointer: string;
  location?: Location;
  isWholeRun?: boolean;
  formerNames?: Subject['formerNames'];
}

/** A document's subjects, row by row, in a few bytes each. */
export interface SubjectList {
  documentId: string;
  /** The names that match subjects across runs. They may be private, and `shownNames` then has those to show. */
  names: readonly string[];
  shownNames?: readonly string[];
  statuses: readonly SubjectStatus[];
  /** Each row's file, if any has one, and the folder that was cut from those paths. */
  files?: readonly string[];
  folder?: string;
  scope?: Scope;
  /** Each row's line, if any has one. */
  lines?: readonly (number | undefined)[];
  /** Each row's number for each measure, or NaN if the row has none. */
  measures: readonly (readonly [name: string, values: Float64Array])[];
  exactNameParts?: Reader['exactNameParts'];
  /** By row. Any other row's pointer takes parsing the document again. */
  failures: ReadonlyMap<number, FailedRow>;
}

/**
 * All that the pages about many runs need of one document. Each part is made when it is first asked for, and keeps
 * nothing of the parsed value alive.
 */
export type Digest = ReturnType<typeof getDigest>;

export type GetDigest = (document: InspectedDocument) => Digest;

// Runs mostly repeat the names and statuses of the run before, so those are shared. Emptying a pool only costs memory.
const POOL_SIZE = 100_000;
const MOST_POOLED_LISTS = 200;
const namePool = new Map<string, string>();
const statusPool = new Map<string, SubjectStatus[]>();
/** The latest list that starts with each name. */
const listPool = new Map<string | undefined, readonly string[]>();

function pooledNames(names: readonly string[]): readonly string[] {
  const last = listPool.get(names[0]);
  if (last?.length === names.length && names.every((name, row) => name === last[row])) return last;
  const pooled = names.map((name) => getOrCreate(namePool, name, () => name));
  if (listPool.size > MOST_POOLED_LISTS) listPool.clear();
  listPool.set(pooled[0], pooled);
  return pooled;
}

function pooledStatus({
  outcome,
  status: word = outcome,
  tone,
  checks,
  succeedsIfAbsent,
  isBelowLevel,
  isFlaky,
}: Subject): SubjectStatus {
  const namesakes = getOrCreate(statusPool, checks ? [word, ...checks].join('\n') : word, () => []);
  for (const known of namesakes)
    if (known.outcome === outcome && known.tone === tone && known.succeedsIfAbsent === succeedsIfAbsent)
      return known;
  const status = { outcome, word, tone, checks, succeedsIfAbsent, isBelowLevel, isFlaky };
  namesakes.push(status);
  return status;
}

/** Copies a value's texts. A text that was read from XML is a slice, which keeps the whole file's text in memory. */
const detach = <Value>(value: Value): Value => structuredClone(value);

function listMeasures(subjects: readonly Subject[]): SubjectList['measures'] {
  const columns = new Map<string, Float64Array>();
  const createColumn = () => new Float64Array(subjects.length).fill(NaN);
  subjects.forEach(({ measures }, row) => {
    for (const name in measures) getOrCreate(columns, name, createColumn)[row] = measures[name] ?? NaN;
  });
  return [...columns];
}

/** @param wholeNames the names that match across runs, where those are not the ones shown */
export function toSubjectList(
  documentId: string,
  subjects: readonly Subject[],
  wholeNames?: readonly string[],
): SubjectList {
  for (const pool of [namePool, statusPool]) if (pool.size > POOL_SIZE) pool.clear();
  const failures = new Map<number, FailedRow>();
  subjects.forEach((subject, row) => {
    if (subject.outcome === 'failure')
      failures.set(row, {
        row,
        ...explainFailure(subject),
        pointer: subject.pointer,
        location: subject.location,
        isWholeRun: subject.isWholeRun,
        formerNames: subject.formerNames,
      });
  });
  const shownNames = pooledNames(subjects.map(({ name }) => name));
  const differs = wholeNames?.some((name, row) => name !== shownNames[row]);
  return {
    documentId,
    ...(wholeNames && differs ? { names: pooledNames(wholeNames), shownNames } : { names: shownNames }),
    statuses: subjects.map(pooledStatus),
    files: subjects.some(({ file }) => file) ? pooledNames(subjects.map(({ file = '' }) => file)) : undefined,
    lines: subjects.some(({ line }) => line) ? subjects.map(({ line }) => line) : undefined,
    measures: listMeasures(subjects),
    failures: detach(failures),
  };
}

/** The rows that a digest lists, whole. */
export function readSubjectRows(
  document: InspectedDocument,
  audience: Audience,
): { subjects: readonly Subject[]; wholeNames?: string[] } {
  if (listWithheld(document, audience).length === 0) return readReport(document, audience);
  const rows = listVisibleSubjects(document, audience);
  return { subjects: rows.map(({ subject }) => subject), wholeNames: rows.map(({ wholeName }) => wholeName) };
}

function buildSubjectList(document: InspectedDocument, audience: Audience): SubjectList {
  const { subjects, wholeNames } = readSubjectRows(document, audience);
  const { aliases } = document.linkData;
  const matched =
    aliases &&
    subjects.map(({ name }, row) =>
      aliases[row] ? `\0${document.origin.arrival} ${aliases[row]}` : (wholeNames?.[row] ?? name),
    );
  const { folder, scope } = readReport(document, audience);
  return {
    ...toSubjectList(document.id, subjects, matched ?? wholeNames),
    folder: detach(folder),
    scope: detach(scope),
    exactNameParts: document.kind?.reader?.exactNameParts,
  };
}

/** What a history reads of every run. */
function buildRunFacts(document: InspectedDocument, audience: Audience) {
  const subjects = buildSubjectList(document, audience);
  const { target, tools, isEmpty, commit } = readReport(document, audience);
  // The order of the runs must not depend on what is withheld.
  const { startedAt } = readReport(document, FULL_DISCLOSURE);
  return { subjects, target, tools, isEmpty, commit, startedAt };
}

/** What a report says of itself that raises a doubt. The audience decides a doubt's wording, but not whether there is one. */
function readDoubtCauses(document: InspectedDocument, audience: Audience) {
  const { incomplete, isUnfinished, isEmpty, subjects } = readReport(document, audience);
  // Only a user's schema can make private a field that says how the work went.
  const isIncomplete = document.definition ? readReport(document, FULL_DISCLOSURE).incomplete : incomplete;
  return {
    incomplete: isIncomplete && (incomplete ?? 'Private fields hide the reason.'),
    isUnfinished,
    /** True if no test ran, even where something failed outside the tests, as an import can. */
    ranNothing:
      isEmpty !== undefined &&
      subjects.every(({ outcome, succeedsIfAbsent }) => outcome === 'other' || succeedsIfAbsent),
  };
}

function listTallyCounts(document: InspectedDocument, audience: Audience) {
  const sections =
    readReport(document, audience).tallies?.() ??
    document.kind?.renderer.sections(getVisibleValue(document, audience), getContext(document));
  return (sections ?? []).flatMap(({ id, title, tally = [] }) =>
    tally.map(({ label, tone, value, recount }) => ({
      tally: id,
      tallyTitle: title,
      label,
      tone,
      /** As counted from the rows wherever it can be. */
      value: recount ?? asNumber(value),
    })),
  );
}

export const getDigest = cacheByAudience((document, audience) => {
  // The two are made together, so that a large set need not parse the document again for its doubts.
  const getHead = lazily(() => ({
    summary: buildSummary(document, audience),
    causes: readDoubtCauses(document, audience),
  }));
  return {
    summary: () => getHead().summary,
    doubtCauses: () => getHead().causes,
    run: lazily(() => buildRunFacts(document, audience)),
    tallies: lazily(() => listTallyCounts(document, audience)),
  };
});
