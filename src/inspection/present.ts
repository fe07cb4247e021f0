import stripAnsi from 'strip-ansi';
import { areEqual } from '../lib/json.ts';
import { LIMITS } from '../lib/limits.ts';
import { getOrCreate, memoise, oncePerValue } from '../lib/memo.ts';
import { quote, shorten } from '../lib/words.ts';
import { countCauses, type Explained, NO_REASON } from '../model/cause.ts';
import { worstOutcome, type Outcome, type Summary } from '../model/outcome.ts';
import type { DocumentContext, Report, Subject } from '../model/report.ts';
import type { Headline, Section } from '../model/section.ts';
import {
  CREDENTIALS,
  FULL_DISCLOSURE,
  OUTCOME_FIELDS,
  REMOVED,
  type Disclosure,
  type SensitiveValue,
} from '../model/sensitive.ts';
import { getOverallTone } from '../model/tones.ts';
import { findCredentials } from '../privacy/find-in-texts.ts';
import { dropCovered, findSensitive } from '../privacy/find-sensitive.ts';
import { withhold } from '../privacy/withhold.ts';
import { remainingSections } from '../renderers/shape/remaining.ts';
import type { InspectedDocument } from './inspected.ts';

const HEADLINE_LENGTH = 400;

/** Who will see the result: the user, on the page, or whoever gets an export. */
export type Audience = 'page' | Disclosure;

/** The sender's own page shows credentials, so they are looked for only once something is to leave. */
const listCredentials = memoise(({ content, scope, privateValues }: InspectedDocument) =>
  content ? dropCovered(findCredentials(content, scope.maskPrivateTexts), privateValues) : [],
);

/** The private values, the verbatim values and the credentials. */
export function findSensitiveValues(document: InspectedDocument): SensitiveValue[] {
  const { content, scope, privateValues } = document;
  const mayHaveVerbatim =
    scope.unvouched.length > 0 || scope.pathFields.some(({ privacy }) => privacy === 'verbatim');
  return [
    ...(content && mayHaveVerbatim ? findSensitive(content, scope, { withVerbatim: true }) : privateValues),
    ...listCredentials(document),
  ];
}

function findWithheld(document: InspectedDocument, audience: Audience): SensitiveValue[] {
  const { privateValues } = document;
  if (audience === 'page') return privateValues.filter(({ field }) => !field.needsNoMask);
  if (!audience.verbatim)
    return findSensitiveValues(document).filter(({ field }) => !audience[field.privacy]);
  return audience.private ? [] : [...privateValues, ...listCredentials(document)];
}

type ForAudience<Result> = (document: InspectedDocument, audience: Audience) => Result;

/** Caches a function's result for each document and audience. Audiences with the same key share a result. */
export function cacheByAudience<Result>(
  compute: ForAudience<Result>,
  getKey = getAudienceKey,
): ForAudience<Result> {
  const getResults = memoise(() => new Map<string, Result>());
  return (document, audience) =>
    getOrCreate(getResults(document), getKey(document, audience), () => compute(document, audience));
}

export const listWithheld = cacheByAudience(findWithheld, (_, audience) => JSON.stringify(audience));

/** Like `cacheByAudience`, but the results are freed when a large set lets go of the document's parsed value. */
function cacheWhileParsed<Result>(compute: ForAudience<Result>): ForAudience<Result> {
  const getCached = oncePerValue(() => cacheByAudience(compute));
  return (document, audience) => getCached(document.content?.value)(document, audience);
}

/** If nothing in a document is withheld, every audience sees the same. */
export const getAudienceKey = (document: InspectedDocument, audience: Audience): string =>
  listWithheld(document, audience).length > 0 ? JSON.stringify(audience) : '';

/** The document's value, with placeholders for what the audience may not see. */
export const getVisibleValue = cacheWhileParsed(
  (document, audience): unknown =>
    document.content &&
    withhold(document.content, listWithheld(document, audience), audience === 'page' ? 'masked' : 'removed'),
);

/** What a document reports, as far as the audience may see it. */
export const readReport = cacheWhileParsed(
  (document, audience): Report =>
    document.kind?.reader?.read(getVisibleValue(document, audience), getContext(document)) ?? {
      subjects: [],
    },
);

export function getContext({ name, gathered }: InspectedDocument): DocumentContext<unknown> {
  return { name, evidence: gathered.evidence, level: gathered.level };
}

function buildHeadline(inspected: InspectedDocument, value: unknown): Headline {
  const { kind, definition, basis, parsed, name: title, nearestKind } = inspected;
  if (kind) return kind.renderer.headline(value, getContext(inspected));
  if (definition)
    return { title, summary: 'Its schema cannot be used yet', caveats: [definition.obstacle ?? ''] };
  if (basis === 'choice') return { title, summary: 'Shown as plain JSON, and not checked' };
  if (parsed.isReadable)
    return { title, summary: 'JSON, but no known kind of report', caveats: [nearestKind ?? ''] };
  if (parsed.rule === 'json/limit') return { title, summary: 'Too large to read' };
  const { is, syntax, isUnreadReport } = parsed.broken?.piece ?? {};
  if (isUnreadReport) return { title, summary: 'A report in a format that is not read' };
  const name = syntax?.name ?? 'JSON';
  return {
    title,
    summary: is === 'other format' ? `${name}, but no known kind of report` : `Not readable as ${name}`,
  };
}

/** What is not known about a document's kind. */
function listKindCaveats({ basis, missingSchema }: InspectedDocument): string[] {
  return [
    ...(basis === 'partial' ? ['Its kind is a guess, since it has only some of that kind’s keys.'] : []),
    ...(missingSchema ? [`It names the schema ${quote(missingSchema)}, which is not open.`] : []),
  ];
}

export const clip = (text: string): string => shorten(text, HEADLINE_LENGTH);

const toPlainLine = (text: string): string => clip(stripAnsi(text).trim());

export const explainFailure = ({ reason = '', causeText, title }: Subject): Explained => ({
  reason: toPlainLine(reason) || NO_REASON,
  causeText: causeText && toPlainLine(causeText),
  title: title && toPlainLine(title),
});

/** Gives one failure for each name, with the reason of its first row. */
function listFailures(subjects: Iterable<Subject>): Subject[] {
  const failed = new Map<string, Subject>();
  for (const subject of subjects)
    if (subject.outcome === 'failure' && !failed.has(subject.name)) failed.set(subject.name, subject);
  return [...failed.values()];
}

/** Each subject as an audience may see it, but with its true outcome, and the whole name that matches it across runs. */
export function listVisibleSubjects(
  inspected: InspectedDocument,
  audience: Audience,
): { wholeName: string; subject: Subject }[] {
  const shown = readReport(inspected, audience).subjects;
  const whole = readReport(inspected, FULL_DISCLOSURE).subjects;
  const byPointer = new Map(shown.map((subject) => [subject.pointer, subject]));
  return whole.map(({ name, outcome, pointer }, index) => {
    const shownSubject = shown.length === whole.length ? shown[index] : byPointer.get(pointer);
    return {
      wholeName: name,
      subject: {
        name: `${REMOVED} ${index + 1}`,
        pointer: '',
        ...shownSubject,
        outcome,
        // A status that was worked out without the private values must not colour the true outcome.
        ...(shownSubject?.outcome !== outcome && { status: undefined, tone: undefined }),
      },
    };
  });
}

const judge = ({ subjects, outcomeWithoutFailures = 'information' }: Report): Outcome =>
  subjects.some(({ outcome }) => outcome === 'failure') ? 'failure' : outcomeWithoutFailures;

const wasOutcomeHidden = ({ provenance }: InspectedDocument): boolean =>
  provenance.removed?.includes(OUTCOME_FIELDS.id) === true;

/** The outcome that a document would have without its failures. */
export const getOutcomeWithoutFailures = (inspected: InspectedDocument): Outcome =>
  wasOutcomeHidden(inspected)
    ? 'incomplete'
    : judge({ ...readReport(inspected, FULL_DISCLOSURE), subjects: [] });

/**
 * Whether withheld values change the outcome. A built-in kind's private fields never do, but a schema can make
 * any field private, and its subjects may fail by a text that holds a credential.
 */
export function hidesOutcome(inspected: InspectedDocument, audience: Audience): boolean {
  const mayDecide = ({ field }: SensitiveValue): boolean => field.isFromSchema ?? field === CREDENTIALS;
  if (!listWithheld(inspected, audience).some(mayDecide)) return false;
  const [shown, whole] = [audience, FULL_DISCLOSURE].map((viewer) => {
    const report = readReport(inspected, viewer);
    return [judge(report), report.subjects.map(({ outcome }) => outcome)];
  });
  return !areEqual(shown, whole);
}

export function buildSummary(inspected: InspectedDocument, audience: Audience): Summary {
  const value = getVisibleValue(inspected, audience);
  const { title, summary, caveats = [], ...headline } = buildHeadline(inspected, value);
  const isHidden = hidesOutcome(inspected, audience);
  const report = readReport(inspected, audience);
  const { tools, counts, isEmpty } = report;
  const failed = listFailures(
    isHidden ? listVisibleSubjects(inspected, audience).map(({ subject }) => subject) : report.subjects,
  );
  const wasHidden = wasOutcomeHidden(inspected);
  const judged = judge(isHidden ? readReport(inspected, FULL_DISCLOSURE) : report);
  const outcome = inspected.kind ? worstOutcome([judged, wasHidden ? 'incomplete' : null]) : null;
  return {
    ...headline,
    tool: clip(tools?.join(', ') ?? '') || undefined,
    counts,
    isEmpty,
    title: clip(title),
    summary: isHidden || wasHidden ? 'Private fields hide part of what it says' : clip(summary),
    caveats: [...caveats, ...listKindCaveats(inspected)].map(clip),
    outcome,
    mark: getOverallTone(inspected.verdict, outcome, headline.bestMark),
    failures: failed.slice(0, LIMITS.listedFailures).map((subject) => ({
      name: clip(subject.name),
      ...explainFailure(subject),
      pointer: subject.pointer,
      location: subject.location,
    })),
    failureCount: failed.length,
    causes: countCauses(failed.map(explainFailure), inspected.kind?.reader?.subjectNoun),
  };
}

export function buildSections(
  inspected: InspectedDocument,
  audience: Audience,
  context = getContext(inspected),
  { joinsLists = true } = {},
): Section[] {
  const value = getVisibleValue(inspected, audience);
  const renderer = inspected.kind?.renderer;
  if (!renderer) return inspected.plainTables?.shapeSections(value, joinsLists) ?? [];
  const sections = renderer.sections(value, context);
  return renderer.showsEverything ? sections : [...sections, ...remainingSections(value, sections)];
}
