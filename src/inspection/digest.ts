import { asNumber } from '../lib/json.ts';
import { getOrMake, lazily } from '../lib/memo.ts';
import type { Subject, Summary } from '../model/outcome.ts';
import type { Tone } from '../model/section.ts';
import type { InspectedDocument } from './inspected.ts';
import {
  type Audience,
  contextOf,
  reasonFor,
  subjectsFor,
  summaryOf,
  valueFor,
  withheldFrom,
} from './present.ts';

/** How a subject stands in one run. Equal ones are mostly one object. */
export interface Status extends Pick<Subject, 'outcome' | 'tone' | 'areas'> {
  word: string;
}

export interface Failed {
  reason: string;
  pointer: string;
}

/** A document's subjects, row by row, in a few bytes each. */
export interface SubjectList {
  documentId: string;
  /** The names that match subjects across runs. They may be private, and `shownNames` then has those to show. */
  names: readonly string[];
  shownNames?: readonly string[];
  statuses: readonly Status[];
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
interface RunFacts {
  subjects: SubjectList;
  time: number | undefined;
  target: string | undefined;
  whyUnjudged: string | undefined;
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

function pooledStatus({ outcome, status: word = outcome, tone, areas }: Subject): Status {
  const namesakes = getOrMake(statusPool, areas ? [word, ...areas].join('\n') : word, () => []);
  for (const known of namesakes) if (known.outcome === outcome && known.tone === tone) return known;
  const status = { outcome, word, tone, areas };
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
      failures.set(row, { reason: reasonFor(subject), pointer: subject.pointer });
  });
  const shownNames = pooledNames(subjects.map(({ name }) => name));
  const differs = wholeNames?.some((name, row) => name !== shownNames[row]);
  return {
    documentId,
    ...(wholeNames && differs ? { names: pooledNames(wholeNames), shownNames } : { names: shownNames }),
    statuses: subjects.map(pooledStatus),
    failures,
  };
}

/** The rows that a digest lists, whole. */
export function subjectRowsOf(
  document: InspectedDocument,
  audience: Audience,
): { subjects: readonly Subject[]; wholeNames?: string[] } {
  if (withheldFrom(document, audience).length === 0)
    return {
      subjects: [
        ...(document.kind?.renderer.subjects?.(valueFor(document, audience), contextOf(document)) ?? []),
      ],
    };
  const rows = subjectsFor(document, audience);
  return { subjects: rows.map(({ subject }) => subject), wholeNames: rows.map(({ wholeName }) => wholeName) };
}

function subjectListOf(document: InspectedDocument, audience: Audience): SubjectList {
  const { subjects, wholeNames } = subjectRowsOf(document, audience);
  const { choices, origin } = document;
  const matched =
    choices.aliases &&
    subjects.map(({ name }, row) =>
      choices.aliases?.[row] ? `\0${origin.arrival} ${choices.aliases[row]}` : (wholeNames?.[row] ?? name),
    );
  return toSubjectList(document.id, subjects, matched ?? wholeNames);
}

function talliesOf(document: InspectedDocument, audience: Audience): TallyCount[] {
  const renderer = document.kind?.renderer;
  const given = [valueFor(document, audience), contextOf(document)] as const;
  return (renderer?.tallies?.(...given) ?? renderer?.sections(...given) ?? []).flatMap(
    ({ id, title, tally = [] }) =>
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
  const renderer = document.kind?.renderer;
  return {
    summary: lazily(() => summaryOf(document, audience)),
    run: lazily(() => ({
      subjects: subjectListOf(document, audience),
      time: renderer?.time?.(document.content?.value),
      target: renderer?.target?.(valueFor(document, audience)),
      whyUnjudged: renderer?.whyUnjudged?.(document.content?.value),
    })),
    tallies: lazily(() => talliesOf(document, audience)),
  };
}

const digests = new WeakMap<InspectedDocument, Map<string, Digest>>();

/** If nothing in a document is withheld, every audience gets the same of it. */
export const audienceKeyOf = (document: InspectedDocument, audience: Audience): string =>
  withheldFrom(document, audience).length > 0 ? JSON.stringify(audience) : '';

export function digestOf(document: InspectedDocument, audience: Audience): Digest {
  const byAudience = getOrMake(digests, document, () => new Map<string, Digest>());
  return getOrMake(byAudience, audienceKeyOf(document, audience), () => toDigest(document, audience));
}
