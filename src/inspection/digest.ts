import { asNumber } from '../lib/json.ts';
import { getOrMake, lazily } from '../lib/memo.ts';
import type { Summary } from '../model/outcome.ts';
import type { Location, Reader, RunDetails, Scope, Subject } from '../model/report.ts';
import type { Tone } from '../model/section.ts';
import { FULL_DISCLOSURE } from '../model/sensitive.ts';
import type { InspectedDocument } from './inspected.ts';
import {
  type Audience,
  audienceKeyOf,
  readReport,
  contextOf,
  reasonFor,
  subjectsFor,
  summaryOf,
  valueFor,
  withheldFrom,
} from './present.ts';

/** How a subject stands in one run. Equal ones are mostly one object. */
export interface Status extends Pick<
  Subject,
  'outcome' | 'tone' | 'checks' | 'succeedsIfAbsent' | 'isBelowLevel'
> {
  word: string;
}

export interface Failed {
  row: number;
  reason: string;
  pointer: string;
  location?: Location;
  isWholeRun?: boolean;
}

/** A document's subjects, row by row, in a few bytes each. */
export interface SubjectList {
  documentId: string;
  /** The names that match subjects across runs. They may be private, and `shownNames` then has those to show. */
  names: readonly string[];
  shownNames?: readonly string[];
  statuses: readonly Status[];
  /** Each row's file, if any has one, and the folder that was cut from those paths. */
  files?: readonly string[];
  folder?: string;
  scope?: Scope;
  /** Each row's line, if any has one. */
  lines?: readonly (number | undefined)[];
  exactNameParts?: Reader['exactNameParts'];
  /** By row. Any other row's pointer takes parsing the document again. */
  failures: ReadonlyMap<number, Failed>;
}

export interface TallyCount {
  tally: string;
  tallyTitle: string;
  label: string;
  tone: Tone;
  /** As counted from the rows wherever it can be. */
  value: number | undefined;
}

/** What a history reads of every run. */
interface RunFacts extends RunDetails {
  subjects: SubjectList;
}

/**
 * All that the pages about many runs need of one document. Each part is made when it is first asked for, and keeps
 * nothing of the parsed value alive.
 */
export type Digest = {
  summary: () => Summary;
  run: () => RunFacts;
  tallies: () => readonly TallyCount[];
};

export type GetDigest = (document: InspectedDocument) => Digest;

// Runs mostly repeat the names and statuses of the run before, so those are shared. Emptying a pool only costs memory.
const POOL_SIZE = 100_000;
const namePool = new Map<string, PooledName>();
const statusPool = new Map<string, Status[]>();

/** A name with the one that last followed it. Comparing with that is much cheaper than looking a name up. */
interface PooledName {
  name: string;
  next: PooledName | undefined;
}

function pooledNames(names: readonly string[]): string[] {
  let last: PooledName = { name: '', next: undefined };
  return names.map((name) => {
    if (last.next?.name !== name) last.next = getOrMake(namePool, name, () => ({ name, next: undefined }));
    last = last.next;
    return last.name;
  });
}

function pooledStatus({
  outcome,
  status: word = outcome,
  tone,
  checks,
  succeedsIfAbsent,
  isBelowLevel,
}: Subject): Status {
  const namesakes = getOrMake(statusPool, checks ? [word, ...checks].join('\n') : word, () => []);
  for (const known of namesakes)
    if (known.outcome === outcome && known.tone === tone && known.succeedsIfAbsent === succeedsIfAbsent)
      return known;
  const status = { outcome, word, tone, checks, succeedsIfAbsent, isBelowLevel };
  namesakes.push(status);
  return status;
}

/** @param wholeNames the names that match across runs, where those are not the ones shown */
export function toSubjectList(
  documentId: string,
  subjects: readonly Subject[],
  wholeNames?: readonly string[],
): SubjectList {
  for (const pool of [namePool, statusPool]) if (pool.size > POOL_SIZE) pool.clear();
  const failures = new Map<number, Failed>();
  subjects.forEach((subject, row) => {
    if (subject.outcome === 'failure')
      failures.set(row, {
        row,
        reason: reasonFor(subject),
        pointer: subject.pointer,
        location: subject.location,
        isWholeRun: subject.isWholeRun,
      });
  });
  const shownNames = pooledNames(subjects.map(({ name }) => name));
  const differs = wholeNames?.some((name, row) => name !== shownNames[row]);
  return {
    documentId,
    ...(wholeNames && differs ? { names: pooledNames(wholeNames), shownNames } : { names: shownNames }),
    statuses: subjects.map(pooledStatus),
    files: subjects.some(({ file }) => file) ? subjects.map(({ file = '' }) => file) : undefined,
    lines: subjects.some(({ line }) => line) ? subjects.map(({ line }) => line) : undefined,
    failures,
  };
}

/** The rows that a digest lists, whole. */
export function subjectRowsOf(
  document: InspectedDocument,
  audience: Audience,
): { subjects: readonly Subject[]; wholeNames?: string[] } {
  if (withheldFrom(document, audience).length === 0) return readReport(document, audience);
  const rows = subjectsFor(document, audience);
  return { subjects: rows.map(({ subject }) => subject), wholeNames: rows.map(({ wholeName }) => wholeName) };
}

function subjectListOf(document: InspectedDocument, audience: Audience): SubjectList {
  const { subjects, wholeNames } = subjectRowsOf(document, audience);
  const {
    linkData: { aliases },
    origin,
  } = document;
  const matched =
    aliases &&
    subjects.map(({ name }, row) =>
      aliases?.[row] ? `\0${origin.arrival} ${aliases[row]}` : (wholeNames?.[row] ?? name),
    );
  const { folder, scope } = readReport(document, audience);
  return {
    ...toSubjectList(document.id, subjects, matched ?? wholeNames),
    folder,
    scope,
    exactNameParts: document.kind?.reader?.exactNameParts,
  };
}

function runFactsOf(document: InspectedDocument, audience: Audience): RunFacts {
  const subjects = subjectListOf(document, audience);
  const { target, tools, isEmpty } = readReport(document, audience);
  // These two quote nothing, and must not depend on what is withheld.
  const { startedAt, incomplete } = readReport(document, FULL_DISCLOSURE);
  return { subjects, target, tools, isEmpty, startedAt, incomplete };
}

function talliesOf(document: InspectedDocument, audience: Audience): TallyCount[] {
  const sections =
    readReport(document, audience).tallies?.() ??
    document.kind?.renderer.sections(valueFor(document, audience), contextOf(document));
  return (sections ?? []).flatMap(({ id, title, tally = [] }) =>
    tally.map(({ label, tone, value, recount }) => ({
      tally: id,
      tallyTitle: title,
      label,
      tone,
      value: recount ?? asNumber(value),
    })),
  );
}

function toDigest(document: InspectedDocument, audience: Audience): Digest {
  return {
    summary: lazily(() => summaryOf(document, audience)),
    run: lazily(() => runFactsOf(document, audience)),
    tallies: lazily(() => talliesOf(document, audience)),
  };
}

const digests = new WeakMap<InspectedDocument, Map<string, Digest>>();

export function digestOf(document: InspectedDocument, audience: Audience): Digest {
  const byAudience = getOrMake(digests, document, () => new Map<string, Digest>());
  return getOrMake(byAudience, audienceKeyOf(document, audience), () => toDigest(document, audience));
}
