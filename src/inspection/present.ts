import { shapeSections } from '../renderers/shape/sections.ts';
import stripAnsi from 'strip-ansi';
import { LIMITS } from '../lib/limits.ts';
import { countWhere, sum } from '../lib/lists.ts';
import { nonZero, plural, shorten } from '../lib/words.ts';
import type { RenderContext } from '../model/kind.ts';
import type { Subject, Summary } from '../model/outcome.ts';
import type { Severity } from '../model/rule.ts';
import type { Headline, Section } from '../model/section.ts';
import type { Disclosure } from '../model/sensitive.ts';
import { markFor } from '../model/tones.ts';
import { findSensitive, type SensitiveValue } from '../privacy/matcher.ts';
import { withhold } from '../privacy/withhold.ts';
import { remainingSections } from '../renderers/plain.ts';
import type { InspectedDocument } from './inspected.ts';

const HEADLINE_LENGTH = 400;

/** Who will see the result: the reader, on the page, or whoever gets an export. */
export type Audience = 'page' | Disclosure;

export function withheldFrom(
  { content, scope, privateValues }: InspectedDocument,
  audience: Audience,
): SensitiveValue[] {
  if (audience === 'page') return privateValues.filter(({ field }) => !field.isShownOnPage);
  const found =
    content && !audience.verbatim ? findSensitive(content, scope, { withVerbatim: true }) : privateValues;
  return found.filter(({ field }) => !audience[field.privacy]);
}

export function valueFor(inspected: InspectedDocument, audience: Audience): unknown {
  const { content } = inspected;
  return (
    content &&
    withhold(content, withheldFrom(inspected, audience), audience === 'page' ? 'masked' : 'removed')
  );
}

export function contextOf({ name, gathered }: InspectedDocument): RenderContext<unknown> {
  return { name, evidence: gathered.evidence };
}

function headlineOf(inspected: InspectedDocument, value: unknown): Headline {
  const { kind, parsed, name: title, nearestKind = '' } = inspected;
  if (kind) return kind.renderer.headline(value, contextOf(inspected));
  if (parsed.isReadable)
    return {
      title,
      summary: inspected.definition ? 'Its schema cannot be used yet' : 'JSON, but no known kind of report',
      caveats: [nearestKind],
    };
  return {
    title,
    summary: parsed.rule === 'json/limit' ? 'Too large to read' : 'Not readable as JSON',
  };
}

const clip = (text: string): string => shorten(text, HEADLINE_LENGTH);

export function reasonFor({ reason = '' }: Subject): string {
  return clip(stripAnsi(reason).trim()) || 'The report gives no reason.';
}

/** Gives one failure for each name, with the reason of its first row. */
function failuresAmong(subjects: Iterable<Subject>): Subject[] {
  const failed = new Map<string, Subject>();
  for (const subject of subjects)
    if (subject.outcome === 'failure' && !failed.has(subject.name)) failed.set(subject.name, subject);
  return [...failed.values()];
}

export function summaryOf(inspected: InspectedDocument, audience: Audience): Summary {
  const [value, context, renderer] = [
    valueFor(inspected, audience),
    contextOf(inspected),
    inspected.kind?.renderer,
  ];
  const { title, summary, caveats = [], ...headline } = headlineOf(inspected, value);
  const failed =
    renderer?.canFail?.(value) === false ? [] : failuresAmong(renderer?.subjects?.(value, context) ?? []);
  const outcome =
    failed.length > 0 ? 'failure' : renderer ? (renderer.outcome?.(value, context) ?? 'information') : null;
  return {
    ...headline,
    title: clip(title),
    summary: clip(summary),
    caveats: caveats.map(clip),
    outcome,
    mark: markFor(inspected.verdict, outcome, headline.bestMark),
    failures: failed.slice(0, LIMITS.listedFailures).map((subject) => ({
      name: clip(subject.name),
      reason: reasonFor(subject),
      pointer: subject.pointer,
    })),
    failureCount: failed.length,
  };
}

export function sectionsOf(
  inspected: InspectedDocument,
  audience: Audience,
  context = contextOf(inspected),
): Section[] {
  const value = valueFor(inspected, audience);
  const renderer = inspected.kind?.renderer;
  if (!renderer) return shapeSections(value);
  const sections = renderer.sections(value, context);
  return renderer.showsEverything ? sections : [...sections, ...remainingSections(value, sections)];
}

/** How a text differs from what its producer wrote, in sentences. */
export type ProvenanceNotices = Partial<Record<'removal' | 'repair', string>>;

export function provenanceNotices({ provenance, removedLabels }: InspectedDocument): ProvenanceNotices {
  const removal =
    removedLabels.length > 0
      ? `The sender removed fields before sharing: ${removedLabels.join('; ')}.`
      : 'The sender removed fields before sharing, as “.redacted” in the file’s name says.';
  return {
    ...(provenance.removed?.length && { removal: `${removal} Checks that needed them are skipped.` }),
    ...(provenance.isRepaired && {
      repair: 'This text was repaired, so it is not what its producer wrote, and may lack data.',
    }),
  };
}

/** Counts a document's problems, including those that are too many to list. */
export function countProblems({ checks }: InspectedDocument, severity?: Severity): number {
  return sum(
    checks.map((check) =>
      severity && check.severity !== severity ? 0 : check.findings.length + check.omitted,
    ),
  );
}

export function omittedProblems({ checks }: InspectedDocument): number {
  return sum(checks.map(({ omitted }) => omitted));
}

export function omissionNote(inspected: InspectedDocument): string[] {
  const omitted = omittedProblems(inspected);
  return omitted > 0 ? [`${plural(omitted, 'more problem is', 'more problems are')} not listed.`] : [];
}

/** Sums the checks up, as in "2 warnings" or "14 checks passed, 3 skipped, 1 note". */
export function describeChecks(inspected: InspectedDocument): string {
  const { checks, verdict } = inspected;
  const problems = (['error', 'warning', 'note'] as const).flatMap((severity) => {
    const count = countProblems(inspected, severity);
    return count > 0 ? [plural(count, severity)] : [];
  });
  const count = (status: string): number => countWhere(checks, (check) => check.status === status);
  const crashed = nonZero([[count('crashed'), 'could not run']]);
  if (verdict === 'unrecognised') return ['No kind to check it against', ...problems].join(', ');
  const hindered = countWhere(checks, ({ metBrokenValue }) => metBrokenValue);
  const passedOver = hindered > 0 ? [`${plural(hindered, 'check')} passed over broken values`] : [];
  if (verdict !== 'consistent') return [...problems, ...passedOver, ...crashed].join(', ');
  return [
    `${plural(count('passed'), 'check')} passed`,
    ...nonZero([[count('skipped'), 'skipped']]),
    ...crashed,
    ...problems,
  ].join(', ');
}

export function kindLabel({ kind, variant, verdict }: InspectedDocument): string {
  if (!kind) return verdict === 'unreadable' ? 'Unreadable text' : 'Unrecognised JSON';
  return variant === null ? kind.label : `${kind.label} · ${shorten(variant, 60)}`;
}
